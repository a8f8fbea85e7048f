"""Merging batches of keyed names into the tables `lexicon` and `names`, a range of keys at a time."""

import uuid
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from medsense.ingest.terminology.runs import run_starts
from medsense.ingest.text.tokens import Ints, Mask
from medsense.ingest.threads import map_in_threads
from medsense.schema.connection import Connection
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources
from medsense.schema.parts import PartWriter
from medsense.schema.store import SPILL
from medsense.schema.tables import arrow_schema

_SETTLED = Path(__file__).with_name("index") / "settled.sql"
_ROWS_A_PART = 700_000


def spill(root: Path, keyed: pa.Table) -> Path:
    """Sorted, and in Arrow's own format, from which a range of keys can be cut without reading the rest."""
    path = root / SPILL / f"{uuid.uuid4().hex}.arrow"
    with pa.ipc.new_file(path, keyed.schema) as file:
        file.write(_by_name(keyed))
    return path


def write_lexicon(con: Connection, batches: list[Path], writer: PartWriter, resources: Resources) -> list[Part]:
    """Most keys have one row and bear on no other. Only the rest, the contested ones, need to be settled."""
    contested, rows = _contested_keys(batches)
    work = partial(_write_contested, writer, contested)
    con.view_parts("keyed", list(map_in_threads(work, batches, resources.workers)))
    con.step(_SETTLED)
    ranges = (
        (low, high, con.arrow("FROM settled WHERE name BETWEEN $low AND $high", low=low, high=high))
        for low, high in _key_ranges(rows // _ROWS_A_PART + 1)
    )
    parts = list(map_in_threads(partial(_write_range, writer, batches, contested), ranges, resources.workers))
    con.execute("DROP TABLE settled")
    return parts


def distinct_names(con: Connection) -> pa.Table:
    """The rows of `names`."""
    names = np.sort(con.arrow("SELECT name FROM stored.lexicon")["name"].to_numpy().view(np.uint64)).view(np.int64)
    return pa.table({"name": names[run_starts(names)]})


def _contested_keys(batches: list[Path]) -> tuple[Ints, int]:
    """Sorted, and the number of rows. A key with a `folded` or `written` one is contested, as is that folded one."""
    keys = [np.zeros(0, np.int64)]
    for rows in map(_mapped, batches):
        names = rows["name"].to_numpy()
        is_linked = np.asarray(rows["folded"].is_valid()) | np.asarray(rows["written"].is_valid())
        keys += [names, names[is_linked], rows["folded"].drop_null().to_numpy()]
    every = np.concatenate(keys)
    every.sort()
    again = every[1:][every[1:] == every[:-1]]
    return again[run_starts(again)], len(every)


def _write_contested(writer: PartWriter, contested: Ints, batch: Path) -> Part:
    rows = _mapped(batch)
    return writer.write_scratch("keyed", rows.filter(_among(contested, rows)))


def _write_range(writer: PartWriter, batches: list[Path], contested: Ints, given: tuple[int, int, pa.Table]) -> Part:
    low, high, settled = given
    schema = arrow_schema("lexicon")
    pieces = [settled.cast(schema)]
    for rows in map(_mapped, batches):
        names = rows["name"].to_numpy()
        within = rows.select(schema.names)[np.searchsorted(names, low) : np.searchsorted(names, high, "right")]
        pieces.append(within.filter(~_among(contested, within)))
    return writer.write_sorted("lexicon", _by_name(pa.concat_tables(pieces)))


def _key_ranges(count: int) -> Iterator[tuple[int, int]]:
    """The first and last key of each. Keys are hashes, so equal ranges hold as many."""
    for index in range(count):
        yield 2**64 * index // count - 2**63, 2**64 * (index + 1) // count - 2**63 - 1


def _among(keys: Ints, rows: pa.Table) -> Mask:
    names = rows["name"].to_numpy()
    if not len(keys):
        return np.zeros(len(names), bool)
    return np.asarray(keys.take(np.searchsorted(keys, names), mode="clip") == names)


def _by_name(rows: pa.Table) -> pa.Table:
    return rows.combine_chunks().take(np.argsort(rows["name"].to_numpy()))


def _mapped(batch: Path) -> pa.Table:
    with pa.memory_map(str(batch)) as file:
        return pa.ipc.open_file(file).read_all()
