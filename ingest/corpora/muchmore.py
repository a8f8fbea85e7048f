"""The MuchMore Springer corpus, plain or annotated: `Journal.00000001.eng.abstr` and its German twin."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from medsense.ingest.corpora.plain import whole_text
from medsense.ingest.corpora.records import Document
from medsense.ingest.files import Input, head, plain_name
from medsense.ingest.languages import language_code
from medsense.ingest.xml_records import required, text_of, xml_records
from medsense.schema.errors import bad_input

PLAIN_NAME = re.compile(r"(([^.]+)\..+)\.(eng|ger)\.abstr")
ANNOTATED_NAME = re.compile(rf"{PLAIN_NAME.pattern}\..*xml")


def read_muchmore(source: Input) -> Iterator[Document]:
    for path in source.files:
        name = plain_name(path).name
        found = PLAIN_NAME.fullmatch(name) or ANNOTATED_NAME.fullmatch(name)
        if not found:
            raise bad_input(path, None, "is not named like Journal.00000001.eng.abstr")
        document = Document(found[1], "", lang=language_code(found[3]), subdomain=found[2])
        if not head(path, None).strip():
            source.notes.append(f"{name}, which is empty")
            continue
        if found.re is PLAIN_NAME:
            document.text = whole_text(path, source.options.encoding or "iso-8859-1")
        else:
            for sentence in xml_records(path, "sentence"):
                _add_sentence(path, document, sentence)
        yield document if document.lang == "en" else document.as_translation()


def _add_sentence(path: Path, document: Document, sentence: Any) -> None:
    """Its UMLS terms become marks with the listed senses. Of overlapping ones the leftmost wins, then the longest."""
    places: dict[str, tuple[int, int]] = {}
    for token in sentence.iter("token"):
        document.text += " " if places else "\n\n" if document.text else ""
        places[token.get("id")] = len(document.text), len(document.text) + len(text_of(token))
        document.text += text_of(token)
    senses: dict[tuple[int, int], set[str]] = {}
    for term in sentence.iter("umlsterm"):
        first, last = (required(path, term, name) for name in ("from", "to"))
        if first not in places or last not in places:
            raise bad_input(path, term.sourceline, f"the sentence lacks the token {first} or {last}")
        concepts = {required(path, concept, "cui") for concept in term.iter("concept")}
        senses.setdefault((places[first][0], places[last][1]), set()).update(concepts)
    reached = 0
    for start, end in sorted(senses, key=lambda span: (span[0], -span[1])):
        if reached <= start < end:
            document.marks += [(start, end, concept) for concept in sorted(senses[start, end])]
            reached = end
