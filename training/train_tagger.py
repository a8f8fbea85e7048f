"""Trains the packaged tagger.

    uv run training/train_tagger.py CRAFT GENIA

Each is a CoNLL-U file or a folder of them. The packaged weights come from CRAFT's 97 articles (Verspoor et al.) and
the file future_use.conllu of the GENIA treebank (Tateisi et al.), both CC BY 3.0. GENIA's dev.conllu is left for
`cli eval`. After training, raise VERSION in ingest/syntax/tagging.py.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from medsense.ingest.syntax.conllu import Tree
from medsense.ingest.syntax.features import (
    CONTEXT_TEMPLATES,
    OWN_TEMPLATES,
    Described,
    Sentences,
    Vocabulary,
    hashes,
    normal_words,
)
from medsense.ingest.syntax.scoring import Treebank
from medsense.ingest.syntax.tagger import NOT_NOMINAL, SLOT_BITS, WEIGHT_UNIT, WEIGHTS, Tagger
from medsense.ingest.syntax.trees import Word
from medsense.ingest.text.tokens import Ints, Mask

Tagged = list[list[tuple[str, str]]]

EPOCHS = 6
BATCH = 512
RATE = 0.2
GENIA_COPIES = 3  # abstracts are what users tag, and GENIA's conventions are to win where the two differ
DROPOUT = 0.1  # of features, so that the endings learn to tag words that training never saw
WORD_DROPOUT = 0.3  # of tokens, whose context must then tag them: it learns to overrule a word's usual tag
NAMES_THE_WORD = {(name, 0) for name in ("word", "tail", "tags", "end3", "end4", "end5", "start3")}
SMALLEST_WEIGHT = 3
MIN_FEATURE_COUNT = 3
DOUBTFUL_SHARE = 0.03
MIN_WORD_COUNT = 5  # for a word to be known by its tags
TAG_SHARE = 0.04  # of a word's uses, for a tag to be one of those
CERTAIN_COUNT, CERTAIN_SHARE = 40, 0.995  # for a word to be tagged without its context
VERB_TAGS, VERB_SHARE = ("VBZ", "VBP", "VBD", "MD"), 0.3
FOLDS, FOLD_TOKENS = 4, 10_000
UNJOINED_EVERY = 4  # sentences keep CRAFT's split hyphens, since linking asks about bare tokens
# CRAFT's tags that GENIA does not use.
RETAGGED = {"NFP": "SYM", "XX": "NN", "ADD": "NN", "AFX": "JJ", "UH": "NN", "$": "SYM"}


def tagged_words(tree: Tree, *, join: bool) -> list[tuple[str, str]]:
    """With `join`, hyphenated words are one, as in GENIA and in the tagger's input."""
    words: list[tuple[str, str]] = []
    for word, (start, end) in zip(tree.words, tree.spans, strict=True):
        before = tree.text[max(start - 2, 0) : start]
        if (
            join
            and len(words) > 1
            and words[-1][0] in "-/"
            and before[:1].isalnum()
            and before[1] in "-/"
            and word.form[0].isalnum()
        ):
            (first, first_tag), (mark, _) = words[-2:]
            words[-2:] = [(first + mark + word.form, joined_tag(first_tag, word))]
        else:
            words.append((tree.text[start:end], gold_tag(word.form, word.tag)))
    return words


def joined_tag(first_tag: str, last: Word) -> str:
    if last.label == "amod" or (last.tag in ("VBN", "VBG") and last.label in ("acomp", "nmod", "compound")):
        return "JJ"
    return first_tag if last.tag in ("CD", "SYM", "RP", "IN", "CC") else gold_tag(last.form, last.tag)


def gold_tag(word: str, tag: str) -> str:
    return "TO" if word.lower() == "to" else RETAGGED.get(tag, tag)


def as_text(sentences: Tagged) -> tuple[Sentences, list[str]]:
    words = pa.array([word for sentence in sentences for word, _ in sentence]).dictionary_encode()
    opens = np.array([index == 0 for sentence in sentences for index in range(len(sentence))])
    tags = [tag for sentence in sentences for _, tag in sentence]
    return Sentences(words.dictionary.to_pylist(), words.indices.to_numpy(), opens), tags


def fit(rows: Ints, labels: Ints, order: Ints, shape: tuple[int, int]) -> NDArray[np.float32]:
    """Softmax regression by AdaGrad. The first row stands for unknown features and stays zero."""
    random = np.random.default_rng(0)
    is_lexical = np.array([not NAMES_THE_WORD.isdisjoint(each) for each in OWN_TEMPLATES + CONTEXT_TEMPLATES])
    weights, squares = np.zeros(shape, np.float32), np.full(shape, 1e-2, np.float32)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(order), len(order) // BATCH):
            is_hidden = is_lexical & (random.random((len(batch), 1)) < WORD_DROPOUT)
            active = np.where(is_hidden | (random.random(is_hidden.shape) < DROPOUT), 0, rows[batch])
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
            weights[0] = 0
    return weights * (1 - DROPOUT)


def vocabulary_of(text: Sentences, tags: list[str], labels: Ints, counted: Mask) -> Vocabulary:
    words, word = np.unique(hashes(normal_words(pa.array(text.forms))), return_inverse=True)
    counts = np.zeros((len(words), len(tags)), np.int32)
    np.add.at(counts, (word[text.form[counted]], labels[counted]), 1)
    is_common = counts.sum(axis=1) >= MIN_WORD_COUNT
    counts = counts[is_common]
    shares = counts / counts.sum(axis=1, keepdims=True)
    is_certain = (counts.max(axis=1) >= CERTAIN_COUNT) & (shares.max(axis=1) >= CERTAIN_SHARE)
    return Vocabulary(
        words[is_common],
        ((shares >= TAG_SHARE) @ (1 << np.arange(len(tags)))).astype(np.uint64),
        np.where(is_certain, counts.argmax(axis=1), -1).astype(np.int8),
        shares[:, np.isin(tags, VERB_TAGS)].sum(axis=1) >= VERB_SHARE,
    )


def training_features(text: Sentences, tags: list[str], labels: Ints) -> NDArray[np.uint64]:
    """A row a token. Each part of the text is seen through the vocabulary of the others, as new text will be."""
    fold = np.arange(len(labels)) // FOLD_TOKENS % FOLDS
    found = np.zeros((len(labels), len(OWN_TEMPLATES) + len(CONTEXT_TEMPLATES)), np.uint64)
    for number in range(FOLDS):
        described = Described(text, vocabulary_of(text, tags, labels, fold != number))
        places = np.flatnonzero(fold == number)
        found[places] = np.stack([*described.own_features(text.form[places]), *described.context_features(places)], 1)
    return found


def common_features(found: NDArray[np.uint64]) -> NDArray[np.uint32]:
    """Of those that share a slot, the commonest."""
    distinct, count = np.unique((found >> np.uint64(32)).astype(np.uint32), return_counts=True)
    ranked = distinct[np.argsort(-count, kind="stable")[: np.count_nonzero(count >= MIN_FEATURE_COUNT)]]
    return np.asarray(ranked[np.unique(ranked >> (32 - SLOT_BITS), return_index=True)[1]])


def train(craft_trees: list[Tree], genia_trees: list[Tree]) -> Tagger:
    craft = [tagged_words(tree, join=number % UNJOINED_EVERY > 0) for number, tree in enumerate(craft_trees)]
    genia = [tagged_words(tree, join=False) for tree in genia_trees]
    text, gold = as_text(craft + genia)
    names, labels = np.unique(gold, return_inverse=True)
    tags = names.tolist()
    from_genia = np.arange(sum(map(len, craft)), len(gold))
    order = np.concatenate([np.arange(len(gold)), *[from_genia] * (GENIA_COPIES - 1)])

    vocabulary = vocabulary_of(text, tags, labels, np.ones(len(gold), bool))
    found = training_features(text, tags, labels)
    features = common_features(found[order])
    blank = Tagger(tags, vocabulary, features, np.zeros(0, np.int8), pa.array(doubtful_words(craft + genia)))

    weights = np.round(fit(blank.rows(found), labels, order, (len(features) + 1, len(tags))) / WEIGHT_UNIT)
    weights[np.abs(weights) < SMALLEST_WEIGHT] = 0
    is_used = weights[1:].any(axis=1)
    weights = weights[np.append(True, is_used)].clip(-127, 127)
    return replace(blank, features=features[is_used], weights=weights.astype(np.int8))


def doubtful_words(sentences: Tagged) -> frozenset[str]:
    tagged = [(word.lower(), tag) for sentence in sentences for word, tag in sentence if word.isalpha()]
    uses = Counter(word for word, _ in tagged)
    other_uses = Counter(word for word, tag in tagged if tag in NOT_NOMINAL)
    return frozenset(word for word, count in other_uses.items() if count >= DOUBTFUL_SHARE * uses[word])


def main(craft: Path, genia: Path) -> None:
    tagger = train(*(Treebank.read([path], "en").trees for path in (craft, genia)))
    tagger.save(WEIGHTS)
    print(f"{len(tagger.features):,} features, {WEIGHTS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
