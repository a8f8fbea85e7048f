"""German mentions that no German name spells: the parts of compounds, cognates, and English names word for word."""

from dataclasses import dataclass

import numpy as np

from medsense.ingest.text.german_words import GermanWords
from medsense.ingest.text.matching import Lexicon, names_in_lexicon
from medsense.ingest.text.mentions import COORDINATION, TERM, Mentions, places
from medsense.ingest.text.spans import Spans, Stream, leftmost_longest
from medsense.ingest.text.tokens import Mask, ranges
from medsense.ingest.text.words import Words

_UNKNOWN = "#"  # stands for a word that no name is to match


@dataclass(frozen=True)
class _Readings:
    """The text with its compounds cut into parts. Both streams have a word for each."""

    german: Stream
    english: Stream
    is_cognate: Mask


def with_german_readings(stream: Stream, mentions: Mentions, lexicon: Lexicon) -> Mentions:
    """Of overlapping mentions the leftmost wins, then the longest, and then one that was found as it is written."""
    read = _readings(stream, lexicon.german_words)
    quiet = np.zeros(len(read.german), bool)
    translated = names_in_lexicon(read.english, lexicon, quiet)
    translated = translated[(translated.first < translated.last) | read.is_cognate[translated.first]]
    added = Mentions.of(read.german, Spans.join([names_in_lexicon(read.german, lexicon, quiet), translated]), TERM)
    both = Mentions.join(mentions, Mentions.at(stream, added.start, added.end, added.spans.key, TERM))
    first, last = places(read.german, both.start, both.end)
    # A conjunct's span runs on over the next one, so here it competes by its first word.
    return both[leftmost_longest(Spans(first, np.where(both.kind == COORDINATION, first, last), both.spans.key))]


def _readings(stream: Stream, words: GermanWords) -> _Readings:
    tokens = stream.words.tokens
    by_form = [words.parts(form) for form in tokens.forms]
    parts = [part for parts in by_form for part in parts]
    # Hyphens and numbers stay as they are.
    others = [
        _UNKNOWN if form[0].isalpha() else form
        for form, parts in zip(tokens.forms, by_form, strict=True)
        for _ in parts
    ]
    counts = np.fromiter(map(len, by_form), np.int32, len(by_form))
    ends = np.cumsum(counts, dtype=np.int32)[tokens.form]
    part = ranges(ends - counts[tokens.form], ends)
    token = np.repeat(np.arange(len(tokens)), counts[tokens.form])
    start, end = tokens.start[token] + np.array([p[:2] for p in parts], np.int32).reshape(-1, 2)[part].T
    opens = stream.token_opens[token] & (start == tokens.start[token])

    def spelt(forms: list[str | None], lang: str) -> Stream:
        known = [form or other for form, other in zip(forms, others, strict=True)]
        return Stream(Words(tokens.respelt(start, end, part, known), lang), opens)

    german = spelt([p.german for p in parts], "de")
    is_cognate = np.array([p.is_cognate for p in parts], bool)
    return _Readings(german, spelt([p.english for p in parts], "en"), is_cognate[part][german.token])
