"""Running a stranger's SQL: one SELECT, on a fresh connection that can read the database's parts and nothing else."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import duckdb
import pyarrow as pa

from medsense.queries.output import rows_in, to_json, write_delimited
from medsense.queries.service.settings import Limits
from medsense.schema.connection import Connection, open_duckdb
from medsense.schema.errors import MedsenseError
from medsense.schema.parallel import Resources
from medsense.schema.store import Snapshot
from medsense.schema.views import public_views

MAX_RESULT_BYTES = 100_000_000

_BATCH = 2048
_SPILL_FACTOR = 4  # disk for each byte of memory
_ABOUT_THE_SCHEMA = re.compile(r"\b(?:duckdb_|information_schema|show\b|describe\b)")
# Others read or write files, change settings, or run SQL that is given as a string.
_TABLE_FUNCTIONS = frozenset(
    """duckdb_columns duckdb_functions duckdb_keywords duckdb_tables duckdb_types duckdb_views generate_series
    histogram histogram_values json_each json_tree range repeat repeat_row unnest""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Query:
    sql: str
    parameters: dict[str, object]
    format: str  # json, csv or arrow
    limits: Limits
    threads: int


@dataclass(frozen=True)
class Answer:
    body: bytes
    is_truncated: bool


def answer(snapshot: Snapshot, query: Query) -> Answer:
    with open_duckdb(Resources(query.threads, query.limits.megabytes)) as duck:
        try:
            _lock(Connection(duck, snapshot), query)
            result = duck.sql(_only_select(duck, query.sql), params=query.parameters or None)
            table, is_truncated = _first_rows(result.to_arrow_reader(_BATCH), query.limits.rows)
            return Answer(_encoded(table, query.format, is_truncated), is_truncated)
        except (duckdb.Error, pa.ArrowException, OSError, ValueError, OverflowError, RecursionError) as error:
            raise MedsenseError(query.limits.over_memory if "Out of Memory" in str(error) else str(error)) from None


def _lock(con: Connection, query: Query) -> None:
    if _ABOUT_THE_SCHEMA.search(query.sql.lower()):
        con.create_all_views()
    con.prepare(re.sub(r'"|--|\b(?:memory|main)\.', " ", query.sql.lower()), {})
    settings = {
        "allowed_paths": [(con.snapshot.root / part.path).as_posix() for part in con.snapshot.manifest.parts],
        "max_temp_directory_size": f"{query.limits.megabytes * _SPILL_FACTOR}MB",
        "autoload_known_extensions": False,
        "enable_external_access": False,
        "lock_configuration": True,
    }
    for name, value in settings.items():
        con.duck.execute(f"SET {name} = ?", [value])


def _only_select(duck: duckdb.DuckDBPyConnection, sql: str) -> str:
    """Judges by the parse tree alone, so that nothing runs before it has passed."""
    [(serialised,)] = duck.execute("SELECT json_serialize_sql(?::VARCHAR)", [sql]).fetchall()
    tree = json.loads(serialised)
    if tree.get("error_type") == "parser":
        raise MedsenseError(f"Parser Error: {tree['error_message']}")
    if tree["error"] or len(tree["statements"]) != 1 or "\0" in sql:
        hint = " A PIVOT must list its values with IN." if "pivot" in sql.lower() else ""
        raise MedsenseError(f"The service runs exactly one SELECT.{hint}")
    for node in _nodes(tree):
        if re.fullmatch("(INSERT|UPDATE|DELETE|MERGE|COPY|STATEMENT)_.*NODE", str(node.get("type"))):
            raise MedsenseError("The service runs exactly one SELECT.")
        if node.get("type") == "TABLE_FUNCTION":
            _check_function(node["function"].get("function_name", "").lower())
    return sql


def _check_function(name: str) -> None:
    if name not in _TABLE_FUNCTIONS and name not in public_views():
        raise MedsenseError(f"The table function {name} is unknown, or not allowed in the service.")


def _nodes(tree: object) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from _nodes(child)


def _first_rows(reader: pa.RecordBatchReader, most: int) -> tuple[pa.Table, bool]:
    """The rows that fit the limits, and whether there are more."""
    batches, rows, size = [], 0, 0
    for batch in reader:
        fitting = min(most - rows, (MAX_RESULT_BYTES - size) * batch.num_rows // max(batch.nbytes, 1))
        batches.append(batch[:fitting])
        if fitting < batch.num_rows:
            return pa.Table.from_batches(batches, reader.schema), True
        rows, size = rows + batch.num_rows, size + batch.nbytes
    return pa.Table.from_batches(batches, reader.schema), False


def _encoded(table: pa.Table, format: str, is_truncated: bool) -> bytes:
    if format == "arrow":
        table = table.replace_schema_metadata({"truncated": to_json(is_truncated)})
        stream = io.BytesIO()
        with pa.ipc.new_stream(stream, table.schema) as writer:
            writer.write_table(table)
        return stream.getvalue()
    if format == "csv":
        text = io.StringIO()
        write_delimited(text, table.column_names, rows_in(table), ",", raw=False)
        return text.getvalue().encode()
    cut = {"truncated": True} if is_truncated else {}
    return to_json({"columns": table.column_names, "rows": list(rows_in(table)), **cut}).encode()
