"""brat's standoff format: a .txt and an .ann file a document. Text-bound annotations become gold."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from medsense.ingest.corpora.plain import read_plain
from medsense.ingest.corpora.records import Document, concept_ids, gold_mention
from medsense.ingest.files import Input, numbered_lines
from medsense.schema.errors import bad_input

_TEXT_BOUND = re.compile(r"(T\S+)\t(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\t(.*))?")
_REFERENCE = re.compile(r"N\S+\t\S+ (T\S+) (\S+)(?:\t.*)?")


def is_brat(path: Path) -> bool:
    return path.suffix == ".ann" or (path.suffix == ".txt" and path.with_suffix(".ann").is_file())


def read_brat(source: Input) -> Iterator[Document]:
    texts = tuple(dict.fromkeys(path.with_suffix(".txt") for path in source.files))
    for path, document in zip(texts, read_plain(replace(source, files=texts)), strict=True):
        document.doc_id, document.held_out = unquote(document.doc_id), True
        _add_gold(document, path.with_suffix(".ann"), source.options.encoding)
        yield document


def _add_gold(document: Document, path: Path, encoding: str | None) -> None:
    mentions = {}
    references: dict[str, list[str | None]] = defaultdict(list)
    for number, line in numbered_lines(path, encoding):
        if bound := _TEXT_BOUND.fullmatch(line):
            spans = [(int(start), int(end)) for start, end in map(str.split, bound[3].split(";"))]
            found = " ".join(document.text[start:end] for start, end in spans)
            if found.split() != (bound[4] or found).split() or max(map(max, spans)) > len(document.text):
                cause = f"{bound[4]!r} is not at {bound[3]}, where {found!r} is. Have the text's line ends changed?"
                raise bad_input(path, number, cause)
            mentions[bound[1]] = spans, bound[2]
        elif reference := _REFERENCE.fullmatch(line):
            references[reference[1]] += concept_ids(unquote(re.sub("^(UMLS|medsense):", "", reference[2])))
        elif line.strip() and line[0] not in "REAMN#*":
            raise bad_input(path, number, f"is not a brat annotation: {line[:60]!r}")
    for name, (spans, label) in mentions.items():
        document.gold += gold_mention(spans, references[name] or [None], label)
