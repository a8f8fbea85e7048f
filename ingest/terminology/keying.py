"""Tokenising names and definitions as text is, on all cores: their keys, and their words."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from medsense.ingest.text.spans import KeyFilter, Keys, Spans, Stream
from medsense.ingest.text.tokens import Ints, Mask
from medsense.ingest.text.words import Kind
from medsense.schema.connection import Connection
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources, map_tasks
from medsense.schema.parts import PartWriter

_KEYS_A_NAME = 4
_BYTES_A_NAME = 30
_GROUPS_A_TASK = 8  # each task returns a whole filter
_ABBREVIATION_LETTERS = 5


@dataclass
class Keyed:
    """The parts are never added to the manifest, so they go when the transaction ends."""

    filter: KeyFilter
    names: list[Part] = field(default_factory=list)
    words: list[Part] = field(default_factory=list)


def key_spellings(con: Connection, writer: PartWriter, resources: Resources) -> Keyed:
    """Uses up the table `spellings`."""
    spellings = writer.copy(con.duck, "spellings", "FROM spellings")
    con.execute("DROP TABLE spellings")
    file = pq.read_metadata(writer.root / spellings.path)
    groups = range(file.num_row_groups)
    size = max(1, min(_GROUPS_A_TASK, len(groups) // resources.workers))
    tasks = [(spellings, groups[start : start + size], writer) for start in groups[::size]]
    sizes = [sum(file.row_group(group).num_rows for group in some) * _BYTES_A_NAME for _, some, _ in tasks]
    result = Keyed(KeyFilter.sized_for(spellings.rows * _KEYS_A_NAME))
    for some in map_tasks(_key_groups, tasks, sizes, "Indexing names", replace(resources, cluster=None)):
        result.filter.bits |= some.filter.bits
        result.names += some.names
        result.words += some.words
    return result


def _key_groups(task: tuple[Part, range, PartWriter]) -> Keyed:
    spellings, groups, writer = task
    result = Keyed(KeyFilter.sized_for(spellings.rows * _KEYS_A_NAME))
    with pq.ParquetFile(writer.root / spellings.path) as file:
        for group in groups:
            for batch, stream in _streams(file.read_row_group(group, use_threads=False)):
                result.names.append(writer.write("lexicon", _keyed(batch, stream, result.filter)))
                result.words.append(writer.write("glosses", _words(batch, stream)))
    return result


def _streams(rows: pa.Table) -> Iterator[tuple[pa.Table, Stream]]:
    """The rows of each language, with the words of their texts."""
    for lang in rows["lang"].unique():
        some = rows.filter(pc.field("lang") == lang).combine_chunks()
        yield some, Stream.of_names(some["text"], lang.as_py())


def _keyed(batch: pa.Table, stream: Stream, names: KeyFilter) -> pa.Table:
    """The batch's names with their keys, which are also added to the filter."""
    index, spans = stream.whole_texts()
    keys = name_keys(stream, spans, batch["in_capitals"].to_numpy()[index])
    usable = (keys != 0) & ~_comes_from(batch, "definition")[index]
    names.add(stream.keys_on_the_way(spans[usable]))
    is_german = stream.words.lang == "de"
    written = stream.written_keys(spans[usable]) if is_german else np.zeros(usable.sum(), np.uint64)
    return pa.table(
        {
            **{column: batch[column].take(index[usable]) for column in ("concept_id", "origin", "rank", "lang")},
            "is_plural": stream.are(Kind.PLURAL, spans.last[usable]),
            "name": keys[usable].view(np.int64),
            "written": pa.array(written.view(np.int64), mask=written == 0),
            "folded": spans.key[usable].view(np.int64),
        }
    )


def _words(batch: pa.Table, stream: Stream) -> pa.Table:
    """The content words of the batch's real names and definitions."""
    text, is_definition = stream.words.tokens.text, _comes_from(batch, "definition")
    counts = stream.words.are(Kind.CONTENT) & (is_definition | _comes_from(batch, "term"))[text]
    return pa.table(
        {
            "concept_id": batch["concept_id"].take(text[counts]),
            "stem": stream.words.stems[counts],
            "is_definition": is_definition[text[counts]],
        }
    )


def _comes_from(batch: pa.Table, origin: str) -> Mask:
    return np.asarray(pc.equal(batch["origin"], origin))


def name_keys(stream: Stream, names: Spans, in_capitals: Mask) -> Keys:
    """Each name's key; 0 for one that is never looked for, such as a stop word, a number or a letter."""

    def count(kind: int) -> Ints:
        return stream.total(stream.words.by_form["kinds"] & kind != 0, names)

    letters = stream.total(stream.words.by_form["letters"], names)
    has_content = count(Kind.CONTENT) > 0
    is_short = (letters <= _ABBREVIATION_LETTERS) & (count(Kind.PLAIN) == 0) & (count(Kind.CASED) > 0)
    # `A factor`, `NO synthase`: in lower case these start other phrases.
    starts_loud = stream.are(Kind.STOP, names.first) & ~stream.are(Kind.LOWER, names.first)
    is_cased = (is_short | starts_loud) & ~(in_capitals & has_content & (letters > 3))
    has_digits = count(Kind.DIGITS) > 0
    usable = (
        has_content | (count(Kind.SHORT_FORM) > 0) | (has_digits & (letters > 0) & (is_cased | (count(Kind.STOP) == 0)))
    )
    keys = names.key.copy()
    keys[is_cased] = stream.keys(names.first[is_cased], names.last[is_cased], "cased")
    return np.where(usable, keys, np.uint64(0))
