"""Abbreviations that a text defines, after Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from medsense.ingest.text.stop_words import STOP_WORDS

# Most brackets hold figures, which the look-ahead passes over at once.
_BRACKETED = re.compile(r"[(\[](?=[\w,\- ]{0,6}[^\W\d_])([^()\[\];,:=\n]{2,100})[)\];,:]")
_SHORT_FORM = re.compile(r"(?=.*[A-Z])\w[\w\-/+.]*(?: [\w\-/+]{1,4})?")
_LAST_WORD = re.compile(r"[^\s(\[]+$")
_CLAUSE_END = re.compile(r".*(?:[.;:!?] |[(\[\n]|[)\]] )", re.DOTALL)
_WORD = re.compile(r"[^\W_]+(?:['’]s?)?")
_MAX_SHORT_FORM = 10
_REACH_A_LETTER = 16
_SMALL_WORDS = STOP_WORDS["en"] | STOP_WORDS["de"]


class Definition(NamedTuple):
    short_form: str
    short_start: int
    long_start: int  # -1 if no words before the bracket spell the short form in order
    long_end: int


def find_definitions(text: str, brackets: Iterable[int]) -> Iterator[Definition]:
    """Both orders: `long form (LF)` and `LF (long form)`. `brackets` are the offsets of ( and [."""
    for bracket in filter(None, map(partial(_BRACKETED.match, text), brackets)):
        inside, opening = bracket[1], bracket.start()
        if _is_short_form(inside):
            before = text[max(0, opening - _REACH_A_LETTER * (len(inside) + 2)) : opening]
            if clause := _CLAUSE_END.match(before):
                before = before[clause.end() :]
            start = _long_form_start(inside, before.rstrip())
            offset = opening - len(before)
            long_start = -1 if start is None else offset + start
            yield Definition(inside, opening + 1, long_start, offset + len(before.rstrip()))
        elif bracket[0][-1] in ")]" and len(inside) > 6:
            before = text[max(0, opening - _MAX_SHORT_FORM - 2) : opening]
            word = _LAST_WORD.search(before.rstrip())
            is_short = word and sum(map(str.isupper, word[0])) > 1 and _is_short_form(word[0])
            if word and is_short and _long_form_start(word[0], inside) == 0:
                start = opening - len(before) + word.start()
                yield Definition(word[0], start, opening + 1, opening + 1 + len(inside.rstrip()))


def _is_short_form(text: str) -> bool:
    if not 1 < len(text) <= _MAX_SHORT_FORM or not _SHORT_FORM.fullmatch(text):
        return False
    return not (len(text) > 5 and text.istitle() and text.isalpha())  # a trade name or an author


def _long_form_start(short_form: str, text: str) -> int | None:
    """Where the words start, at the end of `text`, that spell the short form."""
    letters = list(filter(str.isalnum, short_form.lower()))
    if short_form[-1] == "s" and short_form[-2].isupper():
        letters.pop()
    lower = text.lower()
    if len(lower) != len(text):
        return None
    words = list(_WORD.finditer(lower))[-min(len(letters) + 5, 2 * len(letters) + 1) :]
    start = _by_initials(letters, words)
    if start is None and words:
        start = _by_letters(letters, lower, words[0].start())
    if start is None or len(text) - start <= len(short_form) + 1 or short_form in text[start:].split():
        return None
    return start


def _by_initials(letters: list[str], words: list[re.Match[str]]) -> int | None:
    remaining = list(letters)
    for word in reversed(words):
        if word[0][0] == remaining[-1]:
            remaining.pop()
            if not remaining:
                return word.start()
        elif word[0] not in _SMALL_WORDS:
            break
    return None


def _by_letters(letters: list[str], text: str, earliest: int) -> int | None:
    place = len(text)
    for letter in reversed(letters[1:]):
        place = text.rfind(letter, earliest, place)
        if place < 0:
            return None
    while (place := text.rfind(letters[0], earliest, place)) >= 0:
        word = None if place and text[place - 1].isalnum() else _WORD.match(text, place)
        if word and word[0] not in _SMALL_WORDS:
            return place
    return None


def has_initials_of(short_form: str, name: str) -> bool:
    """Whether the letters are the name's initials in another order: `myotonic dystrophy (DM)`."""
    initials = [word[0] for word in _WORD.findall(name.lower()) if word not in _SMALL_WORDS]
    return len(initials) > 1 and sorted(initials) == sorted(filter(str.isalnum, short_form.lower()))
