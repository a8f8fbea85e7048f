"""Tables as people save them: CSV with any common separator, xlsx or Parquet; titles above the header, empty rows."""

import csv
import re
from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice
from pathlib import Path

from medsense.ingest.files import Input, head, plain_name, whole_lines
from medsense.ingest.sheets import SHEET_READERS, Rows
from medsense.schema.errors import bad_input

# A text cell that a spreadsheet would run. Exports put an apostrophe before it.
FORMULA = re.compile(r"'*\s*(?:[=@]|[+-](?![\d.,]+$)).", re.DOTALL)

_EXPORTED_DOCUMENTS = ["corpus", "docid", "lang", "subdomain", "title", "text", "year", "translationof"]
_SEPARATORS = "\t,;|"
_HEADER_WITHIN_ROWS = 30

csv.field_size_limit(2**31 - 1)

HeaderTest = Callable[[Collection[str]], bool]


def column_key(name: str) -> str:
    """`Concept ID`, `concept-id` and `concept_id` are one column."""
    return re.sub(r"[\W_]+", "", name.lower())


def header_in_text(lines: list[str], is_header: HeaderTest) -> tuple[int, str] | None:
    """The index of the header line, and the separator."""
    ways = [(index, separator) for index in range(min(len(lines), _HEADER_WITHIN_ROWS)) for separator in _SEPARATORS]
    found = _header_among([lines[index].split(separator) for index, separator in ways], is_header)
    return None if found is None else ways[found]


def has_header(path: Path, encoding: str | None, is_header: HeaderTest) -> bool:
    if read_sheets := SHEET_READERS.get(path.suffix.lower()):
        starts = ([cells for _, cells in islice(rows, _HEADER_WITHIN_ROWS)] for _, rows in read_sheets(path))
        return any(_header_among(start, is_header) is not None for start in starts)
    return header_in_text(head(path, encoding).splitlines(), is_header) is not None


def read_rows(source: Input, is_header: HeaderTest, wanted: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and its cells by column key. `wanted` describes the header, for errors."""
    path, read_sheets = source.path, SHEET_READERS.get(source.path.suffix.lower())
    first_rows, has_table = [], False
    for name, rows in read_sheets(path) if read_sheets else [("", _delimited(source, is_header))]:
        start = list(islice(rows, _HEADER_WITHIN_ROWS))
        found = _header_among([cells for _, cells in start], is_header)
        if found is not None:
            has_table = True
            yield from _below_header(path, chain(start[found:], rows))
        elif filled := [cells for _, cells in start if any(cells)]:
            first_rows.append(", ".join(filled[0]))
            source.notes.append(f"the sheet {name!r} has no header with {wanted}")
    if not has_table:
        raise bad_input(
            path, 1, f"found no header with {wanted}. The file starts with {''.join(first_rows[:1])[:200]!r}"
        )


def _header_among(rows: list[list[str]], is_header: HeaderTest) -> int | None:
    keyed = ([column_key(cell[:100]) for cell in cells] for cells in rows)
    # A title can look like a header of one column, so that is the last resort.
    headers = [(sum(map(bool, keys)) < 2, index) for index, keys in enumerate(keyed) if is_header(keys)]
    return min(headers)[1] if headers else None


def _below_header(path: Path, rows: Rows) -> Iterator[tuple[int, dict[str, str]]]:
    header_line, header = next(rows)
    columns = [column_key(cell) for cell in header]
    named = [column for column in columns if column]
    if len(set(named)) < len(named):
        raise bad_input(path, header_line, f"the column {max(named, key=named.count)!r} occurs twice")
    while not columns[-1]:
        columns.pop()
    is_export = columns == _EXPORTED_DOCUMENTS and plain_name(path).suffix.lower() not in SHEET_READERS
    for line, cells in rows:
        if cells == header or not any(map(str.strip, cells)):
            continue
        if any(map(str.strip, cells[len(columns) :])):
            cause = f"has {len(cells)} fields but the header has {len(columns)}; quote text that holds the separator"
            raise bad_input(path, line, cause)
        if is_export:
            cells = [cell.removeprefix("'") if FORMULA.match(cell) else cell for cell in cells]
        yield line, dict(zip(columns, cells + [""] * (len(columns) - len(cells)), strict=False))


def _delimited(source: Input, is_header: HeaderTest) -> Rows:
    path, encoding = source.path, source.options.encoding
    start = list(islice(whole_lines(path, encoding), _HEADER_WITHIN_ROWS))
    found = header_in_text(start, is_header)
    skipped, separator = found or (0, "\t")
    has_columns = found and separator in start[skipped].rstrip(f"{separator}\r\n")
    is_quoted = separator != "\t" or _is_well_quoted(islice(whole_lines(path, encoding), skipped, None))
    reader = csv.reader(
        islice(whole_lines(path, encoding), skipped, None),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=separator != "\t" and f"{separator} " in start[skipped],
        strict=True,
    )
    line = skipped + 1
    try:
        for cells in reader:
            if len(cells) == 1 and cells[0].strip() and has_columns:
                raise bad_input(path, line, f"has one field only, {cells[0][:40]!r}; quote text that holds a line end")
            yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise bad_input(path, line, f"a quotation mark is unclosed or misplaced ({error})") from None


def _is_well_quoted(lines: Iterator[str]) -> bool:
    """Spreadsheets quote the cells of a TSV; other programs leave `5" needle` and `"open` as they are."""
    try:
        rows = csv.reader(lines, delimiter="\t", strict=True)
        # A cell that holds both a tab and a line end has swallowed a row.
        return not any("\t" in cell and "\n" in cell for row in rows for cell in row)
    except csv.Error:
        return False
