"""Disambiguating the whole database, and keeping the result as a run."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from medsense.ingest.syntax.tagging import tag_shards
from medsense.ingest.text.shard_analysis import analyse_shards, unanalysed
from medsense.schema import store
from medsense.schema.connection import Connection, connect, sql_file
from medsense.schema.errors import MedsenseError, UsageError
from medsense.schema.inventories import MEDICAL
from medsense.schema.manifest import Manifest
from medsense.schema.parallel import Resources, progress
from medsense.wsd.decider import STEPS, Decider, batch_tables, run_owner
from medsense.wsd.inventory import find_inventory, require_names
from medsense.wsd.settings import DEFAULT_RUN, Settings

_BATCH_TOKENS = 7_000_000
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
    root: Path, settings: Settings, inventory: str | None, run: str | None, resources: Resources
) -> list[SenseCount]:
    if run is not None and not run.strip():
        raise UsageError("A run's name cannot be empty.")
    with store.write(root) as transaction:
        manifest = transaction.manifest
        settings = prepare(transaction, settings, inventory, resources)
        run = run or (DEFAULT_RUN if settings.inventory == MEDICAL else settings.inventory)
        # From here on nothing may commit early, or the run's earlier result would be lost.
        owner = run_owner(run)
        transaction.drop_owner(owner)
        with connect(transaction, resources) as con:
            decider = Decider(con, settings, run)
            with progress("Learning from the corpus"):
                decider.learn("stored.")
                decider.save()
            batches = list(_batches(manifest))
            with progress("Deciding senses", len(batches)) as advance:
                for shards in batches:
                    _decide_batch(con, decider, shards)
                    advance(1)
            counts = con.rows(sql_file(STEPS / "sense_counts.sql"), run=run)
        manifest.runs.pop(run, None)
        manifest.runs[run] = {
            "settings": asdict(settings),
            "terminology": manifest.terminology_stamp(settings.inventory),
        }
        manifest.stamps[owner] = manifest.stamp(*_INPUTS)
    return [SenseCount(*row) for row in sorted(counts)]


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


def _batches(manifest: Manifest) -> Iterator[set[int]]:
    """Groups of shards that are worth a round of SQL, yet fit in memory."""
    shards: set[int] = set()
    tokens = 0
    for part in sorted(manifest.parts_of("tokens"), key=lambda part: part.shard or 0):
        shards.add(part.shard or 0)
        tokens += part.rows
        if tokens >= _BATCH_TOKENS:
            yield shards
            shards, tokens = set(), 0
    if shards:
        yield shards


def _decide_batch(con: Connection, decider: Decider, shards: set[int]) -> None:
    for table in batch_tables(decider.settings):
        con.view_parts(f"shard_{table}", [part for part in con.parts(table) if part.shard in shards])
    decider.decide("shard_")
    # A file a source, so that removing a source removes its text from the disk.
    for source in sorted({shard >> 32 for shard in shards}):
        query = "FROM decisions WHERE doc BETWEEN $first AND $last"
        con.store(
            run_owner(decider.run),
            "decisions",
            query,
            source << 32,
            first=source << 32,
            last=(source + 1 << 32) - 1,
        )
