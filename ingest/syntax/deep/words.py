"""Tagged units -> the words that the grammar is given."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from medsense.ingest.syntax.tagger import WEIGHT_UNIT, Sentences, english_tagger
from medsense.ingest.text.tokens import opens_sentence

LAST_RESORT = 2.0  # the cost of what only a second attempt may use
# A tag that the tagger found nearly as likely is allowed too: log odds against it, and its cost.
_RIVAL_COSTS = ((2.0, 0.5), (6.0, LAST_RESORT))
_ALSO_ABBREVIATIONS = frozenset({"NO", "OR", "AS", "AT", "IT", "US", "WHO", "ALL"})
_COMPARED = ("JJR", "JJS", "RBR", "RBS")
_QUOTES = frozenset('"“”„‘`«»®™')
_CONTRACTED_VERBS = {
    **{modal: ("MD", modal) for modal in ("can", "could", "should", "would", "must", "might")},
    **{"ca": ("MD", "can"), "wo": ("MD", "will"), "do": ("VBP", "do"), "does": ("VBZ", "do"), "did": ("VBD", "do")},
    **{"is": ("VBZ", "be"), "are": ("VBP", "be"), "was": ("VBD", "be"), "were": ("VBD", "be")},
    **{"has": ("VBZ", "have"), "have": ("VBP", "have"), "had": ("VBD", "have")},
}
_CONTRACTED = re.compile(f"({'|'.join(_CONTRACTED_VERBS)})(?:n['’]t|(?<=can)not)", re.IGNORECASE | re.ASCII)

Reading = tuple[str, float]  # a tag and its cost


@dataclass(frozen=True)
class Word:
    text: str
    lemma: str
    tag: str
    start: int
    end: int
    rivals: tuple[Reading, ...] = ()


@dataclass
class Sentence:
    doc: int
    number: int
    words: list[Word] = field(default_factory=list)
    asides: list[Word] = field(default_factory=list)  # each bracket with what it holds, as one word


def verb_tag(word: str) -> str:
    """The tag that a word has if it is a verb, by its ending."""
    return "VBG" if word.endswith("ing") else "VBD" if word.endswith("ed") else "VBZ" if _has_s(word) else "VBP"


def noun_tag(word: str) -> str:
    return "NNS" if _has_s(word) else "NN"


def _has_s(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def sentences_of(units: pa.Table, *, set_aside: bool = True) -> Iterator[Sentence]:
    rows = zip(units.to_pylist(), _rivals(units), strict=True)
    for (doc, number), group in groupby(rows, lambda row: (row[0]["doc"], row[0]["sentence"])):
        sentence = Sentence(doc, number)
        for is_aside, run in groupby(group, lambda row: set_aside and row[0]["aside"]):
            words = [_word(*row) for row in run]
            if is_aside:
                sentence.asides.append(_as_one(words))
            else:
                sentence.words += _respelt([word for word in words if not _is_quote(word)])
        if sentence.words and sentence.words[0].text == "[":  # PubMed puts translated titles in brackets
            sentence.words = [word for word in sentence.words if word.text not in ("[", "]")]
        yield sentence


def _respelt(words: list[Word]) -> list[Word]:
    """So that `can't` negates, while `not only` and `NO` do not."""
    found: list[Word] = []
    shouting = sum(word.text.isupper() for word in words) > len(words) / 2
    for word in words:
        if word.text in _ALSO_ABBREVIATIONS and not shouting:
            found.append(replace(word, tag="NN", rivals=()))
        elif parts := _CONTRACTED.fullmatch(word.text):
            verb, cut = parts[1].lower(), word.start + len(parts[1])
            tag, lemma = _CONTRACTED_VERBS[verb]
            verb = lemma if tag == "MD" else verb
            found += [Word(verb, lemma, tag, word.start, cut), Word("not", "not", "RB", cut, word.end)]
        elif _follows_contraction(found) and word.tag[0] in "NVJ":
            found.append(replace(word, tag="VB", lemma=word.text.lower(), rivals=((word.tag, LAST_RESORT),)))
        elif found and (pair := f"{found[-1].text} {word.text}".lower()) in ("not only", "no longer"):
            found[-1] = Word(pair, pair, "RB", found[-1].start, word.end)
        else:
            found.append(word)
    return found


def _follows_contraction(words: list[Word]) -> bool:
    """The tagger has seldom seen `doesn't`, so it does not expect a verb after it."""
    if len(words) < 2 or words[-1].text != "not" or words[-2].end != words[-1].start:
        return False
    return words[-2].tag == "MD" or words[-2].lemma == "do"


def _is_quote(word: Word) -> bool:
    return word.text in _QUOTES or (word.text in ("'", "’") and word.tag != "POS")


def _as_one(words: list[Word]) -> Word:
    text = words[0].text + "".join(" " * (one.end < two.start) + two.text for one, two in pairwise(words))
    return Word(text, text, "NN", words[0].start, words[-1].end)


def _word(unit: dict[str, Any], rivals: tuple[Reading, ...]) -> Word:
    is_packaged = unit["kind"] not in ("word", "hyphenated")
    place = unit["start_char"], unit["end_char"]
    # `mM` is not `mm`, and `higher` is not `high`.
    lemma = (
        unit["word"]
        if is_packaged and not unit["word"].istitle()
        else unit["word"].lower()
        if unit["tag"] in _COMPARED
        else unit["lemma"]
    )
    return Word(unit["word"], lemma, unit["tag"], *place, () if is_packaged else rivals)


def _rivals(units: pa.Table) -> Iterator[tuple[Reading, ...]]:
    tagger = english_tagger()
    words = units["word"].cast(pa.string()).combine_chunks().dictionary_encode()
    text = Sentences(words.dictionary.to_pylist(), words.indices.to_numpy(), opens_sentence(units))
    scores = tagger.scores(text, np.arange(len(units))) * WEIGHT_UNIT
    best = np.argsort(-scores, axis=1, kind="stable")[:, :3]
    odds = scores.max(axis=1, keepdims=True) - np.take_along_axis(scores, best, axis=1)
    for given, tags, against in zip(units["tag"].to_pylist(), best.tolist(), odds.tolist(), strict=True):
        yield tuple(
            (tagger.tags[tag], min(cost for limit, cost in _RIVAL_COSTS if gap < limit))
            for tag, gap in zip(tags, against, strict=True)
            if gap < _RIVAL_COSTS[-1][0] and tagger.tags[tag] != given
        )
