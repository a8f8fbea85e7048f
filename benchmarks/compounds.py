"""Accuracy and speed of `cli compounds`."""

from pathlib import Path

from bench import Bench, main
from measure import cli, cli_rows

# Learner and task -> the least accuracy. Cross-validation must beat the paper's best, and the default model more.
TARGETS = {("linear", "AC"): 0.689, ("linear", "OA"): 0.775, ("packaged", "AC"): 0.75, ("packaged", "OA"): 0.85}


def compounds(bench: Bench) -> None:
    """Interpreting compounds, against the time of parsing and against the gold items."""
    report, db = bench.report, bench.fresh("compounds", bench.pubmed())
    parsing = report.command("cli parse", cli("parse", "--db", db, "--threads", 1))
    report.command("cli compounds, documents only", cli("compounds", "--db", db, "--threads", 1))
    _score(bench, db, "documents only")
    cli("ingest", "--db", db, *bench.paths("terminology/nomlex", "terminology/mesh"), bench.wordnet)
    loaded = "with NOMLEX, MeSH and WordNet"
    measured = report.command(f"cli compounds, {loaded}", cli("compounds", "--db", db, "--threads", 1))
    report.target("cli compounds against cli parse, in CPU time", measured.cpu / parsing.cpu, "times", most=1)
    report.command("One pair's smoothed counts", cli("sql", "--db", db, "FROM smoothed_counts('inhibit', 'cell')"))
    _score(bench, db, loaded)


def _score(bench: Bench, db: Path, loaded: str) -> None:
    for row in cli_rows("eval", "compounds", "--db", db, "--no-context", "--folds", bench.size(10, quick=2)):
        if row["folds"] == "random" and (least := TARGETS.get((row["learner"], row["task"]))):
            what = f"Gold items, {loaded}: {row['learner']}, {row['task']}"
            bench.report.target(what, row["accuracy"], "", least=least)


if __name__ == "__main__":
    main(__doc__, compounds)
