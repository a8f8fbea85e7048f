"""Keeping every shard's analysis up to date."""

from collections import defaultdict
from dataclasses import replace

from medsense.ingest.syntax import tagging
from medsense.ingest.text.analysis import INPUT_TABLES, SEGMENT_TABLES, analyse
from medsense.ingest.text.matching import load_lexicon
from medsense.schema.inventories import MEDICAL, WORDNET, table_of
from medsense.schema.manifest import Manifest, Part
from medsense.schema.parallel import Resources, map_tasks
from medsense.schema.parts import PartWriter, read_part
from medsense.schema.store import Transaction

LEXICON_TABLES = ("names", "name_filter", "german_words")

_SEGMENTATION = "segmentation"
_BYTES_UNPACKED = 3  # of text, for each byte of its Parquet file


def lexicon_parts(manifest: Manifest, inventory: str) -> tuple[Part, ...]:
    return tuple(manifest.parts_of(*(LEXICON_TABLES if inventory == MEDICAL else [table_of(inventory, "names")])))


def unanalysed(manifest: Manifest, inventory: str) -> list[Part]:
    """The shards whose mentions are missing, or were found with another lexicon."""
    is_current = manifest.stamps.get(_owner(inventory)) == _version(manifest, inventory)
    done = {part.shard for part in manifest.parts_of(table_of(inventory, "mentions")) if is_current}
    return [part for part in manifest.parts_of("documents") if part.shard not in done]


def analyse_shards(transaction: Transaction, inventory: str, resources: Resources) -> None:
    manifest = transaction.manifest
    tagging.set_version(transaction, _owner(inventory), _version(manifest, inventory))
    if inventory == WORDNET:
        tagging.tag_shards(transaction, resources)
    inputs = defaultdict(list)
    for part in manifest.parts_of(*INPUT_TABLES, *(["units"] if inventory == WORDNET else [])):
        inputs[part.shard].append(part)
    segmented = {part.shard for part in manifest.parts_of("tokens")}
    lexicon, writer = lexicon_parts(manifest, inventory), transaction.writer(_owner(inventory))
    shards = unanalysed(manifest, inventory)
    tasks = [(inputs[shard.shard], lexicon, inventory, shard.shard in segmented, writer) for shard in shards]
    sizes = [shard.size * _BYTES_UNPACKED for shard in shards]
    for parts in map_tasks(_analyse_shard, tasks, sizes, "Finding mentions", resources):
        transaction.add(parts)
        transaction.checkpoint()


def _owner(inventory: str) -> str:
    return f"{inventory} mentions"


def _version(manifest: Manifest, inventory: str) -> str:
    if inventory == MEDICAL:
        return manifest.stamp(*LEXICON_TABLES)
    return f"{manifest.stamp(table_of(inventory, 'names'))} {tagging.VERSION}"


def _analyse_shard(task: tuple[list[Part], tuple[Part, ...], str, bool, PartWriter]) -> list[Part]:
    inputs, lexicon, inventory, is_segmented, writer = task
    shard = {part.table: read_part(writer.root, part) for part in inputs}
    tables, key = analyse(shard, load_lexicon(writer.root, lexicon)), inputs[0].shard
    segments = {table: tables.pop(table) for table in SEGMENT_TABLES}
    parts = [writer.write(table_of(inventory, table), rows, key) for table, rows in tables.items()]
    if not is_segmented:
        parts += [replace(writer, owner=_SEGMENTATION).write(table, rows, key) for table, rows in segments.items()]
    return parts
