"""What a database holds, and what in it is out of date."""

from dataclasses import dataclass

from medsense.ingest.text.shard_analysis import unanalysed
from medsense.schema.connection import Connection
from medsense.schema.inventories import WORDNET
from medsense.schema.manifest import FORMAT_VERSION, Source
from medsense.wsd.compounds.freshness import compounds_are_stale
from medsense.wsd.decider import run_owner
from medsense.wsd.inventory import default_inventory
from medsense.wsd.runs import is_current, settings_of

_VIEWS = ("documents", "headings", "annotations", "verb_arguments", "compounds", "logical_forms")
_COUNTED = ("concepts", "terms", "relations", "ancestors", "semantic_types", "rules")


@dataclass(frozen=True)
class Run:
    name: str
    settings: str
    mentions: int
    is_current: bool
    unlearned: int  # documents that were decided with --keep-learned, and so taught nothing


@dataclass(frozen=True)
class Info:
    path: str
    format_version: int
    size: int  # in bytes
    sources: list[Source]
    counts: dict[str, int]  # rows of the views
    runs: list[Run]  # the latest is last
    out_of_date: list[str]


def describe(con: Connection) -> Info:
    manifest = con.snapshot.manifest
    counts = {view: con.rows(f"SELECT count(*) FROM {view}")[0][0] for view in _VIEWS}
    counts |= {table: manifest.rows(table) + manifest.rows(f"{WORDNET}_{table}") for table in _COUNTED}
    runs = []
    for name in manifest.runs:
        mentions = sum(part.rows for part in manifest.parts_of("decisions", owner=run_owner(name)))
        current = is_current(manifest, name)
        unlearned = manifest.rows("documents") - manifest.runs[name]["learned_from"] if current else 0
        runs.append(Run(name, str(settings_of(manifest, name)[1]), mentions, current, unlearned))
    out_of_date = []
    inventory = settings_of(manifest, None)[1].inventory if runs else default_inventory(manifest)
    if waiting := sum(part.rows for part in unanalysed(manifest, inventory)):
        out_of_date.append(f"{waiting:,} documents have not been matched against the current terminology")
    if manifest.rows("documents") and not runs:
        out_of_date.append("no senses have been decided yet")
    out_of_date += [
        f"documents, terminology or rules have changed since the run {run.name!r}" for run in runs if not run.is_current
    ]
    out_of_date = [f"{reason}. Run `cli wsd`" for reason in out_of_date]
    if compounds_are_stale(manifest):
        out_of_date.append(
            "documents, tuples or lexicons have changed since the compounds were found. Run `cli compounds`"
        )
    size = sum(part.size for part in manifest.parts)
    return Info(str(con.snapshot.root), FORMAT_VERSION, size, manifest.sources, counts, runs, out_of_date)
