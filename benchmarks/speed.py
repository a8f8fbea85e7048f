"""Speed and memory, beside the peers in the same run. Exits with 1 if a target is missed.

    uv run benchmarks/speed.py DATA

DATA holds terminology/mesh, terminology/mesh-ambiguous-names.tsv, corpora/pubmed and corpora/drug-reviews.
Each peer is installed into an environment of its own, by uv.
"""

import json
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import repeat

from measure import Report, cli, cli_rows, run

from medsense import Database

PEERS = Path(__file__).with_name("peers")
MEDCAT = "medcat[spacy,dict-ner]==2.9.0"
PUBMED_PARSER = "pubmed-parser==0.5.1"
MEDCAT_TEXTS = 2000
REPEATS = 3

ABSTRACTS = """
    SELECT corpus || doc_id AS id, text, lang, subdomain FROM documents
    WHERE lang = 'en' AND length(text) > length(title) + 100 AND {} ORDER BY id
"""
NAMES = """
    SELECT concept_id AS cui, term AS name, 'MSH' AS ontologies,
           CASE WHEN rank = 0 THEN 'P' ELSE 'A' END AS name_status, 'T000' AS type_ids
    FROM stored.terms
"""


def peer(script: str, packages: list[str], *arguments: object) -> list[float]:
    """Items per CPU second, for each line that the peer's script prints."""
    wanted = [word for package in packages for word in ("--with", package)]
    output = run("uv", "run", "--no-project", "--isolated", *wanted, "python", PEERS / script, *arguments).output
    return [result["items"] / result["seconds"] for result in map(json.loads, output.splitlines())]


def main_job(report: Report, data: Path, terminology: list[Path], db: Path) -> None:
    query = "SELECT name, count(*) FROM annotations GROUP BY ALL ORDER BY 2 DESC LIMIT 10"
    steps = {
        "ingest": cli("ingest", "--db", db, *terminology, data / "corpora/pubmed"),
        "wsd": cli("wsd", "--db", db, "--window", "subdomain"),
        "sql": cli("sql", "--db", db, query),
    }
    for name, measured in steps.items():
        report.command(f"Main job: cli {name}", measured)
    report.target("Main job: peak memory", max(step.peak_megabytes for step in steps.values()), "MB", most=2000)
    report.target("cli --help", statistics.median(cli("--help").wall for _ in range(5)), "s", most=0.3)

    texts = [row["text"] for row in cli_rows("sql", "--db", db, ABSTRACTS.format("year > 2019") + " LIMIT 2000")]
    report.figure(
        "cli annotate, one abstract",
        f"{statistics.median(cli('annotate', '--db', db, text).wall for text in texts[:5]):.2f} s",
    )
    for count in (1, len(texts)):
        seconds = timeit(partial(Database(db).annotate, texts[:count]))
        report.figure(f"Database.annotate, {count:,} abstracts", f"{seconds:.2f} s")
    for window in ("sentence", "document", "subdomain"):
        report.command(
            f"cli wsd --method related --window {window}",
            cli("wsd", "--db", db, "--method", "related", "--window", window),
        )


def timeit(call: Callable[[], object]) -> float:
    return statistics.median(repeat(call, number=1, repeat=REPEATS))


def pubmed_xml(report: Report, data: Path, work: Path) -> None:
    # pubmed_parser does not read the older root element.
    files = sorted((data / "corpora/pubmed").glob("pubmed*.xml.gz"))
    seconds = statistics.median(cli("ingest", "--db", work / f"xml{n}", *files).cpu for n in range(REPEATS))
    [row] = cli_rows("sql", "--db", work / "xml0", "SELECT count(*) AS n FROM documents WHERE translation_of IS NULL")
    theirs = statistics.median(peer("pubmed_parser_peer.py", [PUBMED_PARSER], *files)[0] for _ in range(REPEATS))
    report.figure(
        "PubMed XML, records per CPU second: medsense, pubmed_parser",
        f"{row['n'] / seconds:,.0f}, {theirs:,.0f}",
    )
    report.target("PubMed XML to Parquet, against pubmed_parser", row["n"] / seconds / theirs, "times", least=2)


def text_to_senses(report: Report, data: Path, terminology: list[Path], db: Path, work: Path) -> None:
    """Both sides have the terminology loaded before the clock starts; ours includes process starts and learning."""
    cli("ingest", "--db", db, data / "corpora/drug-reviews")
    cli("ingest", "--db", work / "loaded", *terminology)
    names = work / "names.csv"
    names.write_text(cli("sql", "--db", work / "loaded", "--format", "csv", "--raw", NAMES).output, encoding="utf-8")
    corpora = {work / "recent.jsonl": "year > 2019", work / "all.jsonl": "true"}
    for path, condition in corpora.items():
        path.write_text(
            cli("sql", "--db", db, "--format", "jsonl", ABSTRACTS.format(condition)).output, encoding="utf-8"
        )
    rates = peer("medcat_peer.py", [MEDCAT, "pandas"], names, MEDCAT_TEXTS, *corpora)
    for path, theirs in zip(corpora, rates, strict=True):
        count = path.read_bytes().count(b"\n")
        for method in ("auto", "related"):
            window = "subdomain" if method == "auto" else "document"
            seconds = statistics.median(from_text(path, work, method, window) for _ in range(REPEATS))
            what = f"Text to stored senses, {method}, {count:,} abstracts"
            report.figure(f"{what}: per CPU s, and MedCAT's", f"{count / seconds:,.0f}, {theirs:,.0f}")
            report.target(f"{what}: against MedCAT", count / seconds / theirs, "times", least=10)


def from_text(corpus: Path, work: Path, method: str, window: str) -> float:
    db = work / "timed"
    shutil.rmtree(db, ignore_errors=True)
    shutil.copytree(work / "loaded", db)
    return cli("ingest", "--db", db, corpus).cpu + cli("wsd", "--db", db, "--method", method, "--window", window).cpu


def main(data: Path) -> None:
    report = Report()
    terminology = [data / "terminology/mesh", data / "terminology/mesh-ambiguous-names.tsv"]
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        main_job(report, data, terminology, work / "main")
        pubmed_xml(report, data, work)
        text_to_senses(report, data, terminology, work / "main", work)
    sys.exit(report.missed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
