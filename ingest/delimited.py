"""CSV and TSV as people save them: any common separator, a title above the header, empty rows."""

import csv
import re
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from pathlib import Path

from medsense.ingest.files import open_text
from medsense.schema.errors import bad_input

_SEPARATORS = "\t,;|"
_HEADER_WITHIN_LINES = 30

csv.field_size_limit(2**31 - 1)

HeaderTest = Callable[[Collection[str]], bool]


def column_key(name: str) -> str:
    """`Concept ID`, `concept-id` and `concept_id` are one column."""
    return re.sub(r"[\W_]+", "", name.lower())


def find_header(lines: list[str], is_header: HeaderTest) -> tuple[int, str] | None:
    """The index of the header line, and the separator."""
    headers = []
    for index, line in enumerate(lines[:_HEADER_WITHIN_LINES]):
        for separator in _SEPARATORS:
            cells = [column_key(cell) for cell in line.split(separator)]
            if is_header(cells):
                headers.append((sum(map(bool, cells)) < 2, index, separator))
    # A title line can look like a header of one column, so that is the last resort.
    return min(headers)[1:] if headers else None


def read_rows(
    path: Path, encoding: str | None, is_header: HeaderTest, wanted: str
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and its cells by column key. `wanted` describes the header, for errors."""
    with open_text(path, encoding) as file:
        start = list(islice(file, _HEADER_WITHIN_LINES))
    found = find_header(start, is_header)
    if found is None:
        first = next((line.strip() for line in start if line.strip()), "")
        raise bad_input(path, 1, f"found no header with {wanted}. The file starts with {first[:200]!r}")
    skipped, separator = found
    quoted = separator != "\t" or _is_well_quoted(path, encoding, skipped)
    rows = _cells(path, encoding, skipped, separator, quoted)
    header_line, header = next(rows)
    columns = [column_key(cell) for cell in header]
    named = [column for column in columns if column]
    if len(set(named)) < len(named):
        raise bad_input(path, header_line, f"the column {max(named, key=named.count)!r} occurs twice")
    while not columns[-1]:
        columns.pop()
    for line, cells in rows:
        if cells == header or not any(map(str.strip, cells)):
            continue
        if any(map(str.strip, cells[len(columns) :])):
            cause = f"has {len(cells)} fields but the header has {len(columns)}; quote text that holds {separator!r}"
            raise bad_input(path, line, cause)
        yield line, dict(zip(columns, cells + [""] * (len(columns) - len(cells)), strict=False))


def _is_well_quoted(path: Path, encoding: str | None, skipped: int) -> bool:
    """Spreadsheets quote the cells of a TSV; other programs leave `5" needle` and `"open` as they are."""
    with open_text(path, encoding) as file:
        try:
            rows = csv.reader(islice(file, skipped, None), delimiter="\t", strict=True)
            # A cell that holds both a tab and a line end has swallowed a row.
            return not any("\t" in cell and "\n" in cell for row in rows for cell in row)
        except csv.Error:
            return False


def _cells(
    path: Path, encoding: str | None, skipped: int, separator: str, quoted: bool
) -> Iterator[tuple[int, list[str]]]:
    with open_text(path, encoding) as file:
        reader = csv.reader(
            islice(file, skipped, None),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=separator != "\t",
            strict=True,
        )
        line = skipped + 1
        try:
            for cells in reader:
                yield line, cells
                line = skipped + reader.line_num + 1
        except csv.Error as error:
            raise bad_input(path, line, f"a quotation mark is unclosed or misplaced ({error})") from None
