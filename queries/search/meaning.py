"""What a query's terms ask for: which words, and which concepts."""

import re
from dataclasses import dataclass, field

from medsense.ingest.text.stop_words import STOP_WORDS
from medsense.queries.search.index import Index
from medsense.queries.search.language import Term
from medsense.queries.search.names import Span, chunks, ids_in, names_in
from medsense.queries.search.words import Word, words_of
from medsense.schema.errors import MedsenseError, UsageError

_STOP_WORDS = STOP_WORDS["en"] | STOP_WORDS["de"]
# Many English words also spell a German name, so German counts only where English has none.
_LANGUAGES = ["en", "de"]


@dataclass(frozen=True)
class Condition:
    """A document meets it by holding the phrase, or any of the concepts."""

    text: str = field(compare=False)
    span: Span = field(compare=False)  # what stands for it in the query
    phrase: tuple[Word, ...]
    concept_ids: tuple[str, ...]
    is_narrower: bool


def conditions_of(term: Term, index: Index, query_lang: str | None, narrower: bool) -> list[Condition]:
    """A document must meet them all."""
    if not chunks(term.text):
        raise UsageError(f"{term.text!r} has no letter or digit to search for.")
    if term.kind in ("word", "lemma"):
        return [_condition(term, span, [], narrower) for span in _parts(term)]
    if term.kind != "auto" and not index.run:
        raise MedsenseError("Searching by concept needs decided mentions. Run `cli wsd` first.")
    named = _named_concepts(term, index, [query_lang] if query_lang else _LANGUAGES) if index.run else {}
    rest = [span for span in chunks(term.text) if not any(_overlap(span, name) for name in named)]
    content = [span for span in rest if not _is_stop_word(term.text[slice(*span)])]
    if term.kind != "auto" and (content or not named):
        unknown = term.text if term.is_single or not content else term.text[slice(*content[0])]
        raise MedsenseError(f"No concept has the id or name {unknown!r}.")
    return [_condition(term, span, named.get(span, []), narrower) for span in sorted([*named, *content]) or rest]


def _parts(term: Term) -> list[Span]:
    return [(0, len(term.text))] if term.is_single else chunks(term.text)


def _condition(term: Term, span: Span, concept_ids: list[str], narrower: bool) -> Condition:
    text = term.text[slice(*span)]
    in_query = (term.start, term.end) if term.is_single else (term.start + span[0], term.start + span[1])
    phrase = [] if term.kind in ("concept", "narrower") else words_of(text, term.kind)
    return Condition(text, in_query, tuple(phrase), tuple(concept_ids), narrower or term.kind == "narrower")


def _named_concepts(term: Term, index: Index, languages: list[str]) -> dict[Span, list[str]]:
    """The parts of a term that are ids or names, with their concepts. The first, and then the longest, wins."""
    parts = _parts(term)
    may_be_ids = [span for span in parts if term.kind != "auto" or re.search(r"\d", term.text[slice(*span)])]
    found = dict(ids_in(term.text, may_be_ids, index))
    if len(found) < len(parts):
        for span, concept_ids in names_in(term.text, languages, index):
            if concept_ids and not _is_stop_word(term.text[slice(*span)]):
                found.setdefault(span, concept_ids)
    kept: dict[Span, list[str]] = {}
    reached = 0
    for span in sorted(found, key=lambda span: (span[0], -span[1])):
        if span[0] >= reached and _is_whole(term, span):
            kept[span], reached = found[span], span[1]
    return kept


def _is_whole(term: Term, span: Span) -> bool:
    """A name must fill the words as typed: `insulin-induced` and `insulin*` ask for more than insulin."""
    before, after = term.text[: span[0]], term.text[span[1] :]
    if not term.is_single:
        before, after = before.rpartition(" ")[2], after.partition(" ")[0]
    return not re.search(r"[\w*]", before + re.sub("^['’]s$", "", after))


def _is_stop_word(word: str) -> bool:
    return word.lower() in _STOP_WORDS and not word.isupper()


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
