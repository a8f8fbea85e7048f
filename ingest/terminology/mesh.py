"""MeSH XML: descriptors and supplementary records, in English or the bilingual German edition."""

import re
from typing import Any

from medsense.ingest.files import Input
from medsense.ingest.terminology.rows import NARROWER, PREFERRED, SYNONYM, TerminologyRows
from medsense.ingest.xml_records import xml_records
from medsense.schema.errors import bad_input

_SOURCE = "MSH"


def read_mesh(source: Input, rows: TerminologyRows) -> None:
    for record in xml_records(
        source.path, "DescriptorRecord", "SupplementalRecord", unread=("AllowableQualifiersList",)
    ):
        fields = {child.tag: child for child in record}
        concept_id = _text(fields.get("DescriptorUI", fields.get("SupplementalRecordUI")))
        if not concept_id:
            raise bad_input(source.path, record.sourceline, "the record has no UI")
        rows.counts["records"] += 1
        heading = fields.get("DescriptorName", fields.get("SupplementalRecordName"))
        _add_concepts(rows, concept_id, _string(heading), fields.get("ConceptList", ()))
        if note := _text(fields.get("Note")):
            rows.add("raw_definitions", concept_id, note, _SOURCE)
        for tree_number in fields.get("TreeNumberList", ()):
            rows.add("raw_trees", concept_id, _text(tree_number))
        for field, relation, inverse in (
            ("HeadingMappedToList", "RB", "RN"),
            ("PharmacologicalActionList", "RO", "RO"),
            ("SeeRelatedList", "RO", "RO"),
        ):
            for target in fields[field].iter("DescriptorUI") if field in fields else ():
                related_id = _text(target).lstrip("*")
                rows.add("raw_relations", concept_id, relation, related_id, _SOURCE)
                rows.add("raw_relations", related_id, inverse, concept_id, _SOURCE)


def _add_concepts(rows: TerminologyRows, concept_id: str, heading: str, concepts: Any) -> None:
    """A record's MeSH concepts are all one sense here, as they are in indexing."""
    has_preferred = False
    for concept in concepts:
        is_main = concept.get("PreferredConceptYN") != "N"
        for element in concept.iter("Term", "ScopeNote", "SemanticType"):
            fields = {child.tag: child.text for child in element}
            if element.tag == "ScopeNote":
                if is_main:
                    rows.add("raw_definitions", concept_id, _text(element), _SOURCE)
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


def _text(element: Any) -> str:
    return "" if element is None else (element.text or "").strip()


def _string(element: Any) -> str:
    return _text(element[0]) if element is not None and len(element) else ""
