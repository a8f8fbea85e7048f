"""A linkage as a graph that can be asked about, with its idioms joined and its tags corrected."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from medsense.ingest.syntax.deep.library import Link
from medsense.ingest.syntax.deep.words import Word, noun_tag, verb_tag
from medsense.ingest.syntax.lemmas import english_lemma


@cache
def is_one_of(label: str, kinds: str) -> bool:
    """A kind is a link type with the start of a subscript, if that matters: `MV` takes in `MVp` but not `MX`."""
    return any(re.match(re.escape(kind) + "(?![A-Z])", label) for kind in kinds.split())


class Graph:
    def __init__(self, words: Sequence[Word], links: Iterable[Link]) -> None:
        self.words = list(words)
        self.links = sorted(link for link in links if link[1] < len(words))
        self._left: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        self._right: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        for left, right, label in self.links:
            self._right[left].append((right, label))
            self._left[right].append((left, label))
        self.absorbed = {left for left, _, label in self.links if label.startswith("ID")}
        for left, right, label in reversed(self.links):
            if label.startswith("ID"):
                self._join(left, right)
        for mark in self.right(-1, "Xpq"):  # a question asks whether
            self.words[mark] = replace(words[mark], lemma="whether")
        for place, word in enumerate(words):
            if word.tag.startswith(("N", "V", "JJ")) and place not in self.absorbed:
                self._retag(place)

    def left(self, word: int, kinds: str) -> list[int]:
        """The words before this one that are linked to it in these ways."""
        return [other for other, label in self._left[word] if is_one_of(label, kinds)]

    def right(self, word: int, kinds: str) -> list[int]:
        return [other for other, label in self._right[word] if is_one_of(label, kinds)]

    def lemma(self, word: int) -> str:
        return self.words[word].lemma.lower()

    def has_tag(self, word: int, *starts: str) -> bool:
        return self.words[word].tag.startswith(starts)

    def is_attributive(self, word: int) -> bool:
        """Whether it is a participle before a noun."""
        return self.has_tag(word, "V") and bool(self.right(word, "A AJl") or self.left(word, "AJr"))

    def _join(self, part: int, last: int) -> None:
        """An idiom's last word stands for all of it."""
        first, rest = self.words[part], self.words[last]
        text = f"{first.text} {rest.text}"
        tag = "IN" if self.right(last, "J C Mgp") else "RB"
        self.words[last] = Word(text, text.lower(), tag, first.start, rest.end)

    def _retag(self, place: int) -> None:
        """Gives a word the tag that its links imply, where that is of another category."""
        word = self.words[place]
        if word.tag[0] != "V" and self.left(place, "S SF RS I PP Pv Pg Mv Mg"):
            tag = verb_tag(word.text)
        elif (word.tag[0] != "N" and self.left(place, "J O SJr NL D Wa")) or (
            word.tag[0] != "N" and self.right(place, "S SJl") and not self.right(place, "Ss*g")
        ):
            tag = noun_tag(word.text)
        else:
            return
        self.words[place] = replace(word, tag=tag, lemma=english_lemma(word.text, tag))
