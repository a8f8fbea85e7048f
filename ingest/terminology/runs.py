"""Grouping rows by sorting them, which on nearly sorted names costs a fraction of hashing them."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.text.tokens import Ints, Mask


def opens_run(*columns: pa.Array | pa.ChunkedArray) -> Mask:
    """Whether each row differs from the one before it. The columns hold no NULL."""
    opens = np.arange(len(columns[0])) == 0
    for column in columns:
        opens[1:] |= np.asarray(pc.not_equal(column[1:], column[:-1]))
    return np.asarray(opens)


def run_starts(values: Ints) -> Ints:
    return np.flatnonzero(np.append(True, values[1:] != values[:-1])[: len(values)])


def numbered(ids: pa.ChunkedArray) -> tuple[pa.Array, Ints]:
    """The distinct ids in order, and each row's place among them."""
    encoded = ids.combine_chunks().dictionary_encode()
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return encoded.dictionary.take(order), places.take(encoded.indices.to_numpy())


def sorted_by(rows: pa.Table, *columns: str) -> pa.Table:
    return rows.combine_chunks().sort_by([(column, "ascending") for column in columns])


def concept_batches(batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Cuts the batches anew, so that adjacent rows with one id in the first column stay together."""
    held: list[pa.Table] = []
    for batch in batches:
        block = pa.concat_tables([*held, batch])
        if cut := int(np.flatnonzero(opens_run(block[0]))[-1]):
            yield block[:cut]
        held = [block[cut:]]
    yield from held
