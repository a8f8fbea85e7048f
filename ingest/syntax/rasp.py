"""RASP's grammatical relations, in the present scheme and in that of 2002, which the paper used."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from medsense.ingest.files import Input, numbered_lines
from medsense.ingest.syntax.imported import Count
from medsense.ingest.syntax.parser import RELATIONS
from medsense.schema.errors import bad_input

_ITEM = re.compile(r"\|(?:[^|\\]|\\.)*\||[^\s|]+")
_WORD = re.compile(r"(.+?)(?:\+(?:s|ed|en|ing|))?(?::\d+)?(?:_([A-Z&$][\w$]*))?")
_SENTENCE = re.compile(r"\(.*\)\s+-?\d+\s*;|gr-list")
_USED = {"ncsubj": 2, "dobj": 2, "iobj": 2, "ncmod": 2, "arg_mod": 3, "conj": 2, "passive": 1}  # -> fewest slots
_MOST_RELATIONS = 1_000  # of one kind in a sentence


@dataclass(frozen=True)
class _Word:
    written: str  # with its position, so that a repeated word differs
    lemma: str
    tag: str

    @classmethod
    def read(cls, item: str) -> "_Word":
        found = _WORD.fullmatch(item)
        return cls(item, found[1].lower(), found[2] or "") if found else cls(item, "", "")


Relations = dict[str, list[list[_Word]]]


def rasp_counts(source: Input) -> Iterator[Count]:
    relations: Relations = defaultdict(list)
    is_rasp = False
    for number, line in numbered_lines(source.path, source.options.encoding):
        line = line.strip()
        if not line or _SENTENCE.match(line):
            yield from _counts(relations)
            relations.clear()
        elif line.startswith("("):
            name, *slots = [item.strip("|") for item in _ITEM.findall(line[1:].removesuffix(")"))] or [""]
            if name not in _USED:
                continue
            if not line.endswith(")") or len(slots) < _USED[name]:
                raise bad_input(source.path, number, f"the relation {name} is cut short")
            if len(relations[name]) == _MOST_RELATIONS:
                raise bad_input(source.path, number, f"a sentence is over the limit of {_MOST_RELATIONS:,} relations")
            relations[name].append(list(map(_Word.read, slots)))
            is_rasp = True
    if not is_rasp:
        raise bad_input(source.path, None, "holds no grammatical relations, such as (|ncsubj| ...). Run RASP with -og")
    yield from _counts(relations)


def _counts(relations: Relations) -> Iterator[Count]:
    members: dict[_Word, list[_Word]] = defaultdict(list)
    for conjunction, *listed in relations["conj"]:
        members[conjunction] += listed
    passive = {verb for verb, *_ in relations["passive"]}
    passive |= {verb for verb, _, *initial in relations["ncsubj"] if initial and initial[0].lemma == "obj"}
    passive |= {member for verb in passive for member in members.get(verb, ())}
    with_subject = {verb for verb, *_ in relations["ncsubj"]}
    found = {}
    for head, relation, dependent in _links(relations):
        for verb in members.get(head, [head]):
            is_verb = verb.tag.startswith(("VV", "VH", "VD")) if verb.tag else head in with_subject
            undone = {"SUBJ": "OBJ", "BY": "SUBJ"}.get(relation, relation) if verb in passive else relation
            for noun in members.get(dependent, [dependent]):
                if is_verb and verb.lemma != "be" and relation in RELATIONS and not noun.tag.startswith("V"):
                    found[verb, undone, noun] = Count(verb.lemma, undone, noun.lemma)
    return iter(found.values())


def _links(relations: Relations) -> Iterator[tuple[_Word, str, _Word]]:
    objects = {head: dependent for head, dependent, *_ in relations["dobj"]}
    yield from ((head, "SUBJ", dependent) for head, dependent, *_ in relations["ncsubj"])
    yield from ((head, "OBJ", dependent) for head, dependent, *_ in relations["dobj"])
    for slots in (*relations["iobj"], *relations["ncmod"], *relations["arg_mod"]):
        head, dependent = slots[:3][-2:]
        if len(slots) > 2 and slots[0].lemma.upper() in RELATIONS:  # 2002: the preposition comes first
            yield head, slots[0].lemma.upper(), dependent
        elif dependent in objects:
            yield head, dependent.lemma.upper(), objects[dependent]
