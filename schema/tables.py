"""The stored tables' columns, as the files in definitions/ give them."""

import re
from functools import cache
from operator import itemgetter
from pathlib import Path

import pyarrow as pa

from medsense.schema.inventories import TWINNED, WORDNET, table_of

_ARROW_TYPES = {
    "BIGINT": pa.int64(),
    "BOOLEAN": pa.bool_(),
    "DOUBLE": pa.float64(),
    "FLOAT": pa.float32(),
    "INTEGER": pa.int32(),
    "SMALLINT": pa.int16(),
    "TINYINT": pa.int8(),
    "UBIGINT": pa.uint64(),
    "VARCHAR": pa.string(),
}


@cache
def definitions() -> str:
    """The statements that define every table, view and macro, without their comments."""
    files = sorted(Path(__file__).with_name("definitions").glob("*.sql"))
    return re.sub(" *--.*", "", "\n".join(path.read_text(encoding="utf-8") for path in files))


@cache
def table_columns() -> dict[str, dict[str, str]]:
    """Table -> column -> SQL type."""
    tables = {
        table: dict(column.split() for column in columns.split(","))
        for table, columns in re.findall(r"CREATE TABLE (\w+) \((.*?)\);", definitions(), re.DOTALL)
    }
    return tables | {table_of(WORDNET, table): tables[table] for table in TWINNED}


def arrow_schema(table: str) -> pa.Schema:
    return pa.schema({column: _ARROW_TYPES[kind] for column, kind in table_columns()[table].items()})


def from_rows(table: str, rows: list[tuple[object, ...]]) -> pa.Table:
    schema = arrow_schema(table)
    columns = [pa.array(list(map(itemgetter(index), rows)), field.type) for index, field in enumerate(schema)]
    return pa.table(columns, schema=schema)
