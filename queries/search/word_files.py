"""Writing where each word occurs: an Arrow file for some shards, with a compressed batch for each block of entries.

An entry is a form with its lemma and language, as `lemma lang form`. Entries are sorted, and each has its occurrences
in order. A step leads from one occurrence's offset to the next one's, and starts from 0 for each entry. A gap is the
distance from a word's end to the next word.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.text.segmentation import Segmented
from medsense.ingest.text.tokens import Ints
from medsense.ingest.text.words import Kind
from medsense.queries.search.words import LANGUAGES, LEAST_PREFIX, lemma, plain
from medsense.schema.manifest import Part
from medsense.schema.parts import read_part
from medsense.schema.tables import arrow_schema

SUFFIX = "words-2.arrow"
NO_NEXT_WORD = 255  # as a gap: the sentence ends
STEP_BYTES = ("step0", "step1", "step2", "step3")  # the lowest first; they compress better apart

_BLOCK = 16_384  # occurrences; an entry with more has a block to itself
# A batch has one row. `entries` has a line each, and `counts` says how many occurrences each has.
_SCHEMA = pa.schema(
    {"entries": pa.string(), "counts": pa.list_(pa.int32())} | dict.fromkeys((*STEP_BYTES, "gaps"), pa.binary())
)


def text_starts(lengths: Ints) -> Ints:
    """Offsets count into the texts laid end to end."""
    return np.cumsum(lengths, dtype=np.int64) - lengths


def write(root: Path, parts: list[Part], path: Path) -> None:
    """`parts` are the shards' documents, in order, and their sections."""
    entries, entry, start, gap = _occurrences(root, parts)
    order = np.argsort(entry.astype(np.int64) << 32 | start)
    start, gap, counts = start.take(order), gap.take(order), np.bincount(entry).astype(np.int32)
    bounds = np.append(0, np.cumsum(counts))
    step = np.diff(start, prepend=0).astype("<i4")
    step[bounds[:-1]] = start[bounds[:-1]]
    columns, blocks = [*step.view(np.uint8).reshape(-1, len(STEP_BYTES)).T, gap], _blocks(bounds)
    schema = _SCHEMA.with_metadata({"blocks": json.dumps([_summary(entries[first:end]) for first, end in blocks])})
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_file(str(path), schema, options=options) as file:
        for first, end in blocks:
            row = ["\n".join(entries[first:end]), counts[first:end]]
            row += [column[bounds[first] : bounds[end]].tobytes() for column in columns]
            file.write(pa.record_batch([[value] for value in row], schema=_SCHEMA))


def _occurrences(root: Path, parts: list[Part]) -> tuple[list[str], Ints, Ints, Ints]:
    """The sorted entries; and each word's place among them, its offset and its gap."""
    by_family = defaultdict(list)
    for lang, text, starts in _texts(root, parts):
        by_family[lang if lang in LANGUAGES else ""].append(_words_in(text, starts))
    entries: list[str] = []
    columns = []
    for family, found in by_family.items():
        forms, start, gap = zip(*found, strict=True)
        words = pa.chunked_array(forms).combine_chunks()
        columns.append((words.indices.to_numpy() + len(entries), np.concatenate(start), np.concatenate(gap)))
        entries += [f"{lemma(form, family)} {family} {form}" for form in words.dictionary.to_pylist()]
    entry, offset, gaps = map(np.concatenate, zip(*columns, strict=True))
    order = pc.sort_indices(pa.array(entries, pa.string())).to_numpy()
    return [entries[at] for at in order.tolist()], np.argsort(order).astype(np.int32).take(entry), offset, gaps


def _texts(root: Path, parts: list[Part]) -> Iterator[tuple[str, Segmented, Ints]]:
    """Each shard's documents of each language, with their texts' offsets."""
    characters = 0
    for part in (part for part in parts if part.table == "documents"):
        own = (read_part(root, each) for each in parts if each.table == "sections" and each.shard == part.shard)
        sections = next(own, arrow_schema("sections").empty_table())
        documents = read_part(root, part, ["doc", "lang", "title", "text"])
        lengths, languages = pc.utf8_length(documents["text"]).to_numpy(), documents["lang"].to_numpy()
        for lang in sorted(set(languages)):
            text = Segmented.read(documents.filter(languages == lang), lang, sections)
            yield lang, text, characters + text_starts(lengths)[languages == lang]
        characters += int(lengths.sum())


def _words_in(text: Segmented, starts: Ints) -> tuple[pa.DictionaryArray, Ints, Ints]:
    """Each word's form, offset and gap. `starts` are the texts' offsets."""
    tokens = text.tokens
    word = np.flatnonzero(text.stream.words.are(Kind.WORD))
    sentence = np.cumsum(text.stream.token_opens)[word]
    gap = (np.roll(tokens.start[word], -1) - tokens.end[word]).clip(max=NO_NEXT_WORD)
    gap[np.diff(sentence, append=-1) != 0] = NO_NEXT_WORD
    start = tokens.start[word] + (starts - tokens.text_starts)[tokens.text[word]]
    used = pa.array(tokens.form[word]).dictionary_encode()
    forms = pa.DictionaryArray.from_arrays(used.indices, tokens.strings.take(used.dictionary))
    return forms, start.astype(np.int32), gap.astype(np.uint8)


def _blocks(bounds: Ints) -> list[tuple[int, int]]:
    """Ranges of entries, from the bounds of their occurrences."""
    large = np.flatnonzero(np.diff(bounds) >= _BLOCK)
    cuts = np.concatenate([np.flatnonzero(np.diff(bounds // _BLOCK)) + 1, large, [0, len(bounds) - 1]])
    return list(pairwise(np.unique(cuts).tolist()))


def _summary(entries: list[str]) -> tuple[str, str, str]:
    """A block's least and greatest lemma, and how its forms begin."""
    beginnings = {plain(entry.rpartition(" ")[2])[:LEAST_PREFIX] for entry in entries}
    return entries[0].partition(" ")[0], entries[-1].partition(" ")[0], f" {' '.join(sorted(beginnings))} "
