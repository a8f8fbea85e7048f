"""Reading a German word as words that the terminology knows: whole, or by the parts of a compound."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, Self

import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.syntax.german import morphemes
from medsense.ingest.text.cognates import skeleton
from medsense.ingest.text.stop_words import STOP_WORDS
from medsense.ingest.text.utf8 import Utf8

NAME, COGNATE, ENGLISH_NAME = "name", "cognate", "english name"

_LONGEST_WORD = 60
_CACHED_WORDS = 400_000
_PART_LETTERS = 3
_COGNATE_LETTERS = 5
_SURE_LETTERS = 7  # a part this long is no accident, whatever the rest of the word is
_INFLECTIONS = ("", "e", "n", "s", "en", "er", "es", "em", "ern", "ens", "se", "sen")
_VERB_ENDINGS = ("", "e", "ung", "ungs", "ungen", "er", "en")
_PARTICIPLE_ENDINGS = tuple(
    kind + ending for kind in ("end", "t", "et") for ending in ("", "e", "en", "er", "es", "em")
)
_ADJECTIVE_ENDING = re.compile("(isch|lich)(e[mnrs]?)?$")
_PARTICLES = "neben ober unter vor nach über mit gegen zwischen innen außen rück fehl selbst haupt mehr nicht"
_SPELLINGS = [
    str.maketrans(dict(zip("äöüß", letters.split(), strict=True))) for letters in ("ä ö ü ß", "ae oe ue ss", "a o u ss")
]
# A word is cut where the sum of these is least. Two names beat one ordinary word; a name and a leftover do not.
_NAME_COST, _PARTICLE_COST, _WORD_COST, _VERB_COST, _COGNATE_COST = 0.45, 0.9, 1.0, 1.1, 1.2


class Part(NamedTuple):
    start: int
    end: int
    german: str | None = None  # the name that it is a form of
    english: str | None = None  # its cognate or translation
    is_cognate: bool = False


Cut = tuple[float, tuple[Part, ...]]


@dataclass
class GermanWords:
    names: dict[str, tuple[str, str | None]]  # a spelling of a one-word name -> the name, and an English one
    cognates: dict[str, str]  # a skeleton -> the word of English names that has it
    english_names: set[str]  # the skeletons of those words that are names by themselves
    _read: dict[str, tuple[Part, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, table: pa.Table) -> Self:
        """From the stored table `german_words`."""

        def of_kind(*kinds: str) -> dict[str, Any]:
            rows = table.filter(pc.field("kind").isin(kinds))
            return dict(zip(rows["key"].to_pylist(), rows["english"].to_pylist(), strict=True))

        named = of_kind(NAME).items()
        names = {name.translate(letters): (name, english) for letters in _SPELLINGS[::-1] for name, english in named}
        return cls(names, of_kind(COGNATE, ENGLISH_NAME), set(of_kind(ENGLISH_NAME)))

    def parts(self, form: str) -> tuple[Part, ...]:
        """They cover the word, the unknown stretches too."""
        if form not in self._read:
            if len(self._read) > _CACHED_WORDS:
                self._read.clear()
            self._read[form] = self._parts(form.lower()) if len(form.lower()) == len(form) else (Part(0, len(form)),)
        return self._read[form]

    def _parts(self, word: str) -> tuple[Part, ...]:
        composed = unicodedata.normalize("NFC", word)
        if not composed.isalpha() or not _PART_LETTERS <= len(word) <= _LONGEST_WORD or composed in STOP_WORDS["de"]:
            return (Part(0, len(word)),)
        if whole := self._cognate(word, 0, len(word)) or self._name(word, 0, len(word)):
            return (whole,)
        *first, last = self._cheapest_cut(word)
        # There is no Tisch in kasuistischer.
        if (ending := _ADJECTIVE_ENDING.search(word)) and ending.start() - last.start < _PART_LETTERS + 1:
            return (Part(0, len(word)),)
        return tuple(part if part.english else self._with_cognate(word, part) for part in (*first, last))

    def _with_cognate(self, word: str, part: Part) -> Part:
        cognate = self._cognate(word, part.start, part.end)
        return cognate._replace(german=part.german) if cognate else part

    def _cheapest_cut(self, word: str) -> tuple[Part, ...]:
        best: dict[int, Cut] = {0: (0, ())}
        for start in range(len(word)):
            if start and (cognate := self._cognate(word, 0, start, is_part=True)):
                _offer(best, (_COGNATE_COST, (cognate,)))
            if start in best:
                for cost, part in self._parts_from(word, start):
                    _offer(best, (best[start][0] + cost, (*best[start][1], part)))
        if len(word) in best:
            return best[len(word)][1]
        return min(self._with_unknown_rest(word), default=(0, (Part(0, len(word)),)), key=lambda cut: cut[0])[1]

    def _parts_from(self, word: str, start: int) -> Iterator[tuple[float, Part]]:
        for end in range(start + _PART_LETTERS, len(word) + 1):
            stem = word[start:end]
            stem = stem if stem.isascii() else unicodedata.normalize("NFC", stem)
            # Wunde loses its e in Wundheilung.
            name = self.names.get(stem) or (self.names.get(f"{stem}e") if 3 < len(stem) < len(word) - start else None)
            for cost, endings in [(_NAME_COST, _INFLECTIONS)] if name else _ordinary_words().get(stem, ()):
                for ending in endings:
                    if word.startswith(ending, end):
                        # Three letters are often there by accident.
                        yield cost + (len(stem) == _PART_LETTERS), Part(start, end + len(ending), *(name or ()))
        if start and (cognate := self._cognate(word, start, len(word), is_part=True)):
            yield _COGNATE_COST, cognate

    def _with_unknown_rest(self, word: str) -> Iterator[Cut]:
        """A long known end, which is the compound's head, or else a long name at its start."""
        for cut in range(_PART_LETTERS + 1, len(word) - _PART_LETTERS):
            last = self._name(word, cut, len(word)) or self._cognate(word, cut, len(word), is_part=True)
            if last and len(word) - cut >= _SURE_LETTERS:
                yield cut, (Part(0, cut), last)
            if cut >= _SURE_LETTERS and len(word) - cut >= _SURE_LETTERS and (first := self._name(word, 0, cut)):
                yield 2 * len(word) - cut, (first, Part(cut, len(word)))

    def _name(self, word: str, start: int, end: int) -> Part | None:
        name = next(filter(None, map(self.names.get, _bases(word[start:end]))), None)
        return name and Part(start, end, *name)

    def _cognate(self, word: str, start: int, end: int, *, is_part: bool = False) -> Part | None:
        """A part has to be an English name; a whole word may also be one that longer names hold."""
        known = self.english_names if is_part else self.cognates
        bases = (base for base in _bases(word[start:end]) if len(base) >= _COGNATE_LETTERS + is_part)
        shared = next((found for found in map(skeleton, bases) if found in known), None)
        return Part(start, end, None, self.cognates[shared], is_cognate=True) if shared else None


def keyed_words(words: pa.Table) -> pa.Table:
    """Turns rows of word, kind and english into those of the table `german_words`."""
    listed = words["word"].combine_chunks()
    skeletons = pc.split_pattern([skeleton(Utf8.joining(listed).decoded())], "\n").values[: len(listed)]
    return words.set_column(0, "key", pc.if_else(pc.equal(words["kind"], NAME), listed, skeletons))


def _offer(best: dict[int, Cut], cut: Cut) -> None:
    end = cut[1][-1].end
    if end not in best or cut[0] < best[end][0]:
        best[end] = cut


def _bases(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text)
    return [text.removesuffix(ending) for ending in _INFLECTIONS if text.endswith(ending)]


@cache
def _ordinary_words() -> dict[str, list[tuple[float, tuple[str, ...]]]]:
    """A stem of general German -> its cost and its endings, as each kind of word that it is."""
    words: dict[str, list[tuple[float, tuple[str, ...]]]] = {}
    for stems, kind in (
        (morphemes("NN", "NN_VAR", "ADJ", "ADV"), (_WORD_COST, _INFLECTIONS)),
        (morphemes("VV", "VVnp"), (_VERB_COST, _VERB_ENDINGS + _PARTICIPLE_ENDINGS)),
        (set(_PARTICLES.split()), (_PARTICLE_COST, ("",))),
    ):
        for spelling in {stem.translate(letters) for stem in stems for letters in _SPELLINGS}:
            words.setdefault(spelling, []).append(kind)
    return words
