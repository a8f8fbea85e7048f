"""An experiment's predictions, and the tables that the paper reports from them."""

import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import pyarrow as pa

from medsense.ingest.syntax.parser import RELATIONS
from medsense.ingest.text.tokens import Ints, Mask
from medsense.schema.arff import data_set
from medsense.wsd.compounds.features import Features
from medsense.wsd.compounds.labels import LabelSet
from medsense.wsd.compounds.scoring import Labels, chi_square, class_scores

Record = dict[str, object]


@dataclass(frozen=True)
class Task:
    source: str
    name: str  # AC, all classes, or OA, only arguments
    items: Ints
    labels: Labels
    folds: dict[str, Ints]  # random or heads -> each item's fold
    with_context: int  # how many items were found in a sentence

    @property
    def set(self) -> str:
        return Path(self.source).name.split(".")[0]


@dataclass(frozen=True)
class Condition:
    folds: str
    parser: str
    learner: str
    features: str

    @property
    def has_context(self) -> bool:
        return " " in self.features

    def __str__(self) -> str:
        return " ".join(filter(None, astuple(self)[1:]))


@dataclass(frozen=True)
class Outcome:
    task: Task
    condition: Condition
    predicted: Labels

    @property
    def is_right(self) -> Mask:
        return np.asarray(self.predicted == self.task.labels)

    def record(self, **more: object) -> Record:
        rounded = {name: round(value, 4) if isinstance(value, float) else value for name, value in more.items()}
        return {"set": self.task.set, "task": self.task.name, **vars(self.condition), **rounded}


@dataclass(frozen=True)
class Experiment:
    sets: list[LabelSet]
    tasks: list[Task]
    outcomes: list[Outcome]
    paper_features: dict[str, Features]  # by parser

    def accuracy(self) -> list[Record]:
        return [each.record(items=len(each.predicted), accuracy=float(each.is_right.mean())) for each in self.outcomes]

    def classes(self) -> list[Record]:
        """Precision, recall and F for each class, as in Tables 6 and 7, for the conditions without context."""
        return [
            outcome.record(**vars(score))
            for outcome in self.outcomes
            if outcome.condition.parser and not outcome.condition.has_context
            for score in class_scores(outcome.task.labels, outcome.predicted)
        ]

    def tests(self) -> list[Record]:
        """Chi-square tests, as in Tables 5 and 8 to 13."""
        records = []
        for first, second in combinations(self.outcomes, 2):
            if first.task is second.task and _are_compared(first.condition, second.condition):
                statistic, p = chi_square(first.is_right, second.is_right)
                gain = float(second.is_right.mean() - first.is_right.mean())
                records.append(second.record(against=str(first.condition), gain=gain, chi_square=statistic, p=p))
        return records

    def arff_files(self) -> Iterator[tuple[str, str]]:
        """The name and text of a file for each set, task and parser, with all of the paper's features."""
        for number, task in enumerate(self.tasks, 1):
            for parser, features in self.paper_features.items():
                columns = _attributes(features[task.items].seen()) | {"class": task.labels.tolist()}
                name = re.sub(r"[^\w-]", "_", f"{number}-{task.set}-{task.name}-{parser}")
                yield f"{name}.arff", "".join(data_set(name, list(columns), list(zip(*columns.values(), strict=True))))


def _are_compared(first: Condition, second: Condition) -> bool:
    if first.folds != second.folds:
        return False
    if first.parser and first.parser != second.parser:
        return (first.learner, first.features) == (second.learner, second.features)
    if second.has_context:
        return first.features == second.features.split()[0]
    return not first.has_context


def _attributes(features: Features) -> dict[str, list[str | float | None]]:
    """Counts are numeric. The features `lemma L1 the`, `lemma L1 of` and so on become one nominal attribute."""
    names = features.names.to_pylist()
    sources = [name for name in ("raw", "wordnet", "umls", "mesh", "smoothed") if features.named(name).any()]
    counts = [f"{source} {relation}" for source in sources for relation in RELATIONS]
    columns = dict(
        zip(
            counts,
            features.under(pa.array(counts, pa.string())).toarray().T.astype(float).round(4).tolist(),
            strict=True,
        )
    )
    items = features.values.shape[0]
    for name, holders in zip(names, features.values.T.tolil().rows, strict=True):
        if nominal := re.fullmatch(r"(affix|(?:lemma|tag) \w+) (.*)", name, re.DOTALL):
            column = columns.setdefault(nominal[1], [None] * items)
            for item in holders:
                column[item] = nominal[2]
    return columns
