"""Ontologies in the OBO flat file format."""

import re
from collections.abc import Iterator

from medsense.ingest.files import Input, numbered_lines, plain_name
from medsense.ingest.languages import language_code
from medsense.ingest.terminology.rows import NARROWER, PREFERRED, SYNONYM, TerminologyRows
from medsense.schema.errors import bad_input

Stanza = list[tuple[int, str, str]]  # line, tag, value

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_ESCAPES = {"n": "\n", "t": "\t", "W": " "}


def read_obo(source: Input, rows: TerminologyRows) -> None:
    name, lang = plain_name(source.path).stem, language_code(source.options.lang or "en")
    parents: dict[str, list[str]] = {}
    for start, stanza in _terms(source):
        values = {tag: value for _, tag, value in stanza}
        if "id" not in values:
            raise bad_input(source.path, start, "the term has no id")
        concept_id = _bare(values["id"])
        if _bare(values.get("is_obsolete", "")) == "true":
            rows.counts["obsolete terms left out"] += 1
            continue
        rows.counts["records"] += 1
        for line, tag, value in stanza:
            if tag == "name":
                rows.add("raw_terms", concept_id, _bare(value), lang, PREFERRED, name)
            elif tag == "def" or tag.endswith("synonym"):
                quoted = _QUOTED.match(value)
                if not quoted:
                    raise bad_input(source.path, line, f"{tag} must start with quoted text")
                if tag == "def":
                    rows.add("raw_definitions", concept_id, _unescaped(quoted[1]), name)
                elif quoted[2] == "BROAD" or tag == "broad_synonym":
                    rows.counts["broad synonyms left out"] += 1
                else:
                    rank = SYNONYM if quoted[2] == "EXACT" or tag == "exact_synonym" else NARROWER
                    rows.add("raw_terms", concept_id, _unescaped(quoted[1]), lang, rank, name)
            elif tag == "is_a":
                parents.setdefault(concept_id, []).append(_bare(value))
                rows.add_link(concept_id, "PAR", _bare(value), name)
            elif tag == "relationship":
                rows.add_link(concept_id, "RO", _bare(value).rpartition(" ")[2], name)
            elif tag == "alt_id":
                rows.add("raw_merges", _bare(value), concept_id)
    for concept_id in parents:
        for ancestor, distance in _ancestors(concept_id, parents):
            rows.add("raw_contexts", concept_id, "ANC", ancestor, distance)


def _terms(source: Input) -> Iterator[tuple[int, Stanza]]:
    """Each [Term] stanza, with its first line."""
    start, stanza = 0, Stanza()
    for number, line in numbered_lines(source.path, source.options.encoding):
        line = line.strip()
        tag, colon, value = line.partition(":")
        if line.startswith("["):
            if start:
                yield start, stanza
            start, stanza = number * line.startswith("[Term]"), []
        elif line and line[0] != "!":
            if not colon:
                raise bad_input(source.path, number, f"expected tag: value, found {line[:60]!r}")
            stanza.append((number, tag, value.strip()))
    if start:
        yield start, stanza


def _ancestors(concept_id: str, parents: dict[str, list[str]]) -> Iterator[tuple[str, int]]:
    seen, level, distance = {concept_id}, {concept_id}, 0
    while level := {parent for child in level for parent in parents.get(child, ())} - seen:
        seen |= level
        distance += 1
        yield from ((ancestor, distance) for ancestor in sorted(level))


def _bare(value: str) -> str:
    """Without trailing modifiers and comment."""
    value = re.split(r"(?<!\\)!", value, maxsplit=1)[0].rstrip()
    before, brace, modifiers = value.rpartition(" {")
    return _unescaped(before.rstrip() if brace and "=" in modifiers and value.endswith("}") else value)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)
