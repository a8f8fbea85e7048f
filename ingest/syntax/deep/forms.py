"""Roles -> a logical form: a conjunction of predicates over events (e), things (x) and properties (p)."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from medsense.ingest.syntax.deep.graph import Graph
from medsense.ingest.syntax.deep.roles import Role, Roles
from medsense.ingest.syntax.deep.scope import Scope
from medsense.ingest.syntax.deep.structure import NEGATIONS

# A word in one of these roles that has no roles of its own is written as a predicate of its head: `high(x1)`.
_UNARY = ("DET", "NEG", "MODAL", "MOD")
# Roles are written in this order, and then in that of the text. So a passive has the same form as its active.
_ORDER = {name: place for place, name in enumerate((*_UNARY, "NUM", "COMPOUND", "POSS", "SUBJ", "OBJ", "IOBJ", "PRED"))}
_KINDS = {"e": "event", "x": "entity", "p": "property"}
_NEGATION_REACH = 10  # words


class LogicalForm:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        reading = Roles(graph)
        self.implied = {role for role, is_implied in reading.found.items() if is_implied}
        found = [*reading.found, *self._skipped_negations()]
        self._particles = {head: argument for head, name, argument in found if name == "PART"}
        self.roles = _in_order([role for role in found if role.name != "PART"])
        self.scope = Scope(graph, self.roles)
        self._below: defaultdict[int, list[Role]] = defaultdict(list)
        for role in self.roles:
            self._below[role.head].append(role)

        self.variables: dict[int, str] = {}  # word -> what it is a predicate of
        self.kinds: dict[int, str] = {}
        self._counts: Counter[str] = Counter()
        arguments = {role.argument for role in self.roles}
        words = [word for word in range(len(graph.words)) if self._below[word] or self._is_content(word, reading)]
        roots = sorted(words, key=arguments.__contains__)
        self.terms = [term for word in roots if word not in self.variables for term in self._terms(word)]

    def name(self, word: int) -> str:
        """The lemma. A participle before a noun keeps its form: `increased risk` is not `increase`."""
        found = self.graph.words[word]
        lemma = found.text.lower() if self.graph.is_attributive(word) else found.lemma
        return f"{lemma} {self.graph.lemma(self._particles[word])}" if word in self._particles else lemma

    def phrase_start(self, word: int) -> int:
        """The first of the modifiers before a noun."""
        before = (each for each in self.graph.left(word, "A AJl EA") if not self.graph.has_tag(each, "DT", "CC"))
        return min(map(self.phrase_start, before), default=word)

    def _is_content(self, word: int, reading: Roles) -> bool:
        graph = self.graph
        is_spent = word in graph.absorbed or word in self._particles.values() or reading.is_function_word(word)
        return graph.has_tag(word, "N", "V", "J", "RB", "CD", "FW") and not is_spent

    def _skipped_negations(self) -> Iterator[Role]:
        """A partial form must not claim the opposite of its sentence."""
        graph = self.graph
        linked = {word for link in graph.links for word in link[:2]}
        for word in range(len(graph.words)):
            if word not in linked and graph.lemma(word) in {*NEGATIONS, "no"}:
                wanted = ("N",) if graph.lemma(word) in ("no", "neither", "nor") else ("V", "J", "N")
                later = (
                    each
                    for each in range(len(graph.words))[word + 1 :][:_NEGATION_REACH]
                    if graph.has_tag(each, *wanted)
                )
                if (head := next((each for each in later if not graph.right(each, "A I PP P")), None)) is not None:
                    yield Role(head, "NEG", word)

    def _terms(self, word: int) -> Iterator[str]:
        variable = self.variables.get(word) or self._introduce(word)
        yield f"{symbol(self.name(word))}({variable})"
        for _, name, argument in self._below[word]:
            if name in _UNARY and not self._below[argument] and not self.graph.has_tag(argument, "N"):
                self.variables.setdefault(argument, variable)
                self.kinds.setdefault(argument, "modifier" if name == "MOD" else "operator")
                is_not = name == "NEG" and self.graph.lemma(argument) not in ("never", "no longer")
                yield f"{'not' if is_not else symbol(self.name(argument))}({variable})"
            elif argument in self.variables:
                yield f"{symbol(name.lower())}({variable}, {self.variables[argument]})"
            else:
                yield f"{symbol(name.lower())}({variable}, {self._introduce(argument)})"
                yield from self._terms(argument)

    def _introduce(self, word: int) -> str:
        is_verb = self.graph.has_tag(word, "V") and not self.graph.is_attributive(word)
        is_event = is_verb or any(role.name == "SUBJ" for role in self._below[word])
        letter = "e" if is_event else "p" if self.graph.has_tag(word, "J", "RB", "V") else "x"
        self._counts[letter] += 1
        self.variables[word], self.kinds[word] = f"{letter}{self._counts[letter]}", _KINDS[letter]
        return self.variables[word]


def _in_order(roles: list[Role]) -> list[Role]:
    heads = {role.head for role in roles}

    def order(role: Role) -> tuple[int, int, int]:
        is_phrase = role.name == "MOD" and role.argument in heads and role.argument > role.head
        return role.head, len(_ORDER) if is_phrase else _ORDER.get(role.name, len(_ORDER)), role.argument

    return sorted(roles, key=order)


def symbol(name: str) -> str:
    """In quotes, unless it is a plain word."""
    return name if re.fullmatch(r"[^\W\d][\w-]*", name) else json.dumps(name, ensure_ascii=False)
