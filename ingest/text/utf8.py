"""Text as an array of UTF-8 bytes, and cutting strings out of it without making Python objects."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
Keys = NDArray[np.uint64]
Texts: TypeAlias = Sequence[str] | pa.Array | pa.ChunkedArray

_BLOCK = 8  # bytes that are hashed at once
_PADDING = "\n" * _BLOCK  # lets every byte look a block ahead, and one back by wrapping round
_BLOCK_MASKS = np.array([(1 << 8 * size) - 1 for size in range(_BLOCK + 1)], np.uint64)
_MIXER = np.uint64(0xD6E8FEB86659FD93)


@dataclass(frozen=True)
class Strings:
    """Many strings, as indices into the distinct ones."""

    index: Ints
    distinct: pa.Array
    hashes: Keys  # of the distinct ones; never stored


@dataclass(frozen=True)
class Utf8:
    """Texts, with a line break after each."""

    data: NDArray[np.uint8]
    text_starts: Ints
    text_ends: Ints

    @classmethod
    def joining(cls, texts: Texts) -> Self:
        chunks = texts.chunks if isinstance(texts, pa.ChunkedArray) else [pa.array(texts, pa.string())]
        padded = pa.concat_arrays([*(chunk.cast(pa.string()) for chunk in chunks), pa.array([_PADDING])])
        whole = pc.binary_join(pa.ListArray.from_arrays([0, len(padded)], padded), "\n")
        sizes = pc.binary_length(padded).to_numpy()[:-1]
        ends = np.cumsum(sizes + 1) - 1
        return cls(np.frombuffer(whole[0].as_buffer(), np.uint8), ends - sizes, ends)

    def decoded(self) -> str:
        """Empty lines follow the last text."""
        return str(self.data.data, "utf-8")

    @cached_property
    def wide_bytes(self) -> Ints:
        """The bytes of the characters beyond ASCII."""
        return np.flatnonzero(self.data >= 0x80)

    @cached_property
    def later_bytes(self) -> Ints:
        """Those that do not start their character."""
        return np.asarray(self.wide_bytes[self.data[self.wide_bytes] < 0xC0])

    @cached_property
    def wide_codes(self) -> NDArray[np.uint32]:
        """The code point that each of `wide_bytes` is part of."""
        wide = self.data[self.wide_bytes]
        return np.asarray(code_points(str(wide.data, "utf-8"))[np.cumsum(wide >= 0xC0) - 1])

    def character_offsets(self, rising_bytes: Ints) -> Ints:
        counts = np.diff(np.searchsorted(rising_bytes, self.later_bytes, "right"), prepend=0, append=len(rising_bytes))
        return rising_bytes.astype(np.int32) - np.repeat(np.arange(len(counts), dtype=np.int32), counts)

    def byte_offsets(self, characters: Ints) -> Ints:
        following_characters = self.later_bytes - np.arange(len(self.later_bytes))
        return np.asarray(characters + np.searchsorted(following_characters, characters, "right"))

    def strings(self, start: Ints, end: Ints) -> Strings:
        """Between byte offsets."""
        encoded = pa.array(self._hashes(start, end - start)).dictionary_encode()
        index = encoded.indices.to_numpy()
        example = np.empty(len(encoded.dictionary), np.intp)
        example[index] = np.arange(len(index))
        start, end = start[example], end[example]
        offsets = np.append(0, np.cumsum(end - start)).astype(np.int32)
        buffers = (pa.py_buffer(each) for each in (offsets, self.data.take(ranges(start, end))))
        return Strings(index, pa.StringArray.from_buffers(len(start), *buffers), encoded.dictionary.to_numpy())

    def _hashes(self, start: Ints, size: Ints) -> Keys:
        """Most words fit in one block, and are their own hash."""
        blocks = np.ndarray(len(self.data) - _BLOCK + 1, "<u8", self.data, strides=(1,))
        hashes = blocks[start] & _BLOCK_MASKS.take(size, mode="clip")
        longer = np.flatnonzero(size > _BLOCK)
        more = (size[longer] - 1) // _BLOCK
        owner, offset = np.repeat(longer, more), _BLOCK * ranges(np.ones_like(more), more + 1)
        later = blocks[start[owner] + offset] & _BLOCK_MASKS.take(size[owner] - offset, mode="clip")
        np.add.at(hashes, owner, _mixed(_mixed(later) + offset.astype(np.uint64)))
        return np.asarray(hashes)


def distinct_strings(texts: Texts) -> Strings:
    utf8 = Utf8.joining(texts)
    return utf8.strings(utf8.text_starts, utf8.text_ends)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def ranges(start: Ints, end: Ints) -> Ints:
    """The concatenation of all `range(start, end)`."""
    lengths = end - start
    before = np.cumsum(lengths, dtype=np.int32) - lengths
    return np.repeat(start - before, lengths) + np.arange(lengths.sum(), dtype=np.int32)


def _mixed(values: Keys) -> Keys:
    values = (values ^ values >> np.uint64(32)) * _MIXER
    return values ^ values >> np.uint64(29)
