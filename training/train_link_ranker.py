"""Trains the weights that choose among Link Grammar's linkages.

    uv run training/train_link_ranker.py CRAFT_FOLDER future_use.conllu

Each argument is a CoNLL-U file or a folder of them. GENIA's dev.conllu is the test set, so leave it out.
"""

import random
import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from medsense.ingest.syntax.conllu import Tree
from medsense.ingest.syntax.deep.graph import Graph
from medsense.ingest.syntax.deep.linking import Linkages, link_sentences
from medsense.ingest.syntax.deep.ranking import COST, WEIGHTS, Context
from medsense.ingest.syntax.deep.roles import Roles
from medsense.ingest.syntax.deep.words import Sentence, sentences_of
from medsense.ingest.syntax.scoring import Treebank
from medsense.ingest.syntax.trees import arguments

SENTENCES = 4000  # the most from one argument; more of CRAFT gains nothing
WORDS = range(8, 55)
EPOCHS = 4
RATE = 0.05
MARGIN = 1.0  # asked for each point of quality that a linkage lacks
MIN_FEATURE_COUNT = 3
SMALLEST_WEIGHT = 0.04
CLAUSES = ("COMP", "PURPOSE")
TUPLE_WEIGHT = 1.5  # of a subject or object, where another pair of words counts 1


@dataclass
class Example:
    features: list[list[str]]  # of each link
    uses: NDArray[np.bool_]  # a row a linkage, a column a link
    cost: NDArray[np.float64]
    quality: NDArray[np.float64]


def examples(trees: list[Tree]) -> Iterator[Example]:
    sentences = list(sentences_of(Treebank(trees, "en").batch.units))
    pieces = Counter(sentence.doc for sentence in sentences)
    whole = [sentence for sentence in sentences if pieces[sentence.doc] == 1 and len(sentence.words) in WORDS]
    for sentence, linkages in zip(whole, link_sentences([each.words for each in whole], 2), strict=True):
        if len(linkages.choices) > 1 and np.ptp(quality := qualities(sentence, linkages, trees[sentence.doc])):
            uses = np.zeros((len(quality), len(linkages.links)), bool)
            for row, (_, links) in enumerate(linkages.choices):
                uses[row, links] = True
            features = [list(map(sys.intern, each)) for each in map(Context(sentence.words).features, linkages.links)]
            yield Example(features, uses, np.array([cost for cost, _ in linkages.choices]), quality)


def qualities(sentence: Sentence, linkages: Linkages, tree: Tree) -> NDArray[np.float64]:
    """How well each linkage agrees with the tree: in pairs of content words, in complements and in tuples."""
    starts = [word.start for word in sentence.words]
    place = [bisect_right(starts, start) - 1 for start, _ in tree.spans]
    pairs = set()
    for word in tree.words:
        head = word.head
        while head and head.tag in ("IN", "TO") and head.head:
            head = head.head
        if head:
            pairs.add(frozenset((place[word.place], place[head.place])))
    complements = {place[word.place] for word in tree.words if word.label in ("xcomp", "ccomp")}
    core = ("SUBJ", "OBJ")
    tuples = {
        (place[each.verb.place], each.relation, place[each.head.place])
        for each in arguments(tree.words)
        if each.relation in core
    }

    def quality(links: list[int]) -> float:
        graph = Graph(sentence.words, [linkages.links[index] for index in links])
        roles = Roles(graph).found
        # In some trees `be` is the head, and in others what follows it.
        stands_for = {head: argument for head, name, argument in roles if name == "PRED"}
        joined = {frozenset((head, argument)) for head, _, argument in roles}
        joined |= {frozenset(stands_for.get(word, word) for word in pair) for pair in joined}
        found = {role for role in roles if role.name in core and graph.has_tag(role.head, "V")}
        found = {role for role in found if graph.lemma(role.head) != "be"}
        mistaken = sum((name == "COMP") != (verb in complements) for _, name, verb in roles if name in CLAUSES)
        return len(joined & pairs) - mistaken / 2 + TUPLE_WEIGHT * (len(found & tuples) - len(found - tuples) / 2)

    return np.array([quality(links) for _, links in linkages.choices])


def fit(data: list[Example]) -> dict[str, float]:
    """Raises the probability of each sentence's best linkages, with AdaGrad."""
    counts = Counter(name for each in data for name in {name for link in each.features for name in link})
    names = [COST, *(name for name, count in counts.items() if count >= MIN_FEATURE_COUNT)]
    numbers = {name: number for number, name in enumerate(names)}
    coded = []
    for each in data:
        present = [(link, numbers[name]) for link, row in enumerate(each.features) for name in row if name in numbers]
        link, feature = np.array(present).T
        coded.append((each, link, *np.unique(np.append(feature, 0), return_inverse=True)))
    weights, squares = np.zeros(len(names)), np.full(len(names), 0.1)
    shuffler = random.Random(0)
    for _ in range(EPOCHS):
        shuffler.shuffle(coded)
        for each, link, used, index in coded:
            of_links = np.bincount(link, weights[used][index[:-1]], each.uses.shape[1])
            scores = each.uses @ of_links + weights[0] * each.cost
            lack = each.quality.max() - each.quality
            change = softmax(np.where(lack == 0, scores, -np.inf)) - softmax(scores + MARGIN * lack)
            gradient = np.bincount(index, np.append((change @ each.uses)[link], change @ each.cost))
            squares[used] += gradient**2
            weights[used] += RATE * gradient / np.sqrt(squares[used])
    return {
        name: weight for name, weight in zip(names, weights.tolist(), strict=True) if abs(weight) >= SMALLEST_WEIGHT
    }


def softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())


def save(weights: dict[str, float]) -> None:
    names = sorted(weights)
    table = pa.table({"feature": names, "weight": pa.array([round(weights[name], 2) for name in names], pa.float32())})
    pq.write_table(table, WEIGHTS, compression="zstd", compression_level=19, use_dictionary=["weight"])


def sample(path: Path, size: int = SENTENCES) -> list[Tree]:
    trees = [tree for tree in Treebank.read([path], "en").trees if len(tree.words) >= WORDS.start]
    return random.Random(0).sample(trees, min(len(trees), size))


if __name__ == "__main__":
    found = [example for name in sys.argv[1:] for example in examples(sample(Path(name)))]
    save(fitted := fit(found))
    print(f"{len(found):,} sentences with a choice; {len(fitted):,} features")
