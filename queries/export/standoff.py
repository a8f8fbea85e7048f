"""Writers for the formats that keep offsets beside the text: JSONL, PubTator, BioC and brat."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lxml import etree

from medsense.queries.export.documents import Exported
from medsense.wsd.new_text import Annotation

_TYPE = "Concept"
_BREAKS = re.compile(r"[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_XML_ORDER = {
    "document": ("id", "infons", "passages"),
    "passage": ("infons", "offset", "text", "annotations"),
    "annotation": ("infons", "locations", "text"),
}


def one_line(text: str) -> str:
    """Of the same length, so that offsets hold."""
    return _BREAKS.sub(" ", text)


def jsonl(documents: Iterable[Exported]) -> Iterator[str]:
    for d in documents:
        fields = {name: getattr(d, name) for name in ("lang", "subdomain", "title", "text", "year", "translation_of")}
        row = {"corpus": d.corpus, "id": d.doc_id, **fields, "headings": d.headings}
        annotations = [{name: value for name, value in vars(m).items() if name != "document"} for m in d.mentions]
        yield json.dumps(row | {"annotations": annotations}, ensure_ascii=False) + "\n"


def pubtator(documents: Iterable[Exported]) -> Iterator[str]:
    for d in documents:
        doc_id, text, cut = one_line(d.unique_id).replace("|", "_"), one_line(d.text), d.title_end or len(d.text)
        yield f"{doc_id}|t|{text[:cut]}\n{doc_id}|a|{text[cut + 1 :]}\n"
        for m in d.mentions:
            fields = (doc_id, m.start_char, m.end_char, m.text, _TYPE, m.concept_id or "-1")
            yield "\t".join(one_line(str(field)) for field in fields) + "\n"
        yield "\n"


def bioc_json(documents: Iterable[Exported]) -> Iterator[str]:
    yield '{"source": "medsense", "date": "", "key": "", "infons": {}, "documents": ['
    for number, document in enumerate(documents):
        yield ("," if number else "") + "\n" + json.dumps(_bioc(document), ensure_ascii=False)
    yield "\n]}\n"


def bioc_xml(documents: Iterable[Exported]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<collection><source>medsense</source><date/><key/>\n'
    for document in documents:
        yield etree.tostring(_element("document", _bioc(document)), encoding="unicode") + "\n"
    yield "</collection>\n"


def brat(documents: Iterable[Exported], folder: Path) -> None:
    folder.mkdir()
    for d in documents:
        name = re.sub(r"^\.", "%2E", quote(d.unique_id, safe=""))
        lines = []
        for number, m in enumerate(d.mentions, 1):
            lines.append(f"T{number}\t{_TYPE} {m.start_char} {m.end_char}\t{one_line(m.text)}\n")
            if m.concept_id:
                reference = quote(m.concept_id, safe=":")
                lines.append(f"N{number}\tReference T{number} medsense:{reference}\t{one_line(m.name or '')}\n")
            if m.negated:
                lines.append(f"A{number}\tNegated T{number}\n")
        for suffix, content in ((".txt", d.text), (".ann", "".join(lines))):
            # Exclusive, since two ids can be one name where the file system ignores case.
            with (folder / f"{name}{suffix}").open("x", encoding="utf-8", newline="") as file:
                file.write(content)


def _bioc(d: Exported) -> dict[str, Any]:
    cut = d.title_end if len(d.text) != d.title_end + 1 else 0
    bounds = [("title", 0, cut), ("abstract", cut + 1, len(d.text))] if cut else [("text", 0, len(d.text))]
    passages = [
        {
            "infons": {"type": kind},
            "offset": start,
            "text": d.text[start:end],
            "sentences": [],
            "annotations": [_annotation(n, m) for n, m in enumerate(d.mentions) if start <= m.start_char < end],
            "relations": [],
        }
        for kind, start, end in bounds
        if start < end
    ]
    infons = _infons({name: getattr(d, name) for name in ("corpus", "lang", "subdomain", "year", "translation_of")})
    return {"id": d.doc_id, "infons": infons, "passages": passages, "annotations": [], "relations": []}


def _annotation(number: int, m: Annotation) -> dict[str, Any]:
    described = {"type": _TYPE, "identifier": m.concept_id, "name": m.name, "confidence": m.confidence}
    return {
        "id": str(number),
        "infons": _infons(described | {"negated": str(m.negated).lower()}),
        "text": m.text,
        "locations": [{"offset": m.start_char, "length": m.end_char - m.start_char}],
    }


def _infons(values: dict[str, Any]) -> dict[str, str]:
    return {key: str(value) for key, value in values.items() if value is not None}


def _element(tag: str, node: dict[str, Any]) -> Any:
    element = etree.Element(tag, {"id": node["id"]} if tag == "annotation" else {})
    for field in _XML_ORDER[tag]:
        if field == "infons":
            for key, value in node[field].items():
                etree.SubElement(element, "infon", key=key).text = _NOT_IN_XML.sub(" ", value)
        elif field == "locations":
            etree.SubElement(element, "location", _infons(node[field][0]))
        elif isinstance(node[field], list):
            element.extend(_element(field.removesuffix("s"), child) for child in node[field])
        else:
            etree.SubElement(element, field).text = _NOT_IN_XML.sub(" ", str(node[field]))
    return element
