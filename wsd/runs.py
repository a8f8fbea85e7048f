"""Disambiguating the whole database, and keeping the result as a run."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from medsense.ingest.syntax.tagging import tag_shards
from medsense.ingest.text.shard_analysis import analyse_shards, unanalysed
from medsense.schema import store
from medsense.schema.connection import connect, sql_file
from medsense.schema.errors import MedsenseError, UsageError
from medsense.schema.inventories import MEDICAL
from medsense.schema.manifest import Manifest
from medsense.schema.parallel import Resources, progress
from medsense.wsd.batches import decide_from_model, decide_learned
from medsense.wsd.decider import STEPS, Decider, batch_tables, run_owner
from medsense.wsd.inventory import find_inventory, require_names
from medsense.wsd.settings import DEFAULT_RUN, Settings

# What a run's decisions follow from.
_INPUTS = ("documents", "deletions", "rules", "semantic_groups")


@dataclass(frozen=True)
class SenseCount:
    stage: str  # before or after
    lang: str
    senses: int
    mentions: int


def prepare(
    transaction: store.Transaction, settings: Settings, inventory: str | None, resources: Resources
) -> Settings:
    """Brings up to date all that the methods read. Returns the settings with the inventory that the user named."""
    if not transaction.manifest.rows("documents"):
        raise MedsenseError("The database has no documents. Add some with `cli ingest`.")
    with connect(transaction, resources) as con:
        kind, vocabulary = find_inventory(con, inventory)
    require_names(transaction.manifest, kind)
    analyse_shards(transaction, kind, resources)
    if "units" in batch_tables(settings):
        tag_shards(transaction, resources)
    transaction.commit()
    return replace(settings, inventory=kind, vocabulary=vocabulary)


def disambiguate(
    root: Path, settings: Settings, inventory: str | None, run: str | None, resources: Resources, *, keep: bool = False
) -> list[SenseCount]:
    """With `keep`, a run that lacks only new sources decides those with what it has learned."""
    if run is not None and not run.strip():
        raise UsageError("A run's name cannot be empty.")
    with store.write(root) as transaction:
        manifest = transaction.manifest
        settings = prepare(transaction, settings, inventory, resources)
        run = run or (DEFAULT_RUN if settings.inventory == MEDICAL else settings.inventory)
        # From here on nothing may commit early, or the run's earlier result would be lost.
        record = _record(manifest, settings)
        if keep and _lacks_only_sources(manifest, run, settings, record):
            record["learned_from"] = manifest.runs[run]["learned_from"]
        else:
            _learn(transaction, settings, run, resources)
        decide_from_model(transaction, settings, run, resources)
        with connect(transaction, resources) as con:
            con.view_parts("run_decisions", manifest.parts_of("decisions", owner=run_owner(run)))
            counts = con.rows(sql_file(STEPS / "sense_counts.sql"))
        manifest.runs.pop(run, None)
        manifest.runs[run] = record
        manifest.stamps[run_owner(run)] = manifest.stamp(*_INPUTS)
    return [SenseCount(*row) for row in sorted(counts)]


def _learn(transaction: store.Transaction, settings: Settings, run: str, resources: Resources) -> None:
    """Also decides, unless that is for a cluster to do."""
    transaction.drop_owner(run_owner(run))
    with connect(transaction, resources) as con:
        decider = Decider(con, settings, run)
        with progress("Learning from the corpus"):
            decider.learn("stored.")
            decider.save()
        if not resources.cluster:
            decide_learned(decider, resources)


def _record(manifest: Manifest, settings: Settings) -> dict[str, Any]:
    return {
        "settings": asdict(settings),
        "terminology": manifest.terminology_stamp(settings.inventory),
        "rules": manifest.stamp("rules", "semantic_groups"),
        "sources": [source.number for source in manifest.sources if source.corpus is not None],
        "learned_from": manifest.rows("documents"),
    }


def _lacks_only_sources(manifest: Manifest, run: str, settings: Settings, now: dict[str, Any]) -> bool:
    if run not in manifest.runs or settings_of(manifest, run)[1] != settings:
        return False
    then = manifest.runs[run]
    is_same = all(then[key] == now[key] for key in ("terminology", "rules"))
    return is_same and set(then["sources"]) <= set(now["sources"])


def is_current(manifest: Manifest, run: str) -> bool:
    terminology = manifest.terminology_stamp(settings_of(manifest, run)[1].inventory)
    made_from = manifest.stamps.get(run_owner(run)), manifest.runs[run]["terminology"]
    return made_from == (manifest.stamp(*_INPUTS), terminology)


def current_run(manifest: Manifest, run: str | None, advice: str = "") -> tuple[str, Settings]:
    """As `settings_of`, but refuses a run whose decisions or mentions no longer hold."""
    run, settings = settings_of(manifest, run)
    if not is_current(manifest, run) or unanalysed(manifest, settings.inventory):
        raise MedsenseError(f"The database has changed since the run {run!r}. Run `cli wsd` again first{advice}.")
    return run, settings


def settings_of(manifest: Manifest, run: str | None) -> tuple[str, Settings]:
    """A run's name and settings; the latest run's if none is named."""
    name = manifest.latest_run if run is None else run
    if name is None:
        raise MedsenseError("Nothing has been decided yet. Run `cli wsd` first.")
    if name not in manifest.runs:
        raise MedsenseError(f"There is no run called {name!r}. `cli info` lists the runs.")
    return name, Settings.from_json(manifest.runs[name]["settings"])


def remove_runs(root: Path, names: Iterable[str]) -> None:
    with store.write(root) as transaction:
        for name in names:
            run, _ = settings_of(transaction.manifest, name)
            transaction.drop_owner(run_owner(run))
            del transaction.manifest.runs[run]
