"""WN-LMF, the format of Open English WordNet and OdeNet."""

import re
from typing import Any

from medsense.ingest.files import Input
from medsense.ingest.languages import language_code
from medsense.ingest.terminology.rows import TerminologyRows
from medsense.ingest.wordnets.rows import Wordnet
from medsense.ingest.xml_records import required, text_of, xml_records

_RELATIONS = {"hypernym": "PAR", "instance_hypernym": "PAR", "hyponym": "CHD", "instance_hyponym": "CHD"}
# Open English WordNet spells a sense key as an XML id: oewn-cell__1.03.00..
_KEY_IN_ID = re.compile(r"[^-]+-(.+)__(\d\.\d\d\.\d\d\..*)")
_ESCAPES = {"-ap-": "'", "-sl-": "/", "-ex-": "!", "-cm-": ",", "-cl-": ":", "-pl-": "+", "-sp-": "_"}
_LATE = 100  # the rank of a word whose file gives no order


def read_lmf(source: Input, rows: TerminologyRows) -> None:
    for element in xml_records(source.path, "LexicalEntry", "Synset"):
        lexicon = element.getparent()
        lang = language_code(required(source.path, lexicon, "language"))
        wordnet = Wordnet(rows, required(source.path, lexicon, "id"), lang)
        (_add_synset if element.tag == "Synset" else _add_entry)(source, wordnet, element)


def _add_entry(source: Input, wordnet: Wordnet, entry: Any) -> None:
    for lemma in entry.iterchildren("Lemma"):
        word, pos = (required(source.path, lemma, name) for name in ("writtenForm", "partOfSpeech"))
        for sense in entry.iterchildren("Sense"):
            sense_id = required(source.path, sense, "id")
            wordnet.word(required(source.path, sense, "synset"), word, pos, _LATE, sense_id, _sense_key(sense))
            for relation in sense.iterchildren("SenseRelation"):
                if relation.get("relType") == "derivation":
                    wordnet.rows.add("sense_derivations", sense_id, required(source.path, relation, "target"))


def _add_synset(source: Input, wordnet: Wordnet, synset: Any) -> None:
    name, ili = required(source.path, synset, "id"), synset.get("ili") or ""
    texts = [text_of(child) for child in synset.iterchildren("Definition")][:1]
    texts += [f'"{text_of(child)}"' for child in synset.iterchildren("Example")]
    wordnet.synset(
        name,
        synset.get("partOfSpeech") or name[-1],
        ili=ili if re.fullmatch(r"i\d+", ili) else None,  # `in` only proposes a concept
        definition="; ".join(texts),
        category=synset.get("lexfile"),
    )
    for relation in synset.iterchildren("SynsetRelation"):
        wordnet.link(name, _RELATIONS.get(relation.get("relType"), "RO"), required(source.path, relation, "target"))


def _sense_key(sense: Any) -> str | None:
    stated = [value for name, value in sense.items() if name.endswith("}identifier") and "%" in value]
    found = _KEY_IN_ID.fullmatch(sense.get("id"))
    if stated or not found:
        return str(stated[0]) if stated else None
    key = f"{found[1].lower()}%{found[2].replace('.', ':')}"
    return re.sub("|".join(_ESCAPES), lambda escape: _ESCAPES[escape[0]], key)
