"""A plain table of names."""

from collections.abc import Collection

from medsense.ingest.files import Input, plain_name
from medsense.ingest.languages import stated_language
from medsense.ingest.tables import read_rows
from medsense.ingest.terminology.rows import ADDED, TerminologyRows
from medsense.schema.errors import bad_input


def is_term_header(columns: Collection[str]) -> bool:
    return "conceptid" in columns and "term" in columns


def read_term_table(source: Input, rows: TerminologyRows) -> None:
    name = plain_name(source.path).stem
    for line, row in read_rows(source, is_term_header, "concept_id and term"):
        concept_id, term = row["conceptid"].strip(), row["term"].strip()
        if not concept_id or not term:
            raise bad_input(source.path, line, f"the {'term' if concept_id else 'concept_id'} is empty")
        try:
            lang = stated_language(source.options.lang or row.get("lang", row.get("language")))
        except ValueError as error:
            raise bad_input(source.path, line, str(error)) from None
        rows.add("raw_terms", concept_id, term, lang, ADDED, name)
        if definition := row.get("definition", "").strip():
            rows.add("raw_definitions", concept_id, definition, name)
