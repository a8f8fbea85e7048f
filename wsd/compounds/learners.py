"""The paper's decision tree and a linear model. A model's file is a plain Parquet table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray
from scipy import sparse

from medsense.ingest.text.tokens import Ints
from medsense.schema.errors import bad_input
from medsense.wsd.compounds.classes import CLASSES
from medsense.wsd.compounds.features import Features

Floats = NDArray[np.floating[Any]]

# These settings were chosen on training/compounds.tsv, which shares no document with the gold items.
PENALTY = 0.3
PRIOR_PENALTY = 3.0
PRUNING = 0.003
# The linear model also sees each item, with this weight, without these groups of features. So it copes with no
# taxonomy, and with a corpus too small to count in.
BLINDFOLDS = {"class": 0.4, "class|count": 0.15}

# The packaged tree's features: the paper's UMWN,A with the two words, L0R0.
TREE_FEATURES = "smoothed|affix|lemma [MH]"

_SMALLEST_WEIGHT = 0.02


@dataclass(frozen=True)
class Linear:
    """Multinomial logistic regression."""

    learner: ClassVar[str] = "linear"

    classes: tuple[str, ...]
    features: pa.Array
    weights: Floats  # a row a feature, a column a class

    @classmethod
    def fit(cls, features: Features, labels: Sequence[str], prior: "Linear | None" = None) -> Self:
        """With a prior, the penalty draws the weights towards the prior's instead of zero."""
        features = features.seen()
        classes = CLASSES if prior else tuple(sorted(set(labels)))
        names = pc.unique(pa.concat_arrays([features.names, prior.features])) if prior else features.names
        weights = np.zeros((len(names), len(classes)))
        if prior:
            places = np.ix_(pc.index_in(prior.features, names).to_numpy(), list(map(classes.index, prior.classes)))
            weights[places] = prior.weights
        views = {groups: features.only(~features.named(groups)).under(features.names) for groups in BLINDFOLDS}
        values = sparse.vstack([features.values, *views.values()], "csr", np.float64)
        truth = np.tile([classes.index(label) for label in labels], len(views) + 1)
        counts = np.repeat([1, *BLINDFOLDS.values()], len(labels))
        learned = slice(len(features.names))
        weights[learned] = _most_likely(values, truth, counts, weights[learned], PRIOR_PENALTY if prior else PENALTY)
        return cls(classes, names, weights)

    def probabilities(self, features: Features) -> Floats:
        row = pc.index_in(features.names, self.features).fill_null(-1).to_numpy()
        weights = np.vstack([self.weights, np.zeros(len(self.classes))], dtype=np.float32)
        return _softmax(features.values @ weights[row])

    def table(self) -> pa.Table:
        """A row a feature."""
        weights = np.round(self.weights / _SMALLEST_WEIGHT) * _SMALLEST_WEIGHT
        return pa.table({"feature": self.features, **_by_class(self.classes, weights)}).filter(weights.any(axis=1))


@dataclass(frozen=True)
class Tree:
    """Binary splits by information gain, pruned. Each array has a row a node, and the root comes first."""

    learner: ClassVar[str] = "tree"

    classes: tuple[str, ...]
    features: pa.Array  # NULL at a leaf
    threshold: Floats
    low: Ints  # where a value up to the threshold leads
    high: Ints
    shares: Floats  # of each class among the node's training items

    @classmethod
    def fit(cls, features: Features, labels: Sequence[str]) -> Self:
        from sklearn.tree import DecisionTreeClassifier

        features = features.seen()
        learner = DecisionTreeClassifier(criterion="entropy", ccp_alpha=PRUNING, random_state=0)
        classes, truth = np.unique(labels, return_inverse=True)
        values = features.values.tocsc() if len(features.names) else np.zeros((len(truth), 1))
        nodes = learner.fit(values, truth).tree_
        names = features.names.take(pa.array(nodes.feature, mask=nodes.feature < 0))
        branches = nodes.threshold, nodes.children_left, nodes.children_right
        return cls(tuple(classes.tolist()), names, *branches, nodes.value[:, 0])

    def probabilities(self, features: Features) -> Floats:
        tested = pc.unique(self.features.drop_null())
        column = pc.index_in(self.features, tested).fill_null(-1).to_numpy()
        values = features.under(tested).toarray()
        node = np.zeros(len(values), int)
        while len(items := np.flatnonzero(column[node] >= 0)):
            at = node[items]
            node[items] = np.where(values[items, column[at]] <= self.threshold[at], self.low[at], self.high[at])
        return self.shares[node]

    def table(self) -> pa.Table:
        """A row a node."""
        splits = {"feature": self.features, "threshold": self.threshold, "low": self.low, "high": self.high}
        return pa.table(splits | _by_class(self.classes, self.shares))


Model = Linear | Tree


def packaged_path(learner: str) -> Path:
    """training/train_compounds.py makes these files."""
    return Path(__file__).with_name(f"{learner}.parquet")


def save_model(model: Model, path: Path) -> None:
    pq.write_table(model.table(), path, compression="zstd", compression_level=19, store_schema=False)


def load_model(path: Path) -> Model:
    try:
        with path.open("rb") as file:
            table = pq.ParquetFile(file).read(use_threads=False)
        classes = tuple(name for name in table.column_names if name in CLASSES)
        names = table["feature"].cast(pa.string()).combine_chunks()
        numbers = np.column_stack([table[name].cast(pa.float32()).to_numpy() for name in classes])
        if not np.isfinite(numbers).all():
            raise ValueError("a number is missing")
        if "low" in table.column_names:
            return _checked_tree(table, classes, names, numbers)
        return Linear(classes, names, numbers)
    except (KeyError, ValueError, pa.ArrowException) as error:
        raise bad_input(path, None, f"is not a model saved by `cli compounds --save-model` ({error})") from None


def _checked_tree(table: pa.Table, classes: tuple[str, ...], names: pa.Array, shares: Floats) -> Tree:
    branches = np.array([table[name].cast(pa.int64()).fill_null(-1).to_numpy() for name in ("low", "high")])
    leads_down = (branches > np.arange(len(table))) & (branches < len(table))
    if not len(table) or not leads_down[:, np.asarray(names.is_valid())].all():
        raise ValueError("a branch leads nowhere")
    return Tree(classes, names, table["threshold"].cast(pa.float64()).to_numpy(), branches[0], branches[1], shares)


def _by_class(classes: Sequence[str], numbers: Floats) -> dict[str, Floats]:
    return dict(zip(classes, numbers.T.astype(np.float32), strict=True))


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _most_likely(values: Any, truth: Ints, counts: Floats, prior: Floats, penalty: float) -> Floats:
    """scikit-learn's logistic regression can only draw weights towards zero."""
    from scipy.optimize import minimize

    right = np.arange(len(truth)), truth

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(prior.shape)
        errors, moved = _softmax(values @ weights), weights - prior
        total = penalty / 2 * np.square(moved).sum() - counts @ np.log(errors[right] + 1e-30)
        errors[right] -= 1
        return total, (values.T @ (errors * counts[:, None]) + penalty * moved).ravel()

    found = minimize(loss, prior.ravel(), jac=True, method="L-BFGS-B", options={"ftol": 1e-4, "maxcor": 5})
    return np.asarray(found.x.reshape(prior.shape))
