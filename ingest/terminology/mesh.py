"""MeSH XML, in English or the bilingual German edition, and MeSH ASCII."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from medsense.ingest.files import Input, numbered_lines
from medsense.ingest.terminology.rows import NARROWER, PREFERRED, SYNONYM, TerminologyRows
from medsense.ingest.xml_records import text_of, xml_records
from medsense.schema.errors import bad_input

_SOURCE = "MSH"
_LINKS = {"HeadingMappedToList": "RB", "PharmacologicalActionList": "RO", "SeeRelatedList": "RO"}


def read_mesh(source: Input, rows: TerminologyRows) -> None:
    for record in xml_records(
        source.path, "DescriptorRecord", "SupplementalRecord", unread=("AllowableQualifiersList",)
    ):
        fields = {child.tag: child for child in record}
        concept_id = text_of(fields.get("DescriptorUI", fields.get("SupplementalRecordUI")))
        if not concept_id:
            raise bad_input(source.path, record.sourceline, "the record has no UI")
        rows.counts["records"] += 1
        heading = fields.get("DescriptorName", fields.get("SupplementalRecordName"))
        _add_concepts(rows, concept_id, _string(heading), fields.get("ConceptList", ()))
        if note := text_of(fields.get("Note")):
            rows.add("raw_definitions", concept_id, note, _SOURCE)
        for tree_number in fields.get("TreeNumberList", ()):
            rows.add("raw_trees", concept_id, text_of(tree_number))
        for field, relation in _LINKS.items():
            for target in fields[field].iter("DescriptorUI") if field in fields else ():
                rows.add_link(concept_id, relation, text_of(target).lstrip("*"), _SOURCE)


def _add_concepts(rows: TerminologyRows, concept_id: str, heading: str, concepts: Any) -> None:
    """A record's MeSH concepts are all one sense here, as they are in indexing."""
    has_preferred = False
    for concept in concepts:
        is_main = concept.get("PreferredConceptYN") != "N"
        for element in concept.iter("Term", "ScopeNote", "SemanticType"):
            fields = {child.tag: child.text for child in element}
            if element.tag == "ScopeNote":
                if is_main:
                    rows.add("raw_definitions", concept_id, text_of(element), _SOURCE)
            elif element.tag == "SemanticType":
                rows.add("raw_types", concept_id, fields.get("SemanticTypeUI"), fields.get("SemanticTypeName"))
            elif term := (fields.get("String") or "").strip():
                lang = "de" if (fields.get("TermUI") or "").startswith("ger") else "en"
                is_preferred = element.get("RecordPreferredTermYN") == "Y"
                has_preferred |= is_preferred
                rank = PREFERRED if is_preferred else SYNONYM if is_main else NARROWER
                rows.add("raw_terms", concept_id, term, lang, rank, _SOURCE)
    if heading and not has_preferred:
        bilingual = re.fullmatch(r"[^\[]+\[(.+)\]", heading)
        rows.add("raw_terms", concept_id, bilingual[1] if bilingual else heading, "en", PREFERRED, _SOURCE)


def _string(element: Any) -> str:
    return text_of(element[0]) if element is not None and len(element) else ""


def read_mesh_ascii(source: Input, rows: TerminologyRows) -> None:
    """Links that the file gives by name, such as a supplementary record's headings, are not read."""
    for line, fields in _ascii_records(source):
        headings = fields["MH"] or fields["NM"]
        if fields["SH"]:
            rows.counts["qualifiers left out"] += 1
            continue
        if not fields["UI"] or not headings:
            raise bad_input(source.path, line, "the record lacks its UI or its heading")
        concept_id = fields["UI"][0]
        rows.counts["records"] += 1
        rows.add("raw_terms", concept_id, headings[0], "en", PREFERRED, _SOURCE)
        for entry in fields["ENTRY"] + fields["PRINT ENTRY"] + fields["SY"]:
            term, *details = entry.split("|")
            rows.add("raw_terms", concept_id, term, "en", NARROWER if "NRW" in details else SYNONYM, _SOURCE)
        for tree_number in fields["MN"]:
            rows.add("raw_trees", concept_id, tree_number)
        for note in fields["MS"] + fields["NO"]:
            rows.add("raw_definitions", concept_id, note, _SOURCE)
        for type_id in fields["ST"]:
            rows.add("raw_types", concept_id, type_id, None)


def _ascii_records(source: Input) -> Iterator[tuple[int, dict[str, list[str]]]]:
    start, fields = 0, defaultdict[str, list[str]](list)
    for number, line in numbered_lines(source.path, source.options.encoding):
        key, equals, value = line.partition(" =")
        if line.strip() == "*NEWRECORD":
            if start:
                yield start, fields
            start, fields = number, defaultdict(list)
        elif equals and start:
            fields[key].append(value.strip())
        elif line.strip():
            raise bad_input(source.path, number, f"expected KEY = value, found {line[:60]!r}")
    if start:
        yield start, fields
