"""Deciding text that is not stored, from what the database has learned."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from medsense.ingest.corpora.records import Document
from medsense.ingest.corpora.shards import in_shards, shard_tables
from medsense.ingest.files import Input
from medsense.ingest.options import IngestOptions
from medsense.ingest.text.analysis import analyse
from medsense.ingest.text.matching import load_lexicon
from medsense.ingest.text.shard_analysis import LEXICON_TABLES
from medsense.schema.connection import Connection, connect, sql_file
from medsense.schema.errors import MedsenseError
from medsense.schema.parallel import Resources
from medsense.schema.store import Snapshot
from medsense.wsd.decider import BATCH_TABLES, STEPS, Decider
from medsense.wsd.runs import settings_of
from medsense.wsd.settings import DEFAULT_RUN, Settings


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


def annotate(snapshot: Snapshot, texts: Iterable[str], given: NewText, resources: Resources) -> Iterator[Annotation]:
    documents = (Document(str(number), text) for number, text in enumerate(texts))
    for shard in in_shards(documents):
        with connect(snapshot, resources) as con:
            decide_new(con, shard, given)
            rows = con.rows(sql_file(STEPS / "new_annotations.sql"))
        yield from (Annotation(*row) for row in rows)


def decide_new(con: Connection, documents: list[Document], given: NewText) -> Decider:
    """Leaves the decisions in `con`. A document's key is its id, which no stored document has."""
    root, manifest = con.snapshot.root, con.snapshot.manifest
    if not manifest.rows("names"):
        raise MedsenseError("The database has no terminology. Add MeSH, UMLS or a term table with `cli ingest`.")
    source = Input(Path("the text"), (), IngestOptions(lang=given.lang, subdomain=given.subdomain))
    tables = shard_tables(documents, int(documents[0].doc_id), source, corpus=None)
    tables |= analyse(tables, load_lexicon(root, tuple(manifest.parts_of(*LEXICON_TABLES))))
    for table in BATCH_TABLES:
        con.load(f"new_{table}", table, tables[table])

    has_run = bool(given.run or manifest.runs)
    run, settings = settings_of(manifest, given.run) if has_run else (DEFAULT_RUN, Settings())
    min_confidence = settings.min_confidence if given.min_confidence is None else given.min_confidence
    settings = Settings(
        settings.window, settings.methods, settings.sources, min_confidence, given.only or settings.only
    )
    decider = Decider(con, settings, run)
    if has_run:
        decider.recall("new_")
    else:
        decider.learn("new_")
    decider.decide("new_")
    return decider
