"""Lexicons that give the verb behind a noun: NOMLEX, NOMLEX-plus and the SPECIALIST Lexicon's LRNOM."""

import re
from collections.abc import Iterator

from medsense.ingest.files import Input, numbered_lines, open_text
from medsense.ingest.terminology.rows import TerminologyRows
from medsense.schema.errors import bad_input

NOMLEX_START = r"(;.*\s+)*\([A-Za-z-]+\s+:(?i:ORTH)\s"
LRNOM_START = r"E\d{7}\|[^|\n]+\|noun\|E\d{7}\|"

# Interpreted compounds have this owner, and are dropped when one of these tables changes.
COMPOUNDS = "compounds"
COMPOUND_LEXICONS = ("nominalisations", "terms", "relations", "semantic_types", "synset_words", "synset_links")

# NOMLEX-plus also has nouns that merely behave like some verb (NOMLIKE), or come from adjectives.
_DEVERBAL = ("NOM", "NOMING", "ABLE-NOM")
_LISP_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|;.*|[^\s()";]+|\S')
_LRNOM_FIELDS = 6

Entry = dict[str, list[str]]  # keyword -> the atoms of its value, however they nest; "" -> the entry's kind


def read_nomlex(source: Input, rows: TerminologyRows) -> None:
    for line, entry in _entries(source):
        if not entry.get(":ORTH"):
            raise bad_input(source.path, line, "the entry has no :ORTH")
        if not entry.get(":VERB") or "".join(entry[""]).upper() not in _DEVERBAL:
            rows.counts["entries without a verb stem left out"] += 1
            continue
        for verb in entry[":VERB"]:
            # A digit tells the entries for one word apart.
            _add(rows, entry[":ORTH"][0].rstrip("0123456789"), verb.rstrip("0123456789"), "nomlex")


def read_lrnom(source: Input, rows: TerminologyRows) -> None:
    for number, line in numbered_lines(source.path, source.options.encoding):
        fields = [field.strip() for field in line.strip().removesuffix("|").split("|")]
        if fields == [""]:
            continue
        if len(fields) != _LRNOM_FIELDS or not all(fields):
            cause = f"expected {_LRNOM_FIELDS} fields, none empty, but found {sum(map(bool, fields))}"
            raise bad_input(source.path, number, cause)
        if fields[5] == "verb":
            _add(rows, fields[1], fields[4], "lrnom")
        else:
            rows.counts["nouns from adjectives left out"] += 1


def _add(rows: TerminologyRows, noun: str, verb: str, lexicon: str) -> None:
    rows.add("nominalisations", noun.lower(), verb.lower(), lexicon)
    rows.counts["nominalisations"] += 1


def _entries(source: Input) -> Iterator[tuple[int, Entry]]:
    """Each top-level Lisp form, and the line that it starts on."""
    with open_text(source.path, source.options.encoding) as file:
        text = file.read()
    entry: Entry = {}
    keyword, depth, line, start = "", 0, 1, 0
    for found in _LISP_TOKEN.finditer(text):
        token = found[0]
        if token[0] == ";":
            continue
        if not depth:
            line, start = line + text.count("\n", start, found.start()), found.start()
            if token != "(":
                raise bad_input(source.path, line, f"expected an entry's opening bracket but found {token[:40]!r}")
            entry, keyword = {"": []}, ""
        if token in ("(", ")"):
            depth += 1 if token == "(" else -1
            if not depth:
                yield line, entry
        elif depth == 1 and token[0] == ":":
            keyword = token.upper()
            entry[keyword] = []
        elif token.upper() == ":ORTH" or token == '"':
            break
        elif token[0] == '"' or not keyword:
            entry[keyword].append(token.strip('"'))
    if depth:
        raise bad_input(source.path, line, "the entry lacks a closing bracket or quotation mark")
