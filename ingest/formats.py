"""The formats that `cli ingest` reads, and how each is recognised. The first that fits is taken."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from medsense.ingest.corpora.evaluation_sets import SENSE_LIST, read_lexical_sample, read_pubtator
from medsense.ingest.corpora.medline import read_nbib, read_ohsumed
from medsense.ingest.corpora.plain import read_plain
from medsense.ingest.corpora.pubmed import read_pubmed
from medsense.ingest.corpora.records import PUBMED, Record
from medsense.ingest.corpora.tabular import is_document_header, read_csv, read_jsonl
from medsense.ingest.delimited import find_header
from medsense.ingest.files import Input, head, plain_name
from medsense.ingest.options import IngestOptions
from medsense.ingest.terminology.mesh import read_mesh
from medsense.ingest.terminology.rows import TerminologyRows
from medsense.ingest.terminology.term_table import is_term_header, read_semantic_groups, read_term_table
from medsense.ingest.terminology.umls import read_umls, umls_table
from medsense.schema.errors import UsageError


@dataclass(frozen=True)
class Sample:
    """What a format is recognised by."""

    path: Path
    start: str
    options: IngestOptions


Test = Callable[[Sample], object]


@dataclass(frozen=True)
class CorpusFormat:
    fits: Test
    read: Callable[[Input], Iterator[Record]]
    corpus: str | None = None  # the default corpus, where it is not named after the path
    by_folder: bool = False  # a folder's files are one source


@dataclass(frozen=True)
class TerminologyFormat:
    fits: Test
    read: Callable[[Input, TerminologyRows], None]


def _starts(pattern: str) -> Test:
    return lambda sample: re.match(rf"\s*{pattern}", sample.start)


def _xml(roots: str) -> Test:
    return lambda sample: sample.start.lstrip().startswith("<") and re.search(rf"<({roots})[\s/>]", sample.start)


def _suffix(*suffixes: str) -> Test:
    return lambda sample: plain_name(sample.path).suffix.lower() in suffixes


def _is_document_table(sample: Sample) -> object:
    if _suffix(".csv", ".tsv")(sample):
        return True
    # Spreadsheets also save tables as .txt. Prose is not to be taken for one, so the test is strict.
    is_header = partial(is_document_header, sample.options)
    lines = sample.start.splitlines()
    found = find_header(lines, is_header)
    return found and found[1] == "\t" and "\t" in lines[found[0]]


FORMATS: dict[str, CorpusFormat | TerminologyFormat] = {
    "umls": TerminologyFormat(lambda sample: umls_table(sample.path), read_umls),
    "mesh": TerminologyFormat(_xml("DescriptorRecordSet|SupplementalRecordSet"), read_mesh),
    "semantic-groups": TerminologyFormat(_starts(r"[A-Z]{4}\|[^|\n]+\|T\d{3}\|"), read_semantic_groups),
    "pubmed": CorpusFormat(_xml("PubmedArticle(Set)?|MedlineCitationSet|PubmedBookArticleSet"), read_pubmed, PUBMED),
    "medline": CorpusFormat(_starts("PMID- "), read_nbib, PUBMED),
    "ohsumed": CorpusFormat(_starts(r"\.I +\d+\s+\.[A-Z]\s"), read_ohsumed),
    "pubtator": CorpusFormat(_starts(r"[^|\s]+\|t\|"), read_pubtator),
    "lexical-sample": CorpusFormat(
        lambda sample: _suffix(".arff")(sample) or sample.path.name == SENSE_LIST,
        read_lexical_sample,
        by_folder=True,
    ),
    "jsonl": CorpusFormat(lambda sample: _suffix(".jsonl", ".ndjson")(sample) or _starts(r'\{ *"')(sample), read_jsonl),
    "terms": TerminologyFormat(lambda sample: find_header(sample.start.splitlines(), is_term_header), read_term_table),
    "csv": CorpusFormat(_is_document_table, read_csv),
    "text": CorpusFormat(_suffix(".txt", ".text"), read_plain, by_folder=True),
}


def recognise(path: Path, options: IngestOptions) -> str | None:
    if options.format:
        name = {"tsv": "csv", "txt": "text", "nbib": "medline"}.get(options.format.lower(), options.format.lower())
        if name not in FORMATS:
            raise UsageError(f"Unknown format {options.format!r}. Choose from {', '.join(FORMATS)}.")
        return name
    sample = Sample(path, head(path, options.encoding), options)
    return next((name for name, known in FORMATS.items() if known.fits(sample)), None)
