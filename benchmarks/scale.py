"""Time and memory on generated inputs of real sizes. Exits with 1 if a target is missed.

    uv run benchmarks/scale.py DATA [--keep DIR] [names] [cores] [million]

It needs about 20 GB of disk. --keep holds the generated files and databases in DIR, for the next time.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from generated import write_abstracts, write_umls
from measure import Measured, Report, cli, cli_rows, peer_command, run, staged_cli

from medsense import Database

MMLITE = "mmlite==0.1.4"
MEMORY = ("--memory", "4GB")
SMALL, LARGE = 100_000, 1_000_000
FINGERPRINT = "SELECT count(*) AS n, bit_xor(hash(doc_id, start_char, concept_id))::VARCHAR AS digest FROM annotations"


@dataclass
class Bench:
    data: Path
    work: Path
    report: Report

    def database(self, name: str, *paths: Path) -> Path:
        if not (db := self.work / name).exists():
            self.report.command(f"cli ingest, {name}", staged_cli("ingest", "--db", db, *MEMORY, *paths))
        return db

    def real(self) -> Path:
        return self.database("real", self.data / "terminology/mesh", self.data / "corpora/pubmed")

    def abstracts(self, count: int, first: int = 0) -> list[Path]:
        return write_abstracts(self.real(), self.work / "abstracts", first, count)

    def build(self, name: str, base: Path, files: list[Path], *options: object) -> tuple[Path, list[Measured]]:
        """From text to stored senses, with the terminology loaded beforehand."""
        shutil.rmtree(db := self.work / name, ignore_errors=True)
        shutil.copytree(base, db)
        steps = [staged_cli("ingest", "--db", db, "--corpus", "generated", *options, *files)]
        steps.append(staged_cli("wsd", "--db", db, *options))
        for command, measured in zip(("ingest", "wsd"), steps, strict=True):
            self.report.command(f"cli {command}, {name}", measured)
        return db, steps

    def names(self) -> None:
        umls = write_umls(self.real(), self.work / "nine-million", 9_000_000)
        for old in ("names", "mmlite"):
            shutil.rmtree(self.work / old, ignore_errors=True)
        ours = staged_cli("ingest", "--db", self.work / "names", *MEMORY, umls)
        files = ("--mrconso", umls / "MRCONSO.RRF", "--mrsty", umls / "MRSTY.RRF", "--out", self.work / "mmlite")
        run(*peer_command([MMLITE]), "mmlite", "--help")  # installs it
        theirs = run(*peer_command([MMLITE]), "mmlite", "build-index", *files)
        self.report.command("cli ingest, 9 million names", ours)
        self.report.command("mmlite build-index", theirs)
        self.report.target("Loading and indexing, against mmlite's time", ours.wall / theirs.wall, "times", most=0.5)

    def cores(self) -> None:
        """Also the cost of adding a hundredth."""
        terminology = self.data / "terminology"
        mesh = self.database("mesh", terminology / "mesh", terminology / "mesh-ambiguous-names.tsv")
        files, more = self.abstracts(SMALL), self.abstracts(SMALL // 100, first=LARGE)
        _, alone = self.build("one core", mesh, files, "--threads", 1)
        fresh, both = self.build("two cores", mesh, [*files, *more], "--threads", 2)
        self.report.target("Two cores against one", 1.01 * _wall(alone) / _wall(both), "times", least=1.7)
        self.report.figure("Abstracts per CPU second, two cores", f"{1.01 * SMALL / sum(s.cpu for s in both):,.0f}")

        db = self.work / "one core"
        tokenised = set(db.glob("data/tokens/*"))
        added = cli("ingest", "--db", db, "--corpus", "generated", *more).wall
        added += cli("wsd", "--db", db, "--keep-learned").wall
        self.report.target("1% more with --keep-learned, against a full run", added / _wall(both), "times", most=0.1)
        self.report.command("1% more, then a full cli wsd", cli("wsd", "--db", db))
        self.report.target("Old shards tokenised again", len(tokenised - set(db.glob("data/tokens/*"))), "", most=0)
        is_same = cli_rows("sql", "--db", db, FINGERPRINT) == cli_rows("sql", "--db", fresh, FINGERPRINT)
        self.report.target("Its annotations equal a fresh build's", is_same, "", least=1)

    def million(self) -> None:
        files = write_umls(self.real(), self.work / "umls-files", 13_000_000, 44_000_000, 14_000_000)
        umls = self.database("umls", files, self.data / "terminology/mesh-ambiguous-names.tsv")
        _, small = self.build("100,000", umls, self.abstracts(SMALL), *MEMORY)
        db, large = self.build("1,000,000", umls, self.abstracts(LARGE), *MEMORY)
        self.report.target("Ten times the documents: time", _wall(large) / _wall(small), "times", most=11)
        self.report.target("Peak memory", max(step.peak_megabytes for step in large), "MB", most=4000)
        [row] = cli_rows("sql", "--db", db, "SELECT avg((senses > 1)::INTEGER) AS share FROM annotations")
        self.report.figure("Ambiguous mentions", f"{row['share']:.0%}")
        [row] = cli_rows("sql", "--db", db, "SELECT sum(strlen(text))::BIGINT AS size FROM documents")
        own, whole = Database(db).info().size - Database(umls).info().size, Database(db).info().size
        self.report.target("On disk without the terminology, against the text", own / row["size"], "times", most=3)
        self.report.figure("With it", f"{whole / row['size']:.2f} times")
        texts = cli_rows("sql", "--db", db, "SELECT text FROM documents LIMIT 5")
        seconds = statistics.median(cli("annotate", "--db", db, row["text"]).wall for row in texts)
        self.report.target("cli annotate, one abstract", seconds, "s", most=1.5)
        service = subprocess.run([sys.executable, Path(__file__).with_name("service.py"), self.data, db])
        self.report.missed |= service.returncode != 0


def _wall(steps: list[Measured]) -> float:
    return sum(step.wall for step in steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["names", "cores", "million"])
    parser.add_argument("--keep", type=Path)
    given = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(given.data, given.keep or Path(folder), Report())
        bench.work.mkdir(exist_ok=True)
        for part in given.parts:
            getattr(bench, part)()
    sys.exit(bench.report.missed)


if __name__ == "__main__":
    main()
