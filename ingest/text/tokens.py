"""The tokenizer. Documents and terminology names both go through it.

A token is a run of letters and digits, a decimal number, a possessive 's, or one other character.
"""

import unicodedata
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.text.utf8 import Ints as Ints
from medsense.ingest.text.utf8 import Keys, Texts, Utf8, distinct_strings
from medsense.ingest.text.utf8 import Mask as Mask
from medsense.ingest.text.utf8 import ranges as ranges

_SPACE, _OTHER, _LETTER, _DIGIT = range(4)


@dataclass
class Tokens:
    """The tokens of several texts, in order. Offsets count code points into `utf8`."""

    utf8: Utf8
    text_starts: Ints
    start: Ints
    end: Ints
    form: Ints  # index into `strings`
    strings: pa.Array
    hashes: Keys  # of `strings`

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def line_ends(self) -> Ints:
        return self.utf8.character_offsets(np.flatnonzero(self.utf8.data == ord("\n")))

    @cached_property
    def forms(self) -> list[str]:
        return list(self.strings.to_pylist())

    @cached_property
    def lower_strings(self) -> pa.Array:
        return pc.utf8_lower(self.strings)

    @cached_property
    def _first_tokens(self) -> Ints:
        """Of each text."""
        return np.searchsorted(self.start, self.text_starts)

    def by_text(self, values: Ints) -> Ints:
        """Gives each token its text's value."""
        return np.repeat(values, np.diff(self._first_tokens, append=len(self)))

    @cached_property
    def text(self) -> Ints:
        """The text that each token is in."""
        return self.by_text(np.arange(len(self.text_starts), dtype=np.int32))

    @cached_property
    def opens_text(self) -> Mask:
        opens = np.zeros(len(self) + 1, bool)
        opens[self._first_tokens] = True
        return opens[:-1]

    @cached_property
    def attached(self) -> Mask:
        """Whether no space comes before each token."""
        return np.asarray(self.start == np.roll(self.end, 1))

    def has_form(self, *forms: str, at: Ints | None = None) -> Mask:
        """For all tokens, or those at some places."""
        is_wanted = np.isin(self.hashes, _hashes_of(forms))
        return np.asarray(is_wanted.take(self.form if at is None else self.form.take(at, mode="wrap")))

    def slices(self, start: Ints, end: Ints) -> pa.DictionaryArray:
        found = self.utf8.strings(self.utf8.byte_offsets(start), self.utf8.byte_offsets(end))
        return pa.DictionaryArray.from_arrays(found.index, found.distinct)

    def respelt(self, start: Ints, end: Ints, form: Ints, forms: list[str]) -> Self:
        """Other tokens over the same text."""
        found = distinct_strings(forms)
        return replace(self, start=start, end=end, form=found.index[form], strings=found.distinct, hashes=found.hashes)


def tokenize(texts: Texts) -> Tokens:
    utf8 = Utf8.joining(texts)
    start, end = _token_bytes(utf8)
    forms = utf8.strings(start, end)
    text_starts, start, end = map(utf8.character_offsets, (utf8.text_starts, start, end))
    return Tokens(utf8, text_starts, start, end, forms.index, forms.distinct, forms.hashes)


@cache
def _hashes_of(forms: tuple[str, ...]) -> Keys:
    return distinct_strings(forms).hashes


def _token_bytes(utf8: Utf8) -> tuple[Ints, Ints]:
    data, wide = utf8.data, utf8.wide_bytes
    visible, is_digit = _between(data, "!", "~"), _between(data, "0", "9")
    in_word = _between(data | 32, "a", "z") | is_digit
    distinct, index = np.unique(utf8.wide_codes, return_inverse=True)
    classes = np.array([_character_class(chr(code)) for code in distinct.tolist()], np.uint8)[index]
    visible[wide], is_digit[wide], in_word[wide] = classes != _SPACE, classes == _DIGIT, classes >= _LETTER

    continues = np.zeros(len(data) + 1, bool)
    np.logical_and(in_word[1:], in_word[:-1], out=continues[1:-1])
    continues[utf8.later_bytes] = True
    is_point = (data == ord(".")) | (data == ord(","))
    decimal = np.flatnonzero(is_digit[:-2] & is_point[1:-1] & is_digit[2:]) + 1
    continues[decimal] = continues[decimal + 1] = True
    for mark, size in ((np.flatnonzero(data == ord("'")), 1), (wide[utf8.wide_codes == ord("’")][::3], 3)):
        after = mark + size
        continues[after[in_word[mark - 1] & (data[after] | 32 == ord("s")) & ~in_word[after + 1]]] = True
    return np.flatnonzero(visible > continues[:-1]), np.flatnonzero(visible > continues[1:]) + 1


def _between(data: np.ndarray, first: str, last: str) -> Mask:
    return np.asarray(data - np.uint8(ord(first)) <= ord(last) - ord(first))


def _character_class(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] in "LM" or character == "\u00ad":
        return _LETTER
    if category[0] == "N":
        return _DIGIT
    return _SPACE if category[0] == "Z" or category in ("Cc", "Cf") else _OTHER


def opens_sentence(units: pa.Table) -> Mask:
    return np.asarray(np.any([np.diff(units[key].to_numpy(), prepend=-1) for key in ("doc", "sentence")], axis=0))


def sentences_holding(places: Ints, bounds: Ints) -> Ints:
    """All places of the sentences that hold these. `bounds` are where each sentence starts, and the last ends."""
    sentences = np.unique(np.searchsorted(bounds, places, "right"))
    return ranges(bounds[sentences - 1], bounds[sentences])
