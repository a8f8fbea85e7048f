"""Precision, recall and coverage for each evaluation set, beside two baselines."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from medsense.schema.connection import Connection, sql_file
from medsense.schema.errors import MedsenseError
from medsense.schema.manifest import Source
from medsense.wsd.decider import STEPS
from medsense.wsd.runs import is_current, settings_of

_FOLDER = Path(__file__).parent
_RESAMPLES = 1000
# The MeSH trees that a PubTator type annotates.
_TREES_OF_LABEL = {
    "chemical": ("D",),
    "disease": ("C", "F03"),
    "modifier": ("C", "F03"),
    "composite": ("C", "F03"),
}

Interval = tuple[float, float]


@dataclass(frozen=True)
class Score:
    term: str | None  # None for a whole set
    gold: int
    decided: int
    covered: int  # gold mentions with a decision
    correct: int
    by_chance: float
    by_frequency: int

    @property
    def precision(self) -> float:
        return _share(self.correct, self.decided)

    @property
    def recall(self) -> float:
        return _share(self.correct, self.gold)

    @property
    def coverage(self) -> float:
        return _share(self.covered, self.gold)

    @property
    def f1(self) -> float:
        return _share(2 * self.correct, self.gold + self.decided)

    @property
    def random(self) -> float:
        return _share(self.by_chance, self.gold)

    @property
    def most_frequent(self) -> float:
        return _share(self.by_frequency, self.gold)


@dataclass(frozen=True)
class Error:
    corpus: str
    doc_id: str
    start_char: int
    end_char: int
    text: str
    error: str  # wrong, missed or spurious
    gold: str | None
    chosen: str | None
    context: str


@dataclass(frozen=True)
class Evaluation:
    name: str
    only: tuple[str, ...]  # the kinds of concept that decisions were limited to
    overall: Score
    intervals: dict[str, Interval]  # 95%, for precision, recall and f1
    terms: list[Score]
    errors: list[Error]


def evaluate(con: Connection, run: str | None, only: tuple[str, ...]) -> list[Evaluation]:
    manifest = con.snapshot.manifest
    owners = {part.owner for part in manifest.parts_of("gold")}
    if not owners:
        raise MedsenseError("The database has no gold labels. Ingest a lexical sample or a PubTator file.")
    run, _ = settings_of(manifest, run)
    if not is_current(manifest, run):
        raise MedsenseError(f"The database has changed since the run {run!r}. Run `cli wsd` again first.")
    return [_evaluate(con, source, run, only) for source in manifest.sources if source.owner in owners]


def _evaluate(con: Connection, source: Source, run: str, only: tuple[str, ...]) -> Evaluation:
    is_sample = bool(con.snapshot.manifest.parts_of("marks", owner=source.owner))
    only = () if is_sample else only or _annotated_trees(con, source)
    con.step(STEPS / "wanted_concepts.sql", only=list(only))
    con.step(_FOLDER / "outcomes.sql", source=source.number, run=run, is_sample=is_sample, is_limited=bool(only))
    rows = con.rows(sql_file(_FOLDER / "term_counts.sql"))
    overall = Score(None, *(sum(row[column] for row in rows) for column in range(1, 7)))
    errors = [Error(*row) for row in con.rows(sql_file(_FOLDER / "errors.sql"))]
    path = Path(source.path)
    name = path.name if is_sample else f"{path.parent.name}/{path.name}"
    return Evaluation(name, only, overall, _intervals(con), [Score(*row) for row in rows], errors)


def _annotated_trees(con: Connection, source: Source) -> tuple[str, ...]:
    """The trees that the set's types stand for; none if any type is unknown, or no trees are loaded."""
    labels = con.rows("SELECT DISTINCT lower(label) FROM stored.gold WHERE doc >> 32 = $source", source=source.number)
    trees = [next((t for word, t in _TREES_OF_LABEL.items() if word in label), ()) for (label,) in labels]
    is_known = all(trees) and con.snapshot.manifest.rows("trees")
    return tuple(sorted({tree for some in trees for tree in some})) if is_known else ()


def _intervals(con: Connection) -> dict[str, Interval]:
    """By resampling documents, since the mentions of one document are not independent."""
    rows = con.rows(
        "SELECT count(*) FILTER (is_right), count(chosen), count(gold) FROM outcomes GROUP BY doc ORDER BY ALL"
    )
    counts = np.array(rows or [(0, 0, 0)])
    random = np.random.default_rng(0)
    resamples = [counts[random.integers(len(counts), size=len(counts))].sum(axis=0) for _ in range(_RESAMPLES)]
    correct, decided, gold = np.array(resamples).T
    shares = {"precision": (correct, decided), "recall": (correct, gold), "f1": (2 * correct, decided + gold)}
    bounds = {name: np.quantile(part / whole.clip(min=1), [0.025, 0.975]) for name, (part, whole) in shares.items()}
    return {name: (float(low), float(high)) for name, (low, high) in bounds.items()}


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
