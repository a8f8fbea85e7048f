"""Choosing among a sentence's linkages, with a linear model over links. training/train_link_ranker.py fits it."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, repeat
from pathlib import Path
from string import ascii_lowercase

import pyarrow.parquet as pq

from medsense.ingest.syntax.deep.library import Link
from medsense.ingest.syntax.deep.linking import Linkages
from medsense.ingest.syntax.deep.words import Word

WEIGHTS = Path(__file__).with_name("ranker.parquet")
COST = "cost"  # the feature whose value is the dictionary's own cost
_CHANGED = ("increased", "decreased", "reduced", "lowered", "raised", "elevated", "enhanced", "diminished", "improved")
_DISTANCES = (0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7, 8)


def best_links(words: Sequence[Word], linkages: Linkages) -> list[Link]:
    if len(linkages.choices) < 2:
        return linkages.links
    weights, context = _weights(), Context(words)
    scores = [
        _prior(words, link) + sum(map(weights.get, context.features(link), repeat(0.0))) for link in linkages.links
    ]
    _, best = max(linkages.choices, key=lambda each: each[0] * weights[COST] + sum(map(scores.__getitem__, each[1])))
    return [linkages.links[index] for index in best]


def _prior(words: Sequence[Word], link: Link) -> float:
    """What the treebanks cannot teach."""
    left, right, label = link
    if left < 0 and label.startswith("Wa"):  # a sentence without a verb: they have more than abstracts do
        return -3.0
    if label.startswith("TOo"):  # the dictionary's frame in `persuade X to`: most such verbs are too rare there
        return 1.5
    if label == "CJf" and words[left].text in _CHANGED and words[right + 1].text in _CHANGED:
        return 6.0  # read as one verb, `lowered X and increased Y` would claim the opposite of Y
    return 0.0


@cache
def _weights() -> dict[str, float]:
    with pq.ParquetFile(WEIGHTS) as file:
        table = file.read(use_threads=False)
    return dict(zip(table["feature"].to_pylist(), table["weight"].to_pylist(), strict=True))


def _coarse_tag(word: Word) -> str:
    """The tagger is right about VBD and VBN in its training text, which is the ranker's too, but not elsewhere."""
    if word.tag == "VBD" and word.lemma in ("be", "do", "have"):
        return "AUX"
    is_past = word.tag in ("VBD", "VBN") or (word.tag == "JJ" and word.text.endswith("ed") and word.text.isalpha())
    return "VBN" if is_past else word.tag


@cache
def _kind(label: str) -> str:
    """The link's type, with as much of its subscript as tells of structure."""
    kind = "ID" if label.startswith("ID") else label.rstrip(ascii_lowercase + "*")
    return label[: len(kind) + 2].rstrip("*") if kind in ("M", "MV", "MX", "P", "W", "CJ", "SJ", "AJ", "C") else kind


def _ending(word: Word) -> str:
    """X for what is not a plain word."""
    return word.text[-3:] if word.text[1:].islower() and word.text.isalpha() else "X"


class Context:
    """Describes the links of one sentence. Its lists end in items for the walls, which -1 and -2 also reach."""

    def __init__(self, words: Sequence[Word]) -> None:
        self._wall, walls = len(words), ["wall"] * 3
        tags = [*map(_coarse_tag, words), *walls]
        self._tag = tags.__getitem__
        self._lemma = [*("0" if word.tag == "CD" else word.lemma.lower() for word in words), *walls].__getitem__
        self._endings = [*map(_ending, words), *walls]
        self._counts_before = [
            list(accumulate((tag in wanted for tag in tags), initial=0))
            for wanted in ((",",), ("VBZ", "VBP", "AUX", "MD"), ("NN", "NNS"), ("IN", "TO"))
        ]
        self._last_verb = list(accumulate((place if tag[0] in "VA" else -1 for place, tag in enumerate(tags)), max))
        self._next_head = [self._wall] * len(tags)  # the last of the next run of nouns
        for place in reversed(range(len(words))):
            ends_run = tags[place + 1][0] == "N" and tags[place + 2][0] != "N"
            self._next_head[place] = place + 1 if ends_run else self._next_head[place + 1]

    def features(self, link: Link) -> list[str]:
        left, right, label = link[0], min(link[1], self._wall), link[2]
        kind, tag, lemma = _kind(label), self._tag, self._lemma
        first, second, one, two = tag(left), tag(right), lemma(left), lemma(right)
        distance = _DISTANCES[min(right - left, len(_DISTANCES) - 1)]
        commas, verbs, nouns, prepositions = (
            min(counts[right] - counts[min(left + 1, right)], 3) for counts in self._counts_before
        )
        found = [
            f"a {kind} {first} {second}",
            f"b {kind} {distance}",
            f"c {kind} {first} {second} {distance}",
            f"d {kind} {one}",
            f"e {kind} {two}",
            f"f {kind} {one} {two}",
            f"g {kind} {one} {second}",
            f"h {kind} {first} {two}",
            f"i {kind} {tag(left - 1)} {first} {second}",
            f"j {kind} {first} {tag(left + 1)} {second}",
            f"k {kind} {first} {tag(right - 1)} {second}",
            f"l {kind} {first} {second} {tag(right + 1)}",
            f"m {kind} {commas} {verbs}",
            f"n {kind} {prepositions} {two}",
            f"o {kind} {first} {nouns} {verbs}",
            f"p {kind} {lemma(left - 1)} {first}",
            f"q {kind} {first} {lemma(left + 1)}",
        ]
        if second in ("IN", "TO", "CC", ","):
            found += [*self._noun_features(kind, left, right), f"v {kind} {two} {distance}"]
        if kind.startswith(("SJl", "CJ", "AJl")):
            found += self._verb_features(kind, right)
        return found

    def _noun_features(self, kind: str, left: int, right: int) -> list[str]:
        """After a preposition or conjunction, what matters is the next noun, and how like the left word it is."""
        tag, lemma, head = self._tag, self._lemma, self._next_head[right]
        one, two = self._endings[left], self._endings[head]
        return [
            f"r {kind} {lemma(right)} {lemma(head)}",
            f"s {kind} {lemma(right)} {one}",
            f"t {kind} {tag(left)} {tag(head)} {one == two} {one == 'X'} {two == 'X'} {lemma(left) == lemma(head)}",
            f"u {kind} {lemma(left + 1) == lemma(head + 1)} {tag(head + 1)} {right - left == 1}",
        ]

    def _verb_features(self, kind: str, conjunction: int) -> list[str]:
        """`lowered X and raised Y` has two verbs, though `raised` could modify Y."""
        tag, verb, after = self._tag, self._last_verb[conjunction], conjunction + 1
        return [
            f"w {kind} {tag(verb)} {tag(after)} {self._lemma(conjunction)}",
            f"x {kind} {self._lemma(after)} {tag(verb) == tag(after)}",
            f"y {kind} {tag(verb)} {tag(verb + 1)[0]} {tag(after)} {tag(after + 1)[0]}",
        ]
