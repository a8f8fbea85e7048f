"""The machinery of a finite-state cascade: each level rewrites a sequence of categories with a regular expression."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from medsense.ingest.syntax.patterns import Symbols, extents, matches
from medsense.ingest.text.tokens import Ints, ranges

_FIRST_CODE = 128  # above every character that means something in a pattern
_codes: dict[str, int] = {}


def code(category: str) -> int:
    return _codes.setdefault(category, _FIRST_CODE + len(_codes))


@cache
def _compiled(rule: str, whole: bool = False) -> re.Pattern[bytes]:
    """In a rule, a word in capitals is a category, `<name ...>` names an item, and brackets do not capture."""
    spelt = re.sub(r"[A-Z][A-Z_]+", lambda found: chr(code(found[0])), rule)
    spelt = re.sub(r"<([a-z]+) ([^>]*)>", r"(?P<\1>\2)", re.sub(r"\((?!\?)", "(?:", spelt))
    return re.compile(re.sub(r"\s", "", f"({spelt})" if whole else spelt, flags=re.ASCII).encode("latin-1"))


@dataclass
class Sequence:
    """Words and phrases in the order of the text, each with the row of its head among the units."""

    category: Symbols
    head: Ints

    def find(self, rule: str) -> dict[str, Ints]:
        """The head of each named item, for each match; -1 if it took no part."""
        wanted = _compiled(rule)
        starts = matches(wanted, self.category)[:, :, 0]
        heads = np.where(starts < 0, -1, self.head[starts])
        return {name: heads[:, group] for name, group in wanted.groupindex.items()}

    def reduce(self, category: str | None, rule: str, *, by_last: bool = False) -> "Reduced":
        """Makes each match one item, headed by its first or its last. With no category, it has the head's."""
        start, end = extents(_compiled(rule, whole=True), self.category)
        head = end - 1 if by_last else start
        inside = ranges(start, end)
        reduced = Reduced(self.head[inside], self.category[inside], np.repeat(self.head[head], end - start))
        is_kept = np.ones(len(self.head), bool)
        is_kept[inside] = False
        is_kept[head] = True
        if category:
            self.category[head] = code(category)
        self.category, self.head = self.category[is_kept], self.head[is_kept]
        return reduced

    def rename(self, category: str, rule: str) -> None:
        """Changes the category of each match's item `word`."""
        wanted = _compiled(rule)
        self.category[matches(wanted, self.category)[:, wanted.groupindex["word"], 0]] = code(category)

    def drop(self, category: str) -> None:
        is_kept = self.category != code(category)
        self.category, self.head = self.category[is_kept], self.head[is_kept]


@dataclass(frozen=True)
class Reduced:
    """The items that a level put into phrases."""

    row: Ints
    category: Symbols
    phrase: Ints  # the row of its phrase's head

    def of(self, *categories: str) -> tuple[Ints, Ints]:
        """The phrase and the row of each item of these categories."""
        chosen = np.isin(self.category, list(map(code, categories)))
        return self.phrase[chosen], self.row[chosen]

    def after(self, category: str) -> Ints:
        """The rows of the items that follow one of this category."""
        return np.asarray(self.row[1:][self.category[:-1] == code(category)])
