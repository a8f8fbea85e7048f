"""Where each concept is mentioned: an uncompressed Arrow file for each part of a run's decisions, a row a concept.

The files are mapped into memory, so a look-up costs only as much as its hits, however many concepts it asks for.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.text.tokens import Ints, Mask, ranges
from medsense.queries.search.catalogue import Catalogue
from medsense.queries.search.files import index_files, mapped, reading
from medsense.queries.search.hits import OFFSET_BITS, Hits
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources
from medsense.schema.parts import read_part
from medsense.schema.store import Snapshot

_UNDECIDED = ""


@dataclass(frozen=True)
class _File:
    first_document: int
    concepts: Ints  # each row's concept, by number
    bounds: Ints  # of each row's mentions in the arrays below
    document: Ints
    start: Ints
    length: Ints
    negated: Mask

    def hits(self, mentions: Ints, concepts: Ints) -> Hits:
        start = (self.document[mentions].astype(np.int64) + self.first_document << OFFSET_BITS) + self.start[mentions]
        return Hits(start, start + self.length[mentions], concepts, self.negated[mentions])


class ConceptIndex:
    def __init__(self, snapshot: Snapshot, decisions: list[Part], catalogue: Catalogue, resources: Resources) -> None:
        groups = [[part] for part in decisions if part.rows]
        batches = list(map(_batch, index_files(snapshot, groups, "concepts-1.arrow", _write, resources)))
        encoded = pa.chunked_array([batch["concept_id"] for batch in batches], pa.string()).combine_chunks()
        encoded = encoded.dictionary_encode()
        self.concept_ids: pa.Array = encoded.dictionary
        numbers = np.split(encoded.indices.to_numpy(), np.cumsum([batch.num_rows for batch in batches]))
        self._files = [_opened(*pair, catalogue) for pair in zip(batches, numbers, strict=False)]

    def numbers(self, concept_ids: Sequence[str]) -> Ints:
        """Of those concepts that are mentioned at all."""
        is_wanted = pc.is_in(self.concept_ids, pa.array(concept_ids, pa.string()))
        return np.flatnonzero(is_wanted.to_numpy(zero_copy_only=False))

    def concept_id(self, number: int) -> str:
        return str(self.concept_ids[number].as_py())

    def find(self, numbers: Ints) -> Hits:
        is_wanted = np.zeros(len(self.concept_ids), bool)
        is_wanted[numbers] = True
        found = []
        for file in self._files:
            if len(rows := np.flatnonzero(is_wanted.take(file.concepts))):
                first, end = file.bounds[rows], file.bounds[rows + 1]
                found.append(file.hits(ranges(first, end), np.repeat(file.concepts[rows], end - first)))
        return Hits.join(found)

    @cached_property
    def negated(self) -> Hits:
        """Every negated mention, in order."""
        mentions = [np.flatnonzero(file.negated) for file in self._files]
        found = [file.hits(some, some) for file, some in zip(self._files, mentions, strict=True)]
        return Hits.join(found).in_order()


def _write(root: Path, parts: list[Part], path: Path) -> None:
    rows = read_part(root, parts[0], ["doc", "start_char", "end_char", "concept_id", "negated", "linked"])
    first = pc.min(rows["doc"]).as_py()
    rows = rows.filter(rows["linked"])
    concepts = rows["concept_id"].fill_null(_UNDECIDED).combine_chunks().dictionary_encode()
    concept, start = concepts.indices.to_numpy(), rows["start_char"].to_numpy()
    document = rows["doc"].to_numpy() - first
    order = np.lexsort(((document << OFFSET_BITS) + start, concept))
    bounds = pa.array(np.append(0, np.cumsum(np.bincount(concept))), pa.int32())
    columns = {
        "document": document,
        "start": start,
        "length": rows["end_char"].to_numpy() - start,
        "negated": rows["negated"].to_numpy().astype(np.uint8),
    }
    lists = {name: pa.ListArray.from_arrays(bounds, _narrowest(values[order])) for name, values in columns.items()}
    batch = pa.record_batch({"concept_id": concepts.dictionary, **lists}, metadata={"first": str(first)})
    with pa.ipc.new_file(str(path), batch.schema) as file:
        file.write(batch)


def _narrowest(values: Ints) -> Ints:
    return values.astype(np.min_scalar_type(values.max(initial=0)))


def _batch(path: Path) -> pa.RecordBatch:
    with reading(path):
        return mapped(path).get_batch(0)


def _opened(batch: pa.RecordBatch, concepts: Ints, catalogue: Catalogue) -> _File:
    [first] = catalogue.numbers(np.array([int(batch.schema.metadata[b"first"])]))
    document, start, length, negated = (column.values.to_numpy() for column in batch.columns[1:])
    return _File(int(first), concepts, batch["start"].offsets.to_numpy(), document, start, length, negated.view(bool))
