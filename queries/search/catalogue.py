"""The documents as search sees them: numbered without gaps, each with the facts that filters ask about."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from medsense.ingest.text.tokens import Ints, Mask
from medsense.queries.search.files import index_files, reading
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources
from medsense.schema.parts import read_part
from medsense.schema.store import Snapshot

FACETS = ("corpus", "lang", "subdomain", "year")
_SHOWN = ["corpus", "doc_id", "lang", "subdomain", "year", "title", "text"]


class Facet:
    """A column with few distinct values."""

    def __init__(self, column: pa.ChunkedArray) -> None:
        encoded = column.combine_chunks().dictionary_encode(null_encoding="encode")
        self.values: list[Any] = encoded.dictionary.to_pylist()
        self._codes = encoded.indices.to_numpy()

    def among(self, wanted: list[bool]) -> Mask:
        """Which documents have one of the values that `wanted` marks."""
        return np.asarray(np.take(wanted, self._codes))

    def commonest(self, documents: Ints, most: int) -> list[tuple[Any, int]]:
        """These documents' values, with their counts. Of equals, the first in the alphabet comes first."""
        counts = np.bincount(self._codes.take(documents), minlength=len(self.values))
        codes = self._alphabetical[counts.take(self._alphabetical) > 0]
        codes = codes[np.argsort(-counts[codes], kind="stable")[:most]]
        return [(self.values[code], int(counts[code])) for code in codes.tolist()]

    @cached_property
    def _alphabetical(self) -> Ints:
        return np.array(sorted(range(len(self.values)), key=lambda code: str(self.values[code])))


class Catalogue:
    def __init__(self, snapshot: Snapshot, resources: Resources) -> None:
        self._snapshot = snapshot
        self.parts = sorted(snapshot.manifest.parts_of("documents"), key=lambda part: part.shard or 0)
        self._first_keys = np.array([part.shard for part in self.parts], np.int64)
        self.bounds = np.cumsum([0, *(part.rows for part in self.parts)])
        paths = index_files(snapshot, [[part] for part in self.parts], "facts-1.parquet", _write_facts, resources)
        facts = pa.concat_tables(map(_read_facts, paths))
        self.lengths: Ints = facts["length"].to_numpy()
        self.mean_length = max(float(self.lengths.mean()), 1)
        self.facets = {name: Facet(facts[name]) for name in FACETS}
        self._layouts: dict[int, tuple[pq.FileMetaData, Ints]] = {}

    def __len__(self) -> int:
        return int(self.bounds[-1])

    def numbers(self, keys: Ints) -> Ints:
        """Documents' numbers, from their keys."""
        shard = np.searchsorted(self._first_keys, keys, "right") - 1
        return np.asarray(self.bounds[shard] + keys - self._first_keys[shard])

    @cached_property
    def live(self) -> Mask:
        is_live = np.ones(len(self), bool)
        for part in self._snapshot.manifest.parts_of("hidden"):
            is_live[self.numbers(read_part(self._snapshot.root, part, ["doc"])["doc"].to_numpy())] = False
        return is_live

    def read(self, numbers: Ints) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each of these documents once, in order. Only the row groups that hold them are read."""
        for (shard, group), places in groupby(map(self._locate, np.unique(numbers).tolist()), lambda place: place[0]):
            _, wanted, rows = zip(*places, strict=True)
            with pq.ParquetFile(self._path(shard), metadata=self._layout(shard)[0]) as file:
                documents = file.read_row_group(group, _SHOWN, use_threads=False).take(list(rows))
            yield from zip(wanted, documents.to_pylist(), strict=True)

    def load_layouts(self) -> None:
        for shard in range(len(self.parts)):
            self._layout(shard)

    def _locate(self, number: int) -> tuple[tuple[int, int], int, int]:
        shard = int(self.bounds.searchsorted(number, "right")) - 1
        row, group_starts = number - int(self.bounds[shard]), self._layout(shard)[1]
        group = int(group_starts.searchsorted(row, "right")) - 1
        return (shard, group), number, row - int(group_starts[group])

    def _layout(self, shard: int) -> tuple[pq.FileMetaData, Ints]:
        if shard not in self._layouts:
            metadata = pq.read_metadata(self._path(shard))
            sizes = [metadata.row_group(group).num_rows for group in range(metadata.num_row_groups)]
            self._layouts[shard] = metadata, np.cumsum([0, *sizes])
        return self._layouts[shard]

    def _path(self, shard: int) -> Path:
        return self._snapshot.root / self.parts[shard].path


def _write_facts(root: Path, parts: list[Part], path: Path) -> None:
    documents = read_part(root, parts[0], [*FACETS, "text"])
    facts = documents.select(FACETS).append_column("length", pc.utf8_length(documents["text"]))
    pq.write_table(facts, path, compression="zstd")


def _read_facts(path: Path) -> pa.Table:
    with reading(path), pq.ParquetFile(path) as file:
        return file.read(use_threads=False)
