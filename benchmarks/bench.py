"""What the benchmarks share: their options, inputs and databases, and running their parts."""

import argparse
import gzip
import re
import shutil
import sys
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import CommandError, Measured, Report, cli, cli_rows, run

PEERS = Path(__file__).with_name("peers")
ABSTRACTS = """
    SELECT corpus || doc_id AS id, text, lang, subdomain FROM documents
    WHERE lang = 'en' AND length(text) > coalesce(length(title), 0) + 100
"""

_QUICK_RECORDS = 500
_QUICKLY_CUT = ("corpora/pubmed/*.xml.gz", "terminology/mesh/supp*.xml.gz")
_RECORD_END = re.compile(rb"</(?:PubmedArticle|SupplementalRecord)>")


@dataclass
class Bench:
    data: Path
    wordnet: Path
    work: Path
    is_quick: bool
    report: Report

    def size(self, full: int, *, quick: int) -> int:
        return quick if self.is_quick else full

    def paths(self, *names: str) -> list[Path]:
        return [self.data / name for name in names]

    def fresh(self, name: str, base: Path | None = None) -> Path:
        """A folder to write in: a copy of `base`, or one that does not exist yet."""
        shutil.rmtree(folder := self.work / name, ignore_errors=True)
        return shutil.copytree(base, folder) if base else folder

    def database(self, name: str, *arguments: object, base: Path | None = None) -> Path:
        """Built by the first part that asks for it, and so not to be changed."""
        if not (db := self.work / name).exists():
            draft = self.fresh("draft", base)
            self.report.command(f"cli ingest, {name}", cli("ingest", "--db", draft, *arguments))
            draft.rename(db)
        return db

    def terminology(self) -> Path:
        return self.database("terminology", *self.paths("terminology/mesh", "terminology/mesh-ambiguous-names.tsv"))

    def pubmed(self) -> Path:
        return self.database("pubmed", self.data / "corpora/pubmed")

    def peer(self, packages: list[str], *command: object) -> Measured | None:
        """Runs a command in an environment of its own. None, after a report, if that cannot be installed."""
        uv = ("uv", "run", "--no-project", "--isolated", "--python", sys.executable)
        wanted = [word for package in packages for word in ("--with", package)]
        try:
            run(*uv, *wanted, "python", "-c", "")
        except (CommandError, FileNotFoundError) as error:
            self.report.figure(packages[0], f"NOT RUN, since it cannot be installed: {error}")
            return None
        return run(*uv, *wanted, *command)


Part = Callable[[Bench], None]


def value(db: Path, query: str) -> Any:
    [row] = cli_rows("sql", "--db", db, query)
    return next(iter(row.values()))


def text_bytes(db: Path) -> int:
    return int(value(db, "SELECT sum(strlen(text))::BIGINT FROM documents"))


def texts(db: Path, count: int) -> list[str]:
    return [row["text"] for row in cli_rows("sql", "--db", db, f"{ABSTRACTS} ORDER BY md5(id) LIMIT {count}")]


def main(description: str, *parts: Part, on_request: tuple[Part, ...] = ()) -> None:
    """Runs the parts that the user names, or all. Exits with 1 if one fails or misses a target."""
    named = {part.__name__: part for part in (*parts, *on_request)}
    given = _options(description, named)
    with tempfile.TemporaryDirectory() as folder:
        work = (given.keep or Path(folder)).absolute() / ("quick" if given.quick else "")
        work.mkdir(parents=True, exist_ok=True)
        data = _cut_short(given.data.absolute(), work / "data") if given.quick else given.data
        bench = Bench(data, given.wordnet, work, given.quick, Report(judges=not given.quick))
        for part in [named[name] for name in given.parts] or parts:
            print(f"\n## {part.__name__}", flush=True)
            try:
                part(bench)
            except Exception:
                traceback.print_exc()
                bench.report.faults.append(f"Failed: {part.__name__}")
    sys.exit("\n".join(["", *bench.report.faults]) or 0)


def _options(description: str, parts: dict[str, Part]) -> argparse.Namespace:
    listing = "".join(f"\n  {name:<14}{(part.__doc__ or '').partition(chr(10))[0]}" for name, part in parts.items())
    parser = argparse.ArgumentParser(
        description=description, epilog=f"parts:{listing}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="holds terminology/, corpora/ and gold/, as docs/accuracy.md lists")
    parser.add_argument("parts", nargs="*", default=[], help="default: all")
    parser.add_argument("--quick", action="store_true", help="small inputs, to check the script; judges no target")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep inputs and databases here for the next time")
    parser.add_argument("--wordnet", type=Path, default="/usr/share/wordnet", metavar="DIR", help="of WordNet 3.0")
    given = parser.parse_intermixed_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)!r}; choose from {', '.join(parts)}")
    if not (given.data / "terminology/mesh").is_dir():
        parser.error(f"{given.data} has no terminology/mesh")
    return given


def _cut_short(data: Path, folder: Path) -> Path:
    """A copy of the data with only the first records of its large files."""
    if not folder.exists():
        for path in filter(Path.is_file, data.rglob("*")):
            (copy := folder / path.relative_to(data)).parent.mkdir(parents=True, exist_ok=True)
            if any(map(path.match, _QUICKLY_CUT)):
                copy.write_bytes(gzip.compress(_first_records(gzip.decompress(path.read_bytes())), 1))
            else:
                shutil.copyfile(path, copy)
    return folder


def _first_records(xml: bytes) -> bytes:
    ends = [found.end() for found in _RECORD_END.finditer(xml)]
    return xml[: ends[_QUICK_RECORDS - 1]] + xml[xml.rindex(b"</") :] if len(ends) > _QUICK_RECORDS else xml
