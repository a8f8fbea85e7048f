"""Finding the corpus's compounds, a batch at a time."""

from collections.abc import Iterator

import pyarrow as pa

from medsense.schema.connection import Connection
from medsense.wsd.compounds.evidence import STEPS, keep_rows
from medsense.wsd.compounds.tagged_text import english_shards

_BATCH_COMPOUNDS = 100_000


def compound_batches(con: Connection) -> Iterator[pa.Table]:
    waiting: list[pa.Table] = []
    for text in english_shards(con):
        waiting.append(text.compounds())
        if sum(map(len, waiting)) >= _BATCH_COMPOUNDS:
            yield pa.concat_tables(waiting)
            waiting = []
    if waiting:
        yield pa.concat_tables(waiting)


def keep_items(con: Connection, compounds: pa.Table) -> None:
    """Keeps a batch as `found`, and its nominalisations as `items`. `find_stems` must have run."""
    keep_rows(con, "found", compounds)
    con.step(STEPS / "items.sql")
