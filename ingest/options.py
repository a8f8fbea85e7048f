"""What a user can say about the files to ingest."""

import codecs
from dataclasses import dataclass

from medsense.ingest.languages import stated_language
from medsense.schema.errors import UsageError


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

    def __post_init__(self) -> None:
        try:
            codecs.lookup(self.encoding or "utf-8")
            for lang in (self.lang, *self.term_languages):
                stated_language(lang)
        except (LookupError, ValueError) as error:
            raise UsageError(f"{error}.") from None
