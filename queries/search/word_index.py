"""Where each word occurs: a Parquet file a shard, with a row a word of the text, sorted by lemma.

`step` leads from one row's offset to the next row's, round the end of the shard if need be, and starts from 0 in
each row group. Such steps compress better than Parquet's own deltas, which can be negative.
"""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from medsense.ingest.text.segmentation import Segmented
from medsense.ingest.text.spans import lookup
from medsense.ingest.text.tokens import Ints
from medsense.ingest.text.words import Kind
from medsense.queries.search.catalogue import Catalogue
from medsense.queries.search.files import index_files, reading
from medsense.queries.search.hits import OFFSET_BITS, Hits
from medsense.queries.search.words import LANGUAGES, LEAST_PREFIX, Word, lemma, plain
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources
from medsense.schema.parts import read_part
from medsense.schema.store import Snapshot
from medsense.schema.tables import arrow_schema

_ROW_GROUP = 16_384
_NO_NEXT_WORD = 255  # as a gap: the sentence ends


@dataclass(frozen=True)
class _Occurrences:
    """Offsets into a shard's texts, laid end to end."""

    start: Ints
    end: Ints
    next_start: Ints  # of the sentence's next word; -1 at its end


class WordIndex:
    def __init__(self, snapshot: Snapshot, catalogue: Catalogue, resources: Resources) -> None:
        sections = defaultdict(list)
        for part in snapshot.manifest.parts_of("sections"):
            sections[part.shard].append(part)
        groups = [[part, *sections[part.shard]] for part in catalogue.parts]
        paths = index_files(snapshot, groups, "words-2.parquet", _write, resources)
        shards = zip(paths, catalogue.bounds, catalogue.bounds[1:], strict=False)
        self._files = [_File(path, first, catalogue.lengths[first:end]) for path, first, end in shards]

    def find(self, phrase: Sequence[Word]) -> Hits:
        """The words in a row, within a sentence."""
        return Hits.join([file.find(phrase) for file in self._files])


class _File:
    def __init__(self, path: Path, first_document: int, lengths: Ints) -> None:
        self._path, self._first_document, self._text_starts = path, first_document, _text_starts(lengths)
        self._characters = int(lengths.sum())
        with reading(path):
            self._metadata = pq.read_metadata(path)
        groups = json.loads(self._metadata.metadata[b"row_groups"])
        self._least, self._greatest, self._beginnings = ([group[column] for group in groups] for column in range(3))

    def find(self, phrase: Sequence[Word]) -> Hits:
        with (
            reading(self._path),
            pq.ParquetFile(self._path, metadata=self._metadata, read_dictionary=["word"]) as file,
        ):
            found = self._occurrences(file, phrase[0])
            for word in phrase[1:]:
                if len(found.start):
                    found = _continued(found, self._occurrences(file, word))
        document = np.searchsorted(self._text_starts, found.start, "right") - 1
        shift = (document + self._first_document << OFFSET_BITS) - self._text_starts[document]
        return Hits.of_words(found.start + shift, found.end + shift)

    def _occurrences(self, file: pq.ParquetFile, word: Word) -> _Occurrences:
        found = [np.zeros((3, 0), np.int64)]
        for group in self._groups_with(word):
            rows = file.read_row_group(group, use_threads=False)
            words = rows["word"].combine_chunks()
            lengths = _lengths_if_matching(words.dictionary, word).take(words.indices.to_numpy())
            chosen = np.flatnonzero(lengths)
            start = np.cumsum(rows["step"].to_numpy(), dtype=np.int64)[chosen] % self._characters
            gap = rows["gap"].to_numpy()[chosen]
            end = start + lengths[chosen]
            found.append(np.stack([start, end, np.where(gap == _NO_NEXT_WORD, -1, end + gap)]))
        joined = np.concatenate(found, axis=1)
        return _Occurrences(*joined[:, np.argsort(joined[0], kind="stable")])

    def _groups_with(self, word: Word) -> set[int]:
        if word.is_prefix:
            beginning = f" {plain(word.text)[:LEAST_PREFIX]} "
            return {at for at, beginnings in enumerate(self._beginnings) if beginning in beginnings}
        keys = {lemma(word.text, lang) for lang in LANGUAGES}
        return {at for key in keys for at in range(bisect_left(self._greatest, key), bisect_right(self._least, key))}


def _lengths_if_matching(entries: pa.Array, word: Word) -> Ints:
    """The length of each entry's form, or 0 if it does not match. An entry is `lemma language form`."""
    if word.is_prefix:
        is_near = np.asarray(pc.match_substring_regex(entries, rf"(?i) \Q{word.text}\E[^ ]*$"))
    else:
        keys = {lemma(word.text, lang) for lang in LANGUAGES}
        is_near = np.any([np.asarray(pc.starts_with(entries, f"{key} ")) for key in keys], axis=0)
    lengths = np.zeros(len(entries), np.int64)
    for at, entry in zip(np.flatnonzero(is_near), entries.filter(is_near).to_pylist(), strict=True):
        _, lang, form = entry.split(" ")
        lengths[at] = len(form) if word.is_prefix or word.matches(form, lang) else 0
    return lengths


def _continued(phrase: _Occurrences, words: _Occurrences) -> _Occurrences:
    following = lookup(words.start, phrase.next_start)
    kept, following = following >= 0, following[following >= 0]
    return _Occurrences(phrase.start[kept], words.end[following], words.next_start[following])


def _text_starts(lengths: Ints) -> Ints:
    return np.cumsum(lengths, dtype=np.int64) - lengths


def _write(root: Path, parts: list[Part], path: Path) -> None:
    documents = read_part(root, parts[0], ["doc", "lang", "title", "text"])
    sections = read_part(root, parts[1]) if parts[1:] else arrow_schema("sections").empty_table()
    lengths = pc.utf8_length(documents["text"]).to_numpy()
    starts = _text_starts(lengths)
    languages = documents["lang"].to_numpy()
    entries: list[str] = []
    found = []
    for lang in sorted(set(languages)):
        text = Segmented.read(documents.filter(languages == lang), lang, sections)
        form, start, gap = _words_in(text, starts[languages == lang])
        found.append((form + len(entries), start, gap))
        family = lang if lang in LANGUAGES else ""
        entries += [f"{lemma(form, family)} {family} {form}" if form[0].isalnum() else "" for form in text.tokens.forms]
    entry, start, gap = map(np.concatenate, zip(*found, strict=True))
    _save(_sorted_rows(pa.array(entries, pa.string()), entry, start, gap, int(lengths.sum())), path)


def _words_in(text: Segmented, text_starts: Ints) -> tuple[Ints, Ints, Ints]:
    """Each word's form and start, and the gap between its end and the next word."""
    tokens = text.tokens
    word = np.flatnonzero(text.stream.words.are(Kind.WORD))
    sentence = np.cumsum(text.stream.token_opens)[word]
    gap = (np.roll(tokens.start[word], -1) - tokens.end[word]).clip(max=_NO_NEXT_WORD)
    gap[np.diff(sentence, append=-1) != 0] = _NO_NEXT_WORD
    return tokens.form[word], tokens.start[word] + (text_starts - tokens.text_starts)[tokens.text[word]], gap


def _sorted_rows(entries: pa.Array, entry: Ints, start: Ints, gap: Ints, characters: int) -> pa.Table:
    rank = pc.rank(entries, tiebreaker="dense").to_numpy().astype(np.int64)
    order = np.argsort((rank[entry] << 32) + start)
    step = np.diff(start[order], prepend=0) % max(characters, 1)
    step[::_ROW_GROUP] = start[order[::_ROW_GROUP]]
    return pa.table({"word": entries.take(entry[order]), "step": step.astype(np.int32), "gap": gap[order].astype("u1")})


def _save(rows: pa.Table, path: Path) -> None:
    groups = [_summary(rows["word"][first : first + _ROW_GROUP]) for first in range(0, len(rows), _ROW_GROUP)]
    with pq.ParquetWriter(
        path,
        rows.schema,
        compression="zstd",
        use_dictionary=["word", "gap"],
        column_encoding={"step": "BYTE_STREAM_SPLIT"},
        write_statistics=False,
        store_schema=False,
    ) as file:
        file.write_table(rows, _ROW_GROUP)
        file.add_key_value_metadata({"row_groups": json.dumps(groups)})


def _summary(words: pa.ChunkedArray) -> tuple[str, str, str]:
    """A row group's least and greatest lemma, and how its forms begin."""
    entries = [entry.split(" ") for entry in words.unique().to_pylist()]
    beginnings = {plain(form)[:LEAST_PREFIX] for _, _, form in entries}
    return entries[0][0], entries[-1][0], f" {' '.join(sorted(beginnings))} "
