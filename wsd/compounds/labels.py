"""Labelled compounds, as tables that people save."""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from medsense.ingest.files import Input
from medsense.ingest.options import IngestOptions
from medsense.ingest.tables import read_rows
from medsense.schema.connection import Connection
from medsense.schema.errors import MedsenseError, bad_input
from medsense.wsd.compounds.classes import CLASSES

GOLD = Path(__file__).with_name("gold.tsv")

_NAMES = {name: name for name in CLASSES} | {"OBJECT": "OBJ", "OBJECTIVE": "OBJ", "SUBJECT": "SUBJ"}
# Label column -> its values' classes. The rows that other schemes label otherwise are left out.
_OWN_SCHEMES = dict.fromkeys(("label", "class", "relation"), _NAMES)
_OTHER_SCHEMES = {"pcedt": {"ACT-ARG": "SUBJ", "PAT-ARG": "OBJ"}, "role": {"THEME": "Theme", "CAUSE": "Cause"}}
_SCHEMES = _OWN_SCHEMES | _OTHER_SCHEMES
_WANTED = "label, and modifier and head or doc_id, start_char and end_char"


@dataclass(frozen=True)
class Labelled:
    """A compound, by its words and perhaps their sentence, by its place in a document, or both."""

    label: str
    modifier: str = ""
    head: str = ""
    verb: str = ""
    sentence: str = ""
    corpus: str = ""
    doc_id: str = ""
    start_char: int | None = None
    end_char: int | None = None
    line: int | None = None


@dataclass(frozen=True)
class LabelSet:
    name: str
    rows: list[Labelled]
    left_out: int = 0  # rows with no label, or with one that has no counterpart here


def read_label_files(paths: Iterable[str | os.PathLike[str]], encoding: str | None = None) -> list[LabelSet]:
    return [_read_labels(path, encoding) for path in dict.fromkeys(map(Path, paths))]


def _read_labels(path: Path, encoding: str | None) -> LabelSet:
    if not path.is_file():
        raise bad_input(path, None, "is a folder; name the files in it" if path.is_dir() else "no such file")
    source = Input(path, (path,), IngestOptions(encoding=encoding))
    rows = []
    for line, cells in read_rows(source, _is_header, _WANTED):
        try:
            rows.append(_labelled({column: cell.strip() for column, cell in cells.items()}, line))
        except ValueError as error:
            raise bad_input(path, line, str(error)) from None
    kept = [row for row in rows if row]
    if not kept:
        raise bad_input(path, None, "has no labelled compounds")
    return LabelSet(str(path), kept, len(rows) - len(kept))


def judged_labels(con: Connection) -> LabelSet:
    query = "SELECT relation, text, corpus, doc_id, start_char, end_char FROM judged_compounds ORDER BY 3, 4, 5"
    rows = [
        Labelled(label, words.split()[0], words.split()[-1], "", "", *place) for label, words, *place in con.rows(query)
    ]
    if not rows:
        raise MedsenseError("No compound has an agreed or arbitrated label yet. `cli serve` has screens for labelling.")
    return LabelSet("judged", rows)


def _is_header(columns: Collection[str]) -> bool:
    has_place = {"startchar", "endchar"} <= set(columns) and ("docid" in columns or "pmid" in columns)
    return any(column in columns for column in _SCHEMES) and (has_place or {"modifier", "head"} <= set(columns))


def _labelled(cells: Mapping[str, str], line: int) -> Labelled | None:
    column = next(column for column in _SCHEMES if column in cells)
    label = _SCHEMES[column].get(cells[column].upper())
    if not label and (column in _OTHER_SCHEMES or not cells[column]):
        return None
    if not label:
        raise ValueError(f"{cells[column][:40]!r} is no class. Choose from {', '.join(CLASSES)}")
    modifier, head, verb, sentence = (cells.get(name, "") for name in ("modifier", "head", "verb", "sentence"))
    doc_id = cells.get("docid") or cells.get("pmid", "")
    start, end = (_offset(cells.get(name, "")) for name in ("startchar", "endchar"))
    if not (modifier and head) and (not doc_id or start is None or end is None):
        raise ValueError("the row needs a modifier and a head, or a doc_id, start_char and end_char")
    return Labelled(label, modifier, head, verb, sentence, cells.get("corpus", ""), doc_id, start, end, line)


def _offset(cell: str) -> int | None:
    digits = cell.removesuffix(".0")  # as pandas writes a column that has gaps
    if cell and not (digits.isdecimal() and len(digits) < 10):
        raise ValueError(f"an offset must be a whole number without separators, not {cell[:40]!r}")
    return int(digits) if cell else None
