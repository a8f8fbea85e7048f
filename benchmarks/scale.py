"""Time and memory on generated inputs of real sizes. It needs about 25 GB of disk."""

from pathlib import Path

from bench import Bench, main, text_bytes, value
from generated import write_abstracts, write_umls
from measure import Measured, cli
from service import time_service
from speed import time_annotate

from medsense import Database

MMLITE = "mmlite==0.1.4"
MEMORY = ("--memory", "4GB")
FINGERPRINT = "SELECT (count(*), bit_xor(hash(doc_id, start_char, concept_id)))::VARCHAR FROM annotations"


def names(bench: Bench) -> None:
    """Loading and indexing 9 million names, beside mmlite."""
    count = bench.size(9_000_000, quick=300_000)
    umls = write_umls(bench, "nine-million", count)
    ours = cli("ingest", "--db", bench.fresh("names"), *MEMORY, umls)
    bench.report.command(f"cli ingest, {count:,} names", ours)
    files = ("--mrconso", umls / "MRCONSO.RRF", "--mrsty", umls / "MRSTY.RRF", "--out", bench.fresh("mmlite"))
    if theirs := bench.peer([MMLITE], "mmlite", "build-index", *files):
        bench.report.command("mmlite build-index", theirs)
        bench.report.target("Loading and indexing, against mmlite's time", ours.wall / theirs.wall, "times", most=0.5)


def cores(bench: Bench) -> None:
    """100,000 abstracts on one core and on two, and the cost of adding a hundredth."""
    report, (files, more) = bench.report, _with_a_hundredth(bench)
    db, alone = _build(bench, "one core", bench.terminology(), files, "--threads", 1)
    fresh, both = _build(bench, "two cores", bench.terminology(), [*files, *more], "--threads", 2)
    report.target("Two cores against one", 1.01 * _wall(alone) / _wall(both), "times", least=1.7)

    tokenised = set(db.glob("data/tokens/*"))
    added = [cli("ingest", "--db", db, "--corpus", "generated", *more), cli("wsd", "--db", db, "--keep-learned")]
    report.target("1% more with --keep-learned, against a full run", _wall(added) / _wall(both), "times", most=0.1)
    report.command("1% more, then a full cli wsd", cli("wsd", "--db", db))
    report.target("Old shards tokenised again", len(tokenised - set(db.glob("data/tokens/*"))), "", most=0)
    report.target(
        "Its annotations equal a fresh build's", value(db, FINGERPRINT) == value(fresh, FINGERPRINT), "", least=1
    )


def cluster(bench: Bench) -> None:
    """Those abstracts on a Dask scheduler with two workers on loopback. Its memory is the command's alone."""
    from distributed import LocalCluster

    files, _ = _with_a_hundredth(bench)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as dask:
        db, _ = _build(bench, "cluster", bench.terminology(), files, "--cluster", dask.scheduler_address)
        bench.report.command("cli parse, cluster", cli("parse", "--db", db, "--cluster", dask.scheduler_address))


def million(bench: Bench) -> None:
    """100,000 and 1,000,000 abstracts with a terminology of UMLS's size, and the service on them."""
    report, count = bench.report, bench.size(100_000, quick=300)
    rows = (bench.size(full, quick=full // 40) for full in (13_000_000, 44_000_000, 14_000_000))
    files = write_umls(bench, "umls-files", *rows), bench.data / "terminology/mesh-ambiguous-names.tsv"
    umls = bench.database("umls", *MEMORY, *files)
    _, small = _build(bench, f"{count:,}", umls, write_abstracts(bench, 0, count), *MEMORY)
    db, large = _build(bench, f"{10 * count:,}", umls, write_abstracts(bench, 0, 10 * count), *MEMORY)
    report.target("Ten times the documents: time", _wall(large) / _wall(small), "times", most=11)
    report.target("Peak memory", max(step.peak_megabytes for step in large), "MB", most=4000)
    report.figure("Ambiguous mentions", f"{value(db, 'SELECT avg((senses > 1)::INTEGER) FROM annotations'):.0%}")
    terminology, whole, text = Database(umls).info().size, Database(db).info().size, text_bytes(db)
    report.target("On disk without the terminology, against the text", (whole - terminology) / text, "times", most=3)
    report.figure("With it", f"{whole / text:.2f} times")
    time_annotate(bench, db)
    time_service(bench, db, is_large=True)


def _with_a_hundredth(bench: Bench) -> tuple[list[Path], list[Path]]:
    count = bench.size(100_000, quick=1000)
    return write_abstracts(bench, 0, count), write_abstracts(bench, 10 * count, count // 100)


def _build(bench: Bench, name: str, base: Path, files: list[Path], *options: object) -> tuple[Path, list[Measured]]:
    """From text to stored senses, with the terminology loaded beforehand."""
    db, command = bench.fresh(name, base), bench.report.command
    ingest = command(f"cli ingest, {name}", cli("ingest", "--db", db, "--corpus", "generated", *options, *files))
    return db, [ingest, command(f"cli wsd, {name}", cli("wsd", "--db", db, *options))]


def _wall(steps: list[Measured]) -> float:
    return sum(step.wall for step in steps)


PARTS = (names, cores, cluster, million)

if __name__ == "__main__":
    main(__doc__, *PARTS)
