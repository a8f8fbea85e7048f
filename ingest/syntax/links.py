"""What the chunker's levels find out about the units, and the tuples that follow from it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.syntax.cascade import Reduced
from medsense.ingest.syntax.parser import FAILURES, NEGATIONS, OBJ, SUBJ, Found
from medsense.ingest.text.tokens import Ints, Mask, ranges

_NESTING = 3  # of lists within lists, and of verbs that inherit a subject in turn


class Links:
    """Each array has an entry for each unit, and a last one that stands for none (-1)."""

    def __init__(self, units: pa.Table) -> None:
        lemmas = units["lemma"].combine_chunks()
        self._lemmas = lemmas.dictionary
        self._lemma = np.append(lemmas.indices.to_numpy(), np.int32(len(self._lemmas)))
        self.phrase_start = np.arange(len(units) + 1, dtype=np.int32)
        self.is_passive, self.is_negated, self._is_implied = np.zeros((3, len(units) + 1), bool)
        self._first_conjunct = self.phrase_start.copy()
        self._subject = np.full(len(units) + 1, -1, np.int32)
        self._complements: list[tuple[Ints, Ints, Ints]] = []  # verb, relation, argument

    def place_among(self, lemmas: str, rows: Ints) -> Ints:
        """Of each unit's lemma, or -1."""
        places = pc.index_in(self._lemmas, pa.array(lemmas.split())).fill_null(-1).to_numpy()
        return np.append(places, -1)[self._lemma[rows]]

    def is_among(self, lemmas: str, rows: Ints) -> Mask:
        return self.place_among(lemmas, rows) >= 0

    def add_noun_chunks(self, chunks: Reduced) -> None:
        np.minimum.at(self.phrase_start, *chunks.of("NOUN", "NUM", "ADJ"))
        phrase, determiner = chunks.of("DET", "BOTH")
        self.is_negated[phrase[self.is_among(" ".join(NEGATIONS), determiner)]] = True

    def add_coordinations(self, phrases: Reduced, members: str) -> None:
        first, member = phrases.of(*members.split())
        self._first_conjunct[member] = first
        self.is_negated[phrases.after("NOT")] = True
        phrase, conjunction = phrases.of("AND")
        has_or = np.isin(first, phrase[self.is_among("or nor", conjunction)])
        self.is_negated[member[has_or & self.is_negated[first]]] = True

    def add_complements(self, verb: Ints, relation: Ints | int, noun: Ints) -> None:
        self._complements.append((verb, np.broadcast_to(relation, verb.shape), noun))

    def add_subjects(self, verb: Ints, noun: Ints, implied: bool) -> None:
        """A verb keeps the first that it is given."""
        verb, first = np.unique(verb, return_index=True)
        is_new = self._subject[verb] < 0
        self._subject[verb[is_new]], self._is_implied[verb[is_new]] = noun[first[is_new]], implied

    def share_subjects(self, verb: Ints, earlier: Ints, implied: bool) -> None:
        is_new = self._subject[verb] < 0
        verb, earlier = verb[is_new], earlier[is_new]
        for _ in range(_NESTING):
            self._subject[verb], self._is_implied[verb] = self._subject[earlier], self._is_implied[earlier] | implied

    def add_infinitives(self, verb: Ints, earlier: Ints, adjective: Ints) -> None:
        self.share_subjects(verb, earlier, implied=True)
        fails = self.is_among(" ".join(FAILURES), np.where(adjective >= 0, adjective, earlier))
        self.is_negated[verb] |= self.is_negated[earlier] ^ fails

    def tuples(self) -> Found:
        """Undoes passives, and spreads each tuple over the conjuncts of its verb and of its argument."""
        verb = np.flatnonzero(self._subject >= 0)
        verb = verb[~self.is_among("be", verb)]
        subjects = verb, np.where(self.is_passive[verb], OBJ, SUBJ), self._subject[verb]
        verb, relation, noun = map(np.concatenate, zip(subjects, *self._complements, strict=True))
        implied = self._is_implied[verb] & (self._subject[verb] == noun)
        conjuncts = _Groups(self._first_conjunct)
        by_verb, verb = conjuncts.of(verb)
        by_noun, noun = conjuncts.of(noun[by_verb])
        verb, source = verb[by_noun], by_verb[by_noun]
        negated = self.is_negated[verb] | self.is_negated[noun]
        return Found(verb, relation[source], noun, self.phrase_start[noun], implied[source], negated)


class _Groups:
    def __init__(self, first: Ints) -> None:
        for _ in range(_NESTING):
            first = first[first]
        self._first, self._members, self._sizes = first, np.argsort(first, kind="stable"), np.bincount(first)
        self._ends = np.cumsum(self._sizes)

    def of(self, rows: Ints) -> tuple[Ints, Ints]:
        """For each member of these rows' groups: the place among `rows` that led to it, and its own row."""
        size, end = self._sizes[self._first[rows]], self._ends[self._first[rows]]
        return np.repeat(np.arange(len(rows)), size), self._members[ranges(end - size, end)]
