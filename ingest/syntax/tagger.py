"""A linear part-of-speech tagger for biomedical English. Each token is tagged on its own, so it vectorises.

training/train_tagger.py makes the weights.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from medsense.ingest.syntax.features import Described, Vocabulary
from medsense.ingest.syntax.features import Sentences as Sentences
from medsense.ingest.text.spans import Keys
from medsense.ingest.text.tokens import Ints

WEIGHTS = Path(__file__).with_name("tagger.parquet")
WEIGHT_UNIT = 1 / 16
# Tags that no mention has. Gerunds are not among them: smoking and bleeding name concepts.
NOT_NOMINAL = ("VB", "VBP", "VBZ", "VBD", "VBN", "MD", "RB", "IN")

SLOT_BITS = 21  # of a feature's hash; no two features that have weights share them
_CHECK_BITS = 32 - SLOT_BITS
_CHECK = (1 << _CHECK_BITS) - 1
_BLOCK = 4096  # tokens whose scores stay in the processor's cache

Scores = NDArray[np.int16]


@dataclass(frozen=True)
class Tagger:
    tags: list[str]
    vocabulary: Vocabulary
    features: NDArray[np.uint32]  # the high halves of their hashes, sorted
    weights: NDArray[np.int8]  # a row of zeros, then a row a feature
    doubtful: pa.Array  # the lower-case words that training often saw with a NOT_NOMINAL tag

    def tag(self, text: Sentences) -> Ints:
        """Each token's place in `tags`."""
        described = Described(text, self.vocabulary)
        tag = described.certain.take(text.form)
        for places, scores in self._scored(described, np.flatnonzero(tag < 0)):
            tag[places] = scores.argmax(axis=1)
        return tag

    def scores(self, text: Sentences, places: Ints) -> Scores:
        """A row a token, a column a tag."""
        blocks = [scores for _, scores in self._scored(Described(text, self.vocabulary, places), places)]
        return np.concatenate([np.zeros((0, len(self.tags)), np.int16), *blocks])

    def nominal_probability(self, text: Sentences, places: Ints) -> NDArray[np.float32]:
        scores = self.scores(*text.around(places))
        odds = np.exp((scores - scores.max(axis=1, keepdims=True)) * np.float32(WEIGHT_UNIT))
        return np.asarray(1 - odds[:, np.isin(self.tags, NOT_NOMINAL)].sum(axis=1) / odds.sum(axis=1))

    def _scored(self, described: Described, places: Ints) -> Iterator[tuple[Ints, Scores]]:
        form = described.text.form
        own = np.zeros((len(described.text.forms), len(self.tags)), np.int16)
        for forms in _blocks(np.flatnonzero(np.bincount(form.take(places)))):
            own[forms] = self._added(own.take(forms, axis=0), described.own_features(forms))
        for block in _blocks(places):
            yield block, self._added(own.take(form.take(block), axis=0), described.context_features(block))

    def _added(self, total: Scores, features: Iterable[Keys]) -> Scores:
        for feature in features:
            total += self.weights.take(self.rows(feature), axis=0)
        return total

    def rows(self, feature: Keys) -> Ints:
        """Of `weights`; 0 for a feature that has none."""
        slot = self._slots.take((feature >> np.uint64(64 - SLOT_BITS)).view(np.int64))
        is_same = (slot ^ (feature >> np.uint64(32)).astype(np.uint32)) & _CHECK == 0
        return np.asarray((slot >> _CHECK_BITS).astype(np.intp) * is_same)

    @cached_property
    def _slots(self) -> NDArray[np.uint32]:
        """Each holds a row number, and the rest of its feature's hash."""
        slots = np.zeros(1 << SLOT_BITS, np.uint32)
        rows = np.arange(1, len(self.features) + 1, dtype=np.uint32)
        slots[self.features >> _CHECK_BITS] = rows << _CHECK_BITS | self.features & _CHECK
        return slots

    def save(self, path: Path) -> None:
        columns = {
            "tags": pa.array([self.tags]),
            "feature_steps": pa.array([np.diff(self.features, prepend=np.uint32(0))]),
            "doubtful": pa.array([self.doubtful.sort().to_pylist()]),
            "weights": pa.array([self.weights.tobytes()]),
            **{f"vocabulary_{name}": pa.array([values]) for name, values in vars(self.vocabulary).items()},
        }
        pq.write_table(pa.table(columns), path, compression="zstd", compression_level=19, use_dictionary=False)


def _blocks(items: Ints) -> Iterator[Ints]:
    return (items[start : start + _BLOCK] for start in range(0, len(items), _BLOCK))


@cache
def english_tagger() -> Tagger:
    with pq.ParquetFile(WEIGHTS) as file:
        table = file.read(use_threads=False)
    stored = {name: table[name][0] for name in table.column_names}
    tags = stored["tags"].as_py()
    vocabulary = (stored[f"vocabulary_{name}"].values for name in Vocabulary.__dataclass_fields__)
    return Tagger(
        tags,
        Vocabulary(*(values.to_numpy(zero_copy_only=False) for values in vocabulary)),
        np.cumsum(stored["feature_steps"].values.to_numpy(), dtype=np.uint32),
        np.frombuffer(stored["weights"].as_buffer(), np.int8).reshape(-1, len(tags)),
        stored["doubtful"].values,
    )


def english_tags(text: Sentences) -> tuple[list[str], Ints]:
    return english_tagger().tags, english_tagger().tag(text)
