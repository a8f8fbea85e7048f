"""A text's mentions: names from the lexicon, short forms, and the spans that a lexical sample marks."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from medsense.ingest.text.abbreviations import find_definitions, has_initials_of
from medsense.ingest.text.matching import Lexicon, find_coordinated, find_interrupted, find_names
from medsense.ingest.text.spans import Keys, Phrases, Spans, Stream, leftmost_longest, lookup
from medsense.ingest.text.tokens import Ints, Mask, ranges
from medsense.ingest.text.words import BASE, Kind

KINDS = ("term", "coordination", "short", "defined", "marked")
TERM, COORDINATION, SHORT, DEFINED, MARKED = range(len(KINDS))
_SHORT_FORM_LETTERS = 4
_NO_NAME = np.uint64(0)


@dataclass(frozen=True)
class Mentions:
    spans: Spans  # the key is the name
    kind: Ints
    long_name: Keys  # 0 for none

    def __getitem__(self, chosen: Mask | Ints) -> Self:
        return type(self)(self.spans[chosen], self.kind[chosen], self.long_name[chosen])

    @classmethod
    def of(cls, spans: Spans, kind: int, long_name: Keys | None = None) -> Self:
        names = np.zeros(len(spans), np.uint64) if long_name is None else long_name
        return cls(spans, np.full(len(spans), kind), names)

    @classmethod
    def join(cls, *parts: Self) -> Self:
        return cls(
            Spans.join([part.spans for part in parts]),
            np.concatenate([part.kind for part in parts]),
            np.concatenate([part.long_name for part in parts]),
        )


@dataclass(frozen=True)
class Definitions:
    """One entry a short form and text: the first definition holds."""

    text: Ints
    short_forms: list[str]
    long_start: Ints
    long_end: Ints
    name: Keys
    long_name: Keys
    brackets: Spans  # the short form where it is defined


def find_mentions(stream: Stream, lexicon: Lexicon) -> tuple[Mentions, Definitions]:
    """Where names overlap, the one that starts first wins, and then the longest."""
    shouted = _in_shouted_sentence(stream)
    names = find_names(stream, lexicon, shouted)
    names = names[leftmost_longest(names)]
    definitions = _definitions(stream, names)
    names = Spans.join([names, find_interrupted(stream, lexicon, definitions.brackets)])
    names = names[leftmost_longest(names)]
    # In `von Hippel-Lindau (VHL) disease`, VHL stands for the whole name unless its own words are one.
    around = np.searchsorted(names.first, definitions.brackets.first) - 1
    is_inside = (np.append(names.last, -1)[around] > definitions.brackets.last) & (definitions.long_name == 0)
    definitions.long_name[is_inside] = names.key[around[is_inside]]
    short_forms = _short_forms(stream, lexicon, shouted)
    mentions = Mentions.join(_defined_uses(stream, definitions), short_forms, Mentions.of(names, TERM))
    mentions = mentions[leftmost_longest(mentions.spans)]

    coordinated, own_ends = find_coordinated(stream, lexicon, names)
    is_conjunct = np.isin(mentions.spans.last, own_ends, kind="table")
    return Mentions.join(mentions[~is_conjunct], Mentions.of(coordinated, COORDINATION)), definitions


def with_marks(mentions: Mentions, marks: Spans) -> Mentions:
    """Marked spans replace the mentions that they overlap, and keep those mentions' names as evidence."""
    owner = np.full(max(mentions.spans.last.max(initial=0), marks.last.max(initial=0)) + 1, -1)
    spans = mentions.spans
    owner[ranges(spans.first, spans.last + 1)] = np.repeat(np.arange(len(spans)), spans.last - spans.first + 1)
    covering = owner[marks.first]
    is_longer = np.append(spans.last - spans.first, 0)[covering] > marks.last - marks.first
    is_defined = np.append(mentions.kind == DEFINED, False)[covering]
    own_name, defined_name = (np.append(keys, _NO_NAME)[covering] for keys in (spans.key, mentions.long_name))
    long_name = np.where(is_defined, defined_name, np.where(is_longer, own_name, _NO_NAME))
    replaced = np.isin(np.arange(len(spans)), owner[ranges(marks.first, marks.last + 1)])
    return Mentions.join(mentions[~replaced], Mentions.of(marks, MARKED, long_name))


def places(stream: Stream, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The first and last word that each range of characters touches."""
    tokens = stream.words.tokens
    start, end = start.astype(np.int32), end.astype(np.int32)  # or the long arrays would be converted
    first = np.searchsorted(stream.token, np.searchsorted(tokens.end, start, "right"))
    last = np.searchsorted(stream.token, np.searchsorted(tokens.start, end)) - 1
    return np.minimum(first, last), last


def _short_forms(stream: Stream, lexicon: Lexicon, shouted: Mask) -> Mentions:
    """Words that look like abbreviations and that the lexicon lacks, or has only as plain words: PET, pet."""
    place = np.flatnonzero(stream.words.are(Kind.SHORT_FORM)[stream.token] & ~shouted)
    cased, folded = stream.keys(place, place, "cased"), stream.keys(place, place)
    is_word = lexicon.has(folded) & ~stream.are(Kind.STOP, place)
    is_long = stream.words.by_form["letters"][stream.form[place]] > _SHORT_FORM_LETTERS
    short_forms = Mentions.of(Spans(place, place, cased), SHORT, np.where(is_word, folded, _NO_NAME))
    return short_forms[~lexicon.has(cased) & ~(is_word & is_long)]


def _in_shouted_sentence(stream: Stream) -> Mask:
    if not len(stream):
        return np.zeros(0, bool)
    starts = np.flatnonzero(stream.opens)
    lower = np.add.reduceat(stream.words.are(Kind.LOWER)[stream.token], starts[:-1], dtype=np.int32)
    capital = np.add.reduceat(stream.words.are(Kind.CAPITALISED)[stream.token], starts[:-1], dtype=np.int32)
    return np.repeat((lower == 0) & (capital > 2), np.diff(starts))


def _definitions(stream: Stream, names: Spans) -> Definitions:
    tokens = stream.words.tokens
    found = list(find_definitions(tokens.joined, tokens.start[tokens.has_form("(", "[")].tolist()))
    short_start, long_start, long_end = np.array([item[1:] for item in found], np.int32).reshape(-1, 3).T
    first, last = places(stream, long_start, long_end)
    # The long form is in the lexicon if a name ends with it and starts no later.
    ending = lookup(names.last, last)
    name_first = np.append(names.first, len(stream))[ending]
    for index in np.flatnonzero(((long_start < 0) | (first < name_first)) & (ending >= 0)):
        start = tokens.start[stream.token[name_first[index]]]
        if has_initials_of(found[index].short_form, tokens.joined[start : long_end[index]]):
            long_start[index], first[index] = start, name_first[index]
    long_name = np.where(name_first <= first, np.append(names.key, _NO_NAME)[ending], _NO_NAME)

    short_end = short_start + np.array([len(item.short_form) for item in found], np.int32)
    short_first, short_last = places(stream, short_start, short_end)
    name = stream.keys(short_first, short_last, "cased")
    text = np.searchsorted(tokens.text_starts, short_start, "right") - 1
    valid = np.flatnonzero(long_start >= tokens.text_starts[text])
    kept = valid[np.unique(_in_text(text[valid], name[valid]), return_index=True)[1]]
    short_forms = [found[index].short_form for index in kept]
    return Definitions(
        text[kept],
        short_forms,
        long_start[kept],
        long_end[kept],
        name[kept],
        long_name[kept],
        Spans(short_first, short_last, name)[kept],
    )


def _defined_uses(stream: Stream, definitions: Definitions) -> Mentions:
    uses = Phrases(list(set(definitions.short_forms)), stream.words.lang, "cased").find(stream)
    text = stream.words.tokens.text[stream.token[uses.first]]
    defined = lookup(_in_text(definitions.text, definitions.name), _in_text(text, uses.key))
    return Mentions.of(uses[defined >= 0], DEFINED, definitions.long_name[defined[defined >= 0]])


def _in_text(text: Ints, name: Keys) -> Keys:
    """A key for a name within one text."""
    return np.asarray(name * np.uint64(BASE) + text.astype(np.uint64))
