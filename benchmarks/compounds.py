"""Accuracy and speed of `cli compounds`, through the CLI. Exits with 1 if a target is missed.

    uv run benchmarks/compounds.py DATA WORDNET

DATA holds terminology/ and corpora/, as docs/accuracy.md lists them; WORDNET is WordNet 3.0's folder.
"""

import sys
import tempfile
from pathlib import Path

from measure import Report, cli, cli_rows

# Learner and task -> the least accuracy. Cross-validation must beat the paper's best, and the default model more.
TARGETS = {("linear", "AC"): 0.689, ("linear", "OA"): 0.775, ("packaged", "AC"): 0.75, ("packaged", "OA"): 0.85}


def score(report: Report, db: Path, loaded: str) -> None:
    for row in cli_rows("eval", "compounds", "--db", db, "--no-context"):
        if row["folds"] == "random" and (least := TARGETS.get((row["learner"], row["task"]))):
            report.target(f"Gold items, {loaded}: {row['learner']}, {row['task']}", row["accuracy"], "", least=least)


def main(data: Path, wordnet: Path) -> None:
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "db"
        cli("ingest", "--db", db, data / "corpora/pubmed")
        parsing = cli("parse", "--db", db, "--threads", 1)
        report.command("parse", parsing)
        report.command("compounds, documents only", cli("compounds", "--db", db, "--threads", 1))
        score(report, db, "documents only")
        cli("ingest", "--db", db, data / "terminology/nomlex", data / "terminology/mesh", wordnet)
        compounds = cli("compounds", "--db", db, "--threads", 1)
        report.command("compounds, with NOMLEX, MeSH and WordNet", compounds)
        report.target("compounds against parse, in CPU time", compounds.cpu / parsing.cpu, "times", most=1)
        report.command("one pair's smoothed counts", cli("sql", "--db", db, "FROM smoothed_counts('inhibit', 'cell')"))
        score(report, db, "with NOMLEX, MeSH and WordNet")
    sys.exit(report.missed)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
