"""The manifest: the one file that says what a database holds."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from medsense.schema.errors import MedsenseError
from medsense.schema.inventories import is_source_of

FORMAT_VERSION = 1
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Part:
    """One Parquet file of a table. Parts are dropped by owner: a source, a run or a derived step."""

    table: str
    path: str
    rows: int
    size: int
    checksum: int  # CRC-32
    owner: str
    shard: int | None = None  # the key of the shard's first document


@dataclass
class Source:
    """An ingested file, or the files of a folder that are read as one."""

    number: int
    path: str
    format: str
    corpus: str | None  # None for a terminology
    fingerprint: str  # of the content and the options that it was read with
    counts: dict[str, int] = field(default_factory=dict)

    @property
    def owner(self) -> str:
        return f"source:{self.number}"


@dataclass
class Manifest:
    parts: list[Part] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    next_source: int = 1
    stamps: dict[str, str] = field(default_factory=dict)  # owner -> the inputs it was made from
    runs: dict[str, dict[str, Any]] = field(default_factory=dict)  # name -> settings and terminology; latest last

    def parts_of(self, *tables: str, owner: str | None = None) -> list[Part]:
        return [
            part
            for part in self.parts
            if (not tables or part.table in tables) and (owner is None or part.owner == owner)
        ]

    def rows(self, table: str) -> int:
        return sum(part.rows for part in self.parts_of(table))

    def stamp(self, *tables: str) -> str:
        """A value that changes whenever one of the tables does. Files are never rewritten in place."""
        return _stamp(self.parts_of(*tables))

    @property
    def latest_run(self) -> str | None:
        return next(reversed(self.runs), None)

    def terminology_stamp(self, inventory: str) -> str:
        return _stamp(part for part in self.parts if is_source_of(inventory, part.table))

    @property
    def shown_run(self) -> str | None:
        """The run in `annotations`: the latest, unless it was made with another terminology."""
        if (name := self.latest_run) is None:
            return None
        run = self.runs[name]
        return name if run["terminology"] == self.terminology_stamp(run["settings"]["inventory"]) else None

    def to_json(self) -> str:
        tables: dict[str, list[dict[str, Any]]] = {}
        for part in self.parts:
            tables.setdefault(part.table, []).append({k: v for k, v in vars(part).items() if k != "table"})
        content = {
            "format_version": FORMAT_VERSION,
            "sources": [vars(source) for source in self.sources],
            "next_source": self.next_source,
            "stamps": self.stamps,
            "runs": self.runs,
            "tables": tables,
        }
        return json.dumps(content, indent=1)

    @classmethod
    def from_json(cls, text: bytes, path: Path) -> "Manifest":
        try:
            content = json.loads(text)
            if content["format_version"] > FORMAT_VERSION:
                raise MedsenseError(
                    f"{path.parent} has format version {content['format_version']}, and this medsense reads "
                    f"up to {FORMAT_VERSION}. Upgrade medsense."
                )
            return cls(
                parts=[Part(table, **part) for table, parts in content["tables"].items() for part in parts],
                sources=[Source(**source) for source in content["sources"]],
                next_source=content["next_source"],
                stamps=content["stamps"],
                runs=content["runs"],
            )
        except (ValueError, KeyError, TypeError) as error:
            raise MedsenseError(f"{path} is damaged ({error!r}). Restore it from a backup.") from None


def grouped_shards(parts: Iterable[Part], least_rows: int) -> Iterator[tuple[frozenset[int], int]]:
    """Runs of neighbouring shards, each with its number of rows."""
    shards: set[int] = set()
    rows = 0
    for part in sorted(parts, key=lambda part: part.shard or 0):
        shards.add(part.shard or 0)
        rows += part.rows
        if rows >= least_rows:
            yield frozenset(shards), rows
            shards, rows = set(), 0
    if shards:
        yield frozenset(shards), rows


def _stamp(parts: Iterable[Part]) -> str:
    return hashlib.sha256("\n".join(sorted(part.path for part in parts)).encode()).hexdigest()[:16]
