"""The stored tables' columns, as tables.sql defines them."""

import re
from functools import cache
from operator import itemgetter
from pathlib import Path

import pyarrow as pa

_ARROW_TYPES = {
    "BIGINT": pa.int64(),
    "BOOLEAN": pa.bool_(),
    "FLOAT": pa.float32(),
    "INTEGER": pa.int32(),
    "TINYINT": pa.int8(),
    "UBIGINT": pa.uint64(),
    "VARCHAR": pa.string(),
}


@cache
def table_columns() -> dict[str, dict[str, str]]:
    """Table -> column -> SQL type."""
    source = re.sub("--.*", "", Path(__file__).with_name("tables.sql").read_text(encoding="utf-8"))
    return {
        table: dict(column.split() for column in columns.split(","))
        for table, columns in re.findall(r"CREATE TABLE (\w+) \((.*?)\);", source, re.DOTALL)
    }


def arrow_schema(table: str) -> pa.Schema:
    return pa.schema({column: _ARROW_TYPES[kind] for column, kind in table_columns()[table].items()})


def from_rows(table: str, rows: list[tuple[object, ...]]) -> pa.Table:
    schema = arrow_schema(table)
    columns = [pa.array(list(map(itemgetter(index), rows)), field.type) for index, field in enumerate(schema)]
    return pa.table(columns, schema=schema)
