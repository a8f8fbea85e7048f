"""A finite-state cascade in the manner of Abney's Cass: chunks, then larger phrases, then simple clauses.

cascade.py explains the rules' notation, and categories.py makes the first level. Every repetition is bounded, so
that time is linear in a sentence's length.
"""

from dataclasses import dataclass

import pyarrow as pa

from medsense.ingest.syntax.cascade import Sequence
from medsense.ingest.syntax.categories import first_level
from medsense.ingest.syntax.links import Links
from medsense.ingest.syntax.parser import OBJ, RELATIONS, SUBJ, Batch, Parser, Unavailable, tuple_table

# Verb chunks are finite, or infinitives (TO_), or the bare participles EN and ING.
_FINITE = "ACTIVE PASSIVE COPULA"
_VERBS = "ACTIVE PASSIVE TO_ACTIVE TO_PASSIVE EN ING"
_MAIN_VERB = "[BASE TENSED PAST EN ING HAVE DO]"
_PREPOSITIONS = "PREP OF BY AS TO BETWEEN THAN"
_CLAUSE_START = "EDGE THAT WHILE"

_CLAUSE_TAKERS = "suggest indicate show demonstrate find believe conclude propose reveal hypothesize report"
_DANGLING = "compare suggest indicate"  # as participles, they say nothing of the noun before them
_PEOPLE = "patient subject participant individual person people those child infant adult woman man case rat mouse dog"


@dataclass(frozen=True)
class Chunker(Parser):
    name = "chunker"

    def version(self, lang: str) -> str:
        if lang != "en":
            raise Unavailable("The chunker reads English only." + " Use --parser spacy." * (lang == "de"))
        return "2"

    def parse(self, batch: Batch) -> dict[str, pa.Table]:
        items, links = first_level(batch.units), Links(batch.units)
        for level in _LEVELS:
            level(items, links)
        return {"tuples": tuple_table(self.name, batch.units, links.tuples())}


def _fixed_phrases(items: Sequence, links: Links) -> None:
    items.reduce("AND", "AS WELL AS")
    items.reduce("BOTH", "NOT ONLY")
    items.reduce("PREP", "SUCH [AS TO] | WHILE OF")  # such as; due to; because of
    items.reduce("ADJ", "SUCH | [PREP NOUN ADV] LATIN (?=[NOUN ADJ])")  # in vitro assays
    items.reduce("ADV", "[PREP NOUN ADV] LATIN")


def _verb_chunks(items: Sequence, links: Links) -> None:
    adverbs = "[ADV NOT ONLY WELL BOTH]{0,4}+"
    modal, have = f"([MODAL DO] {adverbs})?", f"(HAVE {adverbs})?"
    passive = f"{have} BE {adverbs} (BE {adverbs})? [EN PAST]"
    aspect = f"(HAVE {adverbs} (?=[EN PAST]) | {have} BE {adverbs} (?=ING))?"
    for category, rule in (
        ("TO_PASSIVE", f"TO {adverbs} {passive}"),
        ("TO_COPULA", f"TO {adverbs} {have} BE"),
        ("TO_ACTIVE", f"TO {adverbs} {aspect} ([BASE TENSED HAVE] | (?<!TO) EN)"),
        ("PASSIVE", f"(?=[MODAL HAVE BE]) {modal} {passive}"),
        ("COPULA", f"(?=[MODAL HAVE BE]) {modal} {have} BE (?! {adverbs} ING)"),
        ("ACTIVE", f"(?=[MODAL DO HAVE BE BASE TENSED PAST NOT]) NOT? {modal} {aspect} {_MAIN_VERB}"),
    ):
        chunks = items.reduce(category, rule, by_last=True)
        links.is_negated[chunks.of("NOT")[0]] = True
        links.is_passive[chunks.phrase] = "PASSIVE" in category
    links.is_negated[items.reduce("COPULA", "COPULA [ADV NOT ONLY WELL]{1,4}").of("NOT")[0]] = True
    items.reduce("ACTIVE", "EN (?=[DET THAT])")  # a past tense that was tagged as a participle


def _modifiers(items: Sequence, links: Links) -> None:
    before_noun = "(?= ([COMMA AND]{0,2} [ADJ EN ING]){0,3} [NOUN NUM])"
    opener = f"[{_PREPOSITIONS} {_CLAUSE_START} COMMA AND ACTIVE TO_ACTIVE ING]"
    items.rename("ADJ", f"[DET ADJ POSSESSIVE NUM] ADV? (?=<word [EN ING]> {before_noun})")  # the activating signal
    items.rename("ADJ", f"{opener} ADV? <word EN> {before_noun}")  # in activated cells
    items.rename("ADJ", "[PREP OF DET BY TO] NOUN <word EN> NOUN")  # of heat induced stress
    items.reduce("ADJ", "ADV ADV? ADJ", by_last=True)
    items.reduce("NOUN", "NOUN (?<=DET NOUN) AND (?=NOUN NOUN)")  # the liver and kidney cells
    items.reduce("ADJ", "ADJ COMMA? AND (?=NOUN NOUN)")
    items.reduce("ADJ", "ADJ (COMMA? AND NOT? | COMMA) (ADJ (COMMA? AND NOT? | COMMA)){0,5} ADJ", by_last=True)


def _noun_chunks(items: Sequence, links: Links) -> None:
    word = "[NOUN NUM ADJ POSSESSIVE]"
    start = "(?=[BOTH DET ADV NOUN NUM ADJ POSSESSIVE]) BOTH? DET{0,2} ADV?"
    items.reduce("NOUN", f"NOUN NUM (?!{word})")  # type 2
    links.add_noun_chunks(items.reduce("NP", f"{start} {word}{{0,24}} NOUN", by_last=True))
    items.reduce("NP", "(?=[DET ADJ NUM]) DET? ADJ? NUM", by_last=True)
    items.reduce("NP", "DET ADJ", by_last=True)
    items.reduce("NP", "[DET PRONOUN] | BOTH (?<![THAT WHICH NP] BOTH) (?=[OF ACTIVE PASSIVE COPULA])")
    items.drop("BOTH")
    items.reduce("ADV", "[ONLY WELL ADV] [ONLY WELL ADV]{0,3}")
    # In a clause with no other verb, a participle with an object is a past tense.
    items.rename(
        "ACTIVE",
        f"""[{_CLAUSE_START}] [^{_CLAUSE_START} {_FINITE}]{{0,30}}? [NP ADV COMMA] <word EN> NP
            (?! [^{_CLAUSE_START} WHICH AND]{{0,30}} [{_FINITE}])""",
    )


def _noun_phrases(items: Sequence, links: Links) -> None:
    def coordinate(after: str, rest: str) -> None:
        links.add_coordinations(items.reduce(None, f"NP (?<={after} NP) {rest}"), "NP")

    more = "(COMMA NP){0,12}+ COMMA? AND [ADV NOT]? NP"
    no_verb = f"(?! ADV? [{_FINITE}])"  # or the last noun may be the subject of the next clause
    coordinate("BETWEEN", "AND NP")
    coordinate("OF", f"({more} {no_verb} | AND NP | (COMMA NP){{1,12}} COMMA? AND NP) (?!OF)")
    _noun_clauses(items, links)
    items.reduce("NP", "NP (OF NP){1,8}")
    coordinate(f"[{_CLAUSE_START}]", more)
    coordinate("", f"{more} {no_verb}")
    coordinate("COMMA", "(COMMA NP){0,12} AND NP")
    coordinate("[PREP TO BY]", "AND NP")
    coordinate("BY", "(COMMA BY NP){0,4} COMMA? AND [ADV NOT]? BY NP")


def _noun_clauses(items: Sequence, links: Links) -> None:
    """A participle or relative clause belongs to the nearest noun, except in `patients with cancer who ...`."""
    for clause, implied in (("<verb [EN ING]>", True), (f"[WHICH THAT] ADV? <verb [{_FINITE}]>", False)):
        found = items.find(f"<noun NP> (?= <word PREP> NP (OF NP | AND NP)? ADV? {clause})")
        chosen = links.is_among(_PEOPLE, found["noun"]) & links.is_among("with without", found["word"])
        nearest = items.find(f"<noun NP> ADV? {clause}")
        for verb, noun in ((found["verb"][chosen], found["noun"][chosen]), (nearest["verb"], nearest["noun"])):
            attaches = ~(links.is_among(_DANGLING, verb) & implied)
            links.add_subjects(verb[attaches], noun[attaches], implied=implied)
    items.reduce("ING", "USING")


def _verb_phrases(items: Sequence, links: Links) -> None:
    for first, later in (
        ("ACTIVE TO_ACTIVE", "ACTIVE EN"),
        ("PASSIVE TO_PASSIVE EN", "PASSIVE EN"),
        ("ING", "ING"),
    ):
        rule = f"[{first}] (COMMA [{later}]){{0,3}} COMMA? AND ADV? [{later}]"
        links.add_coordinations(items.reduce(None, rule), _VERBS)
    links.is_passive[items.find("<verb EN>")["verb"]] = True


def _complements(items: Sequence, links: Links) -> None:
    found = items.find(f"<verb [ACTIVE TO_ACTIVE ING]> ADV? <noun NP> (?= <next [{_FINITE}]>)?")
    is_object = (found["next"] < 0) | ~links.is_among(_CLAUSE_TAKERS, found["verb"])
    links.add_complements(found["verb"][is_object], OBJ, found["noun"][is_object])

    found = items.find(f"<verb [{_VERBS}]> ADV? <word [{_PREPOSITIONS}]> ADV? <noun NP>")
    relation = links.place_among(" ".join(RELATIONS).lower(), found["word"])
    is_kept = (relation > OBJ) & ~(links.is_passive[found["verb"]] & (relation == RELATIONS.index("BY")))
    links.add_complements(found["verb"][is_kept], relation[is_kept], found["noun"][is_kept])

    found = items.find("<verb [PASSIVE TO_PASSIVE EN]> (ADV? [PREP TO] NP){0,2} ADV? BY ADV? <noun NP>")
    links.add_complements(found["verb"], SUBJ, found["noun"])


def _subjects(items: Sequence, links: Links) -> None:
    """From the surest rule to the last resort."""
    verb = f"ADV? <verb [{_FINITE}]>"
    prepositional = f"ADV? [{_PREPOSITIONS}]{{1,2}} [NP ADJ]"
    nonfinite = f"(ADV? [{_PREPOSITIONS}])? ADV? [EN ING TO_ACTIVE TO_PASSIVE TO_COPULA] NP?"
    tail = f"({prepositional} | {nonfinite} | [ADJ ADV] | AND NOT? (?=[{_PREPOSITIONS} EN ING])){{0,12}}+"
    relative = f"(([{_PREPOSITIONS}] WHICH NP | WHOSE NP | [WHICH THAT] NP?) ADV? [{_FINITE}] NP? {tail})"
    modifiers = f"{tail} {relative}? (COMMA AND? NOT? NP? {tail} {relative}? COMMA){{0,2}}"
    for rule in (
        f"<noun NP> COMMA? WHICH {verb}",
        f"[{_CLAUSE_START} WHICH WHOSE] (?= ADV? <noun NP> {modifiers} COMMA? {verb})",
        f"<noun NP> (?<=[COMMA AND NP ADV] NP) (?= {modifiers} {verb})",
        f"<noun NP> {verb}",
    ):
        links.add_subjects(**items.find(rule), implied=False)
    found = items.find("<noun NP> COMMA ADV? <verb EN>")
    attaches = ~links.is_among(_DANGLING, found["verb"])
    links.add_subjects(found["verb"][attaches], found["noun"][attaches], implied=True)


def _shared_subjects(items: Sequence, links: Links) -> None:
    for rule in (
        f"<earlier [{_FINITE}]> [^{_FINITE} EDGE]{{0,40}} [AND COMMA] ADV? (?=<verb [{_FINITE}]>)",
        f"<earlier [PASSIVE EN]> [^{_FINITE} EDGE EN]{{0,40}} AND ADV? (?=<verb EN>)",
    ):
        links.share_subjects(**items.find(rule), implied=False)
    # After a bare copula, as in `the aim was to assess`, the subject is not the infinitive's.
    infinitive = "(?<!COPULA) (?=<verb [TO_ACTIVE TO_PASSIVE]>)"
    links.add_infinitives(**items.find(f"<earlier [{_FINITE}]> ADV? <adjective ADJ>? {infinitive}"))


_LEVELS = (
    _fixed_phrases,
    _verb_chunks,
    _modifiers,
    _noun_chunks,
    _noun_phrases,
    _verb_phrases,
    _complements,
    _subjects,
    _shared_subjects,
)
