"""The MUCHMORE report's tables of results, for the ingested evaluation sets. No run is stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from medsense.schema import store
from medsense.schema.connection import Connection, connect, sql_file
from medsense.schema.errors import MedsenseError, UsageError
from medsense.schema.parallel import Resources, progress
from medsense.wsd.decider import Decider, batch_tables
from medsense.wsd.evaluation.scores import Score, find_outcomes, gold_sets
from medsense.wsd.runs import prepare
from medsense.wsd.settings import SOURCES, WINDOWS, WORDS, Settings

# Tables 10 and 11 are one experiment, on English and on German.
TABLES = {"8": "8", "9": "9", "10": "10-11", "11": "10-11", "13": "13", "16": "16", "17": "17", "18": "18"}

_K = (1, 3, 6, 9, 12, 15, 18)
_ORDERS = {"instance, domain": ("instance", "domain"), "domain, instance": ("domain", "instance")}
_GOLD_DOCUMENTS = "SELECT doc FROM stored.gold UNION SELECT doc FROM stored.judged_gold"


@dataclass(frozen=True)
class Cell:
    """Of the gold mentions that have several candidates."""

    table: str
    set: str
    lang: str
    row: str
    column: str
    instances: int
    precision: float
    recall: float
    coverage: float
    f: float
    random: float


@dataclass(frozen=True)
class Experiments:
    tables: Sequence[str]
    inventory: str | None = None
    domains: Sequence[tuple[str, ...]] = ()  # each a row of Table 13; the first also serves Table 18
    sizes: Sequence[float] = ()
    train: Sequence[tuple[str, ...]] = ()  # each some rows of Tables 16 and 18; the first also serves Table 17

    def grid(self, table: str) -> Iterator[tuple[str, str, Settings]]:
        """Each cell's row, column and settings."""
        domains, train = self.domains or [()], self.train or [()]
        if table in ("8", "9"):
            method = "bilingual" if table == "8" else "collocation"
            yield method, "", Settings(methods=(method,))
        if table == "10-11":
            for window, sources in product(WINDOWS, [*((source,) for source in SOURCES), SOURCES]):
                yield window, "combined" if sources[1:] else sources[0], Settings(window, ("related",), sources)
        if table == "13":
            for names, size in product(domains, self.sizes or [0]):
                row = (", ".join(names) or "all") + (f"; {size:g} MB" if size else "")
                yield row, "", Settings(methods=("domain",), domains=names, domain_size=size)
        if table == "17":
            for k, size in product(_K, (3, 5)):
                yield f"k {k}", f"context {size}", Settings(methods=("instance",), train=train[0], context=size, k=k)
        if table in ("16", "18"):
            columns = {"": ("instance",)} if table == "16" else {**_ORDERS, "conjunction": ("domain+instance",)}
            for names, size, words, column in product(train, (3, 5), WORDS, columns):
                row = f"{', '.join(names) or 'all'}; context {size}; {words} words"
                settings = Settings(methods=columns[column], train=names, context=size, words=words)
                yield row, column, replace(settings, domains=domains[0])


def report_tables(root: Path, wanted: Experiments, resources: Resources) -> list[Cell]:
    if unknown := [table for table in wanted.tables if table not in TABLES]:
        raise UsageError(f"There is no table {unknown[0]}. Choose from {', '.join(TABLES)}.")
    tables = dict.fromkeys(TABLES[table] for table in wanted.tables or TABLES)
    trials = [(table, *cell) for table in tables for cell in wanted.grid(table)]
    with store.write(root) as transaction:
        chosen = prepare(
            transaction, _with_methods_of([settings for *_, settings in trials]), wanted.inventory, resources
        )
    # What is learned depends neither on k nor on how the methods are combined.
    groups = defaultdict(list)
    for number, (*_, settings) in enumerate(trials):
        settings = replace(settings, inventory=chosen.inventory, vocabulary=chosen.vocabulary)
        kind = "instance" if "instance" in settings.method_names else settings.methods[0]
        groups[replace(settings, k=1, methods=(kind,))].append((number, settings))
    cells: dict[int, list[Cell]] = {}
    with store.read(root) as snapshot, progress("Trying settings", len(trials)) as advance:
        for group in groups.values():
            with connect(snapshot, resources) as con:
                decider = _learned(con, _with_methods_of([settings for _, settings in group]))
                for number, settings in group:
                    cells[number] = list(_scored(decider, settings, *trials[number][:3]))
                    advance(1)
    if not any(cells.values()):
        raise MedsenseError("No gold mention has more than one candidate, so there is nothing to compare.")
    return [cell for number in sorted(cells) for cell in cells[number]]


def _with_methods_of(all_settings: list[Settings]) -> Settings:
    names = dict.fromkeys(name for settings in all_settings for name in settings.method_names)
    return replace(all_settings[0], methods=tuple(names))


def _learned(con: Connection, settings: Settings) -> Decider:
    decider = Decider(con, settings, "trial")
    gold_sets(con)  # fails at once if there are none
    decider.learn("stored.")
    for table in batch_tables(settings):
        con.keep(f"gold_{table}", f"FROM stored.{table} WHERE doc IN ({_GOLD_DOCUMENTS})")
    return decider


def _scored(decider: Decider, settings: Settings, table: str, row: str, column: str) -> Iterator[Cell]:
    con = decider.con
    decider.use(settings)
    decider.decide("gold_")
    con.execute("CREATE OR REPLACE TEMP VIEW scored_decisions AS FROM decisions")
    con.execute("CREATE OR REPLACE TEMP VIEW scored_senses AS FROM senses")
    for gold in gold_sets(con):
        find_outcomes(con, gold)
        for lang, instances, decided, correct, by_chance in con.rows(
            sql_file(Path(__file__).with_name("ambiguous.sql"))
        ):
            score = Score(None, instances, decided, decided, correct, by_chance, 0)
            measures = (score.precision, score.recall, score.coverage, score.f, score.random)
            yield Cell(table, gold.name, lang, row, column, instances, *(round(value, 4) for value in measures))
