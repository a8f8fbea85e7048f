"""The tokenizer. Documents and terminology names both go through it.

A token is a run of letters and digits, a decimal number, a possessive 's, or one other character.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]

_SPACE, _OTHER, _LETTER, _DIGIT = range(4)
_PADDING = "\n\n"  # lets every character look two places ahead, and one back by wrapping round


def _character_class(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] in "LM" or character == "\u00ad":
        return _LETTER
    if category[0] == "N":
        return _DIGIT
    return _SPACE if category[0] == "Z" or category in ("Cc", "Cf") else _OTHER


_LATIN_CLASSES = bytes(_character_class(chr(code)) for code in range(256))


@dataclass
class Tokens:
    """The tokens of several texts, in order. Offsets count code points into `joined`."""

    joined: str
    codes: NDArray[np.uint32]  # `joined` as code points
    text_starts: Ints
    start: Ints
    end: Ints
    form: Ints  # index into `forms`
    forms: list[str]

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def text(self) -> Ints:
        """The text that each token is in."""
        counts = np.diff(np.searchsorted(self.start, self.text_starts), append=len(self))
        return np.repeat(np.arange(len(self.text_starts), dtype=np.int32), counts)

    @cached_property
    def opens_text(self) -> Mask:
        return np.asarray(np.diff(self.text, prepend=-1) != 0)

    @cached_property
    def attached(self) -> Mask:
        """Whether no space comes before each token."""
        return np.asarray(self.start == np.roll(self.end, 1))

    def has_form(self, *forms: str) -> Mask:
        is_wanted = np.zeros(len(self.forms) + 1, bool)
        is_wanted[[self._numbers.get(form, -1) for form in forms]] = True
        return np.asarray(is_wanted.take(self.form))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self.forms, range(len(self.forms)), strict=True))

    def slices(self, start: Ints, end: Ints) -> pa.DictionaryArray:
        index, strings = _distinct_strings(self.codes[ranges(start, end)], end - start)
        return pa.DictionaryArray.from_arrays(index, pa.array(strings, pa.string()))


def tokenize(texts: Sequence[str]) -> Tokens:
    joined = "\n".join(texts) + _PADDING
    codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
    classes = _classes(joined, codes)
    in_word = classes >= _LETTER
    visible = classes != _SPACE
    continues = in_word & np.roll(in_word, 1)

    marks = np.flatnonzero(classes == _OTHER)
    mark = codes[marks]
    between_digits = (classes[marks - 1] == _DIGIT) & (classes[marks + 1] == _DIGIT)
    decimal = marks[between_digits & ((mark == ord(".")) | (mark == ord(",")))]
    continues[decimal] = continues[decimal + 1] = True
    apostrophes = marks[(mark == ord("'")) | (mark == ord("’"))]
    is_possessive = in_word[apostrophes - 1] & (codes[apostrophes + 1] | 32 == ord("s")) & ~in_word[apostrophes + 2]
    continues[apostrophes[is_possessive] + 1] = True

    start = np.flatnonzero(visible & ~continues).astype(np.int32)
    end = np.flatnonzero(visible & ~np.roll(continues, -1)).astype(np.int32) + 1
    form, forms = _distinct_strings(codes[visible], end - start)
    lengths = np.fromiter(map(len, texts), np.int32, len(texts)) + 1
    return Tokens(joined, codes, np.cumsum(lengths, dtype=np.int32) - lengths, start, end, form, forms)


def ranges(start: Ints, end: Ints) -> Ints:
    """The concatenation of all `range(start, end)`."""
    lengths = end - start
    before = np.cumsum(lengths, dtype=np.int32) - lengths
    return np.repeat(start - before, lengths) + np.arange(lengths.sum(), dtype=np.int32)


def _classes(text: str, codes: NDArray[np.uint32]) -> NDArray[np.uint8]:
    classes = np.frombuffer(bytearray(text.encode("latin-1", "replace").translate(_LATIN_CLASSES)), np.uint8)
    rare = np.flatnonzero(codes > 255)
    distinct, index = np.unique(codes[rare], return_inverse=True)
    classes[rare] = np.array([_character_class(chr(code)) for code in distinct.tolist()], np.uint8)[index]
    return classes


def opens_sentence(units: pa.Table) -> Mask:
    return np.asarray(np.any([np.diff(units[key].to_numpy(), prepend=-1) for key in ("doc", "sentence")], axis=0))


def _distinct_strings(codes: NDArray[np.uint32], lengths: Ints) -> tuple[Ints, list[str]]:
    """Cuts code points into strings, and numbers the distinct ones. Only those become Python objects."""
    offsets = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths * 4, out=offsets[1:])
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(codes)]
    encoded = pa.Array.from_buffers(pa.binary(), len(lengths), buffers).dictionary_encode()
    if not len(lengths):
        return np.zeros(0, np.int32), []
    _, bounds, data = encoded.dictionary.buffers()
    cuts = (np.frombuffer(bounds, np.int32, len(encoded.dictionary) + 1) // 4).tolist()
    text = str(data[: cuts[-1] * 4], "utf-32-le")
    return encoded.indices.to_numpy(), list(map(text.__getitem__, map(slice, cuts, cuts[1:])))
