"""Regular expressions over sequences that are spelt with one character an item."""

import re
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from medsense.ingest.text.tokens import Ints, Mask

Symbols = NDArray[np.uint8]


def pattern(text: str) -> re.Pattern[bytes]:
    """Spaces and # comments in `text` mean nothing."""
    return re.compile(text.encode(), re.VERBOSE)


def symbols_of(forms: Sequence[str], symbol: Callable[[str], str]) -> Symbols:
    return np.frombuffer("".join(map(symbol, forms)).encode(), np.uint8)


def among(symbols: Symbols, wanted: str) -> Mask:
    is_wanted = np.zeros(256, bool)
    is_wanted[list(wanted.encode())] = True
    return np.asarray(is_wanted.take(symbols))


def matches(wanted: re.Pattern[bytes], symbols: Symbols) -> Ints:
    """Indexed by match, group, and 0 for the start or 1 for the end. A group that took no part has -1."""
    spans = chain.from_iterable(chain.from_iterable(found.regs for found in wanted.finditer(symbols.tobytes())))
    return np.fromiter(spans, np.int32).reshape(-1, wanted.groups + 1, 2)


class Spelling:
    """Items with a mark between some of them, such as a space or a sentence's edge."""

    def __init__(self, symbols: Symbols, marks: Symbols) -> None:
        """`marks` has the character that goes before each item, or 0."""
        both = np.stack([marks, symbols], axis=1).ravel()
        kept = np.flatnonzero(both)
        self.symbols = both.take(kept)
        self._item = np.append(kept >> 1, len(symbols))

    def find(self, wanted: re.Pattern[bytes]) -> tuple[Ints, Ints]:
        """Each match's first item, and the one after its last."""
        spans = matches(wanted, self.symbols)[:, 0]
        return self._item[spans[:, 0]], self._item[spans[:, 1]]
