"""A linkage -> who does what: roles between content words.

Auxiliaries, prepositions, conjunctions and relative pronouns give way to the words that they connect. Passives are
undone, coordination is spread, and understood subjects are filled in.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from medsense.ingest.syntax.deep.graph import Graph, is_one_of
from medsense.ingest.syntax.deep.structure import CHAIN, NEGATIONS, RELATIVE_PRONOUNS, Predicate, Structure

_DEMANDS_NO_SUBJECT = "TOi TOn TOt"
_EXTENTS = re.compile(r".*%|(?:per ?)?cent|half|(?:.*-|two|three|four|five|ten)?fold")  # `reduced by half`: no agent


class Role(NamedTuple):
    head: int
    name: str
    argument: int


class Roles(Structure):
    """A rule for each kind of link. Link Grammar's manual explains the kinds."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self.found: dict[Role, bool] = {}  # whether it is an understood subject
        self._conjoined: set[Role] = set()
        for left, right, label in graph.links:
            if (left >= 0 or label == "Xpq") and (rule := _rule_for(label)):
                rule(self, left, right)
        self._share_arguments()

    def add(self, heads: list[int], name: str, arguments: list[int], *, implied: bool = False) -> None:
        for head in heads:
            for argument in arguments:
                if head != argument:
                    self.found.setdefault(Role(head, name, argument), implied)

    # Subjects and objects.

    def predicate_of(self, subjects: list[int], verb: int, *, implied: bool = False) -> None:
        graph = self.graph
        for each in self.predicates(verb):
            self.add([each.word], "OBJ" if each.passive else "SUBJ", subjects, implied=implied)
            for auxiliary in each.auxiliaries:
                self.add([each.word], "NEG", self._negations(auxiliary))
                if graph.has_tag(auxiliary, "MD"):
                    self.add([each.word], "MODAL", [auxiliary])
            for controlled in self._controlled(each):
                self.predicate_of(subjects, controlled, implied=True)

    def _controlled(self, predicate: Predicate) -> Iterator[int]:
        """The infinitives and participles whose understood subject is this predicate's."""
        graph, word = self.graph, predicate.word
        if not graph.right(word, "O"):
            yield from set(graph.right(word, f"TO {CHAIN}")) - set(graph.right(word, _DEMANDS_NO_SUBJECT))
        for adjunct in graph.right(word, "MV"):
            if graph.lemma(adjunct) not in ("as", "than"):
                yield from graph.right(adjunct, "Pv Pa")
            if not predicate.passive:  # in `X was measured using Y`, X uses nothing
                yield from graph.right(adjunct, "Mgp Pg")
                if graph.has_tag(adjunct, "TO") and graph.right(adjunct, "I"):
                    yield adjunct

    def on_subject(self, subject: int, verb: int) -> None:
        graph = self.graph
        if not graph.left(subject, "CJ"):
            is_empty = graph.right(subject, "SF Sa") or graph.left(subject, "MVt MVz")
            self.predicate_of([] if is_empty else self.things(subject), verb)

    def on_inverted_subject(self, verb: int, subject: int) -> None:
        self.predicate_of(self.things(subject), verb)

    def on_question(self, _: int, mark: int) -> None:
        verbs = [word for word in range(mark) if self.graph.right(word, "S SI")]
        asked = [
            each.word
            for word in verbs
            for verb in self.graph.right(word, "S") or [word]
            for each in self.predicates(verb)
        ]
        self.add(asked, "MODAL", [mark])

    def on_object(self, verb: int, noun: int) -> None:
        graph = self.graph
        if graph.has_tag(verb, "IN"):
            return
        is_first_of_two = noun != graph.right(verb, "O")[-1]
        name = "PRED" if graph.lemma(verb) == "be" else "IOBJ" if is_first_of_two else "OBJ"
        self.add(self.members(verb), name, self.things(noun))
        for controlled in graph.right(verb, f"TO {CHAIN}"):
            self.predicate_of(self.things(noun), controlled, implied=True)

    def on_gap(self, noun: int, verb: int) -> None:
        """A relative clause: the noun is the subject or the object that the clause lacks."""
        graph = self.graph
        if graph.left(verb, "RS"):
            self.add([noun], "REL", [each.word for each in self.predicates(verb)])
        elif graph.has_tag(verb, "V"):
            self.add([verb], "OBJ", self.things(noun)[:1])
            self.add(self.things(noun)[:1], "REL", [verb])
        else:  # `the cells in which ...`, or a stranded preposition
            for governor in graph.left(verb, "MV OF"):
                self.add(self.main(governor), _role_name(graph.lemma(verb)), [noun])

    def on_complement(self, head: int, word: int) -> None:
        graph = self.graph
        if self._is_auxiliary(head) or graph.left(head, "CJ") or graph.has_tag(head, "IN", "W"):
            return
        inner = [each for part in self.members(word) for each in self._clause_after(part)]
        predicates = inner or [each.word for each in self.predicates(word)]
        self.add(self.main(head), "COMP", predicates)
        if graph.lemma(word) in ("whether", "if") or graph.has_tag(word, "W"):
            self.add(predicates, "MODAL" if inner else "MOD", [word])
        if not inner:
            owners = [noun for of in graph.right(head, "M") if graph.lemma(of) == "of" for noun in graph.right(of, "J")]
            self.predicate_of([each for noun in owners for each in self.things(noun)], word, implied=True)

    def on_bare_clause(self, verb: int, subject: int) -> None:
        if self.graph.has_tag(verb, "V", "J", "N"):
            self.add([verb], "COMP", self.clause(subject))

    def _clause_after(self, marker: int) -> list[int]:
        graph = self.graph
        clauses = [each for subject in graph.right(marker, "C Wd") for each in self.clause(subject)]
        return clauses + [each.word for verb in graph.right(marker, "TO") for each in self.predicates(verb)]

    # Modifiers.

    def attach(self, heads: list[int], phrase: int) -> None:
        """A phrase or clause that says more about the heads."""
        graph = self.graph
        for word in self.members(phrase):
            name = _role_name(graph.lemma(word))
            could_be_preposition = graph.right(word, "J") or not graph.has_tag(word, "N", "J", "CD")
            if graph.right(word, "Jw"):  # in which
                clause = self._clause_after(word)
                self.add(heads, "REL", clause)
                self.add(clause, name, heads)
            elif graph.lemma(word) in RELATIVE_PRONOUNS or graph.lemma(word) == "whose":
                self._attach_relative(heads, word)
            elif graph.has_tag(word, "V", "TO") and not graph.right(word, "J Mgp"):
                self._attach_verb(heads, word)
            elif could_be_preposition and (objects := self._objects_of(word)):
                self._attach_objects(heads, name, objects)
            elif graph.has_tag(word, "N") and all(graph.has_tag(head, "N") for head in heads):
                self.add(heads, "APPOS", self.things(word))
            else:
                self.add(heads, "NEG" if graph.lemma(word) in NEGATIONS else "MOD", [word])

    def _attach_relative(self, heads: list[int], pronoun: int) -> None:
        owned = self.graph.right(pronoun, "D")
        self.add(owned, "POSS", heads)
        self.add(heads, "REL", [each for subject in owned or [pronoun] for each in self.clause(subject)])

    def _attach_verb(self, heads: list[int], verb: int) -> None:
        graph = self.graph
        nouns = [head for head in heads if graph.has_tag(head, "N", "CD", "DT", "PRP")]
        name = "REL" if nouns else "PURPOSE" if graph.has_tag(verb, "TO") else "MOD"
        self.add(heads, name, [each.word for each in self.predicates(verb)])
        self.predicate_of(nouns, verb, implied=True)

    def _attach_objects(self, heads: list[int], name: str, objects: list[int]) -> None:
        for head in heads:
            for each in objects:
                is_thing = not self.graph.has_tag(each, "V", "CD") and not _EXTENTS.fullmatch(self.graph.lemma(each))
                is_agent = name == "BY" and head in self._passives and is_thing
                self.add([head], "SUBJ" if is_agent else name, [each])

    def _objects_of(self, preposition: int) -> list[int]:
        graph = self.graph
        nouns = [each for noun in graph.right(preposition, "J JT O U ON IN SI") for each in self.things(noun)]
        verbs = [each.word for verb in graph.right(preposition, f"Mgp {CHAIN}") for each in self.predicates(verb)]
        found = nouns + verbs + self._clause_after(preposition)
        return found or [each for inner in graph.right(preposition, "M MV") for each in self._objects_of(inner)]

    def on_phrase(self, head: int, phrase: int) -> None:
        graph = self.graph
        if graph.has_tag(head, "IN", "TO") and not self._is_auxiliary(head):
            return
        if not graph.right(phrase, "Jd"):
            self.attach(self.main(head), phrase)

    def on_opener(self, phrase: int, subject: int) -> None:
        graph, clause = self.graph, self.clause(subject)
        if not graph.has_tag(phrase, "CC"):
            self.attach(clause, phrase)
        if self._passives.isdisjoint(clause):
            for verb in [phrase] if graph.has_tag(phrase, "V") else graph.right(phrase, "Mgp Pg Pv Pa"):
                if not graph.right(verb, "J") and graph.lemma(phrase) != "as":
                    self.predicate_of(self.things(subject), verb, implied=True)

    def on_adverb_before(self, adverb: int, head: int) -> None:
        is_marker = self.graph.has_tag(head, "IN")
        for each in self._objects_of(head) if is_marker else self.main(head):
            self.attach([each], adverb)

    def on_adverb_after(self, head: int, adverb: int) -> None:
        graph = self.graph
        conjuncts = graph.right(head, "SJr NL AJr MJr Pv Pa") if graph.left(head, "SJl AJl MJl CJ") else []
        objects = [each for word in conjuncts for each in self._objects_of(word)] if graph.left(head, "MJl") else []
        self.attach(objects or conjuncts or self.main(head), adverb)

    def on_modifier(self, modifier: int, noun: int) -> None:
        for word in self.members(modifier):
            tag = self.graph.words[word].tag
            self.add([noun], "NUM" if tag == "CD" else "COMPOUND" if tag[0] == "N" else "MOD", [word])

    def on_number(self, noun: int, number: int) -> None:
        self.add([noun], "NUM", [number])

    def on_determiner(self, determiner: int, noun: int) -> None:
        graph = self.graph
        if owners := graph.left(determiner, "YS YP"):
            self.add([noun], "POSS", owners)
        elif graph.lemma(determiner) != "whose":
            # `no` reaches over `or`.
            reaches = graph.lemma(determiner) == "no" and all(graph.lemma(c) != "but" for c in graph.right(noun, "SJl"))
            bare = [each for each in self.things(noun)[1:] if reaches and not graph.left(each, "D")]
            self.add([noun, *bare], "DET", [determiner])

    def on_particle(self, verb: int, particle: int) -> None:
        self.add([verb], "PART", [particle])

    # Coordination.

    def on_conjunction(self, first: int, conjunction: int) -> None:
        graph = self.graph
        later = [each for word in graph.right(conjunction, f"SJr NL S TO {CHAIN} AJr RJr") for each in self.main(word)]
        markers = [conjunction, *graph.right(conjunction, "TH")]
        later += [
            each for marker in markers for subject in graph.right(marker, "C Wd") for each in self.clause(subject)
        ]
        name = _role_name(self._conjunction_name(conjunction))
        for head in self.main(first)[-1:]:
            self._conjoined.update(Role(head, name, each) for each in later[:1])
            self.add([head], name, later[:1])
        if graph.lemma(conjunction) in ("nor", "rather than"):
            self.add(later[:1], "NEG", [conjunction])

    def _conjunction_name(self, conjunction: int) -> str:
        """A comma means what the conjunction that ends its list means."""
        graph = self.graph
        if graph.lemma(conjunction) not in (",", ";"):
            return graph.lemma(conjunction)
        following = [each for noun in graph.right(conjunction, "NL") for each in graph.right(noun, "SJl")]
        return self._conjunction_name(following[0]) if following else "and"

    def _share_arguments(self) -> None:
        """In `binds and activates X` and `X was made and sold by Y`, the last argument belongs to both verbs."""
        graph = self.graph
        for first, _, second in sorted(self._conjoined, reverse=True):
            if graph.right(first, "CJ") == [first + 1] and (first in self._passives) == (second in self._passives):
                name = "SUBJ" if first in self._passives else "OBJ"
                self.add([first], name, [role.argument for role in self.found if role[:2] == (second, name)])


def _role_name(word: str) -> str:
    return word.upper().replace(" ", "_")


_RULES: dict[str, Callable[[Roles, int, int], None]] = {
    "S SF SX RS": Roles.on_subject,
    "Xpq": Roles.on_question,
    "SI": Roles.on_inverted_subject,
    "O OD OT": Roles.on_object,
    "B": Roles.on_gap,
    f"TH TS QI TO BI {CHAIN}": Roles.on_complement,
    "Ce Ci": Roles.on_bare_clause,
    "M MV MX OF Pp": Roles.on_phrase,
    "CO": Roles.on_opener,
    "E EA EE EC EN EZ NT Y XJ": Roles.on_adverb_before,
    "N EB EF": Roles.on_adverb_after,
    "A AN ND NN G L": Roles.on_modifier,
    "NM": Roles.on_number,
    "D DD DT DG AL": Roles.on_determiner,
    "K": Roles.on_particle,
    "SJl AJl RJl CJ": Roles.on_conjunction,
}


@cache
def _rule_for(label: str) -> Callable[[Roles, int, int], None] | None:
    return next((rule for kinds, rule in _RULES.items() if is_one_of(label, kinds)), None)
