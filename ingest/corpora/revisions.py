"""Deciding which copy of each document counts, whatever order the files came in."""

import re
from pathlib import Path

from medsense.schema.connection import Connection, sql_file
from medsense.schema.errors import bad_input
from medsense.schema.store import Transaction
from medsense.schema.tables import arrow_schema

_OWNER = "revisions"


def resolve_revisions(con: Connection, transaction: Transaction) -> None:
    if not transaction.renew(_OWNER, "documents", "deletions"):
        return
    con.step(Path(__file__).with_name("doubtful.sql"))
    if con.rows("FROM doubtful LIMIT 1"):
        _hide(con, transaction)
    else:
        # Other tools expect the table to have a file.
        transaction.add([transaction.writer(_OWNER).write("hidden", arrow_schema("hidden").empty_table())])
    con.execute("DROP TABLE doubtful")


def _hide(con: Connection, transaction: Transaction) -> None:
    sources = {source.number: Path(source.path) for source in transaction.manifest.sources}
    paths = [sources.get(number, Path()) for number in range(1, transaction.manifest.next_source)]
    sequences = [_sequence(path) for path in paths]
    places = {sequence: place for place, sequence in enumerate(sorted(set(sequences)))}
    ranks = {path: rank for rank, path in enumerate(sorted(set(paths), key=lambda path: (path.name, path)))}
    con.store(
        _OWNER,
        "hidden",
        sql_file(Path(__file__).with_name("hidden.sql")),
        places=[places[sequence] for sequence in sequences],
        ranks=[ranks[path] for path in paths],
    )
    clashes = con.rows(
        "SELECT corpus, doc_id, min((doc, line)), max((doc, line)) FROM stored.live_documents "
        "SEMI JOIN doubtful USING (doc) GROUP BY ALL HAVING count(*) > 1 ORDER BY 4 LIMIT 1"
    )
    for corpus, doc_id, (first, first_line), (second, second_line) in clashes:
        other = f"{sources[first >> 32]}" + (f", line {first_line}" if first_line else "")
        raise bad_input(
            sources[second >> 32],
            second_line,
            f"corpus {corpus!r} already has a document {doc_id!r} with other text, from {other}. "
            "Change the id, give another --corpus, or `cli remove` the older source",
        )


def _sequence(path: Path) -> tuple[bool, tuple[int, ...]]:
    """Update files are in the order of the numbers in their names; files without any come last."""
    numbers = tuple(map(int, re.findall("[0-9]+", path.name.split(".")[0])))
    return not numbers, numbers
