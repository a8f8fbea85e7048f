"""The experiment of the paper's section 6.3, for any set of labelled compounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from medsense.ingest.syntax.tagging import untagged
from medsense.schema import store
from medsense.schema.connection import Connection, connect
from medsense.schema.errors import MedsenseError, UsageError
from medsense.schema.parallel import Resources, map_tasks
from medsense.wsd.compounds.classes import CLASSES, NOT_ARGUMENTS
from medsense.wsd.compounds.evidence import Evidence, count_words, parsers_in
from medsense.wsd.compounds.examples import keep_examples
from medsense.wsd.compounds.features import Features
from medsense.wsd.compounds.interpretation import DEFAULT_PARSER, make_tuples
from medsense.wsd.compounds.labels import LabelSet, judged_labels
from medsense.wsd.compounds.learners import Linear, Tree, load_model, packaged_path
from medsense.wsd.compounds.results import Condition, Experiment, Outcome, Task
from medsense.wsd.compounds.scoring import Labels, Learner, cross_validate, head_folds, majority, predict, random_folds
from medsense.wsd.compounds.tagged_text import REACH

_COUNTS = {"wordnet": "WN", "umls": "UMLS", "mesh": "MESH"}
_MOST_FOLDS = 1000
_ITEM_COST = 1000  # of cross-validating, in bytes of text that take as long to analyse


@dataclass(frozen=True)
class Design:
    judged: bool
    parsers: tuple[str, ...]
    folds: int
    context: bool

    def __post_init__(self) -> None:
        if not 2 <= self.folds <= _MOST_FOLDS:
            raise UsageError(f"--folds takes a number from 2 to {_MOST_FOLDS:,}.")


@dataclass(frozen=True)
class _Run:
    condition: Condition
    task: Task
    features: Features
    learner: Learner | None  # None: the packaged model as it is


def evaluate(root: Path, sets: list[LabelSet], design: Design, resources: Resources) -> Experiment:
    parsers = _prepare(root, design.parsers, resources)
    with store.read(root) as snapshot, connect(snapshot, resources) as con:
        sets = [*sets, *([judged_labels(con)] if design.judged else [])]
        count_words(con)
        keep_examples(con, sets)
        taxonomies = [taxonomy for (taxonomy,) in con.rows("FROM stored.taxonomies ORDER BY 1 DESC")]
        tasks = [task for labels in sets for task in _tasks(con, labels, design.folds)]
        runs: list[_Run] = []
        paper = {}
        for parser in parsers:
            evidence = Evidence(con, parser, "FROM items", all_taxonomies=True)
            paper[parser], linear = evidence.features(Tree.learner), evidence.features(Linear.learner)
            for task in tasks:
                runs += _tree_runs(task, parser, paper[parser][task.items].seen(), taxonomies, design.context)
                runs += _linear_runs(task, parser, linear[task.items].seen())
    return Experiment(sets, tasks, list(_outcomes(tasks, runs, resources)), paper)


def _prepare(root: Path, parsers: tuple[str, ...], resources: Resources) -> list[str]:
    """The parsers to compare. Writes only if tags or tuples are missing."""
    with store.read(root) as snapshot, connect(snapshot, resources) as con:
        present, needs_tags = parsers_in(con), bool(untagged(snapshot.manifest))
    chosen = list(dict.fromkeys(parsers or present or [DEFAULT_PARSER]))
    if needs_tags or set(chosen) - set(present):
        with store.write(root) as transaction:
            for parser in chosen:
                make_tuples(transaction, parser, resources)
    return chosen


def _outcomes(tasks: list[Task], runs: list[_Run], resources: Resources) -> Iterator[Outcome]:
    sizes = [len(run.task.items) * _ITEM_COST for run in runs]
    predicted = dict(map_tasks(_carry_out, list(enumerate(runs)), sizes, "Cross-validating", resources))
    for task in tasks:
        for folds, fold in task.folds.items():
            yield Outcome(task, Condition(folds, "", "majority", ""), majority(task.labels, fold))
            for number, run in enumerate(runs):
                if run.task is task and run.condition.folds == folds:
                    yield Outcome(task, run.condition, predicted[number])


def _tasks(con: Connection, labelled: LabelSet, folds: int) -> Iterator[Task]:
    """All classes; and arguments only, if that is a different task."""
    query = "SELECT item, label, head, has_context FROM items WHERE source = $name ORDER BY item"
    item, labels, heads, has_context = map(np.array, zip(*con.rows(query, name=labelled.name), strict=True))
    if len(item) < 2:
        raise MedsenseError(f"{labelled.name} has one labelled compound, and cross-validation needs more.")
    is_argument = ~np.isin(labels, NOT_ARGUMENTS)
    for name, kept in (("AC", np.ones(len(item), bool)), ("OA", is_argument)):
        if name == "AC" or 1 < kept.sum() < len(kept):
            ways = {"random": random_folds(labels[kept], folds), "heads": head_folds(heads[kept], folds)}
            usable = {way: fold for way, fold in ways.items() if fold.any()}
            yield Task(labelled.name, name, item[kept], labels[kept], usable, int(has_context[kept].sum()))


def _tree_runs(task: Task, parser: str, features: Features, taxonomies: list[str], context: bool) -> Iterator[_Run]:
    sets = {"F": "raw", "F,A": "raw|affix"}
    for taxonomy in filter(_COUNTS.__contains__, taxonomies):
        sets |= {_COUNTS[taxonomy]: taxonomy, f"{_COUNTS[taxonomy]},A": f"{taxonomy}|affix"}
    if "both" in taxonomies:
        sets["UMWN,A" if "umls" in taxonomies else "MESHWN,A"] = "smoothed|affix"
    widest = list(sets)[-1]
    for kind in ("lemma", "tag"):
        for left, right in _windows() if context and task.with_context else [(0, 0)]:
            places = ["M", "H", *(f"L{n + 1}" for n in range(left)), *(f"R{n + 1}" for n in range(right))]
            sets[f"{widest} {kind} L{left}R{right}"] = f"smoothed|affix|{kind} ({'|'.join(places)})"
    for name, pattern in sets.items():
        # Context is tried with the paper's folds only.
        for folds in task.folds if " " not in name or name.endswith("L0R0") else ["random"]:
            yield _Run(Condition(folds, parser, "tree", name), task, features.only(features.named(pattern)), Tree.fit)


def _windows() -> list[tuple[int, int]]:
    sizes = range(1, REACH + 1)
    return [(0, 0), *((n, 0) for n in sizes), *((0, n) for n in sizes), *((n, n) for n in sizes)]


def _linear_runs(task: Task, parser: str, features: Features) -> Iterator[_Run]:
    for folds in task.folds:
        yield _Run(Condition(folds, parser, "linear", "all"), task, features, Linear.fit)
    packaged = load_model(packaged_path(Linear.learner))
    if isinstance(packaged, Linear) and set(task.labels) <= set(CLASSES):
        yield _Run(Condition("random", parser, "packaged", "all"), task, features, None)
        yield _Run(Condition("random", parser, "adapted", "all"), task, features, partial(Linear.fit, prior=packaged))


def _carry_out(numbered: tuple[int, _Run]) -> tuple[int, Labels]:
    number, run = numbered
    if run.learner is None:
        return number, predict(load_model(packaged_path(Linear.learner)), run.features, run.task.labels)
    return number, cross_validate(run.learner, run.features, run.task.labels, run.task.folds[run.condition.folds])
