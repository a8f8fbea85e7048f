"""What corpus readers yield."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

PUBMED = "pubmed"

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|2[01]\d\d)(?:\d{4})?(?!\d)")


class Gold(NamedTuple):
    """A row of the table `gold`."""

    start: int
    end: int
    concept_id: str | None
    label: str | None
    fragments: str | None = None
    part: str | None = None


@dataclass(slots=True)
class Document:
    doc_id: str
    text: str
    line: int | None = None
    title: str | None = None
    corpus: str | None = None
    lang: str | None = None
    subdomain: str | None = None
    year: int | None = None
    translation_of: str | None = None
    version: int | None = None
    revised: int | None = None
    held_out: bool = False
    sections: list[tuple[str | None, int, int]] = field(default_factory=list)  # label, start, end
    headings: list[tuple[str, bool]] = field(default_factory=list)  # id or name, major
    marks: list[tuple[int, int, str]] = field(default_factory=list)  # start, end, listed sense
    lemma_marks: list[tuple[int, int, str, str]] = field(default_factory=list)  # start, end, lemma, part of speech
    tuples: list[tuple[object, ...]] = field(default_factory=list)  # rows of `tuples`, from `sentence` on
    gold: list[Gold] = field(default_factory=list)

    def as_translation(self) -> Self:
        """Of the document whose id it has had so far."""
        self.translation_of, self.doc_id = self.doc_id, f"{self.doc_id}:{self.lang}"
        return self


@dataclass(slots=True)
class Deletion:
    doc_id: str
    version: int | None


Record = Document | Deletion


def titled(doc_id: str, title: str, sections: Iterable[tuple[str | None, str]]) -> Document:
    """A document whose text is the title and the abstract's labelled sections, a space between each."""
    document = Document(doc_id, title, title=title or None)
    for label, text in sections:
        if text:
            start = len(document.text) + bool(document.text)
            document.text = f"{document.text} {text}" if document.text else text
            document.sections.append((label or None, start, len(document.text)))
    return document


@lru_cache(maxsize=1 << 14)
def year_in(date: str) -> int | None:
    found = _YEAR.search(date)
    return int(found[1]) if found else None


def medline_heading(text: str) -> tuple[str, bool]:
    """`Skin/blood/*surgery` is the heading Skin, and major because a qualifier is."""
    return text.split("/")[0].strip(" *"), "*" in text


def concept_ids(field: str) -> list[str | None]:
    """The ids that a gold mention lists. None stands for one that its annotators could not link."""
    ids = (re.sub("^MESH:", "", part.strip(), flags=re.IGNORECASE) for part in re.split("[|+,;]", field))
    return [None if concept in ("", "-", "-1") else concept for concept in ids]


def gold_mention(spans: list[tuple[int, int]], ids: list[str | None], label: str | None) -> list[Gold]:
    spans = sorted(spans)
    fragments = ";".join(f"{start} {end}" for start, end in spans) if len(spans) > 1 else None
    return [Gold(spans[0][0], spans[-1][1], concept, label, fragments) for concept in dict.fromkeys(ids)]
