"""Building the index that text is matched against."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from medsense.ingest.terminology.equivalents import equivalents
from medsense.ingest.terminology.keying import gloss_words, glosses, keyed, streams
from medsense.ingest.terminology.runs import numbered
from medsense.ingest.terminology.sorting import distinct_names, spill, write_lexicon
from medsense.ingest.terminology.spellings import definitions_of, phrases_of, spellings_of
from medsense.ingest.text.german_words import keyed_words
from medsense.ingest.text.spans import KeyFilter, Keys, Stream
from medsense.ingest.threads import map_in_threads
from medsense.schema.connection import Connection, sql_file
from medsense.schema.inventories import table_of
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources, map_tasks, progress
from medsense.schema.parts import PartWriter, read_part
from medsense.schema.store import Transaction

_OWNER = "lexicon"
_INPUTS = ("terms", "concepts", "relations", "ancestors", "semantic_types")
_STEPS = Path(__file__).with_name("index")
_KEYS_A_NAME = 6  # with its variants
_BYTES_A_NAME = 30
_VARIANTS_A_BATCH = 100_000
# Words that end so name a condition by themselves, unlike `failure` or `multiple`.
_ILLNESS_ENDING = "(icity|idity|aine|osis|ia|ism|nence|ture|ose|spasm|pathy|etes)$"


@dataclass
class _Indexed:
    """What some names give. `phrases` is never added to the manifest, so it goes when the transaction ends."""

    batches: list[Path] = field(default_factory=list)  # of keyed names
    keys: list[Keys] = field(default_factory=list)  # for the filter
    glosses: dict[str, Part] = field(default_factory=dict)  # by first concept
    phrases: list[Part] = field(default_factory=list)

    def add_names(self, root: Path, spellings: pa.Table, stream: Stream, ids: pa.Array) -> None:
        names, keys = keyed(spellings, stream, ids)
        self.batches.append(spill(root, names))
        self.keys.append(keys)

    def gather(self, others: Iterable["_Indexed"], names: KeyFilter) -> None:
        for other in others:
            self.batches += other.batches
            self.glosses |= other.glosses
            self.phrases += other.phrases
            for keys in other.keys:
                names.add(keys)


def build_lexicon(con: Connection, transaction: Transaction, resources: Resources) -> None:
    if not transaction.renew(_OWNER, *_INPUTS) or not transaction.manifest.rows("terms"):
        return
    writer, indexed = transaction.writer(_OWNER), _Indexed()
    # A name of no stated language is looked for in two.
    [(count,)] = con.rows("SELECT 2 * count(*) - count(lang) FROM stored.terms")
    names = KeyFilter.sized_for(count * _KEYS_A_NAME)
    indexed.gather(_index_names(con, writer, resources), names)
    with progress("Finding variants of the names"):
        con.view_parts("phrases", indexed.phrases)
        con.step(_STEPS / "word_uses.sql")
        indexed.gather(_index_variants(con, writer, resources), names)
        transaction.add([writer.write("german_words", keyed_words(con.arrow(sql_file(_STEPS / "german_words.sql"))))])
    transaction.add([writer.write_keys("name_filter", pa.table({"bits": names.bits.view(np.uint64)}))])
    with progress("Sorting the index"):
        transaction.add(part for _, part in sorted(indexed.glosses.items()))
        transaction.add(write_lexicon(con, indexed.batches, writer, resources))
        store_names(con, transaction, _OWNER)


def store_names(con: Connection, transaction: Transaction, owner: str) -> None:
    con.refresh("lexicon")
    transaction.add([transaction.writer(owner).write_keys(table_of(con.inventory, "names"), distinct_names(con))])
    con.refresh("names")


def _index_names(con: Connection, writer: PartWriter, resources: Resources) -> Iterator[_Indexed]:
    capital_sources = [source for (source,) in con.rows(sql_file(_STEPS / "capital_sources.sql"))]
    ranges = list(zip(con.parts("terms"), con.parts("concepts"), strict=True))
    sizes = [terms.rows * _BYTES_A_NAME for terms, _ in ranges]
    work = partial(_index_range, writer, capital_sources)
    return map_tasks(work, ranges, sizes, "Indexing names", replace(resources, cluster=None))


def _index_range(writer: PartWriter, capital_sources: list[str], given: tuple[Part, Part]) -> _Indexed:
    terms, concepts = read_part(writer.root, given[0]), read_part(writer.root, given[1], ["concept_id", "definition"])
    ids = concepts["concept_id"].combine_chunks()
    spellings = spellings_of(terms, capital_sources)
    indexed, words = _Indexed(phrases=[writer.write_scratch("phrases", phrases_of(spellings, ids))]), []
    for some, stream in streams(pa.concat_tables([spellings, definitions_of(concepts)])):
        indexed.add_names(writer.root, some, stream, ids)
        words.append(gloss_words(some, stream))
    indexed.glosses[ids[0].as_py()] = writer.write_sorted("glosses", glosses(words, ids))
    return indexed


def _index_variants(con: Connection, writer: PartWriter, resources: Resources) -> Iterator[_Indexed]:
    words = equivalents()
    con.duck.register("equivalents", words)
    replaceable = f"(^| )({'|'.join(words['word'].unique().to_pylist())})( |$)"
    con.step(_STEPS / "disorders.sql")
    con.step(_STEPS / "variants.sql", illness=_ILLNESS_ENDING, replaceable=replaceable)
    con.add("variants", sql_file(_STEPS / "generic_words.sql"))
    batches = map(pa.table, con.duck.sql("FROM variants").to_arrow_reader(_VARIANTS_A_BATCH))
    yield from map_in_threads(partial(_index_batch, writer.root), batches, resources.workers)
    con.execute("DROP TABLE variants")


def _index_batch(root: Path, variants: pa.Table) -> _Indexed:
    indexed, (ids, concept) = _Indexed(), numbered(variants["concept_id"])
    for some, stream in streams(variants.append_column("concept", pa.array(concept))):
        indexed.add_names(root, some, stream, ids)
    return indexed
