"""The store of people's judgements: one SQLite file, which no ingest, run or removal touches or locks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pyarrow as pa

from medsense.schema.errors import MedsenseError
from medsense.schema.tables import from_rows, table_columns

FILE = "judgements.sqlite"
# Each table, and the columns that tell its rows apart.
TABLES = {"tagging_items": "item", "judgements": "item, annotator", "rulings": "item"}
_WAIT_SECONDS = 30


@contextmanager
def writing(root: Path) -> Iterator[sqlite3.Connection]:
    """A transaction that is on the disk when the block ends."""
    with _opened(root, "rwc") as store, store:
        store.execute("BEGIN IMMEDIATE")
        for table, key in TABLES.items():
            columns = ", ".join(f"{column} {kind}" for column, kind in table_columns()[table].items())
            store.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns}, PRIMARY KEY ({key}))")
        yield store


def select(root: Path, query: str, **parameters: object) -> list[sqlite3.Row]:
    """No rows, if nothing has been stored yet."""
    if not (root / FILE).exists():
        return []
    with _opened(root, "rw") as store:  # only with write access can SQLite undo what a killed writer left
        if not store.execute("SELECT 1 FROM sqlite_master").fetchone():
            return []
        return store.execute(query, parameters).fetchall()


def whole_table(root: Path, table: str) -> pa.Table:
    return from_rows(table, [tuple(row) for row in select(root, f"SELECT * FROM {table}")])


@contextmanager
def _opened(root: Path, mode: str) -> Iterator[sqlite3.Connection]:
    path = (root / FILE).absolute()
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode={mode}", _WAIT_SECONDS, uri=True)) as store:
            store.row_factory = sqlite3.Row
            yield store
    except sqlite3.Error as error:
        raise MedsenseError(f"{path}: {error}.") from None
