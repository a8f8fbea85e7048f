"""MEDLINE's tagged text formats: nbib and OHSUMED."""

import re
from collections.abc import Iterator

from medsense.ingest.corpora.records import Document, medline_heading, titled, year_in
from medsense.ingest.files import Input, numbered_lines
from medsense.ingest.languages import language_code
from medsense.schema.errors import bad_input

Fields = dict[str, list[str]]

_NBIB_FIELD = re.compile(r"([A-Z]{2,4}) {0,2}-(?: (.*))?")
_OHSUMED_FIELD = re.compile(r"\.([A-Z])(?: +(\d+))?\s*")


def read_nbib(source: Input) -> Iterator[Document]:
    for line, fields in _records(source, _NBIB_FIELD, first_tag="PMID", indent=" "):
        pmid = _first(fields, "PMID")
        if not pmid:
            raise bad_input(source.path, line, "the record has no PMID")
        record = titled(pmid, _first(fields, "TI") or _first(fields, "BTI"), [(None, _first(fields, "AB"))])
        record.lang = "en"
        record.headings = [medline_heading(heading) for heading in fields.get("MH", [])]
        documents = [record]
        if original_title := _first(fields, "TT"):
            lang = next((code for code in map(language_code, fields.get("LA", [])) if code != "en"), "und")
            documents.append(titled(f"{pmid}:{lang}", original_title, []))
            documents[-1].lang, documents[-1].translation_of = lang, pmid
        revised = _first(fields, "LR")
        for document in documents:
            document.line, document.version = line, 1
            document.revised = int(revised) if re.fullmatch("[0-9]{8}", revised) else None
            document.subdomain = _first(fields, "TA") or _first(fields, "JT") or _first(fields, "BTI")
            document.year = year_in(_first(fields, "DP"))
            yield document


def read_ohsumed(source: Input) -> Iterator[Document]:
    for line, fields in _records(source, _OHSUMED_FIELD, first_tag="I", indent=""):
        if not _first(fields, "U"):
            raise bad_input(source.path, line, "the record has no identifier (.U)")
        document = titled(_first(fields, "U"), _first(fields, "T"), [(None, _first(fields, "W"))])
        document.line, document.lang = line, "en"
        # "J Example 8703; 1(2):3-4": the digits are the year and month of entry into MEDLINE.
        if citation := re.match(r"(.*?) (\d\d)\d\d\b", _first(fields, "S")):
            document.subdomain, document.year = citation[1], 1900 + int(citation[2])
        headings = _first(fields, "M").removesuffix(".").split(";")
        document.headings = [medline_heading(heading) for heading in headings if heading.strip()]
        yield document


def _records(source: Input, field: re.Pattern[str], first_tag: str, indent: str) -> Iterator[tuple[int, Fields]]:
    """Each record's first line and its values by tag. A line that starts with `indent` continues a value."""
    fields: Fields = {}
    start, tag = 0, ""
    for number, line in numbered_lines(source.path, source.options.encoding):
        if found := field.fullmatch(line):
            tag = found[1]
            if tag == first_tag:
                if fields:
                    yield start, fields
                start, fields = number, {}
            elif not fields:
                raise bad_input(source.path, number, f"a record must start with {first_tag}, not {tag}")
            fields.setdefault(tag, []).append((found[2] or "").strip())
        elif fields and line.startswith(indent):
            fields[tag][-1] = f"{fields[tag][-1]} {line.strip()}".strip()
        elif line.strip():
            raise bad_input(source.path, number, f"expected a tagged field, found {line[:60]!r}")
    if fields:
        yield start, fields


def _first(fields: Fields, tag: str) -> str:
    return fields.get(tag, [""])[0]
