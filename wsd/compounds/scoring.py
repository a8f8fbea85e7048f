"""Cross-validation, and what is computed from its predictions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc

from medsense.ingest.text.tokens import Ints, Mask
from medsense.wsd.compounds.features import Features
from medsense.wsd.compounds.learners import Model

Labels = NDArray[np.str_]
Learner = Callable[[Features, Sequence[str]], Model]


@dataclass(frozen=True)
class Score:
    label: str
    items: int
    precision: float
    recall: float
    f1: float


def random_folds(labels: Labels, folds: int) -> Ints:
    """Each item's fold. Classes are spread evenly, as WEKA does."""
    order = np.lexsort([np.random.default_rng(0).permutation(len(labels)), labels])
    return np.argsort(order) % folds


def head_folds(heads: Labels, folds: int) -> Ints:
    """Each item's fold, with no head in two. The commonest head left goes to the smallest fold."""
    _, head, counts = np.unique(heads, return_inverse=True, return_counts=True)
    fold, sizes = np.zeros(len(counts), int), np.zeros(folds, int)
    for chosen in np.argsort(-counts, kind="stable"):
        fold[chosen] = sizes.argmin()
        sizes[fold[chosen]] += counts[chosen]
    return fold[head]


def cross_validate(learner: Learner, features: Features, labels: Labels, fold: Ints) -> Labels:
    predicted = np.empty(len(labels), object)
    for training, test in _splits(fold):
        predicted[test] = predict(learner(features[training], labels[training].tolist()), features[test], labels)
    return predicted.astype(str)


def majority(labels: Labels, fold: Ints) -> Labels:
    predicted = labels.copy()
    for training, test in _splits(fold):
        classes, counts = np.unique(labels[training], return_counts=True)
        predicted[test] = classes[counts.argmax()]
    return predicted


def predict(model: Model, features: Features, task: Labels) -> Labels:
    """The likeliest of the classes that the task has."""
    best = np.where(np.isin(model.classes, task), model.probabilities(features), -1).argmax(axis=1)
    return np.asarray(np.array(model.classes)[best])


def class_scores(labels: Labels, predicted: Labels) -> Iterator[Score]:
    """The commonest class comes first."""
    classes, counts = np.unique(labels, return_counts=True)
    for label, items in sorted(zip(classes.tolist(), counts.tolist(), strict=True), key=lambda pair: -pair[1]):
        found, right = int(np.sum(predicted == label)), int(np.sum((predicted == label) & (labels == label)))
        yield Score(label, items, right / max(found, 1), right / items, 2 * right / (found + items))


def chi_square(first: Mask, second: Mask) -> tuple[float, float]:
    """Pearson's statistic, and its p, for two systems' counts of right and wrong answers to as many items."""
    items, right = len(first), int(first.sum() + second.sum())
    spread = right * (2 * items - right)
    statistic = 2 * items * int(first.sum() - second.sum()) ** 2 / spread if spread else 0.0
    return statistic, float(chdtrc(1, statistic))


def _splits(fold: Ints) -> Iterator[tuple[Ints, Ints]]:
    for number in np.unique(fold):
        yield np.flatnonzero(fold != number), np.flatnonzero(fold == number)
