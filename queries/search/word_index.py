"""Finding words and phrases in the files that word_files.py describes."""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.text.tokens import Ints, ranges
from medsense.queries.search import word_files
from medsense.queries.search.catalogue import Catalogue
from medsense.queries.search.files import index_files, mapped, reading
from medsense.queries.search.hits import OFFSET_BITS, Hits
from medsense.queries.search.words import LEAST_PREFIX, Word, plain
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources
from medsense.schema.store import Snapshot

# A search pays for each file, and the memory to write one grows with it. A change needs a new word_files.SUFFIX.
_SHARDS_A_FILE = 8
# An occurrence is one number, so that many are quick to sort: its offset in a file's texts, its length and its gap.
_START, _LENGTH = 32, 8  # shifts


class WordIndex:
    def __init__(self, snapshot: Snapshot, catalogue: Catalogue, resources: Resources) -> None:
        sections = defaultdict(list)
        for part in snapshot.manifest.parts_of("sections"):
            sections[part.shard].append(part)
        runs = list(_runs_of_shards(catalogue.parts))
        groups = [[each for part in run for each in (part, *sections[part.shard])] for run in runs]
        paths = index_files(snapshot, groups, word_files.SUFFIX, word_files.write, resources)
        self._bounds = np.cumsum([0, *(sum(part.rows for part in run) for run in runs)])
        files = zip(paths, self._bounds, self._bounds[1:], strict=False)
        self._files = [_File(path, first, catalogue.lengths[first:end]) for path, first, end in files]

    def find(self, phrase: Sequence[Word], outside: Hits) -> Iterator[Hits]:
        """The words in a row within a sentence, a file at a time, but for those within `outside`, which is in order."""
        bounds = outside.start.searchsorted(self._bounds << OFFSET_BITS)
        for file, first, end in zip(self._files, bounds, bounds[1:], strict=False):
            hits = file.find(phrase)
            yield hits[~hits.lie_within(outside[first:end])]


def _runs_of_shards(parts: list[Part]) -> Iterator[list[Part]]:
    """A source's shards come and go together, so they can share a file."""
    for _, of_source in groupby(parts, lambda part: part.owner):
        while run := list(islice(of_source, _SHARDS_A_FILE)):
            yield run


class _File:
    def __init__(self, path: Path, first_document: int, lengths: Ints) -> None:
        self._path, self._first_document, self._text_starts = path, first_document, word_files.text_starts(lengths)
        self._reader = mapped(path)
        blocks = json.loads(self._reader.schema.metadata[b"blocks"])
        self._least, self._greatest, self._beginnings = ([block[column] for block in blocks] for column in range(3))

    def find(self, phrase: Sequence[Word]) -> Hits:
        first = last = self._occurrences(phrase[0])
        for word in phrase[1:]:
            if len(last):
                kept, last = _followed(last, self._occurrences(word))
                first = first.take(kept)
        start = first >> _START
        document = np.searchsorted(self._text_starts, start, "right") - 1
        shift = (document + self._first_document << OFFSET_BITS) - self._text_starts[document]
        return Hits.of_words(start + shift, _ends(last) + shift)

    def _occurrences(self, word: Word) -> Ints:
        """In order."""
        with reading(self._path):
            found = [_occurrences_in(self._reader.get_batch(at), word) for at in self._blocks_with(word)]
        return np.sort(np.concatenate([np.zeros(0, np.int64), *found]), kind="stable")

    def _blocks_with(self, word: Word) -> set[int]:
        if word.is_prefix:
            beginning = f" {plain(word.text)[:LEAST_PREFIX]} "
            return {at for at, beginnings in enumerate(self._beginnings) if beginning in beginnings}
        runs = (range(bisect_left(self._greatest, key), bisect_right(self._least, key)) for key in word.lemmas)
        return {at for run in runs for at in run}


def _occurrences_in(block: pa.RecordBatch, word: Word) -> Ints:
    entries = block["entries"][0].as_py().split("\n")
    chosen, lengths = np.array(list(_matching(entries, word)), np.int32).reshape(-1, 2).T
    counts = block["counts"].values.to_numpy()
    ends, counts = np.cumsum(counts, dtype=np.int32)[chosen], counts[chosen]
    rows = slice(None) if len(chosen) == len(entries) else ranges(ends - counts, ends)
    *step, gap = (np.frombuffer(column[0].as_buffer(), np.uint8)[rows] for column in block.columns[2:])
    reached = np.cumsum(np.stack(step, axis=1).view("<i4"), dtype=np.int64)
    start = reached - np.repeat(np.append(0, reached[np.cumsum(counts) - 1])[:-1], counts)
    return np.asarray(start << _START | np.repeat(lengths.astype(np.int64) << _LENGTH, counts) | gap)


def _matching(entries: list[str], word: Word) -> Iterator[tuple[int, int]]:
    """The place of each entry that matches, in order, with the length of its form."""
    for at in _with_prefix(entries, word.text) if word.is_prefix else _with_lemma(entries, word.lemmas):
        _, lang, form = entries[at].split(" ")
        if word.is_prefix or word.matches(form, lang):
            yield at, len(form)


def _with_prefix(entries: list[str], prefix: str) -> Iterable[int]:
    return np.flatnonzero(pc.match_substring_regex(pa.array(entries), rf"(?i) \Q{prefix}\E[^ ]*$"))


def _with_lemma(entries: list[str], lemmas: set[str]) -> Iterable[int]:
    for key in sorted(lemmas):
        yield from range(bisect_left(entries, f"{key} "), bisect_left(entries, f"{key}!"))  # "!" follows the space


def _ends(words: Ints) -> Ints:
    return (words >> _START) + (words.astype(np.uint32) >> _LENGTH)


def _followed(words: Ints, others: Ints) -> tuple[Ints, Ints]:
    """The places of the words that one of the others follows in a sentence, and those others."""
    gap = words.astype(np.uint8)
    wanted = _ends(words) + gap
    following = np.append(others, -1).take(np.searchsorted(others, wanted << _START))
    kept = np.flatnonzero((following >> _START == wanted) & (gap != word_files.NO_NEXT_WORD))
    return kept, following.take(kept)
