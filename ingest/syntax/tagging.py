"""Keeping every shard's units up to date."""

from collections import defaultdict
from collections.abc import Container

from medsense.ingest.syntax.units import INPUT_TABLES, tag_shard
from medsense.schema.manifest import Manifest, Part
from medsense.schema.parallel import Resources, map_tasks
from medsense.schema.parts import PartWriter, read_part
from medsense.schema.store import Transaction

OWNER = "tagging"
VERSION = "5"  # of the packaging, weights and lemmas: a new one has stored text tagged and parsed again

_BYTES_UNPACKED = 3  # of text, for each byte of its Parquet file


def untagged(manifest: Manifest) -> list[Part]:
    """The shards that have no current units."""
    done = {part.shard for part in manifest.parts_of("units") if manifest.stamps.get(OWNER) == VERSION}
    return [part for part in manifest.parts_of("documents") if part.shard not in done]


def tag_shards(transaction: Transaction, resources: Resources, only: Container[int | None] | None = None) -> None:
    """Tags the shards that need it, of all or of those with these keys. Commits as it goes."""
    set_version(transaction, OWNER, VERSION)
    inputs = defaultdict(list)
    for part in transaction.manifest.parts_of(*INPUT_TABLES):
        inputs[part.shard].append(part)
    shards = [shard for shard in untagged(transaction.manifest) if only is None or shard.shard in only]
    tasks = [(inputs[shard.shard], transaction.writer(OWNER)) for shard in shards]
    sizes = [shard.size * _BYTES_UNPACKED for shard in shards]
    for parts in map_tasks(_tag, tasks, sizes, "Tagging", resources):
        transaction.add(parts)
        transaction.checkpoint()


def set_version(transaction: Transaction, owner: str, version: str) -> None:
    """Drops what another version made."""
    if transaction.manifest.stamps.get(owner) != version:
        transaction.drop_owner(owner)
        transaction.manifest.stamps[owner] = version


def _tag(task: tuple[list[Part], PartWriter]) -> list[Part]:
    inputs, writer = task
    tables = tag_shard({part.table: read_part(writer.root, part) for part in inputs})
    return [writer.write(table, rows, inputs[0].shard) for table, rows in tables.items()]
