"""Finding words and phrases in the files that word_files.py describes."""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from medsense.ingest.text.tokens import Ints
from medsense.queries.search import word_files
from medsense.queries.search.catalogue import Catalogue
from medsense.queries.search.files import index_files, reading
from medsense.queries.search.hits import OFFSET_BITS, Hits
from medsense.queries.search.words import LEAST_PREFIX, Word, plain
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources
from medsense.schema.store import Snapshot

_SHARDS_A_FILE = 6  # a search pays for each file, and the memory to write one grows with it


@dataclass(frozen=True)
class _Occurrences:
    """Offsets into a file's texts, laid end to end."""

    start: Ints
    end: Ints
    next_start: Ints  # of the sentence's next word; -1 at its end


class WordIndex:
    def __init__(self, snapshot: Snapshot, catalogue: Catalogue, resources: Resources) -> None:
        sections = defaultdict(list)
        for part in snapshot.manifest.parts_of("sections"):
            sections[part.shard].append(part)
        runs = list(_runs_of_shards(catalogue.parts))
        groups = [[each for part in run for each in (part, *sections[part.shard])] for run in runs]
        paths = index_files(snapshot, groups, word_files.SUFFIX, word_files.write, resources)
        bounds = np.cumsum([0, *(sum(part.rows for part in run) for run in runs)])
        files = zip(paths, bounds, bounds[1:], strict=False)
        self._files = [_File(path, first, catalogue.lengths[first:end]) for path, first, end in files]

    def find(self, phrase: Sequence[Word]) -> Hits:
        """The words in a row, within a sentence."""
        return Hits.join([file.find(phrase) for file in self._files])


def _runs_of_shards(parts: list[Part]) -> Iterator[list[Part]]:
    """A source's shards come and go together, so they can share a file."""
    for _, of_source in groupby(parts, lambda part: part.owner):
        while run := list(islice(of_source, _SHARDS_A_FILE)):
            yield run


class _File:
    def __init__(self, path: Path, first_document: int, lengths: Ints) -> None:
        self._path, self._first_document, self._text_starts = path, first_document, word_files.text_starts(lengths)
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
            [words] = rows["word"].chunks
            lengths = _lengths_if_matching(words.dictionary, word).take(words.indices.to_numpy())
            chosen = np.flatnonzero(lengths)
            start = np.cumsum(rows["step"].to_numpy(), dtype=np.int64)[chosen] % self._characters
            gap = rows["gap"].to_numpy()[chosen]
            end = start + lengths[chosen]
            found.append(np.stack([start, end, np.where(gap == word_files.NO_NEXT_WORD, -1, end + gap)]))
        joined = np.concatenate(found, axis=1)
        return _Occurrences(*joined.take(np.argsort(joined[0], kind="stable"), axis=1))

    def _groups_with(self, word: Word) -> set[int]:
        if word.is_prefix:
            beginning = f" {plain(word.text)[:LEAST_PREFIX]} "
            return {at for at, beginnings in enumerate(self._beginnings) if beginning in beginnings}
        runs = (range(bisect_left(self._greatest, key), bisect_right(self._least, key)) for key in word.lemmas)
        return {at for run in runs for at in run}


def _lengths_if_matching(entries: pa.Array, word: Word) -> Ints:
    """The length of each entry's form, or 0 if it does not match. The entries are sorted."""
    lengths = np.zeros(len(entries), np.int64)
    for at in _with_prefix(entries, word.text) if word.is_prefix else _with_lemma(entries, word.lemmas):
        _, lang, form = entries[at].as_py().split(" ")
        lengths[at] = len(form) if word.is_prefix or word.matches(form, lang) else 0
    return lengths


def _with_prefix(entries: pa.Array, prefix: str) -> Iterable[int]:
    return np.flatnonzero(pc.match_substring_regex(entries, rf"(?i) \Q{prefix}\E[^ ]*$"))


def _with_lemma(entries: pa.Array, lemmas: set[str]) -> Iterable[int]:
    for key in lemmas:
        at = bisect_left(entries, f"{key} ", key=str)
        while at < len(entries) and str(entries[at]).startswith(f"{key} "):
            yield at
            at += 1


def _continued(phrase: _Occurrences, words: _Occurrences) -> _Occurrences:
    following = np.searchsorted(words.start, phrase.next_start)
    kept = np.flatnonzero(np.append(words.start, np.iinfo(np.int64).max).take(following) == phrase.next_start)
    following = following.take(kept)
    return _Occurrences(phrase.start[kept], words.end[following], words.next_start[following])
