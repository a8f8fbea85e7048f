"""Documents as rows: CSV, TSV, xlsx, Parquet and JSONL."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from datetime import date, timedelta
from functools import partial

from medsense.ingest.corpora.records import Document, medline_heading, titled, year_in
from medsense.ingest.files import Input, numbered_lines
from medsense.ingest.languages import stated_language
from medsense.ingest.options import IngestOptions
from medsense.ingest.tables import column_key, read_rows
from medsense.schema.errors import bad_input

_USUAL_COLUMNS = {
    "id": ("id", "docid", "documentid", "pmid", "pubmedid"),
    "corpus": ("corpus",),
    "title": ("title",),
    "headings": ("headings", "mesh", "meshterms", "meshheadings"),
    "lang": ("lang", "language"),
    "subdomain": ("subdomain", "journal"),
    "year": ("year", "publicationyear", "date"),
    "translation_of": ("translationof",),
}
# Numbers stay as they are spelt, since ids are text.
_JSON = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None)


def is_document_header(options: IngestOptions, columns: Collection[str]) -> bool:
    if options.text_columns:
        return all(column_key(name) in columns for name in options.text_columns)
    return any(name in columns for name in ("text", "abstract", "title"))


def read_table(source: Input) -> Iterator[Document]:
    options = source.options
    wanted = (
        " and ".join(options.text_columns)
        or "a text, title or abstract column (or give --text-column), or concept_id and term"
    )
    rows = read_rows(source, partial(is_document_header, options), wanted)
    return _documents(source, rows)


def read_jsonl(source: Input) -> Iterator[Document]:
    return _documents(source, _objects(source))


def _objects(source: Input) -> Iterator[tuple[int, Mapping[str, object]]]:
    for line, text in numbered_lines(source.path, source.options.encoding):
        if not text or text.isspace():
            continue
        try:
            row = _JSON.decode(text)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply")
            raise bad_input(source.path, line, f"expected one JSON object a line ({cause})") from None
        if not isinstance(row, dict):
            raise bad_input(source.path, line, "expected one JSON object a line")
        yield line, row


def _documents(source: Input, rows: Iterator[tuple[int, Mapping[str, object]]]) -> Iterator[Document]:
    layout = None
    for line, row in rows:
        try:
            if layout is None or row.keys() != layout.names:
                layout = _Layout(row, source.options)
            document = layout.document(row)
        except ValueError as error:
            raise bad_input(source.path, line, str(error)) from None
        document.line = line
        yield document


class _Layout:
    """Which of a row's columns holds what."""

    def __init__(self, names: Collection[str], options: IngestOptions) -> None:
        self.names = set(names)
        by_key = {column_key(name): name for name in names}
        listed = ", ".join(names)
        if not is_document_header(options, by_key):
            raise ValueError(f"has no text among {listed}. Name the right column with --text-column")
        chosen = {"id": options.id_column, "title": options.title_column, "headings": options.headings_column}
        self.columns: dict[str, str] = {}
        for role, usual in _USUAL_COLUMNS.items():
            name = chosen.get(role)
            if name and column_key(name) not in by_key:
                raise ValueError(f"has no column {name!r}, only {listed}")
            if present := [key for key in ([column_key(name)] if name else usual) if key in by_key]:
                self.columns[role] = by_key[present[0]]
        if "id" not in self.columns:
            raise ValueError(f"has no id column among {listed}. Name it with --id-column")
        self.text, self.abstract = by_key.get("text"), by_key.get("abstract")
        self.body = [by_key[column_key(name)] for name in options.text_columns]
        # A `text` column is the whole text, title and all, unless the user names a title to put before it.
        self.text_is_whole = not options.title_column and self.body in ([], [self.text])

    def document(self, row: Mapping[str, object]) -> Document:
        cells = {role: _cell(row, name, role) for role, name in self.columns.items()}
        doc_id, title = cells["id"].strip(), cells.get("title", "")
        if not doc_id:
            raise ValueError("the id is empty")
        text = _cell(row, self.text)
        if text and self.text_is_whole:
            document = Document(doc_id, text, title=title or None)
        else:
            body = [_cell(row, name) for name in self.body if name != self.columns.get("title")]
            sections = body if self.body else [text or _cell(row, self.abstract)]
            document = titled(doc_id, title, [(None, section) for section in sections])
        document.corpus = cells.get("corpus", "").strip()
        document.lang = stated_language(cells.get("lang"))
        document.subdomain = cells.get("subdomain", "").strip()
        document.translation_of = cells.get("translation_of", "").strip() or None
        if "year" in cells:
            document.year = _year(cells["year"].strip())
        if "headings" in cells:
            headings = re.split("[;|]", cells["headings"])
            document.headings = [medline_heading(heading) for heading in headings if heading.strip()]
        return document


def _year(cell: str) -> int | None:
    if re.fullmatch(r"[1-5]\d{4}(\.\d+)?", cell):  # a spreadsheet's count of days
        return (date(1899, 12, 30) + timedelta(days=float(cell))).year
    year = year_in(cell)
    if year is None and re.search("[1-9]", cell):
        raise ValueError(f"found no four-digit year in {cell!r}. Write it in full, or rename the column")
    return year


def _cell(row: Mapping[str, object], name: str | None, role: str = "") -> str:
    value = row[name] if name else None
    if value is None or isinstance(value, str):
        return value or ""
    if role == "headings" and isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ";".join(value)
    raise ValueError(f"{name} must be text")
