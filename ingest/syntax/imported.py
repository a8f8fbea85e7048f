"""Other parsers' output. CoNLL-U gives documents with their tuples; RASP and tuple tables give only counts."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from medsense.ingest.corpora.records import Record
from medsense.ingest.files import Input
from medsense.ingest.tables import read_rows
from medsense.schema.errors import bad_input
from medsense.schema.manifest import Part, Source
from medsense.schema.parts import PartWriter
from medsense.schema.tables import from_rows

# Each is a module of this package and a class in it, imported only when asked for.
PARSERS = {"chunker": "chunker.Chunker", "spacy": "spacy_parser.SpacyParser", "deep": "deep.DeepParser"}
CONLLU_START = r"(#[^\r\n]*[\r\n]+)*1(-\d+)?(\t[^\t\r\n]*){9}"
RASP_RELATION = r"(^|[\r\n])[ \t]*\(\|?(ncsubj|dobj|iobj|ncmod|det)\|? "

_ROWS_A_PART = 500_000
_FREQUENCY = re.compile(r"\d{1,12}(\.0)?|\d(\.\d+)?[eE]\+?0?\d", re.ASCII)  # R writes 1e+05; 1.200 is ambiguous
_RELATION_NAMES = {"SUBJECT": "SUBJ", "NSUBJ": "SUBJ", "OBJECT": "OBJ", "DOBJ": "OBJ"}


class Count(NamedTuple):
    verb: str
    relation: str
    argument: str
    frequency: int = 1
    parser: str | None = None  # by default, the corpus


def imported_name(name: str | None) -> str:
    """What a file's tuples are listed under. They must not be added to those of a parser that `cli parse` runs."""
    return f"{name}-imported" if name in PARSERS else str(name)


def read_conllu(source: Input) -> Iterator[Record]:
    from medsense.ingest.syntax.parsed_documents import parsed_documents

    return parsed_documents(source)


def read_rasp(source: Input) -> Iterator[Count]:
    from medsense.ingest.syntax.rasp import rasp_counts

    return rasp_counts(source)


def is_tuple_header(columns: Collection[str]) -> bool:
    return all(column in columns for column in ("verb", "relation", "argument"))


def read_tuple_table(source: Input) -> Iterator[Count]:
    for line, row in read_rows(source, is_tuple_header, "verb, relation and argument"):
        cells = {column: row[column].strip() for column in ("verb", "relation", "argument")}
        if empty := [column for column, cell in cells.items() if not cell]:
            raise bad_input(source.path, line, f"the {empty[0]} is empty")
        verb, relation, argument = cells.values()
        if not re.fullmatch(r":?[^\W\d]+( [^\W\d]+)*", relation):
            raise bad_input(source.path, line, f"the relation {relation!r} is not SUBJ, OBJ or a preposition")
        written = next((row[column] for column in ("frequency", "freq", "count") if column in row), "1").strip()
        if not (_FREQUENCY.fullmatch(written) and float(written).is_integer()):
            raise bad_input(source.path, line, f"the frequency {written!r} is not a whole number in plain digits")
        if source.options.lang != "de":
            verb, argument = verb.lower(), argument.lower()
        relation = relation.lstrip(":").upper()
        parser = None if source.options.corpus else row.get("parser", "").strip()
        if frequency := int(float(written)):
            yield Count(verb, _RELATION_NAMES.get(relation, relation), argument, frequency, parser)


def write_counts(counts: Iterable[Count], source: Source, writer: PartWriter) -> list[Part]:
    """Also fills in the source's counts."""
    rows = ((imported_name(count.parser or source.corpus), *count[:4]) for count in counts)
    parts = []
    while batch := list(islice(rows, _ROWS_A_PART)):
        parts.append(writer.write("tuple_counts", from_rows("tuple_counts", list(batch))))
    source.counts = {"tuples": sum(part.rows for part in parts)}
    return parts
