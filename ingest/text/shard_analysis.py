"""Keeping every shard's analysis up to date."""

from collections import defaultdict

from medsense.ingest.text.analysis import INPUT_TABLES, analyse
from medsense.ingest.text.matching import load_lexicon
from medsense.schema.manifest import Manifest, Part
from medsense.schema.parallel import Resources, map_tasks
from medsense.schema.parts import PartWriter, read_part
from medsense.schema.store import Transaction

OWNER = "analysis"
LEXICON_TABLES = ("names", "name_filter")

_BYTES_UNPACKED = 3  # of text, for each byte of its Parquet file


def unanalysed(manifest: Manifest) -> list[Part]:
    """The shards whose mentions are missing, or were found with another lexicon."""
    is_current = manifest.stamps.get(OWNER) == manifest.stamp(*LEXICON_TABLES)
    done = {part.shard for part in manifest.parts_of("mentions") if is_current}
    return [part for part in manifest.parts_of("documents") if part.shard not in done]


def analyse_shards(transaction: Transaction, resources: Resources) -> None:
    manifest = transaction.manifest
    transaction.renew(OWNER, *LEXICON_TABLES)
    inputs = defaultdict(list)
    for part in manifest.parts_of(*INPUT_TABLES):
        inputs[part.shard].append(part)
    lexicon = tuple(manifest.parts_of(*LEXICON_TABLES))
    shards = unanalysed(manifest)
    tasks = [(inputs[shard.shard], lexicon, transaction.writer(OWNER)) for shard in shards]
    sizes = [shard.size * _BYTES_UNPACKED for shard in shards]
    for parts in map_tasks(_analyse_shard, tasks, sizes, "Finding mentions", resources):
        transaction.add(parts)
        transaction.checkpoint()


def _analyse_shard(task: tuple[list[Part], tuple[Part, ...], PartWriter]) -> list[Part]:
    inputs, lexicon, writer = task
    shard = {part.table: read_part(writer.root, part) for part in inputs}
    tables = analyse(shard, load_lexicon(writer.root, lexicon))
    return [writer.write(table, rows, inputs[0].shard) for table, rows in tables.items()]
