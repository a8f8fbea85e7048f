"""German mentions that no German name spells: the parts of compounds, cognates, and English names word for word."""

import numpy as np

from medsense.ingest.text.german_words import GermanWords
from medsense.ingest.text.matching import Lexicon, names_in_lexicon
from medsense.ingest.text.mentions import COORDINATION, TERM, Mentions, places
from medsense.ingest.text.spans import Spans, Stream, leftmost_longest
from medsense.ingest.text.tokens import Ints, Tokens, ranges
from medsense.ingest.text.words import Words


def with_german_readings(stream: Stream, mentions: Mentions, lexicon: Lexicon) -> Mentions:
    """Of overlapping mentions the leftmost wins, then the longest, and then one that was found as it is written."""
    german, english, is_part, is_cognate = _in_parts(stream, lexicon.german_words)
    quiet = np.zeros(len(german), bool)
    parts = names_in_lexicon(german, lexicon, quiet)
    parts = parts[is_part[parts.first] | is_part[parts.last]]
    translated = names_in_lexicon(english, lexicon, quiet)
    translated = translated[(translated.first < translated.last) | is_cognate[translated.first]]
    added = Spans.join([parts, translated])
    tokens = german.words.tokens
    start, end = tokens.start[german.token[added.first]], tokens.end[german.token[added.last]]
    both = Mentions.join(mentions, Mentions.at(stream, start, end, added.key, TERM))
    # A conjunct's span runs on over the next one, so here it competes by its first word.
    first, last = places(german, both.start, both.end)
    kept = leftmost_longest(Spans(first, np.where(both.kind == COORDINATION, first, last), both.spans.key))
    return both[kept]


def _in_parts(stream: Stream, words: GermanWords) -> tuple[Stream, Stream, np.ndarray, np.ndarray]:
    """The text with its compounds cut, in German and in English; and which words are parts, and which cognates."""
    tokens = stream.words.tokens
    by_form = [words.parts(form) for form in tokens.forms]
    counts = np.fromiter(map(len, by_form), np.int32, len(by_form))
    texts = [
        form[part.start : part.end].lower() for form, parts in zip(tokens.forms, by_form, strict=True) for part in parts
    ]
    parts = [part for parts in by_form for part in parts]
    firsts = (np.cumsum(counts, dtype=np.int32) - counts)[tokens.form]
    part = ranges(firsts, firsts + counts[tokens.form])
    token = np.repeat(np.arange(len(tokens)), counts[tokens.form])
    start, end = (tokens.start[token] + np.array([p[side] for p in parts], np.int32)[part] for side in (0, 1))
    opens = stream.token_opens[token] & (start == tokens.start[token])

    def spelt(forms: list[str], lang: str) -> Stream:
        return Stream(
            Words(Tokens(tokens.joined, tokens.codes, tokens.text_starts, start, end, part, forms), lang), opens
        )

    german = spelt(texts, "de")
    english = spelt(
        [p.english or (text if not text[0].isalpha() else "#") for p, text in zip(parts, texts, strict=True)], "en"
    )
    kept: Ints = german.token
    is_cognate = np.array([p.is_cognate for p in parts], bool)
    return german, english, (counts[tokens.form] > 1)[token][kept], is_cognate[part][kept]
