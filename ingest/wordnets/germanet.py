"""GermaNet's XML: its synset files, gn_relations.xml and the interlingual index."""

from typing import Any

from medsense.ingest.files import Input
from medsense.ingest.terminology.rows import TerminologyRows
from medsense.ingest.wordnets.rows import Wordnet, princeton_id
from medsense.ingest.xml_records import required, text_of, xml_records
from medsense.schema.errors import bad_input

_POS = {"nomen": "n", "verben": "v", "adj": "a"}
_RELATIONS = {"has_hypernym": "PAR", "has_hyponym": "CHD"}


def read_germanet(source: Input, rows: TerminologyRows) -> None:
    wordnet = Wordnet(rows, "germanet", "de")
    for element in xml_records(source.path, "synset", "con_rel", "iliRecord"):
        if element.tag == "synset":
            _add_synset(source, wordnet, element)
        elif element.tag == "con_rel":
            name, origin, target = (required(source.path, element, name) for name in ("name", "from", "to"))
            wordnet.link(_named(origin), _RELATIONS.get(name, "RO"), _named(target))
        elif element.get("ewnRelation") == "synonym" and (synset := princeton_id(element.get("pwn30Id", ""))):
            rows.add("interlingual", _named(required(source.path, element, "lexUnitId")), synset)


def _add_synset(source: Input, wordnet: Wordnet, synset: Any) -> None:
    name, category = (required(source.path, synset, name) for name in ("id", "category"))
    if category not in _POS:
        raise bad_input(source.path, synset.sourceline, f"the category {category!r} is none of {', '.join(_POS)}")
    wordnet.synset(
        _named(name),
        _POS[category],
        definition=text_of(synset.find("paraphrase")),
        category=f"{category}.{synset.get('class')}" if synset.get("class") else None,
    )
    for rank, unit in enumerate(synset.iterchildren("lexUnit")):
        sense = _named(required(source.path, unit, "id"))
        for form in unit.iterchildren("orthForm", "orthVar", "oldOrthForm", "oldOrthVar"):
            # Artificial concepts hold the hierarchy together, and are no words.
            if unit.get("artificial") != "yes" and text_of(form):
                wordnet.word(_named(name), text_of(form), _POS[category], rank + (form.tag != "orthForm"), sense)


def _named(own_id: str) -> str:
    return f"germanet-{own_id}"
