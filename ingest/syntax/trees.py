"""Verb-argument tuples from dependency trees.

It knows the labels of Universal Dependencies 1 and 2, of spaCy's English pipelines and of its German ones (TIGER).
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from medsense.ingest.syntax.parser import CONTRACTIONS, FAILURES, NEGATIONS, STORED_RELATIONS

_PASSIVE_SUBJECTS = ("nsubjpass", "nsubj:pass")
_SUBJECTS = ("nsubj", "sb", *_PASSIVE_SUBJECTS)
_OTHER_SUBJECTS = ("csubj", "csubjpass", "csubj:pass", "expl", "ep")
_OBJECTS = ("dobj", "obj", "oa")
_AUXILIARIES = ("aux", "auxpass", "aux:pass")
_NOT_CLAUSES = (*_AUXILIARIES, "cop", "amod", "compound", "case", "prep", "mark", "nk")
_COPULAS = ("be", "sein", "werden")
_JOINING = ("cc", "cd", "punct", "neg")
_BY = ("by", "von", "durch")
_RELATIVE_CLAUSES = ("relcl", "acl:relcl", "acl", "rc")
_RELATIVE_TAGS = ("WDT", "WP", "PRELS")
_RELATIVE_WORDS = ("which", "that", "who", "whom")
_NOUN_MODIFIERS = ("compound", "amod", "nummod", "nmod", "nk", "flat")


@dataclass(slots=True, eq=False)
class Word:
    place: int  # in its sentence, from 0
    form: str
    lemma: str
    tag: str  # Penn or STTS
    universal_tag: str
    label: str
    head: "Word | None" = None
    children: list["Word"] = field(default_factory=list)

    def attach(self, head: "Word") -> None:
        self.head = head
        head.children.append(self)

    def below(self, *labels: str) -> list["Word"]:
        return [child for child in self.children if child.label in labels]

    @property
    def is_verb(self) -> bool:
        return self.universal_tag in ("VERB", "AUX") or self.tag[:2] in ("VB", "VV", "VA", "VM")

    @property
    def is_preposition(self) -> bool:
        return self.label in ("prep", "agent") or (self.tag.startswith("APPR") and self.label not in ("case", "mark"))


class Argument(NamedTuple):
    verb: Word
    relation: str
    head: Word
    phrase: int  # the place of its first modifier
    implied: bool
    negated: bool


def arguments(words: list[Word]) -> Iterator[Argument]:
    for verb in filter(_is_lexical_verb, words):
        is_passive = _is_passive(verb)
        subjects, is_implied = _subjects(verb)
        found = [("OBJ" if is_passive else "SUBJ", subject, is_implied) for subject in subjects]
        found += [(relation, head, False) for relation, head in _complements(verb, is_passive)]
        for relation, head, implied in found:
            if relation not in STORED_RELATIONS:
                continue
            for noun in _conjuncts(_antecedent(head, verb)):
                if not noun.is_verb:
                    negated = any(map(_is_negated, (*_verb_chain(verb), noun)))
                    yield Argument(verb, relation, noun, _phrase_start(noun), implied, negated)


def verb_lemma(verb: Word) -> str:
    """With the prefix that German puts at the end of the clause."""
    prefixes = [child.form.lower() for child in verb.children if child.tag == "PTKVZ" or child.label == "svp"]
    return "".join([*prefixes[:1], verb.lemma])


def _is_lexical_verb(word: Word) -> bool:
    is_german_auxiliary = word.tag[:2] in ("VA", "VM") and word.below("oc")
    return word.is_verb and word.label not in _NOT_CLAUSES and word.lemma not in _COPULAS and not is_german_auxiliary


def _verb_chain(verb: Word) -> list[Word]:
    """The verb and, in TIGER's trees, the auxiliaries above it."""
    chain = [verb]
    while chain[-1].label == "oc" and (above := chain[-1].head) and above.tag[:2] in ("VA", "VM"):
        chain.append(above)
    return chain


def _earlier_conjunct(word: Word) -> Word | None:
    if word.label not in ("conj", "cj") or word.head is None:
        return None
    return word.head.head if word.head.label == "cd" else word.head


def _later_conjuncts(word: Word) -> list[Word]:
    return [other for owner in (word, *word.below("cd")) for other in owner.below("conj", "cj")]


def _conjuncts(word: Word) -> list[Word]:
    """Not those with a preposition or a subject of their own."""
    found = [word]
    for member in found:
        found += [other for other in _later_conjuncts(member) if not other.below("case", *_SUBJECTS)]
    return found


def _is_passive(verb: Word) -> bool:
    """A bare participle has the voice of the one that it is coordinated with."""
    while not verb.below("auxpass", "aux:pass", *_PASSIVE_SUBJECTS):
        if verb.tag not in ("VBN", "VVPP") or verb.below("nsubj", *_AUXILIARIES):
            return False
        earlier = _earlier_conjunct(verb)
        if earlier and earlier.tag == verb.tag:
            verb = earlier
        elif verb.tag == "VVPP":
            return any(auxiliary.lemma == "werden" for auxiliary in _verb_chain(verb)[1:2])
        else:
            return not verb.below(*_OBJECTS)
    return True


def _subjects(verb: Word) -> tuple[list[Word], bool]:
    """The surface subjects, and whether they are only understood."""
    word: Word | None = verb
    is_implied = False
    while word:
        word = next((link for link in _verb_chain(word) if link.below(*_SUBJECTS)), _verb_chain(word)[-1])
        if word.below(*_SUBJECTS, *_OTHER_SUBJECTS):
            return [_antecedent(subject, word) for subject in word.below(*_SUBJECTS)], is_implied
        if word.label == "acl" and word.tag in ("VBN", "VBG") and word.head and not word.below("mark"):
            return [word.head], True
        if word.label == "xcomp" and word.head:
            if objects := word.head.below(*_OBJECTS):
                return objects, True
            word, is_implied = word.head, True
        elif word.label in ("acomp", "oprd"):
            word = word.head
        else:
            word = _earlier_conjunct(word)
    return [], False


def _complements(verb: Word, is_passive: bool) -> Iterator[tuple[str, Word]]:
    children = list(verb.children)
    for other in _sharing(verb):
        children += [child for child in other.children if child.place > max(verb.place, other.place)]
    for child in children:
        if child.label in _OBJECTS:
            yield "OBJ", child
        for preposition, noun in _prepositional(child):
            yield "SUBJ" if is_passive and preposition in _BY else preposition.upper(), noun


def _sharing(verb: Word) -> Iterator[Word]:
    """Coordinated verbs with no noun between, as in `binds and activates X`: what follows belongs to both."""
    for other in (_earlier_conjunct(verb), *_later_conjuncts(verb)):
        if other and other.is_verb:
            first, last = sorted((verb, other), key=lambda word: word.place)
            between = (child for child in (*first.children, *last.children) if first.place < child.place < last.place)
            if all(child.label in _JOINING or (child.label == "advmod" and child.head is last) for child in between):
                yield other


def _prepositional(word: Word) -> Iterator[tuple[str, Word]]:
    """Each preposition and noun of a phrase, or of several that are coordinated."""
    if not (word.is_preposition or word.label.partition(":")[0] in ("nmod", "obl")):
        return
    members = [word]
    for member in members:
        members += _later_conjuncts(member)
        if word.is_preposition:
            nouns = member.below("pobj") or [noun for noun in member.below("nk") if noun.tag[:3] not in ("ART", "ADJ")]
            yield from ((_preposition(member), noun) for noun in nouns[-1:])
        else:
            yield from ((_preposition(case), member) for case in member.below("case")[:1])


def _preposition(word: Word) -> str:
    return CONTRACTIONS.get(word.form.lower(), word.form.lower())


def _antecedent(word: Word, verb: Word) -> Word:
    if word.tag not in _RELATIVE_TAGS and word.form not in _RELATIVE_WORDS:
        return word
    clause = _verb_chain(_earlier_conjunct(verb) or verb)[-1]
    return clause.head if clause.label in _RELATIVE_CLAUSES and clause.head else word


def _is_negated(word: Word) -> bool:
    """Also by an earlier conjunct with `or`, or by what an infinitive depends on."""
    is_flipped = False
    while True:
        near = {child.form.lower() for child in word.children}
        if not near.isdisjoint(NEGATIONS) and near.isdisjoint(("only", "nur")):
            return not is_flipped
        earlier = _earlier_conjunct(word)
        if earlier and any(cc.form in ("or", "nor") for cc in (*earlier.below("cc"), *word.below("cc"))):
            word = earlier
        elif word.label in ("xcomp", "acomp") and word.head:
            word = word.head
            is_flipped ^= word.lemma in FAILURES
        else:
            return is_flipped


def _phrase_start(noun: Word) -> int:
    while modifiers := [
        child
        for child in noun.below(*_NOUN_MODIFIERS)
        if child.place < noun.place and child.tag != "ART" and not child.below("case")
    ]:
        noun = min(modifiers, key=lambda child: child.place)
    return noun.place
