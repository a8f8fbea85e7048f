"""Documents that come with gold labels: lexical samples and PubTator files."""

import re
from collections.abc import Iterator
from pathlib import Path

from medsense.ingest.corpora.records import Document, Gold, concept_ids, gold_mention
from medsense.ingest.files import Input, numbered_lines, plain_name
from medsense.schema.arff import unescaped
from medsense.schema.errors import bad_input

SENSE_LIST = "benchmark_mesh.txt"
ARFF_SUFFIX = "_pmids_tagged"

_INSTANCE = re.compile(r"""\s*("(?:[^"\\]|\\.)*+"|[^,\s]+)\s*,\s*(["'])(.*)\2\s*,\s*M(\d+)\s*""", re.IGNORECASE)
NOTED = ("lang", "subdomain", "translation_of")  # a comment such as `% lang: de` holds for the instances below it
_NOTE = re.compile(rf"% *({'|'.join(NOTED)}):(.*)")
_MARK = re.compile("<e>(.*?)</e>", re.DOTALL)
_PASSAGE = re.compile(r"([^|\t]+)\|([ta])\|(.*)")


def read_lexical_sample(source: Input) -> Iterator[Document]:
    """ARFF files in the layout of NLM's MSH WSD set. Instances of one citation share a document."""
    documents: dict[tuple[str, str], Document] = {}
    for path in source.files:
        if path.name == SENSE_LIST:
            continue
        term = plain_name(path).stem.removesuffix(ARFF_SUFFIX)
        corpus = source.options.corpus or term
        for instance in _instances(path, term, source.options.encoding):
            pmid, copies = instance.doc_id, 1
            while documents.get((corpus, instance.doc_id), instance).text != instance.text:
                copies += 1
                instance.doc_id = f"{pmid}#{copies}"
            instance.corpus = corpus
            document = documents.setdefault((corpus, instance.doc_id), instance)
            document.marks = sorted({*document.marks, *instance.marks})
            document.gold = sorted({*document.gold, *instance.gold})
    yield from documents.values()


def _instances(path: Path, term: str, encoding: str | None) -> Iterator[Document]:
    senses = _listed_senses(path.with_name(SENSE_LIST), term, encoding)
    stated: dict[str, str] = {}
    for number, line in numbered_lines(path, encoding):
        line = line.strip()
        if note := _NOTE.fullmatch(line):
            stated[note[1]] = note[2].strip()
        if line.upper().startswith("@RELATION"):
            senses = senses or line[len("@RELATION") :].strip(" \t'\"").split("_")
        if not line or line[0] in "@%":
            continue
        found = _INSTANCE.fullmatch(line)
        if not found:
            raise bad_input(path, number, 'expected an instance: PMID,"text with <e>term</e>",M1')
        if not 1 <= int(found[4]) <= len(senses):
            raise bad_input(path, number, f"the class M{found[4]} is not among the {len(senses)} listed senses")
        pieces = _MARK.split(unescaped(found[3]))
        if not any(piece.strip() for piece in pieces[1::2]):
            raise bad_input(path, number, "no term is marked with <e> and </e>")
        document = Document(
            unescaped(found[1].removeprefix('"').removesuffix('"')), "".join(pieces), line=number, held_out=True
        )
        document.lang, document.subdomain, document.translation_of = (stated.get(name) or None for name in NOTED)
        for index in range(1, len(pieces), 2):
            start = sum(map(len, pieces[:index]))
            end = start + len(pieces[index])
            document.marks += [(start, end, sense) for sense in senses]
            document.gold.append(Gold(start, end, senses[int(found[4]) - 1], term))
        yield document


def _listed_senses(path: Path, term: str, encoding: str | None) -> list[str]:
    rows = (line.strip().split("\t") for _, line in numbered_lines(path, encoding)) if path.exists() else ()
    return next((row[1:] for row in rows if row[0] == term), [])


def read_pubtator(source: Input) -> Iterator[Document]:
    document: Document | None = None
    misplaced = None
    for number, line in numbered_lines(source.path, source.options.encoding):
        passage = _PASSAGE.fullmatch(line)
        fields = line.split("\t")
        if passage and passage[2] == "t":
            if document:
                yield document
            document = Document(passage[1].strip(), passage[3], line=number, title=passage[3], held_out=True)
        elif not line.strip():
            continue
        elif not document or (passage[1] if passage else fields[0]).strip() != document.doc_id:
            raise bad_input(source.path, number, f"does not belong to the title line above it: {line[:60]!r}")
        elif passage:
            document.text += f" {passage[3]}" if passage[3] else ""
        elif len(fields) >= 5 and fields[1].isdecimal() and fields[2].isdecimal():
            start, end = int(fields[1]), int(fields[2])
            if not start < end <= len(document.text):
                raise bad_input(source.path, number, f"the span {start}-{end} is not within the text")
            if (found := document.text[start:end]).split() != fields[3].split():
                cause = f"{fields[3]!r} is not at {start}-{end}, where {found!r} is"
                # One such mention is a slip of the annotators; more mean that the text has shifted.
                if document is misplaced:
                    raise bad_input(source.path, number, f"{cause}. Has the text changed, if only by a space?")
                misplaced = document
                source.notes.append(f"line {number}: the text of a mention, as {cause}; its offsets are kept")
            document.gold += _gold(start, end, *fields[4:7])
        elif len(fields) < 4 or fields[1].isdecimal():  # anything else is a relation, which is not stored
            raise bad_input(source.path, number, "expected id, start, end, text, type and concept, with tabs")
    if document:
        yield document


def _gold(start: int, end: int, label: str, ids: str = "", parts: str = "") -> list[Gold]:
    concepts, words = concept_ids(ids), parts.split("|")
    if parts and len(words) == len(concepts):
        return [Gold(start, end, concept, label, part=part) for concept, part in zip(concepts, words, strict=True)]
    return gold_mention([(start, end)], concepts, label)
