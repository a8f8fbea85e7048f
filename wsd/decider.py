"""From mentions to decisions. `cli wsd`, `cli annotate` and `cli explain` all go through here."""

from itertools import combinations
from pathlib import Path

from medsense.schema.connection import Connection, sql_file
from medsense.schema.errors import UsageError
from medsense.wsd.methods.auto import Auto
from medsense.wsd.methods.bilingual import Bilingual
from medsense.wsd.methods.collocation import Collocation
from medsense.wsd.methods.domain import Domain
from medsense.wsd.methods.instance import Instance
from medsense.wsd.methods.method import Method
from medsense.wsd.methods.related import Related
from medsense.wsd.rules import keyed_rules
from medsense.wsd.settings import Settings

STEPS = Path(__file__).with_name("steps")

_METHODS: dict[str, type[Method]] = {
    "auto": Auto,
    "related": Related,
    "collocation": Collocation,
    "bilingual": Bilingual,
    "domain": Domain,
    "instance": Instance,
}
_SETTLED = ("blocked", "defined otherwise", "rule", "definition", "unambiguous", "not a concept here")
_NO_LINKS = "SELECT 0::BIGINT AS doc, 0 AS start_char, 1.0 AS probability LIMIT 0"
_CHOICES = "doc BIGINT, start_char INTEGER, concept_id VARCHAR, confidence DOUBLE, method method"


def run_owner(run: str) -> str:
    return f"run:{run}"


def batch_tables(settings: Settings) -> tuple[str, ...]:
    """The tables of a shard that deciding it reads."""
    reads_tags = any(_METHODS[name].reads_tags for name in settings.method_names)
    return ("documents", "tokens", "mentions", "definitions", *(["units"] if reads_tags else []))


def reads_corpus(settings: Settings) -> bool:
    return any(_METHODS[name].reads_corpus for name in settings.method_names)


class Decider:
    """Call `learn` and then `decide` for each batch, or `resume` and then `decide_recalled` for one."""

    def __init__(self, con: Connection, settings: Settings, run: str) -> None:
        self.con, self.settings, self.run = con, settings, run
        self.methods = {name: _METHODS[name](con, settings) for name in settings.method_names}
        con.focus(settings.inventory)
        self.use(settings)
        self._define()
        con.duck.register("keyed_rules", keyed_rules(con))
        con.keep("user_rules", "FROM keyed_rules")
        self._check_filter()
        if settings.vocabulary:
            con.step(STEPS / "vocabulary_concepts.sql", vocabulary=settings.vocabulary)
        if reads_corpus(settings):
            self._view("corpus_", "stored.", ("mentions",))

    def use(self, settings: Settings) -> None:
        """Takes other settings for deciding, which learning must not have depended on."""
        self.settings = settings
        for method in self.methods.values():
            method.settings = settings
        self.con.set_variables(min_confidence=settings.min_confidence, is_filtered=bool(settings.only))

    def learn(self, corpus: str) -> None:
        """Learns from the live documents in the tables whose names start with `corpus`."""
        self._view("scope_", corpus)
        self.con.step(STEPS / "defined_senses.sql", is_wanted="auto" in self.methods)
        self._find_senses()
        self.con.view("all_senses", "FROM senses")
        for method in self.methods.values():
            method.learn()

    def save(self) -> None:
        owner = run_owner(self.run)
        self.con.store(owner, "run_senses", "SELECT $run AS run, * FROM senses ORDER BY name", run=self.run)
        for table in self._model_tables():
            self.con.store(owner, f"model_{table}", f"FROM {table}")

    def resume(self, batch: str, *, has_hidden: bool = False) -> None:
        """Takes up what a stored run learned. The tables whose names start with `batch` may still be empty."""
        con, parts_of, owner = self.con, self.con.snapshot.manifest.parts_of, run_owner(self.run)
        for prefix in ("scope_", "batch_"):
            self._view(prefix, batch, has_hidden=has_hidden)
        for table in self._model_tables():
            con.view_parts(table, parts_of(f"model_{table}", owner=owner))
        con.view_parts("run_senses", parts_of("run_senses", owner=owner))
        con.view("all_senses", "FROM senses UNION SELECT name, concept_id, origin FROM run_senses")
        for method in self.methods.values():
            method.resume()

    def decide_recalled(self) -> None:
        """Fills the view `decisions` for one batch. Only a rollback allows a second call."""
        self._find_senses()
        for method in self.methods.values():
            method.recall()
        self._choose()

    def decide(self, batch: str) -> None:
        """Fills the view `decisions` for the tables whose names start with `batch`."""
        self._view("batch_", batch)
        self._choose()

    def _define(self) -> None:
        con, names = self.con, sorted(self.methods)
        con.execute(sql_file(STEPS / "macros.sql"))
        # As enums, these two columns are compared and stored without hashing a string for each mention.
        conjunctions = ("+".join(some) for size in range(len(names)) for some in combinations(names, size + 1))
        con.execute(f"CREATE TEMP TYPE method AS ENUM {(*_SETTLED, *conjunctions)}")
        con.set_variables(run=self.run)
        con.execute("CREATE TEMP TYPE run AS ENUM (SELECT getvariable('run'))")
        for view in ("occurrences", "decisions"):
            con.view(view, sql_file(STEPS / f"{view}.sql"))

    def _choose(self) -> None:
        con = self.con
        con.execute(f"CREATE OR REPLACE TEMP TABLE choices ({_CHOICES})")
        for stage in self.settings.stages:
            self._run_stage(stage)
        used = (self.methods[name] for name in self.settings.method_names)
        links = next(filter(None, (method.links() for method in used)), _NO_LINKS)
        con.keep("links", links)

    def _run_stage(self, stage: list[str]) -> None:
        """Adds to `choices` the mentions that earlier stages left undecided."""
        table = "opinions" if stage[1:] else "choices"
        if stage[1:]:
            self.con.execute(f"CREATE OR REPLACE TEMP TABLE opinions ({_CHOICES})")
        for name in stage:
            method = self.methods[name]
            query = f"SELECT *, $name FROM ({method.choose()}\n) ANTI JOIN choices USING (doc, start_char)"
            self.con.add(table, query, name=name, **method.parameters)
        if stage[1:]:
            self.con.add("choices", sql_file(STEPS / "conjunction.sql"))

    def _view(self, prefix: str, source: str, tables: tuple[str, ...] = (), *, has_hidden: bool = True) -> None:
        for table in tables or batch_tables(self.settings):
            rows = f"FROM {source}{table}" + " ANTI JOIN stored.hidden USING (doc)" * has_hidden
            if table == "mentions" and "collocation" in self.methods:
                rows = f"WITH live AS NOT MATERIALIZED ({rows})\n{sql_file(STEPS / 'with_heads.sql')}"
            self.con.view(prefix + table, rows)

    def _find_senses(self) -> None:
        with self.con.joining_as_written():
            self.con.step(STEPS / "senses.sql")
        if self.settings.vocabulary:
            self.con.execute("DELETE FROM senses WHERE concept_id NOT IN (FROM vocabulary_concepts)")
        if self.con.parts("marks"):
            self.con.add("senses", sql_file(STEPS / "listed_senses.sql"))
        self.con.step(STEPS / "ambiguity.sql")

    def _model_tables(self) -> list[str]:
        return ["defined_senses", *(table for method in self.methods.values() for table in method.model)]

    def _check_filter(self) -> None:
        if not self.settings.only:
            self.con.execute("CREATE TEMP TABLE wanted_concepts (concept_id VARCHAR)")
            return
        self.con.step(STEPS / "wanted_concepts.sql", only=list(self.settings.only))
        found = {item for (item,) in self.con.rows("SELECT DISTINCT item FROM wanted_concepts")}
        if unknown := [item for item in self.settings.only if item not in found]:
            raise UsageError(
                f"No loaded concept falls under --only {unknown[0]}. Give a MeSH tree number, a semantic type "
                "(needs MRSTY), or a semantic group (needs NLM's SemGroups.txt as well)."
            )
