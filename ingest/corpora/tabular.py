"""Documents as rows: CSV, TSV and JSONL."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache, partial

from medsense.ingest.corpora.records import Document, medline_heading, titled, year_in
from medsense.ingest.delimited import column_key, read_rows
from medsense.ingest.files import Input, numbered_lines
from medsense.ingest.options import IngestOptions
from medsense.schema.errors import bad_input

_ID_COLUMNS = ("id", "docid", "documentid", "pmid", "pubmedid")
_HEADING_COLUMNS = ("headings", "mesh", "meshterms", "meshheadings")
_TEXT_COLUMNS = ("text", "abstract", "title")

_key = lru_cache(maxsize=1024)(column_key)


def is_document_header(options: IngestOptions, columns: Collection[str]) -> bool:
    if options.text_columns:
        return all(_key(name) in columns for name in options.text_columns)
    return any(name in columns for name in _TEXT_COLUMNS)


def read_csv(source: Input) -> Iterator[Document]:
    options = source.options
    wanted = " and ".join(options.text_columns) or "a text, title or abstract column (or give --text-column)"
    for line, row in read_rows(source.path, options.encoding, partial(is_document_header, options), wanted):
        yield _document(source, line, row)


def read_jsonl(source: Input) -> Iterator[Document]:
    for line, text in numbered_lines(source.path, source.options.encoding):
        if not text.strip():
            continue
        try:
            # Numbers stay as they are spelt, since ids are text.
            row = json.loads(text, parse_int=str, parse_float=str, parse_constant=lambda name: None)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply")
            raise bad_input(source.path, line, f"expected one JSON object a line ({cause})") from None
        if not isinstance(row, dict):
            raise bad_input(source.path, line, "expected one JSON object a line")
        row = {_key(name): value for name, value in row.items()}
        if not is_document_header(source.options, row):
            cause = f"has no text; its keys are {', '.join(row)}. Name the right one with --text-column"
            raise bad_input(source.path, line, cause)
        yield _document(source, line, row)


def _document(source: Input, line: int, row: Mapping[str, object]) -> Document:
    options = source.options

    def cell(*names: str) -> str:
        name = next((name for name in names if name in row), "")
        value = row.get(name) if name else None
        if (
            isinstance(value, list)
            and all(isinstance(item, str) for item in value)
            and name in heading_columns
        ):
            return ";".join(value)
        if not isinstance(value, str | None):
            raise bad_input(source.path, line, f"{name} must be text")
        return value or ""

    def columns(chosen: str | None, usual: tuple[str, ...]) -> tuple[str, ...]:
        if chosen and _key(chosen) not in row:
            raise bad_input(source.path, line, f"has no column {chosen!r}, only {', '.join(row)}")
        return (_key(chosen),) if chosen else usual

    heading_columns = columns(options.headings_column, _HEADING_COLUMNS)
    id_columns = columns(options.id_column, _ID_COLUMNS)
    doc_id = cell(*id_columns).strip()
    if not doc_id:
        cause = f"has no id column among {', '.join(row)}. Name it with --id-column"
        raise bad_input(source.path, line, "the id is empty" if row.keys() & set(id_columns) else cause)

    title_columns = columns(options.title_column, ("title",))
    title = cell(*title_columns)
    body = [_key(name) for name in options.text_columns] or ["text" if cell("text") else "abstract"]
    if body == ["text"] and not options.title_column:
        document = Document(doc_id, cell("text"), title=title or None)
    else:
        document = titled(doc_id, title, [(None, cell(name)) for name in body if name not in title_columns])
    document.line = line
    document.lang = cell("lang", "language").strip()
    document.subdomain = cell("subdomain", "journal").strip()
    document.year = year_in(cell("year", "publicationyear", "date"))
    document.translation_of = cell("translationof").strip() or None
    headings = re.split("[;|]", cell(*heading_columns))
    document.headings = [medline_heading(heading) for heading in headings if heading.strip()]
    return document
