"""Writing where each word occurs: a Parquet file for some shards, with a row a word of the text, sorted by `word`.

`word` is its lemma, language and form, with a space between. `gap` is the distance from its end to the next word.
`step` leads from one row's offset to the next row's, round the end of the texts if need be, and starts from 0 in
each row group. Such steps compress better than Parquet's own deltas, which can be negative.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from medsense.ingest.text.segmentation import Segmented
from medsense.ingest.text.tokens import Ints
from medsense.ingest.text.words import Kind
from medsense.queries.search.words import LANGUAGES, LEAST_PREFIX, lemma, plain
from medsense.schema.manifest import Part
from medsense.schema.parts import read_part
from medsense.schema.tables import arrow_schema

SUFFIX = "words-1.parquet"
NO_NEXT_WORD = 255  # as a gap: the sentence ends

_ROW_GROUP = 16_384
_SCHEMA = pa.schema({"word": pa.string(), "step": pa.int32(), "gap": pa.uint8()})


def text_starts(lengths: Ints) -> Ints:
    """Offsets count into the texts laid end to end."""
    return np.cumsum(lengths, dtype=np.int64) - lengths


def write(root: Path, parts: list[Part], path: Path) -> None:
    """`parts` are the shards' documents, in order, and their sections."""
    numbers: dict[str, int] = {}
    found, characters = [], 0
    for documents, sections in _shards(root, parts):
        lengths, languages = pc.utf8_length(documents["text"]).to_numpy(), documents["lang"].to_numpy()
        for lang in sorted(set(languages)):
            text = Segmented.read(documents.filter(languages == lang), lang, sections)
            form, start, gap = _words_in(text, characters + text_starts(lengths)[languages == lang])
            entries = [numbers.setdefault(_entry(each, lang), len(numbers)) for each in text.tokens.forms]
            found.append((np.array(entries, np.int32).take(form), start.astype(np.int32), gap.astype(np.uint8)))
        characters += int(lengths.sum())
    entry, start, gap = map(np.concatenate, zip(*found, strict=True))
    _save(_row_groups(pa.array(list(numbers), pa.string()), entry, start, gap, characters), path)


def _shards(root: Path, parts: list[Part]) -> Iterator[tuple[pa.Table, pa.Table]]:
    for part in (part for part in parts if part.table == "documents"):
        sections = [read_part(root, own) for own in parts if own.table == "sections" and own.shard == part.shard]
        documents = read_part(root, part, ["doc", "lang", "title", "text"])
        yield documents, sections[0] if sections else arrow_schema("sections").empty_table()


def _entry(form: str, lang: str) -> str:
    family = lang if lang in LANGUAGES else ""
    return f"{lemma(form, family)} {family} {form}" if form[0].isalnum() else ""


def _words_in(text: Segmented, starts: Ints) -> tuple[Ints, Ints, Ints]:
    """Each word's form, offset and gap. `starts` are the texts' offsets."""
    tokens = text.tokens
    word = np.flatnonzero(text.stream.words.are(Kind.WORD))
    sentence = np.cumsum(text.stream.token_opens)[word]
    gap = (np.roll(tokens.start[word], -1) - tokens.end[word]).clip(max=NO_NEXT_WORD)
    gap[np.diff(sentence, append=-1) != 0] = NO_NEXT_WORD
    return tokens.form[word], tokens.start[word] + (starts - tokens.text_starts)[tokens.text[word]], gap


def _row_groups(entries: pa.Array, entry: Ints, start: Ints, gap: Ints, characters: int) -> Iterator[pa.Table]:
    order = np.argsort((pc.rank(entries).to_numpy().astype(np.int64) << 32).take(entry) + start)
    for first in range(0, len(order), _ROW_GROUP):
        rows = order[first : first + _ROW_GROUP]
        step = np.diff(start[rows], prepend=0) % characters
        yield pa.table([entries.take(entry[rows]), step, gap[rows]], schema=_SCHEMA)


def _save(row_groups: Iterator[pa.Table], path: Path) -> None:
    with pq.ParquetWriter(
        path,
        _SCHEMA,
        compression="zstd",
        use_dictionary=["word", "gap"],
        column_encoding={"step": "BYTE_STREAM_SPLIT"},
        dictionary_pagesize_limit=1 << 30,  # readers count on one dictionary a row group
        write_statistics=False,
        store_schema=False,
    ) as file:
        summaries = []
        for rows in row_groups:
            file.write_table(rows)
            summaries.append(_summary(rows["word"]))
        file.add_key_value_metadata({"row_groups": json.dumps(summaries)})


def _summary(words: pa.ChunkedArray) -> tuple[str, str, str]:
    """A row group's least and greatest lemma, and how its forms begin."""
    entries = [entry.split(" ") for entry in words.unique().to_pylist()]
    beginnings = {plain(form)[:LEAST_PREFIX] for _, _, form in entries}
    return entries[0][0], entries[-1][0], f" {' '.join(sorted(beginnings))} "
