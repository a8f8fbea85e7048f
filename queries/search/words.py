"""When two words count as the same."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from medsense.ingest.syntax.lemmas import english_lemma
from medsense.ingest.text.spelling import normal_pieces
from medsense.ingest.text.tokens import tokenize
from medsense.schema.errors import UsageError

LANGUAGES = ("en", "de", "")  # the last stands for all others
LEAST_PREFIX = 2


def plain(form: str, lang: str = "") -> str:
    """The same for any case."""
    return unicodedata.normalize("NFC", form.lower())


@lru_cache(1 << 12)
def normal(form: str, lang: str) -> str:
    """The same for any spelling or number, as in the names of concepts."""
    return "".join(normal_pieces(plain(form), lang))


@lru_cache(1 << 18)
def lemma(form: str, lang: str) -> str:
    """The same for a verb's forms too. The index is sorted by it, so a change needs a new index suffix."""
    word = normal(form, lang)
    if lang != "en" or word.endswith("s"):
        return word
    verb = english_lemma(word, "VBD")
    return word if verb == word else normal(verb, lang)


_SAMENESS: dict[str, Callable[[str, str], str]] = {"word": plain, "auto": normal, "lemma": lemma}


@dataclass(frozen=True)
class Word:
    """A word of a query."""

    text: str
    kind: str  # word, auto or lemma
    is_prefix: bool

    @cached_property
    def lemmas(self) -> set[str]:
        return {lemma(self.text, lang) for lang in LANGUAGES}

    def matches(self, form: str, lang: str) -> bool:
        same = _SAMENESS[self.kind]
        return same(form, lang) == same(self.text, lang)


def words_of(text: str, kind: str) -> list[Word]:
    """Leaves out punctuation, as the index does."""
    tokens = tokenize([text])
    spans = zip(tokens.start.tolist(), tokens.end.tolist(), strict=True)
    words = [Word(text[start:end], kind, text[end : end + 1] == "*") for start, end in spans if text[start].isalnum()]
    if not words:
        raise UsageError(f"{text!r} has no word to search for.")
    if any(word.is_prefix and len(word.text) < LEAST_PREFIX for word in words):
        raise UsageError(f"A * needs at least {LEAST_PREFIX} letters before it.")
    return words
