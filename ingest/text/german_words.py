"""Reading a German word as words that the terminology knows: whole, or by the parts of a compound."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.text.cognates import skeleton
from medsense.ingest.text.spelling import normal_pieces
from medsense.ingest.text.stop_words import STOP_WORDS

NAME, COGNATE, ENGLISH_NAME = "name", "cognate", "english name"

_LONGEST_WORD = 60
_CACHED_WORDS = 400_000
_PART_LETTERS = 4
_COGNATE_LETTERS = 5
_INFLECTIONS = ("n", "s", "e", "en", "er", "es", "em")
# What is left of a word is no word of its own if it is, or starts with, an affix.
_PREFIXES = re.compile(
    "(un)?(ab|an|auf|aus|be|bei|dar|durch|ein|ent|er|fort|ge|gegen|her|hin|miss|mit|nach|rück|über|ueber|um|unter|ver"
    "|vor|weg|wider|zer|zu|zurück|zusammen|de|dis|ex|in|inter|kom|kon|per|prä|pro|re|sub|trans)*"
)
_SUFFIX = re.compile(
    "(e?[mnrs]|el|end?)?(ung|lich|isch|heit|keit|ig|ier|bar|los|schaft|sam|haft|ität|ist|ation|al|ell|iv)"
)
_SYLLABLE_START = re.compile(
    r"(sch[lmnrw]?|s[ptk][lr]?|[bfgkpc][lr]|[dt]r|[cprt]h[lr]?|[kg]n|p[fns]l?|zw|qu|[b-df-hj-np-tv-z])?[aeiouyäöü]"
)
_SYLLABLE = re.compile("[aeiouyäöü]")


class Part(NamedTuple):
    start: int
    end: int
    english: str | None  # its cognate or translation
    is_cognate: bool = False


@dataclass
class GermanWords:
    names: dict[str, str | None]  # the stem of a German one-word name -> an English one for its concept
    cognates: dict[str, str]  # a skeleton -> the word of English names that has it
    english_names: set[str]  # the skeletons of those words that are names by themselves
    _read: dict[str, tuple[Part, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, table: pa.Table) -> Self:
        """From the stored table `german_words`."""

        def of_kind(*kinds: str) -> dict[str, Any]:
            rows = table.filter(pc.field("kind").isin(kinds))
            return dict(zip(rows["key"].to_pylist(), rows["english"].to_pylist(), strict=True))

        return cls(of_kind(NAME), of_kind(COGNATE, ENGLISH_NAME), set(of_kind(ENGLISH_NAME)))

    def parts(self, form: str) -> tuple[Part, ...]:
        """They cover the word, the unknown stretches too."""
        if form not in self._read:
            if len(self._read) > _CACHED_WORDS:
                self._read.clear()
            word = form.lower()
            is_word = len(word) == len(form) <= _LONGEST_WORD and unicodedata.normalize("NFC", word).isalpha()
            is_word = is_word and word not in STOP_WORDS["de"]
            self._read[form] = tuple(self._split(word, 0, len(word))) if is_word else (Part(0, len(form), None),)
        return self._read[form]

    def _split(self, word: str, start: int, end: int) -> Iterator[Part]:
        """The longest known end goes first, as it is the compound's head; failing that, the longest known start."""
        if whole := self._known(word, start, end, is_guess=False):
            yield whole
            return
        for cut in range(start + 3, end - _PART_LETTERS + 1):
            if _can_cut(word[start:cut], word[cut:end]) and (last := self._known(word, cut, end)):
                yield from self._split(word, start, cut)
                yield last
                return
        for cut in range(end - _PART_LETTERS, start + _PART_LETTERS - 1, -1):
            if _can_cut(word[start:cut], word[cut:end]) and (first := self._known(word, start, cut)):
                yield first
                yield from self._split(word, cut, end)
                return
        yield Part(start, end, None)

    def _known(self, word: str, start: int, end: int, is_guess: bool = True) -> Part | None:
        """A guessed part has to be a name; a whole word may also be one that longer English names hold."""
        text = unicodedata.normalize("NFC", word[start:end])
        stem = german_stem(text)
        bases = (text, *(text.removesuffix(ending) for ending in _INFLECTIONS if text.endswith(ending)))
        least = _COGNATE_LETTERS + is_guess
        skeletons = (skeleton(base) for base in bases if len(base) >= least)
        shared = next((found for found in skeletons if found in self.cognates), None)
        if shared and (shared in self.english_names or stem in self.names or not is_guess):
            return Part(start, end, self.cognates[shared], is_cognate=True)
        return Part(start, end, self.names[stem]) if stem in self.names else None


def keyed_words(words: pa.Table) -> pa.Table:
    """Turns rows of word, kind and english into those of the table `german_words`."""
    listed = zip(words["word"].to_pylist(), words["kind"].to_pylist(), strict=True)
    keys = [german_stem(word) if kind == NAME else skeleton(word) for word, kind in listed]
    return words.set_column(0, "key", pa.array(keys, pa.string()))


def german_stem(word: str) -> str:
    return "".join(normal_pieces(word, "de"))


def _can_cut(left: str, right: str) -> bool:
    is_left_word = _SYLLABLE.search(left) and not _PREFIXES.fullmatch(left)
    return bool(is_left_word and _SYLLABLE_START.match(right) and not _is_suffix(right))


def _is_suffix(text: str) -> bool:
    found = _SUFFIX.match(text)
    return bool(found) and (not found or len(text) - found.end() < 4 or found[2] in ("ung", "lich", "heit", "keit"))
