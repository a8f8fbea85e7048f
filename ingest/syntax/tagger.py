"""A linear part-of-speech tagger for biomedical English. Each token is tagged on its own, so it vectorises.

training/train_tagger.py makes the weights.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from medsense.ingest.text.spans import lookup
from medsense.ingest.text.tokens import Ints, Mask

WEIGHTS = Path(__file__).with_name("tagger.parquet")
WEIGHT_UNIT = 1 / 16
# Tags that no mention has. Gerunds are not among them: smoking and bleeding name concepts.
NOT_NOMINAL = ("VB", "VBP", "VBZ", "VBD", "VBN", "MD", "RB", "IN")

# A feature is one attribute of a token at some offset, or a pair of them.
Template = tuple[tuple[str, int], ...]
TEMPLATES: tuple[Template, ...] = (
    *(((name, 0),) for name in ("word", "end1", "end2", "end3", "end4", "end5", "start1", "start3", "shape", "tail")),
    *(((name, offset),) for offset in (-1, 1) for name in ("word", "end1", "end2", "end3", "shape")),
    *(((name, offset),) for offset in (-2, 2) for name in ("word", "end2")),
    (("word", -3),),
    (("word", -1), ("word", 0)),
    (("word", 0), ("word", 1)),
    (("word", -1), ("end2", 0)),
    (("end2", 0), ("word", 1)),
    (("word", -2), ("end2", 0)),
    (("end2", -1), ("end2", 0)),
    (("end2", 0), ("end2", 1)),
    (("word", 0), ("end2", 1)),
    (("shape", -1), ("shape", 0)),
    (("word", -2), ("word", -1)),
)
_REACH = 3
_EDGE = "\n"  # stands for whatever lies beyond the sentence


@dataclass(frozen=True)
class Sentences:
    """Running text as indices into its distinct forms."""

    forms: list[str]
    form: Ints
    opens: Mask


def attributes(forms: pa.Array) -> dict[str, pa.Array]:
    word = pc.replace_substring_regex(pc.utf8_lower(forms), r"\d+", "0")
    shape = forms
    for pattern, symbol in ((r"\p{Ll}+", "a"), (r"\p{Lu}\p{Lu}+", "AA"), (r"\p{Lu}", "A"), (r"\d+", "0")):
        shape = pc.replace_substring_regex(shape, pattern, symbol)
    return {
        "word": word,
        "shape": pc.utf8_slice_codeunits(shape, 0, 8),
        "tail": pc.replace_substring_regex(word, "^.+[-/](.)", r"\1"),
        **{f"end{length}": pc.utf8_slice_codeunits(word, -length) for length in range(1, 6)},
        **{f"start{length}": pc.utf8_slice_codeunits(word, 0, length) for length in (1, 3)},
    }


def features(text: Sentences, places: Ints, values: pa.Array) -> Iterator[Ints]:
    """Each template's feature at these tokens, as a number. `values` lists the attribute values that count."""
    sentence = np.cumsum(text.opens, dtype=np.int32)
    around = places + np.arange(-_REACH, _REACH + 1)[:, None]
    inside = (sentence.take(around, mode="clip") == sentence[places]) & (around >= 0) & (around < len(sentence))
    form = np.where(inside, text.form.take(around, mode="clip"), len(text.forms))
    is_used = np.zeros(len(text.forms) + 1, bool)
    is_used[form] = True
    form = (np.cumsum(is_used) - 1)[form]
    described = attributes(pa.array([*text.forms, _EDGE], pa.string()).filter(is_used))
    known = pc.index_in(pa.concat_arrays(list(described.values())), values).fill_null(len(values))
    numbers = dict(zip(described, known.to_numpy().astype(np.int64).reshape(len(described), -1), strict=True))
    for index, template in enumerate(TEMPLATES):
        feature = np.full(len(places), index << 48)
        for shift, (name, offset) in zip((24, 0), template, strict=False):
            feature |= numbers[name][form[_REACH + offset]] << shift
        yield feature


@dataclass(frozen=True)
class Tagger:
    tags: list[str]
    values: pa.Array
    features: Ints  # sorted
    weights: NDArray[np.int8]  # a row a feature, then a row of zeros
    doubtful: frozenset[str]  # the lower-case words that training often saw with a NOT_NOMINAL tag

    def scores(self, text: Sentences, places: Ints) -> NDArray[np.int16]:
        """A row a token, a column a tag."""
        total = np.zeros((len(places), len(self.tags)), np.int16)
        for feature in features(text, places, self.values):
            total += self.weights.take(lookup(self.features, feature), axis=0)
        return total

    def nominal_probability(self, text: Sentences, places: Ints) -> NDArray[np.float32]:
        scores = self.scores(text, places)
        odds = np.exp((scores - scores.max(axis=1, keepdims=True)) * np.float32(WEIGHT_UNIT))
        return np.asarray(1 - odds[:, np.isin(self.tags, NOT_NOMINAL)].sum(axis=1) / odds.sum(axis=1))

    def save(self, path: Path) -> None:
        columns = {
            "tags": pa.array([self.tags]),
            "values": pa.array([self.values.to_pylist()]),
            "feature_steps": pa.array([np.diff(self.features, prepend=0)]),
            "doubtful": pa.array([sorted(self.doubtful)]),
            "weights": pa.array([self.weights.tobytes()]),
        }
        pq.write_table(pa.table(columns), path, compression="zstd", compression_level=19, use_dictionary=False)


@cache
def english_tagger() -> Tagger:
    with pq.ParquetFile(WEIGHTS) as file:
        table = file.read(use_threads=False)
    stored = {name: table[name][0] for name in table.column_names}
    tags = stored["tags"].as_py()
    return Tagger(
        tags,
        stored["values"].values,
        np.cumsum(stored["feature_steps"].values.to_numpy()),
        np.frombuffer(stored["weights"].as_buffer(), np.int8).reshape(-1, len(tags)),
        frozenset(stored["doubtful"].as_py()),
    )


def english_tags(text: Sentences) -> tuple[list[str], Ints]:
    tagger = english_tagger()
    return tagger.tags, tagger.scores(text, np.arange(len(text.form))).argmax(axis=1)
