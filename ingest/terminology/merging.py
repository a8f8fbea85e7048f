"""Merging all loaded terminologies into one set of tables."""

import re
from pathlib import Path

from medsense.ingest.terminology.naming import merge_names
from medsense.schema.connection import Connection, sql_file
from medsense.schema.parallel import Resources, progress
from medsense.schema.store import Transaction

_MEDICAL = "trees ancestors relations contexts cooccurrences semantic_types heading_names"
_WORDNET = "aliases terms concepts relations ancestors semantic_types"
_STEPS = (
    *(Path(__file__).with_name("merge") / f"{table}.sql" for table in _MEDICAL.split()),
    *(Path(__file__).parents[1] / "wordnets" / "merge" / f"wordnet_{table}.sql" for table in _WORDNET.split()),
)


def merge_terminologies(con: Connection, transaction: Transaction, resources: Resources) -> None:
    """Runs each step whose inputs have changed, so that adding a few names leaves the relations alone."""
    with progress("Merging terminologies", len(_STEPS) + 1) as advance:
        _merge(con, transaction, Path(__file__).with_name("merge") / "aliases.sql")
        merge_names(con, transaction, resources)
        advance(1)
        for step in _STEPS:
            _merge(con, transaction, step)
            advance(1)


def _merge(con: Connection, transaction: Transaction, step: Path) -> None:
    table, query = step.stem, sql_file(step)
    inputs = re.findall(r"stored\.(\w+)", query)
    if transaction.renew(table, *inputs) and transaction.manifest.parts_of(*inputs):
        con.store(table, table, query)
    con.refresh(table)
