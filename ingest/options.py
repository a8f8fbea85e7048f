"""What a user can say about the files to ingest."""

from dataclasses import dataclass


@dataclass(frozen=True)
class IngestOptions:
    format: str | None = None
    corpus: str | None = None
    lang: str | None = None
    subdomain: str | None = None
    encoding: str | None = None
    id_column: str | None = None
    text_columns: tuple[str, ...] = ()
    title_column: str | None = None
    headings_column: str | None = None
    leave_out: frozenset[str] = frozenset()  # document ids
    vocabularies: tuple[str, ...] = ()  # UMLS sources to keep
    term_languages: tuple[str, ...] = ()  # languages of names to keep
