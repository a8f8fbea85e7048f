"""Keeping every shard's analysis up to date."""

from dataclasses import replace
from functools import partial

from medsense.ingest.syntax import tagging
from medsense.ingest.text.analysis import INPUT_TABLES, SEGMENT_TABLES, analyse
from medsense.ingest.text.matching import load_lexicon
from medsense.schema.inventories import MEDICAL, WORDNET, table_of
from medsense.schema.manifest import Manifest, Part
from medsense.schema.parallel import Resources, release_memory
from medsense.schema.parts import PartWriter
from medsense.schema.shard_steps import Tables, run_on_shards
from medsense.schema.store import Transaction

LEXICON_TABLES = ("names", "name_filter", "german_words")

_SEGMENTATION = "segmentation"


def lexicon_parts(manifest: Manifest, inventory: str) -> tuple[Part, ...]:
    return tuple(manifest.parts_of(*(LEXICON_TABLES if inventory == MEDICAL else [table_of(inventory, "names")])))


def unanalysed(manifest: Manifest, inventory: str) -> list[Part]:
    """The shards whose mentions are missing, or were found with another lexicon."""
    is_current = manifest.stamps.get(_owner(inventory)) == _version(manifest, inventory)
    done = {part.shard for part in manifest.parts_of(table_of(inventory, "mentions")) if is_current}
    return [part for part in manifest.parts_of("documents") if part.shard not in done]


def analyse_shards(transaction: Transaction, inventory: str, resources: Resources) -> None:
    manifest = transaction.manifest
    transaction.set_version(_owner(inventory), _version(manifest, inventory))
    if inventory == WORDNET:
        tagging.tag_shards(transaction, resources)
    lexicon, writer = lexicon_parts(manifest, inventory), transaction.writer(_owner(inventory))
    inputs = [*INPUT_TABLES, *(["units"] if inventory == WORDNET else [])]
    segmented = {part.shard for part in manifest.parts_of("tokens")}
    for is_segmented in (False, True):
        shards = [shard for shard in unanalysed(manifest, inventory) if (shard.shard in segmented) == is_segmented]
        step = partial(_analyse_shard, lexicon, inventory, writer, is_segmented)
        run_on_shards(transaction, step, shards, inputs, "Finding mentions", resources)
    load_lexicon.cache_clear()
    release_memory()


def _owner(inventory: str) -> str:
    return f"{inventory} mentions"


def _version(manifest: Manifest, inventory: str) -> str:
    if inventory == MEDICAL:
        return manifest.stamp(*LEXICON_TABLES)
    return f"{manifest.stamp(table_of(inventory, 'names'))} {tagging.VERSION}"


def _analyse_shard(
    lexicon: tuple[Part, ...], inventory: str, writer: PartWriter, is_segmented: bool, shard: Tables, key: int | None
) -> list[Part]:
    tables = analyse(shard, load_lexicon(writer.root, lexicon), with_segments=not is_segmented)
    writers = dict.fromkeys(SEGMENT_TABLES, replace(writer, owner=_SEGMENTATION))
    return [writers.get(table, writer).write(table_of(inventory, table), rows, key) for table, rows in tables.items()]
