"""What a query's terms ask for: which words, and which concepts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from medsense.ingest.text.matching import load_lexicon
from medsense.ingest.text.mentions import COORDINATION, find_mentions
from medsense.ingest.text.shard_analysis import lexicon_parts
from medsense.ingest.text.spans import Stream
from medsense.ingest.text.stop_words import STOP_WORDS
from medsense.queries.search.index import Index
from medsense.queries.search.language import Term
from medsense.queries.search.lookups import known_ids
from medsense.queries.search.words import Word, words_of
from medsense.schema.connection import sql_file
from medsense.schema.errors import MedsenseError, UsageError
from medsense.schema.inventories import MEDICAL

_STOP_WORDS = STOP_WORDS["en"] | STOP_WORDS["de"]
_WORDNET_WORDS = 4
_CHUNK = re.compile(r"\S+")

Span = tuple[int, int]


@dataclass(frozen=True)
class Condition:
    """A document meets it by holding the phrase, or any of the concepts."""

    text: str
    span: Span  # what stands for it in the query
    phrase: list[Word] = field(default_factory=list)
    concept_ids: list[str] = field(default_factory=list)
    is_narrower: bool = False


def conditions_of(term: Term, index: Index, query_lang: str | None, narrower: bool) -> list[Condition]:
    """A document must meet them all."""
    if not words_of(term.text, "word"):
        raise UsageError(f"{term.text!r} has no letter or digit to search for.")
    if term.kind in ("word", "lemma"):
        spans = [(0, len(term.text))] if term.is_single else _chunks(term.text)
        return [_condition(term, span, [], narrower) for span in spans]
    if term.kind != "auto" and not index.run:
        raise MedsenseError("Searching by concept needs decided mentions. Run `cli wsd` first.")
    named = _named_concepts(term, index, query_lang) if index.run else {}
    rest = [span for span in _chunks(term.text) if not any(_overlap(span, name) for name in named)]
    content = [span for span in rest if not _is_stop_word(term.text[slice(*span)])]
    if term.kind != "auto" and (content or not named):
        unknown = term.text if term.is_single or not content else term.text[slice(*content[0])]
        raise MedsenseError(f"No concept has the id or name {unknown!r}.")
    spans = sorted([*named, *content]) or rest
    return [_condition(term, span, named.get(span, []), narrower) for span in spans]


def _condition(term: Term, span: Span, concept_ids: list[str], narrower: bool) -> Condition:
    text = term.text[slice(*span)]
    in_query = (term.start, term.end) if term.is_single else (term.start + span[0], term.start + span[1])
    phrase = [] if term.kind in ("concept", "narrower") else words_of(text, term.kind)
    return Condition(text, in_query, phrase, concept_ids, narrower or term.kind == "narrower")


def _named_concepts(term: Term, index: Index, query_lang: str | None) -> dict[Span, list[str]]:
    """The parts of a term that are ids or names, with their concepts. The first, and then the longest, wins."""
    chunks = [(0, len(term.text))] if term.is_single else _chunks(term.text)
    ids = {span: text for span in chunks if _may_be_id(text := term.text[slice(*span)].strip(), term)}
    found = _concepts_with_ids(ids, index) if ids else {}
    read = _medical_names if index.inventory == MEDICAL else _wordnet_names
    # Many English words also spell a German name, so German counts only where English has none.
    for span, concept_ids in read(term.text, [query_lang] if query_lang else ["en", "de"], index):
        if concept_ids and not _is_stop_word(term.text[slice(*span)]):
            found.setdefault(span, concept_ids)
    kept: dict[Span, list[str]] = {}
    for span in sorted(found, key=lambda span: (span[0], -span[1])):
        if _is_whole(term, span) and not any(_overlap(span, earlier) for earlier in kept):
            kept[span] = found[span]
    return kept


def _may_be_id(text: str, term: Term) -> bool:
    return term.kind != "auto" or any(map(str.isdigit, text))


def _is_whole(term: Term, span: Span) -> bool:
    """A name must fill the words as typed: `insulin-induced` and `insulin*` ask for more than insulin."""
    before, after = term.text[: span[0]], term.text[span[1] :]
    if not term.is_single:
        before, after = re.split(r"\s", before)[-1], re.split(r"\s", after)[0]
    return not re.search(r"[\w*]", before + re.sub("^['’]s$", "", after))


def _concepts_with_ids(typed: dict[Span, str], index: Index) -> dict[Span, list[str]]:
    with index.connect() as con:
        known = known_ids(con, list(typed.values()))
    return {span: [known[text]] for span, text in typed.items() if text in known}


def _medical_names(text: str, languages: list[str], index: Index) -> Iterator[tuple[Span, list[str]]]:
    readings = [*(_names_in(text, lang, index) for lang in languages), _names_in_capitals(text, languages[0], index)]
    senses = _senses_of({name for names in readings for keys in names.values() for name in keys}, index)
    for names in readings:
        for span, keys in names.items():
            yield span, sorted({concept_id for key in keys for concept_id in senses[key]})


def _wordnet_names(text: str, languages: list[str], index: Index) -> Iterator[tuple[Span, list[str]]]:
    """A wordnet's words are looked up as they are typed."""
    chunks = _chunks(text)
    spans = [(first[0], last[1]) for at, first in enumerate(chunks) for last in chunks[at : at + _WORDNET_WORDS]]
    typed = {span: " ".join(text[slice(*span)].lower().split()) for span in spans}
    query = (
        "SELECT lang, lemma, list(DISTINCT concept_id) FROM stored.wordnet_senses WHERE lemma IN $words GROUP BY ALL"
    )
    with index.connect() as con:
        senses = {(lang, lemma): ids for lang, lemma, ids in con.rows(query, words=list(typed.values()))}
    return ((span, sorted(senses.get((lang, word), []))) for lang in languages for span, word in typed.items())


def _names_in(text: str, lang: str, index: Index) -> dict[Span, list[int]]:
    """The keys of the names that the text holds, found as in a document."""
    root, manifest = index.snapshot.root, index.snapshot.manifest
    stream = Stream.of_names([text], lang)
    mentions, _ = find_mentions(stream, load_lexicon(root, lexicon_parts(manifest, MEDICAL)))
    mentions = mentions[mentions.kind != COORDINATION]
    tokens, spans = stream.words.tokens, mentions.spans
    places = zip(tokens.start[stream.token[spans.first]], tokens.end[stream.token[spans.last]], strict=True)
    keys = np.stack([spans.key, mentions.long_name], axis=1).view(np.int64).tolist()
    return {(int(start), int(end)): names for (start, end), names in zip(places, keys, strict=True)}


def _names_in_capitals(text: str, lang: str, index: Index) -> dict[Span, list[int]]:
    """People type `copd` for COPD."""
    short = re.sub(r"\b[a-z][a-z\d]{1,5}\b", lambda word: word[0] if _is_stop_word(word[0]) else word[0].upper(), text)
    # A sentence that is all in capitals has no short forms.
    return _names_in(f"{short} and", lang, index) if short != text else {}


def _senses_of(names: set[int], index: Index) -> dict[int, list[str]]:
    senses = defaultdict(list)
    if wanted := sorted(names - {0}):
        with index.connect() as con:
            rows = con.rows(sql_file(Path(__file__).with_name("senses.sql")), names=wanted, run=index.run)
        for name, concept_id in rows:
            senses[name].append(concept_id)
    return senses


def _chunks(text: str) -> list[Span]:
    return [chunk.span() for chunk in _CHUNK.finditer(text) if any(map(str.isalnum, chunk[0]))]


def _is_stop_word(word: str) -> bool:
    return word.lower() in _STOP_WORDS and not word.isupper()


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
