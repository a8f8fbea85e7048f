"""What a word of a linkage stands for, once auxiliaries, conjunctions and relative pronouns are looked through."""

from typing import NamedTuple

from medsense.ingest.syntax.deep.graph import Graph
from medsense.ingest.syntax.deep.lookup import AUXILIARIES

NEGATIONS = frozenset({"not", "never", "neither", "no longer", "nor"})
RELATIVE_PRONOUNS = frozenset({"which", "that", "who", "whom"})
CHAIN = "I PP Pv Pg Pa"  # from an auxiliary to what it supports


class Predicate(NamedTuple):
    word: int
    auxiliaries: tuple[int, ...]
    passive: bool


class Structure:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._passives = set(filter(self._is_passive, range(len(graph.words))))

    def predicates(self, word: int, above: tuple[int, ...] = ()) -> list[Predicate]:
        """What a verb group or adjective says of its subject, with the conjuncts that share that subject."""
        graph = self.graph
        if self._is_auxiliary(word):
            found = [each for verb in graph.right(word, CHAIN) for each in self.predicates(verb, (*above, word))]
        elif (members := self.members(word)) != [word]:
            found = [each for member in members for each in self.predicates(member, above)]
        else:
            found = [Predicate(word, above, word in self._passives)]
        for conjunction in graph.right(word, "CJ"):
            # `not` reaches over `or`, but not over `but`.
            shared = tuple(each for each in above if graph.lemma(conjunction) != "but" or not self._negations(each))
            for verb in graph.right(conjunction, f"S TO {CHAIN}"):
                found += self.predicates(verb, shared)
        return found

    def main(self, word: int) -> list[int]:
        """The word that an auxiliary supports, or the word itself."""
        if self._is_auxiliary(word):
            return self.main(self.graph.right(word, CHAIN)[0])
        return self.members(word)

    def members(self, word: int) -> list[int]:
        """The conjuncts, where a conjunction is their head; or else the word itself."""
        parts = self.graph.left(word, "AJl MJl RJl VJl") + self.graph.right(word, "AJr MJr RJr VJr")
        return [each for part in parts for each in self.members(part)] or [word]

    def things(self, word: int) -> list[int]:
        """A noun and its conjuncts; for a relative pronoun, those of its antecedent."""
        graph = self.graph
        if graph.lemma(word) in RELATIVE_PRONOUNS and (antecedents := graph.left(word, "R MX")):
            return antecedents[:1]
        if first := graph.left(word, "SJl"):  # the installed dictionary has the conjunction as the head
            return [each for part in first + graph.right(word, "SJr") for each in self.things(part)]
        later = [noun for conjunction in graph.right(word, "SJl") for noun in graph.right(conjunction, "SJr NL")]
        return [word, *(each for noun in later if not graph.right(noun, "SJr") for each in self.things(noun))]

    def clause(self, subject: int) -> list[int]:
        """The predicates of the clause that a subject opens."""
        return [each.word for verb in self.graph.right(subject, "S SF SX") for each in self.predicates(verb)]

    def is_function_word(self, word: int) -> bool:
        return self._is_auxiliary(word) or bool(self.graph.right(word, "J C SJr AJr Jd") or self.graph.left(word, "CJ"))

    def _is_auxiliary(self, word: int) -> bool:
        graph = self.graph
        could_be = graph.words[word].text.lower() in AUXILIARIES or graph.has_tag(word, "MD", "TO")
        return could_be and bool(graph.right(word, CHAIN)) and not graph.right(word, "O")

    def _is_passive(self, word: int) -> bool:
        graph = self.graph
        if not graph.has_tag(word, "VBN", "VBD"):
            return False
        is_bare = graph.left(word, "MX MVg Pa") or graph.right(word, "CO")
        return bool(graph.left(word, "Pv Mv") or (is_bare and not graph.right(word, "O")))

    def _negations(self, word: int) -> list[int]:
        around = self.graph.right(word, "N EB") + self.graph.left(word, "E NT")
        return [each for each in around if self.graph.lemma(each) in NEGATIONS]
