"""Trains the packaged tagger, and scores it on GENIA abstracts that it has not seen.

    uv run --with scipy training/train_tagger.py FOLDER

FOLDER holds craft.tar.xz and genia.tar.xz, with their CoNLL-U files. GENIA's dev.conllu is the test set.
"""

import sys
import tarfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from medsense.ingest.syntax.tagger import (
    NOT_NOMINAL,
    WEIGHT_UNIT,
    WEIGHTS,
    Sentences,
    Tagger,
    attributes,
    features,
)

Tagged = list[list[tuple[str, str]]]

EPOCHS = 6
BATCH = 512
RATE = 0.2
GENIA_COPIES = 3  # abstracts are what users tag, and GENIA's conventions are to win where the two differ
DROPOUT = 0.15  # of features, so that the endings learn to tag words that training never saw
SMALLEST_WEIGHT = 3
MIN_FEATURE_COUNT = 3
DOUBTFUL_SHARE = 0.03
# CRAFT's tags that GENIA does not use.
RETAGGED = {"NFP": "SYM", "XX": "NN", "ADD": "NN", "AFX": "JJ", "UH": "NN", "$": "SYM"}


def read_treebank(archive: Path, suffix: str) -> Iterator[list[tuple[str, str]]]:
    with tarfile.open(archive) as files:
        for member in files:
            if member.name.endswith(suffix) and (file := files.extractfile(member)):
                for block in file.read().decode().split("\n\n"):
                    rows = [line.split("\t") for line in block.splitlines() if line[:1].isdigit()]
                    if rows:
                        yield [(row[1], gold_tag(row[1], row[4])) for row in rows]


def gold_tag(word: str, tag: str) -> str:
    return "TO" if word.lower() == "to" else RETAGGED.get(tag, tag)


def as_text(sentences: Tagged) -> tuple[Sentences, list[str]]:
    words = pa.array([word for sentence in sentences for word, _ in sentence]).dictionary_encode()
    opens = np.array([index == 0 for sentence in sentences for index in range(len(sentence))])
    tags = [tag for sentence in sentences for _, tag in sentence]
    return Sentences(words.dictionary.to_pylist(), words.indices.to_numpy(), opens), tags


def fit(
    rows: NDArray[np.int64], labels: NDArray[np.int64], order: NDArray[np.int64], shape: tuple[int, int]
) -> NDArray[np.float32]:
    """Softmax regression by AdaGrad. The last row stands for unknown features and stays zero."""
    random = np.random.default_rng(0)
    weights, squares = np.zeros(shape, np.float32), np.full(shape, 1e-2, np.float32)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(order), len(order) // BATCH):
            active = np.where(random.random(rows[batch].shape) < DROPOUT, shape[0] - 1, rows[batch])
            touched, columns = np.unique(active, return_inverse=True)
            starts = np.arange(0, active.size + 1, active.shape[1])
            present = sparse.csr_array((np.ones(active.size, np.float32), columns.ravel(), starts))
            scores = present @ weights[touched]
            error = np.exp(scores - scores.max(axis=1, keepdims=True))
            error /= error.sum(axis=1, keepdims=True)
            error[np.arange(len(batch)), labels[batch]] -= 1
            gradient = present.T @ error
            squares[touched] += gradient**2
            weights[touched] -= RATE * gradient / np.sqrt(squares[touched])
            weights[-1] = 0
    return weights * (1 - DROPOUT)


def train(craft: Tagged, genia: Tagged) -> Tagger:
    text, gold = as_text(craft + genia)
    tags, labels = np.unique(gold, return_inverse=True)
    forms = pa.array([*text.forms, "\n"])
    seen = np.append(np.bincount(text.form), MIN_FEATURE_COUNT)
    described = [pa.table({"value": values, "seen": seen}) for values in attributes(forms).values()]
    counts = [table.group_by("value").aggregate([("seen", "sum")]) for table in described]
    values = pc.unique(pa.concat_tables(counts).filter(pc.field("seen_sum") >= 2)["value"]).sort()

    found = np.stack(list(features(text, np.arange(len(gold)), values)), axis=1)
    from_genia = np.arange(sum(map(len, craft)), len(gold))
    order = np.concatenate([np.arange(len(gold)), *[from_genia] * (GENIA_COPIES - 1)])
    distinct, count = np.unique(found[order], return_counts=True)
    kept = distinct[count >= MIN_FEATURE_COUNT]
    rows = np.searchsorted(kept, found)
    rows[kept.take(rows, mode="clip") != found] = len(kept)

    weights = np.round(fit(rows, labels, order, (len(kept) + 1, len(tags))) / WEIGHT_UNIT).clip(-127, 127)
    weights[np.abs(weights) < SMALLEST_WEIGHT] = 0
    is_used = np.abs(weights).sum(axis=1) > 0
    weights = np.vstack([weights[is_used], weights[-1]]).astype(np.int8)
    return Tagger(tags.tolist(), values, kept[is_used[:-1]], weights, doubtful_words(craft + genia))


def doubtful_words(sentences: Tagged) -> frozenset[str]:
    tagged = [(word.lower(), tag) for sentence in sentences for word, tag in sentence if word.isalpha()]
    uses = Counter(word for word, _ in tagged)
    other_uses = Counter(word for word, tag in tagged if tag in NOT_NOMINAL)
    return frozenset(word for word, count in other_uses.items() if count >= DOUBTFUL_SHARE * uses[word])


def main(folder: Path) -> None:
    genia = folder / "genia.tar.xz"
    tagger = train(
        list(read_treebank(folder / "craft.tar.xz", ".conllu")),
        list(read_treebank(genia, "future_use.conllu")),
    )
    tagger.save(WEIGHTS)
    text, gold = as_text(list(read_treebank(genia, "dev.conllu")))
    chosen = np.array(tagger.tags)[tagger.scores(text, np.arange(len(gold))).argmax(axis=1)]
    print(f"{np.mean(chosen == gold):.2%} of {len(gold):,} tokens right; {len(tagger.features):,} features")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
