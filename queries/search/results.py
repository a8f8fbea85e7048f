"""What a search asks for, and what it gives."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypedDict, TypeVar

if TYPE_CHECKING:
    import polars as pl


class Options(TypedDict, total=False):
    by: str  # how to read terms that do not say: auto, word, lemma or concept
    narrower: bool  # a concept also stands for those below it
    query_lang: str | None  # default: English, else German
    lang: str | None
    corpus: str | None
    subdomain: str | None
    year: int | str | None  # 1998, "1990-1999", "2000-" or "-1989"
    negated: bool | None  # only negated hits, or only the others


@dataclass(frozen=True)
class Line:
    """A keyword in its context."""

    corpus: str
    doc_id: str
    lang: str
    year: int | None
    start_char: int
    end_char: int
    left: str
    match: str
    right: str
    concept_id: str | None  # None for a hit by its words
    name: str | None
    negated: bool


@dataclass(frozen=True)
class RankedDocument:
    """With the context of its first hit."""

    corpus: str
    doc_id: str
    lang: str
    subdomain: str
    year: int | None
    title: str | None
    score: float
    hits: int
    left: str
    match: str
    right: str


@dataclass(frozen=True)
class Sense:
    concept_id: str
    name: str | None
    definition: str | None
    mentions: int  # that pass the filters
    query: str  # the query, asking for this sense alone


@dataclass(frozen=True)
class Reading:
    """Words of the query that name concepts. With several senses they are ambiguous."""

    text: str
    senses: list[Sense]  # the commonest first


Row = TypeVar("Row", Line, RankedDocument)


@dataclass(frozen=True)
class Results(Generic[Row]):
    columns: list[str]  # the rows' fields
    rows: list[Row]
    documents: int  # in all, whatever the limit
    hits: int
    readings: list[Reading]
    facets: dict[str, list[tuple[Any, int]]]  # the matching documents by corpus, lang, subdomain and year
    notes: list[str]

    def to_polars(self) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame({name: [getattr(row, name) for row in self.rows] for name in self.columns})
