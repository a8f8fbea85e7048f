"""Sentence boundaries."""

import numpy as np

from medsense.ingest.text.tokens import Ints, Mask
from medsense.ingest.text.words import Kind, Words

_NEVER_LAST = """
    al approx ca cf Dr Drs Fig Figs fig figs Mr Mrs Prof St Ref ref Vol vol vs viz No no Nr Eq Jr resp subsp var
    Abb Tab bzw vgl ggf evtl sog inkl bzgl Std Mio Mrd
"""
_SELDOM_LAST = "etc sp spp Inc Ltd Co min max wt mol sec conc usw Jan Feb Aug Sept Oct Nov Dec"
ABBREVIATIONS = frozenset(f"{_NEVER_LAST} {_SELDOM_LAST}".split())
_CLOSERS = (")", "]", '"', "'", "”", "’", "“", "«", "»", ";", ".", "!", "?")


def sentence_starts(words: Words, breaks: Ints) -> Mask:
    """Which tokens start a sentence. `breaks` are offsets where one must: after a title, at a section."""
    tokens = words.tokens
    starts = np.append(tokens.opens_text, True)
    starts[np.searchsorted(tokens.start, np.concatenate([breaks, _blank_lines(words)], dtype=np.int32))] = True

    stop = np.flatnonzero(tokens.has_form(".", "!", "?"))
    attached, following = np.append(tokens.attached, False), stop + 1
    for _ in range(3):
        following += attached[following] & tokens.has_form(*_CLOSERS, at=following)
    inside = following < len(tokens)
    stop, following = stop[inside], following[inside]
    kinds, letters = words.kinds, words.by_form["letters"]
    before, after = kinds[stop - 1], kinds[following]

    opens = tokens.has_form("(", "[", '"', "“", "„", at=following)
    is_capital = after & Kind.CAPITALISED != 0
    # `p53` and `mRNA` start sentences too.
    may_start = is_capital | opens | (after & (Kind.DIGITS | Kind.CASED) != 0)
    surely_starts = is_capital & (after & Kind.STOP != 0) & (after & Kind.LOWER != 0)
    is_initial = (letters[tokens.form[stop - 1]] == 1) & (tokens.end[stop - 1] - tokens.start[stop - 1] == 1)
    # The letter in `vitamin D.` or `5 mg/l.` is seldom an initial, unlike those in `z. B.` and `by J. Smith`.
    is_label = is_initial & ~tokens.has_form(".", ",", "(", at=stop - 2) & (kinds[stop - 2] & Kind.STOP == 0)
    is_label &= is_capital & (letters[tokens.form[following]] > 1) & ~starts[stop - 1] & (words.lang == "en")
    is_ordinal = (before & Kind.NUMBER != 0) & (tokens.end[stop - 1] - tokens.start[stop - 1] <= 2)
    doubtful = (is_initial & ~is_label) | tokens.has_form(*_SELDOM_LAST.split(), at=stop - 1)
    doubtful |= is_ordinal & ((words.lang == "de") | starts[stop - 1])
    never = tokens.has_form(*_NEVER_LAST.split(), at=stop - 1) & ~(surely_starts & tokens.has_form("al", at=stop - 1))
    ends = np.where(doubtful, surely_starts, may_start) & ~never & ~attached[following]
    starts[following[ends]] = True
    return starts[:-1]


def _blank_lines(words: Words) -> Ints:
    tokens, line_ends = words.tokens, words.tokens.line_ends
    next_token = np.searchsorted(tokens.start, line_ends)
    return np.asarray(line_ends[1:][np.diff(next_token) == 0])
