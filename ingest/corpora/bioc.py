"""BioC collections, as XML or JSON. Their annotations become gold."""

import json
from collections.abc import Iterator
from typing import Any

from medsense.ingest.corpora.records import Document, concept_ids, gold_mention, year_in
from medsense.ingest.corpora.shards import MAX_DOCUMENT_CHARACTERS
from medsense.ingest.files import Input, open_text
from medsense.ingest.xml_records import xml_records
from medsense.schema.errors import bad_input

Node = dict[str, Any]  # as in BioC JSON

MAX_JSON_CHARACTERS = 500_000_000  # a JSON collection has to be read whole
_ID_KEYS = ("identifier", "concept_id", "mesh", "cui", "concept")
_LISTS = {"passage": "passages", "sentence": "sentences", "annotation": "annotations", "location": "locations"}


def read_bioc_xml(source: Input) -> Iterator[Document]:
    for element in xml_records(source.path, "document"):
        yield _checked(source, _as_json(element), element.sourceline)


def read_bioc_json(source: Input) -> Iterator[Document]:
    with open_text(source.path, source.options.encoding) as file:
        text = file.read(MAX_JSON_CHARACTERS)
    if len(text) == MAX_JSON_CHARACTERS:
        raise bad_input(source.path, None, f"is over {MAX_JSON_CHARACTERS:,} characters. Split it, or use BioC XML")
    try:
        content = json.loads(text)
        collections = content if isinstance(content, list) else [content]
        documents = [document for collection in collections for document in collection["documents"]]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise bad_input(source.path, getattr(error, "lineno", None), f"is not BioC JSON ({error!r})") from None
    yield from (_checked(source, document, None) for document in documents)


def _as_json(element: Any) -> Node:
    node: Node = {"infons": {}, **element.attrib}
    for child in element:
        if child.tag == "infon":
            node["infons"][child.get("key")] = child.text or ""
        elif child.tag in _LISTS:
            node.setdefault(_LISTS[child.tag], []).append(_as_json(child))
        else:
            node[child.tag] = child.text or ""
    return node


def _checked(source: Input, node: Node, line: int | None) -> Document:
    try:
        # Some producers count bytes where most count characters.
        try:
            document = _document(node, in_bytes=False)
        except ValueError as error:
            try:
                document = _document(node, in_bytes=True)
            except ValueError:
                raise error from None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        name = node.get("id", "") if isinstance(node, dict) else ""
        raise bad_input(source.path, line, f"document {name!r} is not valid BioC: {cause}") from None
    document.line = line
    return document


def _document(node: Node, in_bytes: bool) -> Document:
    infons = {key: str(value) for key, value in (node.get("infons") or {}).items()}
    document = Document(str(node["id"]).strip(), "", corpus=infons.get("corpus"), lang=infons.get("lang"))
    if not document.doc_id:
        raise KeyError("id")
    document.subdomain = infons.get("subdomain", infons.get("journal"))
    document.year, document.translation_of = year_in(infons.get("year", "")), infons.get("translation_of")
    pieces: list[str] = []
    annotations: list[Node] = []
    position = length = 0  # in the file's unit, and in characters
    for passage in node.get("passages", []):
        label = (passage.get("infons") or {}).get("type")
        for piece in [passage, *passage.get("sentences", [])]:
            annotations += piece.get("annotations", [])
            if text := piece.get("text"):
                gap = int(piece["offset"]) - position
                if not 0 <= gap <= MAX_DOCUMENT_CHARACTERS - length:
                    raise ValueError(f"the passage at {piece['offset']} overlaps the one before, or is too far on")
                if label in ("title", "front") and not pieces and piece is passage:
                    document.title = text
                else:
                    document.sections.append((label, length + gap, length + gap + len(text)))
                pieces += [" " * gap, text]
                position += gap + len(text.encode() if in_bytes else text)
                length += gap + len(text)
    document.text = "".join(pieces)
    encoded = document.text.encode() if in_bytes else None
    for annotation in [*annotations, *node.get("annotations", [])]:
        _add_gold(document, annotation, encoded)
    document.held_out = bool(document.gold)
    return document


def _add_gold(document: Document, annotation: Node, encoded: bytes | None) -> None:
    spans = [(int(at["offset"]), int(at["offset"]) + int(at["length"])) for at in annotation.get("locations", [])]
    if not spans:  # a label of the whole document
        return
    if encoded is not None:
        spans = [(len(encoded[:start].decode()), len(encoded[:end].decode())) for start, end in spans]
    found = " ".join(document.text[start:end] for start, end in spans)
    is_inside = all(0 <= start <= end <= len(document.text) for start, end in spans)
    if not is_inside or (len(spans) == 1 and found != (annotation.get("text") or found)):
        raise ValueError(f"the annotation {annotation.get('text')!r} is not at its offset, where {found!r} is")
    infons = {key.lower(): str(value or "") for key, value in (annotation.get("infons") or {}).items()}
    ids = next((infons[key] for key in _ID_KEYS if key in infons), "")
    document.gold += gold_mention(spans, concept_ids(ids), infons.get("type"))
