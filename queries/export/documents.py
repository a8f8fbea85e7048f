"""Documents with their annotations, a shard at a time, for the writers."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from medsense.schema.connection import Connection, sql_file
from medsense.wsd.new_text import Annotation

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Exported:
    unique_id: str  # for formats that have no corpora: the id, after its corpus if another has it too
    corpus: str
    doc_id: str
    lang: str
    subdomain: str
    title: str | None
    text: str
    year: int | None
    translation_of: str | None
    headings: list[str]
    mentions: list[Annotation]
    tokens: list[tuple[int, int, str, str | None, str | None]]  # sentence, start, word; only if asked for

    @property
    def decided(self) -> list[Annotation]:
        return [mention for mention in self.mentions if mention.concept_id]

    @property
    def title_end(self) -> int:
        """Where the title ends, if the text is the title, a space and the rest; else 0."""
        title = self.title or ""
        return len(title) if title and self.text[: len(title) + 1] in (title, f"{title} ") else 0


def exported(con: Connection, run: str, corpora: list[str], with_tokens: bool) -> Iterator[Exported]:
    con.keep(
        "shared_ids",
        "SELECT doc_id FROM documents WHERE list_contains($corpora, corpus) GROUP BY ALL HAVING count(*) > 1",
        corpora=corpora,
    )
    for part in sorted(con.snapshot.manifest.parts_of("documents"), key=lambda part: part.shard or 0):
        first = part.shard or 0
        rows = con.rows(
            sql_file(_FOLDER / "documents.sql"),
            first=first,
            last=first + part.rows - 1,
            run=run,
            corpora=corpora,
            with_tokens=with_tokens,
        )
        for *fields, mentions, tokens in rows:
            fields += [[Annotation(0, *mention) for mention in mentions or ()], tokens or []]
            yield Exported(*fields)
