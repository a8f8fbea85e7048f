"""A text's mentions: names from the lexicon, short forms, and the spans that a lexical sample marks."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from medsense.ingest.text.abbreviations import find_pairs, has_initials_of
from medsense.ingest.text.matching import Lexicon, find_coordinated, find_interrupted, find_names
from medsense.ingest.text.spans import Keys, Phrases, Spans, Stream, leftmost_longest, lookup, places_of
from medsense.ingest.text.utf8 import Ints, Mask, ranges
from medsense.ingest.text.words import BASE, Kind

KINDS = ("term", "coordination", "short", "defined", "marked")
TERM, COORDINATION, SHORT, DEFINED, MARKED = range(len(KINDS))
_SHORT_FORM_LETTERS = 4
_NO_NAME = np.uint64(0)


@dataclass(frozen=True)
class Mentions:
    spans: Spans  # the words that each touches; the key is the name
    start: Ints  # in characters, since a mention can be part of a word: the ER of ERβ
    end: Ints
    kind: Ints
    long_name: Keys  # 0 for none
    head_name: Keys

    def __getitem__(self, chosen: Mask | Ints) -> Self:
        places = places_of(chosen)
        return type(self)(*(values[places] for values in vars(self).values()))

    @classmethod
    def of(
        cls, stream: Stream, spans: Spans, kind: int, long_name: Keys | None = None, head_name: Keys | None = None
    ) -> Self:
        tokens = stream.words.tokens
        start, end = tokens.start[stream.token[spans.first]], tokens.end[stream.token[spans.last]]
        long_name, head_name = (np.zeros(len(spans), np.uint64) if k is None else k for k in (long_name, head_name))
        return cls(spans, start, end, np.full(len(spans), kind, np.int8), long_name, head_name)

    @classmethod
    def at(cls, stream: Stream, start: Ints, end: Ints, name: Keys, kind: int) -> Self:
        whole = cls.of(stream, Spans(*places(stream, start, end), name), kind)
        return replace(whole, start=start.astype(np.int32), end=end.astype(np.int32))

    @classmethod
    def join(cls, *parts: Self) -> Self:
        spans, *columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(Spans.join(spans), *map(np.concatenate, columns))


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
    terms = Mentions.of(stream, names, TERM, head_name=_head_names(stream, names, lexicon))
    mentions = Mentions.join(_defined_uses(stream, definitions), short_forms, terms)
    mentions = mentions[leftmost_longest(mentions.spans)]

    coordinated, own_ends = find_coordinated(stream, lexicon, names)
    is_conjunct = np.isin(mentions.spans.last, own_ends, kind="table")
    return Mentions.join(mentions[~is_conjunct], Mentions.of(stream, coordinated, COORDINATION)), definitions


def with_marks(mentions: Mentions, marks: Mentions) -> Mentions:
    """Marked spans replace the mentions that they overlap, and keep those mentions' names as evidence."""
    if not len(marks.spans) or not len(mentions.spans):
        return Mentions.join(mentions, marks)
    mentions, marks = (each[np.argsort(each.start, kind="stable")] for each in (mentions, marks))
    around = mentions[(np.searchsorted(mentions.start, marks.start, "right") - 1).clip(min=0)]
    covers = (around.start <= marks.start) & (marks.start < around.end)
    is_longer = covers & (around.spans.last - around.spans.first > marks.spans.last - marks.spans.first)
    is_defined = covers & (around.kind == DEFINED)
    marks = replace(
        marks,
        long_name=np.where(is_defined, around.long_name, np.where(is_longer, around.spans.key, _NO_NAME)),
        head_name=np.where(is_longer & ~is_defined & (around.end == marks.end), marks.spans.key, _NO_NAME),
    )
    reach = np.append(np.maximum.accumulate(marks.end), 0)
    is_replaced = reach[np.searchsorted(marks.start, mentions.end) - 1] > mentions.start
    return Mentions.join(mentions[~is_replaced], marks)


def places(stream: Stream, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The first and last word that each range of characters touches."""
    tokens = stream.words.tokens
    start, end = start.astype(np.int32), end.astype(np.int32)  # or the long arrays would be converted
    first = np.searchsorted(stream.token, np.searchsorted(tokens.end, start, "right"))
    last = np.searchsorted(stream.token, np.searchsorted(tokens.start, end)) - 1
    return np.minimum(first, last), last


def _head_names(stream: Stream, names: Spans, lexicon: Lexicon) -> Keys:
    heads = np.zeros(len(names), np.uint64)
    longer = np.flatnonzero(names.first < names.last)
    key = stream.keys(names.last[longer], names.last[longer])
    heads[longer] = np.where(lexicon.has(key), key, _NO_NAME)
    return heads


def _short_forms(stream: Stream, lexicon: Lexicon, shouted: Mask) -> Mentions:
    """Words that look like abbreviations and that the lexicon lacks, or has only as plain words: PET, pet."""
    place = np.flatnonzero((stream.kinds[:-1] & Kind.SHORT_FORM != 0) > shouted)
    cased, folded = stream.keys(place, place, "cased"), stream.keys(place, place)
    is_word = lexicon.has(folded) & ~stream.are(Kind.STOP, place)
    is_long = stream.words.by_form["letters"][stream.form[place]] > _SHORT_FORM_LETTERS
    short_forms = Mentions.of(stream, Spans(place, place, cased), SHORT, np.where(is_word, folded, _NO_NAME))
    return short_forms[~lexicon.has(cased) & ~(is_word & is_long)]


def _in_shouted_sentence(stream: Stream) -> Mask:
    if not len(stream):
        return np.zeros(0, bool)
    kinds, starts, sizes = stream.kinds[:-1], stream.bounds[:-1], np.diff(stream.bounds)
    is_shouted = np.bitwise_or.reduceat(kinds, starts) & Kind.LOWER == 0
    sentences = np.flatnonzero(is_shouted)
    is_capitalised = stream.are(Kind.CAPITALISED, ranges(starts[sentences], stream.bounds[sentences + 1]))
    is_shouted[sentences] = (
        np.bincount(np.repeat(sentences, sizes[sentences]), is_capitalised, len(sizes))[sentences] > 2
    )
    return np.repeat(is_shouted, sizes)


def _definitions(stream: Stream, names: Spans) -> Definitions:
    tokens = stream.words.tokens
    found = find_pairs(stream.words)
    short_start, long_start, long_end = found.short_start, found.long_start, found.long_end
    first, last = places(stream, long_start, long_end)
    # The long form is in the lexicon if a name ends with it and starts no later.
    ending = lookup(names.last, last)
    name_first = np.append(names.first, len(stream))[ending]
    unspelt = np.flatnonzero(((long_start < 0) | (first < name_first)) & (name_first < last))
    start = tokens.start[stream.token[name_first[unspelt]]]
    spelt = tokens.slices(start, long_end[unspelt]).dictionary_decode().to_pylist()
    fits = np.fromiter(map(has_initials_of, (found.short_forms[index] for index in unspelt), spelt), bool)
    long_start[unspelt[fits]], first[unspelt[fits]] = start[fits], name_first[unspelt[fits]]
    long_name = np.where(name_first <= first, np.append(names.key, _NO_NAME)[ending], _NO_NAME)

    short_end = short_start + np.fromiter(map(len, found.short_forms), np.int32)
    short_first, short_last = places(stream, short_start, short_end)
    name = stream.keys(short_first, short_last, "cased")
    text = np.searchsorted(tokens.text_starts, short_start, "right") - 1
    valid = np.flatnonzero(long_start >= tokens.text_starts[text])
    kept = valid[np.unique(_in_text(text[valid], name[valid]), return_index=True)[1]]
    short_forms = [found.short_forms[index] for index in kept.tolist()]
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
    return Mentions.of(stream, uses[defined >= 0], DEFINED, definitions.long_name[defined[defined >= 0]])


def _in_text(text: Ints, name: Keys) -> Keys:
    """A key for a name within one text."""
    return np.asarray(name * np.uint64(BASE) + text.astype(np.uint64))
