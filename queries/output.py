"""Writing rows to standard output as a table, CSV, TSV, JSON or JSON lines."""

import csv
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Any, TextIO

from medsense.ingest.tables import FORMULA
from medsense.schema.errors import MedsenseError

if TYPE_CHECKING:
    import pyarrow as pa
    from duckdb import DuckDBPyRelation
    from rich.console import Console

Row = Sequence[Any]

_BATCH = 10_000
_TABLE_ROWS = 1000
_WIDTH_IN_A_PIPE = 200
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Control characters in users' text must not reach the terminal as commands."""
    return _CONTROL.sub(" ", text)


def note(message: str) -> None:
    print("\n".join(map(printable, message.splitlines())), file=sys.stderr)


def console() -> "Console":
    from rich.console import Console

    width = None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE
    return Console(markup=False, emoji=False, highlight=False, width=width)


def write_rows(columns: Sequence[str], rows: Iterable[Row], format: str, *, raw: bool = False) -> None:
    if format == "table":
        _write_table(columns, rows)
    elif format in ("csv", "tsv"):
        write_delimited(sys.stdout, columns, rows, "," if format == "csv" else "\t", raw=raw)
    else:
        keys = distinct_names(columns)
        objects = (to_json(dict(zip(keys, row, strict=True))) for row in rows)
        if format == "jsonl":
            sys.stdout.writelines(f"{item}\n" for item in objects)
        else:
            sys.stdout.write("[")
            sys.stdout.writelines(f"{',' if number else ''}\n{item}" for number, item in enumerate(objects))
            sys.stdout.write("\n]\n")


def write_delimited(file: TextIO, columns: Sequence[str], rows: Iterable[Row], separator: str, *, raw: bool) -> None:
    """Unless `raw`, cells that a spreadsheet would run as formulas get a leading apostrophe."""
    # Only a terminator that holds \r makes the writer quote cells that hold one.
    writer = csv.writer(_UnixLines(file), delimiter=separator, lineterminator="\r\n")
    cell = _plain if raw else _inert
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)


def rows_of(result: "DuckDBPyRelation") -> Iterator[Row]:
    try:
        for batch in result.to_arrow_reader(_BATCH):
            yield from rows_in(batch)
    except BrokenPipeError:
        raise
    except OSError as error:  # how Arrow reports an error that DuckDB meets midway
        raise MedsenseError(str(error)) from None


def rows_in(table: "pa.Table | pa.RecordBatch") -> Iterator[Row]:
    return zip(*(column.to_pylist() for column in table.columns), strict=True)


def to_json(value: object) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=_json_value)
    except ValueError:  # JSON has no NaN or infinity
        return to_json(json.loads(json.dumps(value, default=_json_value), parse_constant=lambda name: None))


@dataclass
class _UnixLines:
    file: TextIO

    def write(self, line: str) -> None:
        self.file.write(f"{line[:-2]}\n")


def _json_value(value: object) -> object:
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return str(value)


def distinct_names(columns: Sequence[str]) -> list[str]:
    keys: list[str] = []
    for column in columns:
        while column in keys:
            column += "_"
        keys.append(column)
    return keys


def _plain(value: object) -> object:
    return to_json(value) if isinstance(value, bool | list | dict | tuple) else value


def _inert(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if FORMULA.match(value) else value
    return _plain(value)


def _shown(value: object) -> str:
    if isinstance(value, float) and math.isfinite(value):
        return f"{value:.6g}" if abs(value) < 1e5 else f"{value:.1f}"
    return "" if value is None else printable(str(_plain(value)))


def _write_table(columns: Sequence[str], rows: Iterable[Row]) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    shown = list(islice(rows, _TABLE_ROWS + 1))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, column in enumerate(columns):
        is_number = any(type(row[index]) in (int, float, Decimal) for row in shown)
        table.add_column(Text(printable(column)), justify="right" if is_number else "left", overflow="fold")
    for row in shown[:_TABLE_ROWS]:
        table.add_row(*(Text(_shown(value)) for value in row))
    console().print(table)
    if len(shown) > _TABLE_ROWS:
        note(f"Only the first {_TABLE_ROWS:,} rows are shown. --format csv, tsv, json or jsonl gives all.")
