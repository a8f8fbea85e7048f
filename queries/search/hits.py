"""The places where a term occurs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from medsense.ingest.text.spans import places_of
from medsense.ingest.text.tokens import Ints, Mask

OFFSET_BITS = 24  # enough for the longest document allowed
NO_CONCEPT = -1
_LONG = 255  # characters


@dataclass(frozen=True)
class Hits:
    """A place is a document's number in the high bits, and an offset into it in the low."""

    start: Ints
    end: Ints
    concept: Ints  # its number in the concept index
    negated: Mask  # known for concepts only

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, chosen: Mask | Ints | slice) -> Self:
        if not isinstance(chosen, slice):
            chosen = places_of(chosen)
        return type(self)(self.start[chosen], self.end[chosen], self.concept[chosen], self.negated[chosen])

    @cached_property
    def documents(self) -> Ints:
        return self.start >> OFFSET_BITS

    @classmethod
    def of_words(cls, start: Ints, end: Ints) -> Self:
        return cls(start, end, np.full(len(start), NO_CONCEPT, np.int32), np.zeros(len(start), bool))

    @classmethod
    def join(cls, parts: Sequence["Hits"]) -> "Hits":
        parts = [*parts, cls.of_words(np.zeros(0, np.int64), np.zeros(0, np.int64))]
        columns = zip(*((part.start, part.end, part.concept, part.negated) for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))

    @classmethod
    def merge(cls, parts: Sequence["Hits"]) -> "Hits":
        """Leaves out repeated mentions, and words that lie within another hit."""
        if len(filled := [part for part in parts if len(part)]) == 1:
            return filled[0]
        hits = cls.join(filled)
        is_word = hits.concept == NO_CONCEPT
        shortness = _LONG - np.minimum(hits.end - hits.start, _LONG)
        order = np.argsort((hits.start * (_LONG + 1) + shortness) * 2 + is_word, kind="stable")
        start, end = hits.start[order], hits.end[order]
        reaches_further = end > np.append(-1, np.maximum.accumulate(end))[:-1]
        return hits[order[reaches_further | (~is_word[order] & (np.diff(start, prepend=-1) > 0))]]

    def in_order(self) -> Self:
        return self[np.argsort(self.start, kind="stable")]

    def lie_within(self, others: "Hits") -> Mask:
        """`others` are in order."""
        reach = np.append(-1, np.maximum.accumulate(others.end))
        return np.asarray(self.end <= reach[np.searchsorted(others.start, self.start, "right")])
