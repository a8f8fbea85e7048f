"""A finite-state cascade in the manner of Abney's Cass: chunks, then larger phrases, then simple clauses.

Every repetition in a rule is bounded or cannot be re-entered, so that time stays linear in a sentence's length.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.syntax.categories import first_level
from medsense.ingest.syntax.parser import (
    NEGATIONS,
    OBJ,
    RELATIONS,
    SUBJ,
    Batch,
    Found,
    Parser,
    Unavailable,
    tuple_table,
)
from medsense.ingest.text.tokens import Ints, Mask, ranges

_ADVERBS = "[ADV NOT ONLY WELL BOTH]{0,4}+"
_ANY_PREP = "[PREP OF BY AS TO BETWEEN THAN]"
_MODIFIER = "[NOUN NUM ADJ POSSESSIVE]"
# Verb chunks: ACTIVE and PASSIVE are finite, as is COPULA; TO_ACTIVE and TO_PASSIVE are infinitives.
_FINITE = "[ACTIVE PASSIVE COPULA]"
_VERB = "[ACTIVE PASSIVE TO_ACTIVE TO_PASSIVE EN ING]"
_PP = f"(ADV? {_ANY_PREP}{{1,2}} (NP | ADJP))"
_NONFINITE = f"((ADV? {_ANY_PREP})? ADV? [EN ING TO_ACTIVE TO_PASSIVE TO_COPULA] NP?)"
_TAIL = f"(({_PP} | {_NONFINITE} | ADJP | ADV | AND (?={_ANY_PREP}|EN|ING)){{0,12}}+)"
_RELATIVE = f"(({_ANY_PREP} WHICH NP | WHOSE NP | [WHICH THAT] NP?) ADV? {_FINITE} NP? {_TAIL})"
_AFTER_NOUN = f"{_TAIL} {_RELATIVE}? (COMMA (NP? {_TAIL} | {_RELATIVE}) COMMA){{0,2}}"
_CLAUSE_TAKERS = "suggest indicate show demonstrate find believe conclude propose reveal hypothesize report"


@dataclass(frozen=True)
class Chunker(Parser):
    name = "chunker"

    def version(self, lang: str) -> str:
        if lang != "en":
            raise Unavailable("The chunker reads English only." + " Use --parser spacy." * (lang == "de"))
        return "1"

    def parse(self, batch: Batch) -> dict[str, pa.Table]:
        analysis = _Analysis(batch.units)
        analysis.fixed_phrases()
        analysis.verb_chunks()
        analysis.noun_chunks()
        analysis.noun_phrases()
        analysis.complements()
        analysis.subjects()
        return {"tuples": tuple_table(self.name, batch.units, analysis.tuples())}


class _Analysis:
    """The levels, in order. Arrays have an entry for each unit, and a last one that stands for none (-1)."""

    def __init__(self, units: pa.Table) -> None:
        self.items = first_level(units)
        self.lemmas = units["lemma"].combine_chunks()
        rows = np.arange(len(units) + 1)
        self.phrase_start = rows.copy()
        self.first_conjunct = rows.copy()
        self.subject = np.full(len(rows), -1)
        self.is_implied, self.is_passive, self.is_negated = np.zeros((3, len(rows)), bool)
        self.is_negation = self._lemma_in(NEGATIONS) >= 0
        self.found: list[tuple[Ints, Ints, Ints]] = []  # verb, relation, argument

    def fixed_phrases(self) -> None:
        reduce = self.items.reduce
        reduce("AND", "AS WELL AS")
        reduce("BOTH", "NOT ONLY")
        reduce("PREP", "SUCH [AS TO] | WHILE OF")
        reduce("ADJ", "SUCH")

    def verb_chunks(self) -> None:
        a = _ADVERBS
        be = f"(HAVE {a})? BE {a} (BE {a})?"
        active = f"(HAVE {a} (?=[EN PAST]) | BE {a} (?=ING))? <head [BASE TENSED PAST EN ING HAVE DO]>"
        for category, rule in (
            ("TO_PASSIVE", f"TO {a} {be} <head [EN PAST]>"),
            ("TO_COPULA", f"TO {a} (HAVE {a})? <head BE>"),
            ("TO_ACTIVE", f"TO {a} (HAVE {a} (?=[EN PAST]))? <head [BASE TENSED HAVE]|(?<!TO)EN>"),
            ("PASSIVE", f"(?=[MODAL HAVE BE]) (MODAL {a})? {be} <head [EN PAST]>"),
            ("COPULA", f"(?=[MODAL HAVE BE]) (MODAL {a})? (HAVE {a})? <head BE> (?! {a} ING) {a}"),
            ("ACTIVE", f"(?=[MODAL DO HAVE BE BASE TENSED PAST NOT]) NOT? ([MODAL DO] {a})? {active}"),
        ):
            chunks = self.items.reduce(category, rule)
            self.is_negated[chunks.of("NOT")[0]] = True
            self.is_passive[chunks.phrase] = "PASSIVE" in category

    def noun_chunks(self) -> None:
        reduce = self.items.reduce
        before_noun = "(?= ([COMMA AND]{0,2} [ADJ EN ING]){0,3} [NOUN NUM])"
        reduce("ADJ", f"(?<=[DET ADJ POSSESSIVE]) ADV? <head [EN ING]> {before_noun}")
        opener = f"(?<={_ANY_PREP}|[THAT WHILE EDGE COMMA AND ACTIVE TO_ACTIVE ING])"
        reduce("ADJ", f"{opener} ADV? <head EN> {before_noun}")
        reduce("ADJ", "ADV{1,2} <head ADJ>")
        reduce("ADJ", "(ADJ (COMMA? AND NOT? | COMMA)){1,6} <head ADJ>")
        chunks = reduce(
            "NP",
            f"""(BOTH? DET{{0,2}} ADV? (?<=[DET ADV BOTH]))? {_MODIFIER}{{0,12}} <head NOUN> (NUM(?!{_MODIFIER}))?
                (?!{_MODIFIER}{{0,3}}NOUN)""",
        )
        phrase, modifier = chunks.of("NOUN", "NUM", "ADJ")
        np.minimum.at(self.phrase_start, phrase, modifier)
        phrase, determiner = chunks.of("DET", "BOTH")
        self.is_negated[phrase[self.is_negation[determiner]]] = True
        reduce("NP", "DET? ADJ? <head NUM>")
        reduce("NP", "DET <head ADJ>")
        reduce("NP", "[DET PRONOUN] | BOTH(?=[OF ACTIVE PASSIVE COPULA])")
        reduce("ADJP", "ADJ")
        self.items.drop("BOTH")
        reduce("ADV", "[ONLY WELL ADV]{1,4}")

    def noun_phrases(self) -> None:
        reduce = self.items.reduce
        more = "(COMMA NP){0,12} (AND | COMMA AND) [ADV NOT]? NP"
        not_subject = f"(?! ADV? {_FINITE})"
        self._coordinate("(?<=BETWEEN) NP AND NP")
        self._coordinate(f"(?<=OF) NP {more} (?!OF) {not_subject}")
        reduce("NP", "NP (OF NP){1,8}")
        self._coordinate(f"(?<=[EDGE THAT WHILE]) NP {more}")
        self._coordinate(f"NP {more} {not_subject}")
        self._coordinate("(?<=COMMA) NP (COMMA NP){0,12} AND NP")
        self._coordinate("(?<=[PREP TO BY]) NP AND NP")
        self._coordinate(
            f"{_VERB} (COMMA {_VERB}){{0,3}} COMMA? AND ADV? {_VERB}", "ACTIVE PASSIVE TO_ACTIVE TO_PASSIVE EN ING"
        )

    def _coordinate(self, rule: str, members: str = "NP") -> None:
        phrases = self.items.reduce(None, rule)
        first, member = phrases.of(*members.split())
        self.first_conjunct[member] = first
        self.is_negated[phrases.row[np.flatnonzero(np.isin(phrases.row, phrases.of("NOT")[1])) + 1]] = True

    def complements(self) -> None:
        find = self.items.find
        self.is_passive[find("<verb EN>")["verb"]] = True
        found = find("<verb [ACTIVE TO_ACTIVE ING]> ADV? <noun NP> (?= <next [ACTIVE PASSIVE COPULA]>)?")
        is_clause = (found["next"] >= 0) & (self._lemma_in(_CLAUSE_TAKERS.split())[found["verb"]] >= 0)
        self._add(found["verb"][~is_clause], OBJ, found["noun"][~is_clause])
        relation = self._lemma_in([name.lower() for name in RELATIONS[OBJ + 1 :]])
        found = find(f"<verb {_VERB}> ADV? <word {_ANY_PREP}> ADV? <noun NP>")
        verb, chosen = found["verb"], relation[found["word"]] + OBJ + 1
        chosen[self.is_passive[verb] & (chosen == RELATIONS.index("BY"))] = OBJ
        self._add(verb[chosen > OBJ], chosen[chosen > OBJ], found["noun"][chosen > OBJ])
        found = find("<verb [PASSIVE TO_PASSIVE EN]> (ADV? [PREP TO] NP){0,2} ADV? BY ADV? <noun NP>")
        self._add(found["verb"], SUBJ, found["noun"])

    def subjects(self) -> None:
        self._subject(f"<noun NP> COMMA? [WHICH] ADV? <verb {_FINITE}>")
        self._subject(f"<noun NP> THAT ADV? <verb {_FINITE}>")
        self._subject(f"(?<=[EDGE THAT WHILE WHICH WHOSE]) (?= ADV? <noun NP> {_AFTER_NOUN} ADV? <verb {_FINITE}>)")
        self._subject(f"(?<=[COMMA AND NP ADV]) (?= <noun NP> {_AFTER_NOUN} ADV? <verb {_FINITE}>)")
        self._subject(f"<noun NP> ADV? <verb {_FINITE}>")
        self._subject("<noun NP> ADV? <verb [EN ING]>", implied=True)
        self._subject("<noun NP> COMMA ADV? <verb EN>", implied=True)
        self._inherit(
            f"<earlier {_FINITE}> [^ACTIVE PASSIVE COPULA EDGE]{{0,40}} (AND | COMMA) ADV? (?=<verb {_FINITE}>)"
        )
        self._inherit("<earlier [PASSIVE EN]> [^ACTIVE PASSIVE COPULA EDGE EN]{0,40} AND ADV? (?=<verb EN>)")
        self._inherit(f"<earlier {_FINITE}> ADV? ADJP? (?=<verb [TO_ACTIVE TO_PASSIVE]>)", implied=True)

    def _subject(self, rule: str, implied: bool = False) -> None:
        """An earlier rule wins, and within a rule the leftmost noun."""
        found = self.items.find(rule)
        verb, first = np.unique(found["verb"], return_index=True)
        is_new = self.subject[verb] < 0
        self.subject[verb[is_new]], self.is_implied[verb[is_new]] = found["noun"][first[is_new]], implied

    def _inherit(self, rule: str, implied: bool = False) -> None:
        found = self.items.find(rule)
        is_new = self.subject[found["verb"]] < 0
        verb, earlier = found["verb"][is_new], found["earlier"][is_new]
        for _ in range(3):  # a verb may inherit from one that inherits
            self.subject[verb], self.is_implied[verb] = self.subject[earlier], self.is_implied[earlier] | implied

    def tuples(self) -> Found:
        """Spreads each tuple over the conjuncts of its verb and of its argument."""
        verb = np.flatnonzero((self.subject >= 0) & (self._lemma_in(["be"]) < 0))
        self._add(verb, np.where(self.is_passive[verb], OBJ, SUBJ), self.subject[verb])
        verb, relation, noun = map(np.concatenate, zip(*self.found, strict=True))
        implied = self.is_implied[verb] & (self.subject[verb] == noun)
        for _ in range(3):  # lists of lists
            self.first_conjunct = self.first_conjunct[self.first_conjunct]
        by_verb, verb = self._conjuncts(verb)
        by_noun, noun = self._conjuncts(noun[by_verb])
        verb, source = verb[by_noun], by_verb[by_noun]
        negated: Mask = self.is_negated[verb] | self.is_negated[noun]
        return Found(verb, relation[source], noun, self.phrase_start[noun], implied[source], negated)

    def _conjuncts(self, first: Ints) -> tuple[Ints, Ints]:
        """For each member of these coordinations: its coordination's place among them, and its row."""
        order = np.argsort(self.first_conjunct, kind="stable")
        counts = np.bincount(self.first_conjunct, minlength=len(order))
        end = np.cumsum(counts)[first]
        return np.repeat(np.arange(len(first)), counts[first]), order[ranges(end - counts[first], end)]

    def _add(self, verb: Ints, relation: Ints | int, noun: Ints) -> None:
        self.found.append((verb, np.broadcast_to(relation, verb.shape), noun))

    def _lemma_in(self, wanted: "list[str] | tuple[str, ...]") -> Ints:
        """Each unit's place among these lemmas, or -1."""
        places = pc.index_in(self.lemmas.dictionary, pa.array(wanted)).fill_null(-1).to_numpy()
        return np.append(places.take(self.lemmas.indices.to_numpy()), -1)
