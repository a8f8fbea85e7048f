"""Looking up a text's words in the lexicon."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from medsense.ingest.text.german_words import GermanWords
from medsense.ingest.text.spans import KeyFilter, Keys, Spans, Stream, lookup
from medsense.ingest.text.tokens import Ints, Mask
from medsense.ingest.text.words import Kind, Words
from medsense.schema.inventories import WORDNET, table_of
from medsense.schema.manifest import Part
from medsense.schema.parts import read_part
from medsense.schema.tables import arrow_schema

# Shorter English names are too often other words in another language: Gift, Rat, Tag.
_LOAN_LETTERS = 7
_SHORT_TEXT_WORDS = 2000
_LARGE_BYTES = 100_000_000
_MAX_SHARED_WORDS = 3
_MAX_CONJUNCTS = 6
_JOINS = ("and", "or", "/", "und", "oder")
_MAX_WORDS_BEFORE_BRACKET = 6


@dataclass(frozen=True)
class Lexicon:
    """An inventory's index. Each piece is read when it is first needed."""

    root: Path
    parts: tuple[Part, ...]  # of LEXICON_TABLES

    @property
    def is_wordnet(self) -> bool:
        return any(part.table == table_of(WORDNET, "names") for part in self.parts)

    @cached_property
    def names(self) -> Keys:
        """Sorted."""
        return np.asarray(self._table("names").column(0).to_numpy().view(np.uint64))

    def filter_for(self, stream: Stream) -> KeyFilter:
        """For a short text, looking up every run of words is quicker than reading a very large filter."""
        if len(stream) < _SHORT_TEXT_WORDS and sum(part.size for part in self.parts) > _LARGE_BYTES:
            return KeyFilter(~KeyFilter.sized_for(0).bits)
        return self._filter

    @cached_property
    def _filter(self) -> KeyFilter:
        bits = self._table("name_filter").column(0).to_numpy().view(np.uint8)
        return KeyFilter(bits) if len(bits) else KeyFilter.sized_for(0)

    @cached_property
    def german_words(self) -> GermanWords:
        return GermanWords.of(self._table("german_words"))

    def has(self, keys: Keys) -> Mask:
        return lookup(self.names, keys) >= 0

    def _table(self, table: str) -> pa.Table:
        parts = (part for part in self.parts if part.table in (table, table_of(WORDNET, table)))
        return next((read_part(self.root, part) for part in parts), arrow_schema(table).empty_table())


@lru_cache(maxsize=2)
def load_lexicon(root: Path, parts: tuple[Part, ...]) -> Lexicon:
    return Lexicon(root, parts)


def find_names(stream: Stream, lexicon: Lexicon, shouted: Mask) -> Spans:
    """Every span that spells a name. `shouted` marks the words of sentences that are all in capitals."""
    found = names_in_lexicon(stream, lexicon, shouted)
    if stream.words.lang == "en":
        return found
    english = Stream(Words(stream.words.tokens, "en"), stream.token_opens)
    loans = names_in_lexicon(english, lexicon, shouted)
    is_long = english.total(english.words.by_form["letters"], loans) >= _LOAN_LETTERS
    is_abbreviation = english.are(Kind.SHORT_FORM, loans.first) & ~shouted[loans.first]
    return Spans.join([found, loans[is_long | is_abbreviation]])


def names_in_lexicon(stream: Stream, lexicon: Lexicon, shouted: Mask) -> Spans:
    spans = stream.find(lexicon.filter_for(stream))
    known = lexicon.has(spans.key)
    first_kinds, last_kinds = stream.kinds.take(spans.first), stream.kinds.take(spans.last)
    plural = np.flatnonzero(known & (last_kinds & Kind.PLURAL != 0))
    spans.key[plural[lexicon.has(spans.key[plural] ^ np.uint64(1))]] ^= np.uint64(1)
    # A name that needs its capitals has a key of its own, which also holds the senses of the plain word.
    cased = np.flatnonzero((first_kinds | last_kinds) & Kind.CASED != 0)
    cased = cased[~(shouted[spans.first[cased]] & stream.are(Kind.STOP, spans.first[cased]))]
    cased_keys = stream.keys(spans.first[cased], spans.last[cased], "cased")
    has_cased = lexicon.has(cased_keys)
    spans.key[cased[has_cased]] = cased_keys[has_cased]
    # `hi` and `his` share a key, but the function word is not the name.
    known &= (spans.first < spans.last) | (first_kinds & Kind.STOP == 0)
    known[cased[has_cased]] = True
    if stream.words.lang == "de":
        written = stream.written_keys(spans)
        spans.key[:] = np.where(lexicon.has(written), written, spans.key)
    return spans[known]


def find_coordinated(stream: Stream, lexicon: Lexicon, mentions: Spans) -> tuple[Spans, Ints]:
    """Names that share their end with a later conjunct, as `breast cancer` in `breast and ovarian cancer`.

    Each span runs to the end of the coordination. Also returns the last word of each span's own conjunct.
    """
    longer = mentions[mentions.first < mentions.last]
    heads = longer[stream.have_form(longer.first - 1, *_JOINS) & ~stream.opens[longer.first]]
    end = heads.first - 2
    end -= 2 * (stream.have_form(end, *_JOINS) & stream.have_form(end - 1, *_JOINS))  # and/or
    end -= stream.have_form(end, ",")
    # A conjunct that ends a longer name is complete already: `heart failure and renal disease`.
    ends_longer = np.zeros(len(stream) + 1, bool)
    ends_longer[longer.last] = True
    found, own_ends = [], [np.zeros(0, np.int64)]
    for _ in range(_MAX_CONJUNCTS):
        usable = (end >= 0) & stream.are(Kind.WORD, end) & ~stream.are(Kind.STOP, end) & ~ends_longer[end]
        usable &= ~stream.opens[end + 1]
        heads, end = heads[usable], end[usable]
        own = stream.keys(end, end)
        key = np.zeros(len(heads), np.uint64)
        for shared in range(1, _MAX_SHARED_WORDS + 1):
            tried = stream.keys(heads.last - shared + 1, heads.last, start=own)
            key = np.where((heads.last - shared >= heads.first) & lexicon.has(tried), tried, key)
        matched = (key != 0) & (key != heads.key)
        found.append(Spans(end, heads.last, key)[matched])
        own_ends.append(end[matched])
        going = matched & stream.have_form(end - 1, ",")
        heads, end = heads[going], end[going] - 2
    return Spans.join(found), np.concatenate(own_ends)


def find_interrupted(stream: Stream, lexicon: Lexicon, short_forms: Spans) -> Spans:
    """Names with a short form in brackets inside them: `von Hippel-Lindau (VHL) disease`."""
    before, after = short_forms.first - 2, short_forms.last + 2
    found = []
    for words_before in range(1, _MAX_WORDS_BEFORE_BRACKET + 1):
        first = before - words_before + 1
        going = (first >= 0) & ~stream.opens[first + 1]
        first, before, after = first[going], before[going], after[going]
        key = stream.keys(first, before)
        begins = np.flatnonzero(lexicon.filter_for(stream).may_begin(key))
        key, start, last = key[begins], first[begins], after[begins]
        for _ in range(_MAX_SHARED_WORDS):
            going = ~stream.opens.take(last, mode="clip")
            key, start, last = stream.extend(key[going], last[going]), start[going], last[going]
            found.append(Spans(start, last, key)[lexicon.has(key)])
            last = last + 1
    return Spans.join(found)
