"""What is negated, and what is said only under a modal verb or a condition."""

from collections import defaultdict

from medsense.ingest.syntax.deep.graph import Graph
from medsense.ingest.syntax.deep.roles import Role

_NEGATIVE_DETERMINERS = frozenset({"no", "neither", "none", "not one"})
_NEGATIVE_NOUNS = frozenset({"none", "neither", "nothing", "nobody", "no one"})
# What follows these did not happen: `failed to reduce`, `is ineffective in reducing`.
_DENYING = frozenset({"fail", "failure", "unable", "inability", "incapable", "ineffective", "insufficient", "unlikely"})
_ALSO_GOVERNING = frozenset({"effective", "ineffective", "capable", "incapable", "successful", "succeed", "fail"})
_HEDGING = frozenset({"seem", "appear", "tend", "likely", "possible", "expect", "hypothesize", "hypothesise"})
_CORE = ("SUBJ", "OBJ", "PRED")


class Scope:
    def __init__(self, graph: Graph, roles: list[Role]) -> None:
        self._graph = graph
        self._below: defaultdict[int, list[Role]] = defaultdict(list)
        self._above: defaultdict[int, list[Role]] = defaultdict(list)
        for role in roles:
            self._below[role.head].append(role)
            self._above[role.argument].append(role)

    def is_negated(self, word: int, seen: tuple[int, ...] = ()) -> bool:
        """By `not`, by `no` on every subject or object, by `without`, or by the word that governs it."""
        own = self._is_denied(word) or any(role.name == "WITHOUT" for role in self._above[word])
        for name in _CORE:
            arguments = [role.argument for role in self._below[word] if role.name == name]
            own |= bool(arguments) and all(map(self._is_denied_thing, arguments))
        for governor in self._governors(word, seen):
            is_denying = self._graph.lemma(governor) in _DENYING
            # Two negatives cancel in `did not fail to`, but `no evidence that X is not Y` asserts nothing either.
            return own or self.is_negated(governor, (*seen, word)) != is_denying
        return own

    def role_is_negated(self, role: Role) -> bool:
        """In `A, but not B, reduced C`, only B's part is."""
        return self.is_negated(role.head) or self._is_denied_thing(role.argument)

    def modality(self, word: int, seen: tuple[int, ...] = ()) -> str | None:
        """The nearest word that keeps this from being stated as a fact."""
        for role in self._below[word]:
            if role.name == "MODAL":
                return self._graph.lemma(role.argument)
        for role in self._above[word]:
            if role.name in ("IF", "UNLESS", "WHETHER", "PURPOSE", "IN_ORDER"):
                return role.name.lower().replace("in_order", "purpose")
        for governor in self._governors(word, seen):
            lemma = self._graph.lemma(governor)
            return lemma if lemma in _HEDGING else self.modality(governor, (*seen, word))
        return None

    def _governors(self, word: int, seen: tuple[int, ...]) -> list[int]:
        return [
            head
            for head, name, _ in self._above[word]
            if head not in seen
            and (name == "COMP" or (self._graph.lemma(head) in _ALSO_GOVERNING and name in ("IN", "OF", "AT")))
            and not self._graph.has_tag(word, "N")
        ]

    def _is_denied(self, word: int) -> bool:
        return any(
            name == "NEG" or (name == "DET" and self._graph.lemma(argument) in _NEGATIVE_DETERMINERS)
            for _, name, argument in self._below[word]
        )

    def _is_denied_thing(self, word: int) -> bool:
        is_thing = not self._graph.has_tag(word, "V")
        return is_thing and (self._is_denied(word) or self._graph.lemma(word) in _NEGATIVE_NOUNS)
