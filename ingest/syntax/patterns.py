"""Regular expressions over sequences that are spelt with one character an item."""

import re
from collections.abc import Callable
from itertools import chain
from operator import attrgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from medsense.ingest.text.tokens import Ints, Mask

Symbols = NDArray[np.uint8]


def pattern(text: str) -> re.Pattern[bytes]:
    """For `extents`. Spaces and # comments in `text` mean nothing."""
    return re.compile(f"({text}\n)".encode(), re.VERBOSE)


def symbols_of(forms: pa.Array, unusual: str, symbol: Callable[[str], str]) -> Symbols:
    """Each form's symbol: `a`, unless it matches `unusual`."""
    symbols = np.full(len(forms), ord("a"), np.uint8)
    is_unusual = pc.match_substring_regex(forms, unusual)
    spelt = "".join(map(symbol, forms.filter(is_unusual).to_pylist()))
    symbols[is_unusual.to_numpy(False)] = np.frombuffer(spelt.encode(), np.uint8)
    return symbols


def among(symbols: Symbols, wanted: str) -> Mask:
    is_wanted = np.zeros(256, bool)
    is_wanted[list(wanted.encode())] = True
    return np.asarray(is_wanted.take(symbols))


def matches(wanted: re.Pattern[bytes], symbols: Symbols) -> Ints:
    """Indexed by match, group, and 0 for the start or 1 for the end. A group that took no part has -1."""
    spans = chain.from_iterable(chain.from_iterable(map(attrgetter("regs"), wanted.finditer(symbols.tobytes()))))
    return np.fromiter(spans, np.int32).reshape(-1, wanted.groups + 1, 2)


def extents(wanted: re.Pattern[bytes], symbols: Symbols) -> tuple[Ints, Ints]:
    """Each match's start and end, for a pattern that is one group. It makes no match objects, so it is faster."""
    cuts = np.cumsum(np.fromiter(map(len, wanted.split(symbols.tobytes())), np.int32), dtype=np.int32)
    return cuts[:-1:2], cuts[1::2]


def find_spelt(wanted: re.Pattern[bytes], symbols: Symbols, marks: Symbols, matters: Mask) -> tuple[Ints, Ints]:
    """Each match's first item, and the one after its last.

    `marks` has a character to go before each item, such as a space, or 0. Only the items that matter are spelt,
    and the one after each of those, which keeps matches from joining up.
    """
    items = np.flatnonzero(matters | np.roll(matters, 1))
    both = np.stack([marks.take(items), symbols.take(items)], axis=1).ravel()
    kept = np.flatnonzero(both)
    start, end = extents(wanted, both.take(kept))
    return items[kept[start] >> 1], items[kept[end - 1] >> 1] + 1
