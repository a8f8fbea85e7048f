"""Deciding text that is not stored, from what the database has learned."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from medsense.ingest.corpora.records import Document
from medsense.ingest.corpora.shards import shard_tables
from medsense.ingest.files import Input
from medsense.ingest.options import IngestOptions
from medsense.ingest.syntax.units import tag_shard
from medsense.ingest.text.analysis import analyse
from medsense.ingest.text.matching import load_lexicon
from medsense.ingest.text.shard_analysis import lexicon_parts
from medsense.schema.connection import Connection, open_duckdb, sql_file
from medsense.schema.inventories import WORDNET
from medsense.schema.manifest import Manifest
from medsense.schema.parallel import Resources
from medsense.schema.store import Snapshot
from medsense.schema.tables import arrow_schema
from medsense.wsd.decider import STEPS, Decider, batch_tables
from medsense.wsd.inventory import default_inventory, require_names
from medsense.wsd.runs import settings_of
from medsense.wsd.settings import DEFAULT_RUN, Settings
from medsense.wsd.warm import WarmConnection


@dataclass(frozen=True)
class NewText:
    """How to read texts, and which run's knowledge to decide them with (default: the latest)."""

    lang: str | None = None
    subdomain: str | None = None
    run: str | None = None
    min_confidence: float | None = None
    only: tuple[str, ...] = ()


@dataclass(frozen=True)
class Annotation:
    document: int  # the text's place among those given, from 0
    sentence: int
    start_char: int
    end_char: int
    text: str
    concept_id: str | None
    name: str | None
    senses: int
    method: str | None
    confidence: float | None
    negated: bool


def numbered(texts: Iterable[str]) -> Iterator[Document]:
    """A document's key is its id, which no stored document has."""
    return (Document(str(number), text) for number, text in enumerate(texts))


def annotations_of(decider: Decider) -> list[Annotation]:
    return [Annotation(*row) for row in decider.con.rows(sql_file(STEPS / "new_annotations.sql"))]


def decide_new(con: Connection, documents: list[Document], given: NewText) -> Decider:
    """Leaves the decisions in `con`."""
    manifest = con.snapshot.manifest
    run, settings = _run_for(manifest, given)
    _load(con, documents, given, settings)
    decider = Decider(con, settings, run)
    if manifest.runs:
        decider.resume("new_")
        decider.decide_recalled()
    else:
        decider.learn("new_")
        decider.decide("new_")
    return decider


class WarmDecider:
    """Does as `decide_new` with the latest run, but sets up only once. It serves one thread at a time."""

    def __init__(self, con: WarmConnection) -> None:
        self._con = con
        run, settings = settings_of(con.snapshot.manifest, None)
        for table in batch_tables(settings):
            con.load(f"new_{table}", table, arrow_schema(table).empty_table())
        self._decider = Decider(con, settings, run)
        self._decider.resume("new_")
        con.create_all_views()  # or each text would make its own

    @staticmethod
    def suits(manifest: Manifest, given: NewText) -> bool:
        return bool(manifest.runs) and given.run in (None, manifest.latest_run) and not given.only

    @contextmanager
    def deciding(self, documents: list[Document], given: NewText) -> Iterator[Decider]:
        """The decisions last until the block ends."""
        _, settings = _run_for(self._con.snapshot.manifest, given)
        self._decider.use(settings)
        with self._con.undone():
            _load(self._con, documents, given, settings)
            self._decider.decide_recalled()
            yield self._decider


@contextmanager
def warm_decider(snapshot: Snapshot, resources: Resources) -> Iterator[WarmDecider]:
    with open_duckdb(Resources(1, resources.total_megabytes)) as duck:
        yield WarmDecider(WarmConnection(duck, snapshot, settings_of(snapshot.manifest, None)[1].inventory))


def _load(con: Connection, documents: list[Document], given: NewText, settings: Settings) -> None:
    root, manifest = con.snapshot.root, con.snapshot.manifest
    require_names(manifest, settings.inventory)
    source = Input(Path("the text"), (), IngestOptions(lang=given.lang, subdomain=given.subdomain))
    tables = shard_tables(documents, int(documents[0].doc_id), source, corpus=None)
    if settings.inventory == WORDNET or "units" in batch_tables(settings):
        tables |= tag_shard(tables)
    tables |= analyse(tables, load_lexicon(root, lexicon_parts(manifest, settings.inventory)))
    for table in batch_tables(settings):
        con.load(f"new_{table}", table, tables[table])


def _run_for(manifest: Manifest, given: NewText) -> tuple[str, Settings]:
    unlearned = DEFAULT_RUN, Settings(inventory=default_inventory(manifest))
    run, settings = settings_of(manifest, given.run) if given.run or manifest.runs else unlearned
    min_confidence = settings.min_confidence if given.min_confidence is None else given.min_confidence
    return run, replace(settings, min_confidence=min_confidence, only=given.only or settings.only)
