"""Precision, recall and coverage for each evaluation set, beside two baselines."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from medsense.schema.connection import Connection, sql_file
from medsense.schema.errors import MedsenseError
from medsense.schema.inventories import WORDNET
from medsense.schema.manifest import Source
from medsense.wsd.decider import STEPS, run_owner
from medsense.wsd.runs import current_run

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
    def f(self) -> float:
        """The MUCHMORE report's F, which is of coverage and precision."""
        return _share(2 * self.coverage * self.precision, self.coverage + self.precision)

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


@dataclass(frozen=True)
class GoldSet:
    name: str
    source: int | None  # None for people's judgements
    only: tuple[str, ...] = ()
    is_sample: bool = True  # only some spans are labelled


def evaluate(con: Connection, run: str | None, only: tuple[str, ...]) -> list[Evaluation]:
    manifest = con.snapshot.manifest
    if not manifest.runs and not manifest.rows("gold"):
        gold_sets(con)  # their lack is the first thing to tell
    run, settings = current_run(manifest, run)
    con.focus(settings.inventory)
    con.view_parts("scored_decisions", manifest.parts_of("decisions", owner=run_owner(run)))
    con.view_parts("scored_senses", manifest.parts_of("run_senses", owner=run_owner(run)))
    return [_evaluate(con, gold) for gold in gold_sets(con, only)]


def gold_sets(con: Connection, only: tuple[str, ...] = ()) -> list[GoldSet]:
    """Those whose labels are of the connection's inventory."""
    manifest, sets = con.snapshot.manifest, []
    for source in manifest.sources:
        path, tables = Path(source.path), {part.table for part in manifest.parts_of(owner=source.owner)}
        if "gold" not in tables or ("lemma_marks" in tables) != (con.inventory == WORDNET):
            continue
        if tables & {"marks", "lemma_marks"}:
            sets.append(GoldSet(path.name, source.number))
        else:
            kinds = only or _annotated_trees(con, source)
            sets.append(GoldSet(f"{path.parent.name}/{path.name}", source.number, kinds, is_sample=False))
    if con.rows("SELECT 1 FROM stored.judged_gold SEMI JOIN stored.concepts USING (concept_id) LIMIT 1"):
        sets.append(GoldSet("judgements", None))
    if not sets:
        raise MedsenseError(
            f"The database has no gold labels for the {con.inventory} inventory. Ingest some, or tag some: "
            "lexical samples and PubTator files are medical, and Senseval files are for --inventory wordnet."
        )
    return sets


def find_outcomes(con: Connection, gold: GoldSet) -> None:
    """Makes the table `outcomes` from the views `scored_decisions` and `scored_senses`."""
    con.step(STEPS / "wanted_concepts.sql", only=list(gold.only))
    con.step(_FOLDER / "outcomes.sql", source=gold.source, is_sample=gold.is_sample, is_limited=bool(gold.only))


def _evaluate(con: Connection, gold: GoldSet) -> Evaluation:
    find_outcomes(con, gold)
    rows = con.rows(sql_file(_FOLDER / "term_counts.sql"))
    overall = Score(None, *(sum(row[column] for row in rows) for column in range(1, 7)))
    errors = [Error(*row) for row in con.rows(sql_file(_FOLDER / "errors.sql"))]
    return Evaluation(gold.name, gold.only, overall, _intervals(con), [Score(*row) for row in rows], errors)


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
