"""Keeping every shard's units up to date."""

from collections.abc import Container
from functools import partial

from medsense.ingest.syntax.units import INPUT_TABLES, tag_shard
from medsense.schema.manifest import Manifest, Part
from medsense.schema.parallel import Resources
from medsense.schema.parts import PartWriter
from medsense.schema.shard_steps import Tables, run_on_shards
from medsense.schema.store import Transaction

OWNER = "tagging"
VERSION = "5"  # of the packaging, weights and lemmas: a new one has stored text tagged and parsed again


def untagged(manifest: Manifest) -> list[Part]:
    """The shards that have no current units."""
    done = {part.shard for part in manifest.parts_of("units") if manifest.stamps.get(OWNER) == VERSION}
    return [part for part in manifest.parts_of("documents") if part.shard not in done]


def tag_shards(transaction: Transaction, resources: Resources, only: Container[int | None] | None = None) -> None:
    """Tags the shards that need it, of all or of those with these keys. Commits as it goes."""
    transaction.set_version(OWNER, VERSION)
    shards = [shard for shard in untagged(transaction.manifest) if only is None or shard.shard in only]
    run_on_shards(transaction, partial(_tag, transaction.writer(OWNER)), shards, INPUT_TABLES, "Tagging", resources)


def _tag(writer: PartWriter, shard: Tables, key: int | None) -> list[Part]:
    return [writer.write(table, rows, key) for table, rows in tag_shard(shard).items()]
