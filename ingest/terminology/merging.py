"""Merging all loaded terminologies into one set of tables."""

import re
from pathlib import Path

from medsense.schema.connection import Connection, sql_file
from medsense.schema.parallel import progress
from medsense.schema.store import Transaction

_STEPS = (
    "aliases",
    "terms",
    "concepts",
    "trees",
    "ancestors",
    "relations",
    "contexts",
    "cooccurrences",
    "semantic_types",
    "heading_names",
)


def merge_terminologies(con: Connection, transaction: Transaction) -> None:
    """Runs each step whose inputs have changed, so that adding a few names leaves the relations alone."""
    with progress("Merging terminologies", len(_STEPS)) as advance:
        for table in _STEPS:
            query = sql_file(Path(__file__).with_name("merge") / f"{table}.sql")
            inputs = re.findall(r"stored\.(\w+)", query)
            if transaction.renew(table, *inputs) and transaction.manifest.parts_of(*inputs):
                con.store(table, table, query)
            con.refresh(table)
            advance(1)
