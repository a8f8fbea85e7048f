"""What every parser takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pyarrow as pa

from medsense.ingest.syntax.units import coded
from medsense.ingest.text.tokens import Ints, Mask
from medsense.schema.errors import MedsenseError

_PREPOSITIONS = "about against as at between by for from in into of on through to with"
RELATIONS = ("SUBJ", "OBJ", *_PREPOSITIONS.upper().split())
SUBJ, OBJ = 0, 1
_GERMAN_PREPOSITIONS = "als an auf aus bei durch für gegen mit nach über um unter von vor zu zwischen"
STORED_RELATIONS = (*RELATIONS, *_GERMAN_PREPOSITIONS.upper().split())
CONTRACTIONS = {"im": "in", "ins": "in", "am": "an", "beim": "bei", "vom": "von", "zum": "zu", "zur": "zu"}
FAILURES = ("fail", "unable")  # they negate the infinitive that follows
NEGATIONS = ("not", "n't", "never", "no", "neither", "nor", "nicht", "nie", "kein", "keine", "keinen", "keiner")


class Unavailable(MedsenseError):
    """A parser cannot read a language here. The message says what would let it."""


@dataclass(frozen=True)
class Batch:
    """Documents of one language."""

    lang: str
    documents: pa.Table  # doc, text
    units: pa.Table  # rows of the stored table, in the order of the text; its strings are dictionary-encoded


@dataclass(frozen=True)
class Parser(ABC):
    """It holds only its options, since it is sent to worker processes."""

    name: ClassVar[str]
    batch_documents: ClassVar[int] = 1_000_000  # the most that an interruption can lose, for each core
    document_cost: ClassVar[int] = 200  # a document's work, in bytes of text that take as long to analyse

    @abstractmethod
    def version(self, lang: str) -> str:
        """Names what the results depend on: a change has everything parsed again. May raise `Unavailable`."""

    @abstractmethod
    def parse(self, batch: Batch) -> dict[str, pa.Table]:
        """Rows for `tuples`, and for any other stored table that has a `doc` column."""


@dataclass(frozen=True)
class Found:
    """Tuples, as row numbers of units."""

    verb: Ints
    relation: Ints  # place in STORED_RELATIONS, which start with RELATIONS
    argument: Ints  # the head
    phrase: Ints  # where the argument's phrase starts
    implied: Mask
    negated: Mask

    @classmethod
    def of(cls, rows: Iterable[tuple[int, str, int, int, bool, bool]]) -> "Found":
        """From a row of the fields for each tuple, with the relation by name."""
        numbers = [(verb, STORED_RELATIONS.index(relation), *rest) for verb, relation, *rest in rows]
        verb, relation, argument, phrase, implied, negated = np.array(numbers, np.int64).reshape(-1, 6).T
        return cls(verb, relation, argument, phrase, implied.astype(bool), negated.astype(bool))


def tuple_table(parser: str, units: pa.Table, found: Found) -> pa.Table:
    """Rows for `tuples`, in the order of the text and without repeats."""
    key = (found.verb.astype(np.int64) * len(STORED_RELATIONS) + found.relation) * len(units) + found.argument
    kept = np.unique(key, return_index=True)[1]
    verb, argument = found.verb[kept], found.argument[kept]
    return pa.table(
        {
            "parser": coded(np.zeros(len(kept), np.int32), [parser]),
            "doc": units["doc"].take(verb),
            "sentence": units["sentence"].take(verb),
            "verb": units["lemma"].take(verb).cast(pa.string()),
            "relation": coded(found.relation[kept], STORED_RELATIONS),
            "argument": units["lemma"].take(argument).cast(pa.string()),
            "verb_start": units["start_char"].take(verb),
            "verb_end": units["end_char"].take(verb),
            "phrase_start": units["start_char"].take(found.phrase[kept]),
            "start_char": units["start_char"].take(argument),
            "end_char": units["end_char"].take(argument),
            "implied": found.implied[kept],
            "negated": found.negated[kept],
        }
    )
