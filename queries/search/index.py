"""Everything that search looks things up in, for one state of a database. Each piece loads when it is first used."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property

from medsense.queries.search.catalogue import Catalogue
from medsense.queries.search.concept_index import ConceptIndex
from medsense.queries.search.hierarchy import Hierarchy
from medsense.queries.search.word_index import WordIndex
from medsense.schema.connection import Connection
from medsense.schema.errors import MedsenseError
from medsense.schema.parallel import Resources
from medsense.schema.store import Snapshot
from medsense.wsd.decider import run_owner
from medsense.wsd.runs import is_current, settings_of

Connect = Callable[[], AbstractContextManager[Connection]]
Descriptions = dict[str, tuple[str | None, str | None]]  # each concept's name and definition


class Index:
    def __init__(self, snapshot: Snapshot, resources: Resources, connect: Connect) -> None:
        if not snapshot.manifest.rows("documents"):
            raise MedsenseError("The database has no documents. Add some with `cli ingest`.")
        self.snapshot, self.connect, self._resources = snapshot, connect, resources
        self.run = snapshot.manifest.shown_run
        self.inventory = settings_of(snapshot.manifest, self.run)[1].inventory if self.run else None
        self.catalogue = Catalogue(snapshot, resources)

    @cached_property
    def is_current(self) -> bool:
        """Whether the run has seen all that the database holds."""
        return self.run is not None and is_current(self.snapshot.manifest, self.run)

    @cached_property
    def words(self) -> WordIndex:
        return WordIndex(self.snapshot, self.catalogue, self._resources)

    @cached_property
    def concepts(self) -> ConceptIndex:
        decisions = self.snapshot.manifest.parts_of("decisions", owner=run_owner(self.run)) if self.run else []
        return ConceptIndex(self.snapshot, decisions, self.catalogue, self._resources)

    def describe(self, concept_ids: list[str]) -> Descriptions:
        if not concept_ids:
            return {}
        with self.connect() as con:
            query = "SELECT concept_id, name, definition FROM concepts WHERE concept_id IN $ids"
            known = {row[0]: row[1:] for row in con.rows(query, ids=concept_ids)}
        return {concept_id: known.get(concept_id, (None, None)) for concept_id in concept_ids}

    def load(self) -> None:
        """Spares the first search the wait."""
        _ = self.words, self.concepts.negated, self.hierarchy
        self.catalogue.load_layouts()

    @cached_property
    def hierarchy(self) -> Hierarchy:
        with self.connect() as con:
            return Hierarchy(con, self.concepts.concept_ids)
