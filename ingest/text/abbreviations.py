"""Abbreviations that a text defines, after Schwartz and Hearst (2003)."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.text.stop_words import STOP_WORDS
from medsense.ingest.text.tokens import Tokens
from medsense.ingest.text.utf8 import Ints, Mask, Utf8, code_points
from medsense.ingest.text.words import Kind, Words

_SHORT_FORM = re.compile(r"(?=.*[A-Z])(?=[\w\- ]{0,6}[^\W\d_])\w[\w\-/+.]*(?: [\w\-/+]{1,4})?")
_LAST_WORD = re.compile(r"[^\s(\[]*$")
_WORD = re.compile(r"[^\W_]+(?:['’]s?)?")
_MAX_SHORT_FORM = 10
_BRACKETED_LONG_FORM = range(7, 101)  # characters
_REACH_A_LETTER = 16
_SMALL_WORDS = STOP_WORDS["en"] | STOP_WORDS["de"]


@dataclass(frozen=True)
class Pairs:
    """Short forms in the order of the text, each with the stretch of characters that it stands for."""

    short_forms: list[str]
    short_start: Ints
    long_start: Ints  # -1 if no words before the bracket spell the short form in order
    long_end: Ints


def find_pairs(words: Words) -> Pairs:
    """Both orders: `long form (LF)` and `LF (long form)`."""
    tokens = words.tokens
    marks = np.flatnonzero(tokens.has_form(*"()[];,:=.!?"))
    opening, closing = _brackets(tokens, marks)
    inside_start, inside_end, before_end = tokens.end[opening], tokens.start[closing], tokens.end[opening - 1]

    usual = np.flatnonzero(inside_end - inside_start <= _MAX_SHORT_FORM)
    inside = tokens.slices(inside_start[usual], inside_end[usual])
    is_short = np.fromiter(map(_is_short_form, inside.dictionary.to_pylist()), bool)[inside.indices.to_numpy()]
    usual, short_forms = usual[is_short], inside.filter(is_short).dictionary_decode().to_pylist()
    reach = inside_start[usual] - 1 - _REACH_A_LETTER * (inside_end[usual] - inside_start[usual] + 2)
    earliest = np.maximum(_clause_starts(tokens, marks, inside_start[usual] - 1), reach)

    may_turn = np.isin(inside_end - inside_start, _BRACKETED_LONG_FORM) & tokens.has_form(")", "]", at=closing)
    may_turn[usual] = False
    turned, turned_forms = _short_forms_before(words, opening, np.flatnonzero(may_turn))

    short_forms += turned_forms
    short_start = np.append(inside_start[usual], before_end[turned] - [len(form) for form in turned_forms])
    long_end = np.append(before_end[usual], tokens.end[closing[turned] - 1])
    long_start = _long_form_starts(words, short_forms, np.append(earliest, inside_start[turned]), long_end)
    kept = np.flatnonzero(np.append(np.ones(len(usual), bool), long_start[len(usual) :] == inside_start[turned]))
    kept = kept[np.argsort(short_start[kept], kind="stable")]
    short_forms = [short_forms[index] for index in kept.tolist()]
    return Pairs(short_forms, short_start[kept].astype(np.int32), long_start[kept], long_end[kept])


def _brackets(tokens: Tokens, marks: Ints) -> tuple[Ints, Ints]:
    """The tokens that open a bracket, and that end it or its first item on the same line."""
    marks = marks[~tokens.has_form(*".!?", at=marks)]
    opening, closing = marks[:-1], marks[1:]
    is_pair = tokens.has_form(*"([", at=opening) & tokens.has_form(*")];,:", at=closing) & ~tokens.opens_text[opening]
    opening, closing = opening[is_pair], closing[is_pair]
    in_one_line = tokens.line_ends[np.searchsorted(tokens.line_ends, tokens.end[opening])] > tokens.start[closing]
    return opening[in_one_line], closing[in_one_line]


def _clause_starts(tokens: Tokens, marks: Ints, places: Ints) -> Ints:
    is_spaced = ~tokens.attached.take(marks + 1, mode="clip")
    ends_clause = tokens.has_form(*"([", at=marks) | (is_spaced & ~tokens.has_form(*",=", at=marks))
    starts = np.sort(np.concatenate([[0], tokens.end[marks[ends_clause]], tokens.line_ends + 1]))
    return starts[np.searchsorted(starts, places, "right") - 1]


def _short_forms_before(words: Words, opening: Ints, brackets: Ints) -> tuple[Ints, list[str]]:
    """Those of the brackets that follow a short form with two capitals, and these short forms."""
    tokens, last = words.tokens, opening[brackets] - 1
    may_be = (words.kinds[last] & Kind.CASED != 0) | (tokens.attached[last] & (words.kinds[last] & Kind.WORD != 0))
    brackets, end = brackets[may_be], tokens.end[last[may_be]]
    before = tokens.slices((end - _MAX_SHORT_FORM - 1).clip(min=0), end).dictionary_decode().to_pylist()
    forms = [found[0] for found in map(_LAST_WORD.search, before) if found]
    chosen = [index for index, form in enumerate(forms) if _is_short_form(form) and sum(map(str.isupper, form)) > 1]
    return brackets[chosen], [forms[index] for index in chosen]


def _is_short_form(text: str) -> bool:
    if not 1 < len(text) <= _MAX_SHORT_FORM or not _SHORT_FORM.fullmatch(text):
        return False
    return not (len(text) > 5 and text.istitle() and text.isalpha())  # a trade name or an author


def _long_form_starts(words: Words, short_forms: list[str], earliest: Ints, end: Ints) -> Ints:
    """Where the words start that spell each short form and stop at `end`; -1 if none do."""
    tokens = words.tokens
    by_form = {form: _letters(form) for form in set(short_forms)}
    letters = list(map(by_form.__getitem__, short_forms))
    count = np.fromiter(map(len, letters), np.intp, len(letters))
    word_tokens = np.flatnonzero(words.are(Kind.WORD))
    word_starts = np.append(tokens.start.take(word_tokens), np.int32(-1))
    first, after = (np.searchsorted(word_starts[:-1], place.astype(np.int32)) for place in (earliest, end))
    first = np.maximum(first, after - np.minimum(count + 5, 2 * count + 1))
    start = word_starts[_by_initials(tokens, word_tokens, letters, count, first, after)]

    rest = np.flatnonzero((start < 0) & (first < after))
    texts = pc.utf8_lower(tokens.slices(word_starts[first[rest]], end[rest]).dictionary_decode()).to_pylist()
    offset = np.fromiter(map(_by_letters, [letters[index] for index in rest.tolist()], texts), np.int32)
    start[rest] = np.where(offset < 0, -1, word_starts[first[rest]] + offset)

    found = np.flatnonzero(start >= 0)
    long_forms = tokens.slices(start[found], end[found]).dictionary_decode().to_pylist()
    start[found[_repeat([short_forms[index] for index in found.tolist()], long_forms)]] = -1
    return np.asarray(start)


def _letters(short_form: str) -> str:
    letters = "".join(filter(str.isalnum, short_form.lower()))
    return letters[:-1] if short_form[-1] == "s" and short_form[-2].isupper() else letters


def _repeat(short_forms: list[str], long_forms: list[str]) -> Mask:
    """Whether each long form says no more than its short form."""
    pairs = zip(short_forms, long_forms, strict=True)
    return np.array(
        [len(long) <= len(short) + 1 or (short in long and short in long.split()) for short, long in pairs], bool
    )


def _by_initials(tokens: Tokens, word_tokens: Ints, letters: list[str], count: Ints, first: Ints, after: Ints) -> Ints:
    """Reads backwards from `after`, passing over small words. Returns the word with the first letter, or -1."""
    lower = tokens.lower_strings
    initials = code_points(Utf8.joining(pc.utf8_slice_codeunits(lower, 0, 1)).decoded())[::2]
    is_small = np.asarray(pc.is_in(lower, pa.array(_SMALL_WORDS)))
    codes, first_letter = code_points("".join(letters)), np.cumsum(count) - count
    found, letter, word = np.full(len(letters), -1), first_letter + count - 1, after - 1
    going = np.flatnonzero(word >= first)
    while len(going):
        form = tokens.form[word_tokens[word[going]]]
        matches = initials[form] == codes[letter[going]]
        letter[going] -= matches
        is_done = letter[going] < first_letter[going]
        found[going[is_done]] = word[going[is_done]]
        word[going] -= 1
        going = going[(matches | is_small[form]) & ~is_done & (word[going] >= first[going])]
    return found


def _by_letters(letters: str, text: str) -> int:
    place = len(text)
    for letter in letters[:0:-1]:
        place = text.rfind(letter, 0, place)
        if place < 0:
            return -1
    while (place := text.rfind(letters[0], 0, place)) >= 0:
        word = None if place and text[place - 1].isalnum() else _WORD.match(text, place)
        if word and word[0] not in _SMALL_WORDS:
            break
    return place


def has_initials_of(short_form: str, name: str) -> bool:
    """Whether the letters are the name's initials in another order: `myotonic dystrophy (DM)`."""
    initials = [word[0] for word in _WORD.findall(name.lower()) if word not in _SMALL_WORDS]
    return len(initials) > 1 and sorted(initials) == sorted(filter(str.isalnum, short_form.lower()))
