"""Mentions of a wordnet's words, which are looked up by lemma and part of speech."""

import re
import unicodedata
from collections.abc import Callable

import numpy as np
import pyarrow as pa

from medsense.ingest.text.spans import Keys, Spans, leftmost_longest
from medsense.ingest.text.stop_words import STOP_WORDS
from medsense.ingest.text.tokens import Ints, Mask, opens_sentence
from medsense.ingest.text.words import BASE, stable_hash

# A wordnet's parts of speech, and how their Penn and STTS tags start.
WORD_CLASSES = {"n": "N[NE]", "v": "V", "a": "JJ|ADJ", "r": "RB|ADV"}

_MOST_WORDS = 4
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "’": "'"})


def lemma_key(lemma: str, pos: str, lang: str) -> int:
    key = 0
    for part in (*map(_word_hash, lemma.split()), _class_hash(pos, lang)):
        key = (key * BASE + part) % 2**64
    return key


def find_lemmas(units: pa.Table, lang: str, is_name: Callable[[Keys], Mask]) -> Spans:
    """Runs of units, the longest of those that overlap. Only a phrase's head inflects: a verb's is its first word."""
    word, lemma = (_by_value(units[column], _word_hash, np.uint64) for column in ("word", "lemma"))
    is_content = _by_value(units["lemma"], lambda text: _is_content(text, lang), bool)
    is_class = {pos: _by_value(units["tag"], re.compile(tags).match, bool) for pos, tags in WORD_CLASSES.items()}
    sentence = np.cumsum(opens_sentence(units))
    found = []

    def look_up(first: Ints, length: int, pos: str, head: int | None) -> None:
        first = first[(first >= 0) & (first + length <= len(word))]
        first = first[sentence[first] == sentence[first + length - 1]]
        key = np.zeros(len(first), np.uint64)
        for place in range(length):
            key = key * np.uint64(BASE) + (lemma if place == head else word)[first + place]
        key = key * np.uint64(BASE) + np.uint64(_class_hash(pos, lang))
        found.append(Spans(first, first + length - 1, key)[is_name(key)])

    for pos in WORD_CLASSES:
        heads = np.flatnonzero(is_class[pos] & is_content)
        for length in range(1, _MOST_WORDS + 1):
            head = 0 if pos == "v" else length - 1
            look_up(heads - head, length, pos, head)
        look_up(heads, 1, pos, None)
    spans = Spans.join(found)
    return spans[leftmost_longest(spans)]


def _word_hash(word: str) -> int:
    return stable_hash(unicodedata.normalize("NFC", word).casefold().translate(_SPELT_OUT))


def _class_hash(pos: str, lang: str) -> int:
    return stable_hash(f"{lang} {pos}")


def _is_content(lemma: str, lang: str) -> bool:
    return sum(map(str.isalpha, lemma)) > 1 and lemma not in STOP_WORDS.get(lang, ())


def _by_value(column: pa.ChunkedArray, describe: Callable[[str], object], kind: type) -> np.ndarray:
    """Describes each distinct value once."""
    encoded = column.cast(pa.string()).fill_null("").combine_chunks().dictionary_encode()
    values = [describe(value) or 0 for value in encoded.dictionary.to_pylist()]
    return np.asarray(np.array(values, kind).take(encoded.indices.to_numpy()))
