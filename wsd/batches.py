"""Deciding stored shards a batch at a time: where the learning is at hand, or from the stored model."""

from dataclasses import dataclass, replace
from pathlib import Path

from medsense.schema.connection import connect
from medsense.schema.manifest import Manifest, Part, grouped_shards
from medsense.schema.parallel import Resources, map_tasks, progress
from medsense.schema.store import Transaction
from medsense.wsd.decider import Decider, batch_tables, reads_corpus, run_owner
from medsense.wsd.settings import Settings

_TOKENS_A_MEGABYTE = 12_000  # of DuckDB's memory
_MOST_BATCH_TOKENS = 40_000_000
_MOST_STREAMED_SOURCES = 12  # the view `decisions` is set up again for each
_BYTES_A_TOKEN = 6
_NEW_SENSES = "SELECT $run AS run, * FROM senses ANTI JOIN run_senses USING (name)"


@dataclass(frozen=True)
class _Task:
    root: Path
    manifest: Manifest
    settings: Settings
    run: str
    shards: frozenset[int]
    resources: Resources


def decide_learned(decider: Decider, resources: Resources) -> None:
    """All shards, on the connection that has learned."""
    batches = list(grouped_shards(decider.con.parts("tokens"), _batch_tokens(resources)))
    with progress("Deciding senses", len(batches)) as advance:
        for shards, _ in batches:
            _view_shards(decider, shards)
            decider.decide("shard_")
            _store_decisions(decider, shards)
            advance(1)


def decide_from_model(transaction: Transaction, settings: Settings, run: str, resources: Resources) -> None:
    """The shards that the run has no decisions for, as tasks that any worker can take."""
    manifest, owner = transaction.manifest, run_owner(run)
    done = {part.shard for part in manifest.parts_of("decisions", owner=owner)}
    waiting = (part for part in manifest.parts_of("tokens") if _source_key(part.shard or 0) not in done)
    share = Resources(1, max(resources.total_megabytes // resources.threads, 2000))
    batches = list(grouped_shards(waiting, _batch_tokens(share)))
    tasks = [
        _Task(transaction.root, _needed(manifest, settings, shards), settings, run, shards, share)
        for shards, _ in batches
    ]
    sizes = [tokens * _BYTES_A_TOKEN for _, tokens in batches]
    # Each task needs the memory of a whole connection, so here they take turns.
    for parts in map_tasks(_decide_batch, tasks, sizes, "Deciding senses", replace(resources, threads=1)):
        transaction.add(parts)
    if (senses := manifest.parts_of("run_senses", owner=owner))[1:]:
        with connect(transaction, resources) as con:
            con.view_parts("with_repeats", senses)
            transaction.drop(set(senses).__contains__)
            con.store(owner, "run_senses", "SELECT DISTINCT * FROM with_repeats ORDER BY name")


def _decide_batch(task: _Task) -> list[Part]:
    # It is never committed: the command's own transaction takes the new parts.
    draft = Transaction(task.root, replace(task.manifest, parts=list(task.manifest.parts)))
    with connect(draft, task.resources) as con:
        decider = Decider(con, task.settings, task.run)
        _view_shards(decider, task.shards)
        decider.resume("shard_", has_hidden=True)
        decider.decide_recalled()
        con.store(run_owner(task.run), "run_senses", _NEW_SENSES, run=task.run)
        _store_decisions(decider, task.shards)
    return draft.manifest.parts[len(task.manifest.parts) :]


def _needed(manifest: Manifest, settings: Settings, shards: frozenset[int]) -> Manifest:
    """Without the other shards, which would make each task as large as the corpus has files."""
    parts = [part for part in manifest.parts if part.shard is None or part.shard in shards or reads_corpus(settings)]
    return replace(manifest, parts=parts, sources=[])


def _batch_tokens(resources: Resources) -> int:
    """As many as fit, since each batch indexes the model anew."""
    return min(resources.sql_megabytes * _TOKENS_A_MEGABYTE, _MOST_BATCH_TOKENS)


def _view_shards(decider: Decider, shards: frozenset[int]) -> None:
    for table in batch_tables(decider.settings):
        decider.con.view_parts(f"shard_{table}", [part for part in decider.con.parts(table) if part.shard in shards])


def _store_decisions(decider: Decider, shards: frozenset[int]) -> None:
    """A file a source, so that removing a source removes its text from the disk."""
    sources, rows = sorted(set(map(_source_key, shards))), "decisions"
    with decider.con.joining_as_written():
        if len(sources) > _MOST_STREAMED_SOURCES:
            decider.con.keep(rows := "kept_decisions", "FROM decisions")
        for first in sources:
            query = f"FROM {rows} WHERE doc BETWEEN $first AND $last"
            decider.con.store(
                run_owner(decider.run), "decisions", query, first, first=first, last=first + (1 << 32) - 1
            )


def _source_key(shard: int) -> int:
    return shard >> 32 << 32
