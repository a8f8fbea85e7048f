"""Tables with typed cells, xlsx and Parquet, as rows of text."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from medsense.ingest.archives import check_inflation
from medsense.schema.errors import bad_input

Rows = Iterator[tuple[int, list[str]]]  # each with its number, from 1
Sheets = Iterator[tuple[str, Rows]]


def _read_workbook(path: Path) -> Sheets:
    import openpyxl

    with _reading(path), zipfile.ZipFile(path) as archive:
        check_inflation(path, sum(member.file_size for member in archive.infolist()))
        workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
    with closing(workbook):
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly, which would cut rows off
            yield sheet.title, _as_text(path, sheet.iter_rows(values_only=True))


def _read_parquet(path: Path) -> Sheets:
    def rows() -> Iterator[Any]:
        with pq.ParquetFile(path) as file:
            yield file.schema_arrow.names
            for batch in file.iter_batches(1024):
                yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    yield "", _as_text(path, rows())


def _as_text(path: Path, rows: Iterator[Any]) -> Rows:
    with _reading(path):
        for number, cells in enumerate(rows, 1):
            yield number, [_text(cell) for cell in cells]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return "" if cell != cell else str(int(cell)) if cell.is_integer() else str(cell)
    if isinstance(cell, list):
        return ";".join(map(_text, cell))
    return "" if cell is None else cell.decode() if isinstance(cell, bytes) else str(cell)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, pa.ArrowException, OSError, KeyError, ValueError, SyntaxError) as error:
        raise bad_input(path, None, f"cannot be read, or is damaged ({error})") from None


SHEET_READERS: dict[str, Callable[[Path], Sheets]] = {".xlsx": _read_workbook, ".parquet": _read_parquet}
