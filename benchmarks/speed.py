"""The main job's speed and memory, beside the peers. uv installs each peer into an environment of its own."""

import gzip
import json
import statistics
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import product
from pathlib import Path

from bench import ABSTRACTS, PEERS, Bench, main, text_bytes, texts
from generated import write_abstracts
from measure import cli

from medsense import Database

PUBMED_PARSER = "pubmed-parser==0.5.1"
# Each annotator's packages, and how many texts it is timed on.
ANNOTATORS = {
    "MedCAT": (["medcat[spacy,dict-ner]==2.9.0", "pandas"], 2000),
    "gilda": (["gilda==1.6.1"], 500),
    "mmlite": (["mmlite[nlp]==0.1.4"], 300),
    "QuickUMLS": (["medspacy-quickumls==3.2"], 100),
}
XML_COPIES = 6
THREADS = {"--threads 1": ("--threads", 1), "all cores": ()}

COMMONEST = "SELECT name, count(*) FROM annotations GROUP BY ALL ORDER BY 2 DESC LIMIT 10"
NAMES = "SELECT concept_id, term, rank = 0 AS is_preferred FROM stored.terms"
_FEW_NAMES = " WHERE rank = 0 AND concept_id LIKE 'D00%'"


def job(bench: Bench) -> None:
    """From MeSH and PubMed's files to an answer in SQL."""
    report, db = bench.report, bench.fresh("job")
    files = bench.paths("terminology/mesh", "terminology/mesh-ambiguous-names.tsv", "corpora/pubmed")
    steps: dict[str, Sequence[object]] = {"ingest": files, "wsd": ["--window", "subdomain"], "sql": [COMMONEST]}
    measured = [report.command(f"Main job: cli {name}", cli(name, "--db", db, *steps[name])) for name in steps]
    report.target("Main job: peak memory", max(step.peak_megabytes for step in measured), "MB", most=2000)
    report.target("cli --help", statistics.median(cli("--help").wall for _ in range(5)), "s", most=0.3)
    time_annotate(bench, db)
    report.figure("On disk with the terminology", f"{Database(db).info().size / text_bytes(db):.2f} times the text")


def time_annotate(bench: Bench, db: Path) -> None:
    seconds = statistics.median(cli("annotate", "--db", db, text).wall for text in texts(db, 5))
    bench.report.target("cli annotate, one abstract", seconds, "s", most=1.5)


def xml(bench: Bench) -> None:
    """PubMed XML to Parquet, beside pubmed_parser."""
    files = sorted(bench.data.glob("corpora/pubmed/pubmed*.xml.gz"))  # pubmed_parser cannot read older root elements
    repeats = bench.size(3, quick=1)
    peer = bench.peer([PUBMED_PARSER], "python", PEERS / "pubmed_parser_peer.py", repeats, *files)
    # Nothing is cached between records, so copies serve for a larger input. A file that differs is not skipped.
    (copies := bench.fresh("copies")).mkdir()
    for path, copy in product(files, range(XML_COPIES)):
        (copies / f"{copy}{path.name}").write_bytes(path.read_bytes() + gzip.compress(b" " * (copy + 1)))
    for (paths, times), threads in product(((files, repeats), ([copies], 1)), THREADS):
        runs = (cli("ingest", "--db", bench.fresh("xml"), *THREADS[threads], *paths) for _ in range(times))
        seconds = statistics.median(run.cpu for run in runs)
        records = sum(source.counts["documents"] for source in Database(bench.work / "xml").info().sources)
        what = f"PubMed XML to Parquet, {records:,} records, {threads}"
        bench.report.figure(what, f"{records / seconds:,.0f} per CPU s")
        if peer:
            theirs = statistics.median(map(float, peer.output.split()))
            bench.report.target(
                f"    against pubmed_parser's {theirs:,.0f}", records / seconds / theirs, "times", least=3
            )


def senses(bench: Bench) -> None:
    """Text to stored senses, beside MedCAT, which runs on one core."""
    generated = write_abstracts(bench, 0, bench.size(200_000, quick=1000))
    corpora = {"recent": [_abstracts(bench, "recent")], "all ages": [_abstracts(bench, "all")], "generated": generated}
    rates = _annotator_rates(bench, "MedCAT", [files[0] for files in corpora.values()])
    for at, (name, files) in enumerate(corpora.items()):
        for threads in THREADS:
            ours = _our_rate(bench, name, files, threads)
            if rates:
                what = f"    {name}, {threads}, against MedCAT's {rates[at]:,.0f}"
                bench.report.target(what, ours / rates[at], "times", least=25)


def annotators(bench: Bench) -> None:
    """The same, beside gilda, mmlite and QuickUMLS."""
    files = [_abstracts(bench, "recent")]
    ours = _our_rate(bench, "recent", files, "--threads 1")
    for name in ("gilda", "mmlite", "QuickUMLS"):
        for theirs in _annotator_rates(bench, name, files):
            bench.report.figure(f"    against {name}'s {theirs:,.1f}", f"{ours / theirs:.1f} times")


def _abstracts(bench: Bench, which: str) -> Path:
    db = bench.database("with-reviews", bench.data / "corpora/drug-reviews", base=bench.pubmed())
    condition = "year > 2019" if which == "recent" else "true"
    query = f"{ABSTRACTS} AND {condition} ORDER BY id {'LIMIT 500' * bench.is_quick}"
    return _written(bench.work / f"{which}.jsonl", db, query)


def _written(path: Path, db: Path, query: str) -> Path:
    if not path.exists():
        path.write_text(cli("sql", "--db", db, "--format", "jsonl", query).output, encoding="utf-8")
    return path


def _our_rate(bench: Bench, name: str, files: list[Path], threads: str) -> float:
    """Both sides have the terminology loaded before the clock starts; ours includes process starts and learning."""
    seconds = []
    for _ in range(1 if files[1:] else bench.size(3, quick=1)):
        options = ("--db", bench.fresh("timed", bench.terminology()), *THREADS[threads])
        seconds.append(cli("ingest", *options, *files).cpu + cli("wsd", *options).cpu)
    count = sum(path.read_bytes().count(b"\n") for path in files)
    rate = count / statistics.median(seconds)
    bench.report.figure(f"Text to stored senses, {name}, {count:,} abstracts, {threads}", f"{rate:,.0f} per CPU s")
    return rate


def _annotator_rates(bench: Bench, name: str, files: list[Path]) -> list[float]:
    """Abstracts per CPU second, for each file; none if the peer cannot be installed."""
    packages, count = ANNOTATORS[name]
    names = _written(bench.work / "names.jsonl", bench.terminology(), NAMES + _FEW_NAMES * bench.is_quick)
    pipeline = find_spec("en_core_web_sm")
    pipelines = Path(pipeline.origin).parents[1] if pipeline and pipeline.origin else ""
    arguments = (name, names, pipelines, bench.size(count, quick=20), *files)
    if not (measured := bench.peer(packages, "python", PEERS / "annotators.py", *arguments)):
        return []
    results = [json.loads(line) for line in measured.output.splitlines()]
    bench.report.command(f"{name}, with loading; {results[0]['mentions']:.0f} mentions a text", measured)
    return [result["rate"] for result in results]


PARTS = (job, xml, senses, annotators)

if __name__ == "__main__":
    main(__doc__, *PARTS)
