"""Writing a table's Parquet files. They count only once a committed manifest lists them."""

import os
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.parquet as pq
from isal.isal_zlib import crc32

from medsense.schema.manifest import Part

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

DATA = "data"
_ROW_GROUP = 2_000_000  # most shards' tokens, so that their dictionary of words is written once
_WRITE_BATCH = 16_384
_COPY_OPTIONS = "FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, WRITE_BLOOM_FILTER false"
_DOCUMENT_ROW_GROUP = 512  # looking up one document reads one row group of text
# Sorted by their keys, so small row groups make a look-up read little.
_LOOKED_UP = (
    "concepts",
    "terms",
    "lexicon",
    "relations",
    "ancestors",
    "glosses",
    "semantic_types",
    "trees",
    "run_senses",
)
_LOOKED_UP_ROW_GROUP = 8192
_REPEATING_COLUMNS = ("lang", "rank", "source", "origin", "in_names", "in_definition")
_LONG_COLUMNS = ("term", "name", "definition")
_RISING_COLUMNS = ("doc", "sentence", "start_char", "end_char")


@dataclass(frozen=True)
class PartWriter:
    """Writes parts for one owner. It can be sent to a worker process."""

    root: Path
    owner: str

    def write(self, table: str, rows: pa.Table, shard: int | None = None) -> Part:
        path = self._new_path(table)
        rising = [column for column in _RISING_COLUMNS if column in rows.column_names]
        plain = [*rising, "text", "title", "doc_id", "digest"] if table == "documents" else [*rising, "atom"]
        pq.write_table(
            _declared(rows),
            path,
            compression="zstd",
            row_group_size=_DOCUMENT_ROW_GROUP if table == "documents" else _ROW_GROUP,
            use_dictionary=[column for column in rows.column_names if column not in plain],
            column_encoding=dict.fromkeys(rising, "DELTA_BINARY_PACKED"),
            write_statistics=[column for column in rows.column_names if column in ("doc", "doc_id")],
            write_batch_size=_WRITE_BATCH,
            store_schema=False,
        )
        return self._part(table, path, rows.num_rows, shard)

    def write_sorted(self, table: str, rows: pa.Table) -> Part:
        """For rows that are sorted by their first column, and looked up by it."""
        path = self._new_path(table)
        repeating = [*_REPEATING_COLUMNS, *["concept_id"] * table.endswith("glosses")]
        # The numbers here are hashes or few, and neither kind gains by compression.
        strings = [field.name for field in rows.schema if field.type == pa.string()]
        pq.write_table(
            _declared(rows),
            path,
            compression={column: "zstd" if column in strings else "none" for column in rows.column_names},
            row_group_size=_LOOKED_UP_ROW_GROUP,
            use_dictionary=repeating,
            column_encoding={column: "DELTA_LENGTH_BYTE_ARRAY" for column in strings if column in _LONG_COLUMNS},
            write_statistics=[rows.column_names[0], *repeating],
            write_batch_size=_WRITE_BATCH,
            store_schema=False,
        )
        return self._part(table, path, rows.num_rows, None)

    def write_scratch(self, table: str, rows: pa.Table) -> Part:
        """For rows that the same command reads again and does not keep."""
        path = self._new_path(table)
        pq.write_table(
            _declared(rows),
            path,
            compression="none",
            use_dictionary=list(_REPEATING_COLUMNS),
            write_statistics=False,
            write_batch_size=_WRITE_BATCH,
        )
        return self._part(table, path, rows.num_rows, None)

    def write_keys(self, table: str, keys: pa.Table) -> Part:
        """Hashes do not compress, and each `cli annotate` reads them whole."""
        path = self._new_path(table)
        pq.write_table(keys, path, max(keys.num_rows, 1), compression="none", use_dictionary=False, store_schema=False)
        return self._part(table, path, keys.num_rows, None)

    def copy(
        self,
        con: "DuckDBPyConnection",
        table: str,
        query: str,
        parameters: Mapping[str, object] | None = None,
        shard: int | None = None,
    ) -> Part:
        """Streams a query's result into a part."""
        path = self._new_path(table)
        row_groups = f", ROW_GROUP_SIZE {_LOOKED_UP_ROW_GROUP}" if table.endswith(_LOOKED_UP) else ""
        copy = f"COPY ({query}\n) TO {quoted(str(path))} ({_COPY_OPTIONS}{row_groups})"
        [(rows,)] = con.execute(copy, parameters).fetchall()
        return self._part(table, path, rows, shard)

    def _new_path(self, table: str) -> Path:
        folder = self.root / DATA / table
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f"{uuid.uuid4().hex}.parquet"

    def _part(self, table: str, path: Path, rows: int, shard: int | None) -> Part:
        name = path.relative_to(self.root).as_posix()
        return Part(table, name, rows, path.stat().st_size, checksum(path), self.owner, shard)


def _declared(rows: pa.Table) -> pa.Table:
    """A column that is declared to have no NULLs is written without a mark for each row."""
    fields = (field.with_nullable(rows[field.name].null_count > 0) for field in rows.schema)
    return pa.table(rows.columns, schema=pa.schema(fields))


def checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            value = crc32(block, value)
    return value


def flush_to_disk(root: Path, parts: Iterable[Part]) -> None:
    for part in parts:
        with (root / part.path).open("rb+") as file:
            os.fsync(file.fileno())


def read_part(root: Path, part: Part, columns: list[str] | None = None) -> pa.Table:
    with pq.ParquetFile(root / part.path) as file:
        rows = file.read(columns, use_threads=False)
    return pa.table(rows.columns, names=rows.column_names)  # all nullable, so that parts can be concatenated


def quoted(text: str) -> str:
    """A SQL string literal, for the places where DuckDB takes no bound parameter."""
    return "'" + text.replace("'", "''") + "'"
