"""Speed and memory, beside the peers in the same run. Exits with 1 if a target is missed.

    uv run benchmarks/speed.py DATA

DATA holds terminology/mesh, terminology/mesh-ambiguous-names.tsv, corpora/pubmed and corpora/drug-reviews.
Each peer is installed into an environment of its own, by uv.
"""

import gzip
import json
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from timeit import repeat

from generated import write_abstracts
from measure import Report, cli, cli_rows, peer_command, run, staged_cli

from medsense import Database

PEERS = Path(__file__).with_name("peers")
MEDCAT = "medcat[spacy,dict-ner]==2.9.0"
PUBMED_PARSER = "pubmed-parser==0.5.1"
MEDCAT_TEXTS = 2000
REPEATS = 3
XML_COPIES = 6
GENERATED = 200_000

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
    output = run(*peer_command(packages), "python", PEERS / script, *arguments).output
    return [result["items"] / result["seconds"] for result in map(json.loads, output.splitlines())]


def main_job(report: Report, data: Path, terminology: list[Path], db: Path) -> None:
    query = "SELECT name, count(*) FROM annotations GROUP BY ALL ORDER BY 2 DESC LIMIT 10"
    steps = {
        "ingest": staged_cli("ingest", "--db", db, *terminology, data / "corpora/pubmed"),
        "wsd": staged_cli("wsd", "--db", db, "--window", "subdomain"),
        "sql": cli("sql", "--db", db, query),
    }
    for name, measured in steps.items():
        report.command(f"Main job: cli {name}", measured)
    report.target("Main job: peak memory", max(step.peak_megabytes for step in steps.values()), "MB", most=2000)
    report.target("cli --help", statistics.median(cli("--help").wall for _ in range(5)), "s", most=0.3)

    texts = [row["text"] for row in cli_rows("sql", "--db", db, ABSTRACTS.format("year > 2019") + " LIMIT 2000")]
    seconds = statistics.median(cli("annotate", "--db", db, text).wall for text in texts[:5])
    report.target("cli annotate, one abstract", seconds, "s", most=1.5)
    [row] = cli_rows("sql", "--db", db, "SELECT sum(strlen(text))::BIGINT AS size FROM documents")
    report.figure(
        "On disk with the terminology, against the text", f"{Database(db).info().size / row['size']:.2f} times"
    )
    for count in (1, len(texts)):
        seconds = timeit(partial(Database(db).annotate, texts[:count]))
        report.figure(f"Database.annotate, {count:,} abstracts", f"{seconds:.2f} s")


def timeit(call: Callable[[], object]) -> float:
    return statistics.median(repeat(call, number=1, repeat=REPEATS))


def pubmed_xml(report: Report, data: Path, work: Path) -> None:
    # pubmed_parser does not read the older root element.
    files = sorted((data / "corpora/pubmed").glob("pubmed*.xml.gz"))
    theirs = statistics.median(peer("pubmed_parser_peer.py", [PUBMED_PARSER], *files)[0] for _ in range(REPEATS))
    # Nothing is cached between records, so copies serve for a larger input. A file that differs is not skipped.
    (work / "copies").mkdir()
    for path, copy in product(files, range(XML_COPIES)):
        (work / "copies" / f"{copy}{path.name}").write_bytes(path.read_bytes() + gzip.compress(b" " * (copy + 1)))
    for name, paths, repeats in (("once", files, REPEATS), ("copied", [work / "copies"], 1)):
        seconds = statistics.median(cli("ingest", "--db", work / f"{name}{n}", *paths).cpu for n in range(repeats))
        records = sum(source.counts["documents"] for source in Database(work / f"{name}0").info().sources)
        what = f"PubMed XML to Parquet, {records:,} records"
        report.figure(f"{what}: per CPU s, and pubmed_parser's", f"{records / seconds:,.0f}, {theirs:,.0f}")
        report.target(f"{what}: against pubmed_parser", records / seconds / theirs, "times", least=3)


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
    files = {path.name: [path] for path in corpora} | {
        "generated": write_abstracts(db, work / "generated", 0, GENERATED)
    }
    rates = peer("medcat_peer.py", [MEDCAT, "pandas"], names, MEDCAT_TEXTS, *(paths[0] for paths in files.values()))
    for (name, paths), theirs in zip(files.items(), rates, strict=True):
        count = sum(path.read_bytes().count(b"\n") for path in paths)
        seconds = statistics.median(from_text(paths, work) for _ in range(1 if paths[1:] else REPEATS))
        what = f"Text to stored senses, {name}, {count:,} abstracts"
        report.figure(f"{what}: per CPU s, and MedCAT's", f"{count / seconds:,.0f}, {theirs:,.0f}")
        report.target(f"{what}: against MedCAT", count / seconds / theirs, "times", least=25)


def from_text(files: list[Path], work: Path) -> float:
    db = work / "timed"
    shutil.rmtree(db, ignore_errors=True)
    shutil.copytree(work / "loaded", db)
    return cli("ingest", "--db", db, *files).cpu + cli("wsd", "--db", db).cpu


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
