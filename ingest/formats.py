"""The formats that `cli ingest` reads, and how each is recognised. The first that fits is taken."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from medsense.ingest.corpora import muchmore
from medsense.ingest.corpora.aligned import aligned_files, read_aligned
from medsense.ingest.corpora.bioc import read_bioc_json, read_bioc_xml
from medsense.ingest.corpora.brat import is_brat, read_brat
from medsense.ingest.corpora.evaluation_sets import SENSE_LIST, read_lexical_sample, read_pubtator
from medsense.ingest.corpora.jats import read_jats
from medsense.ingest.corpora.medline import read_nbib, read_ohsumed
from medsense.ingest.corpora.plain import read_plain
from medsense.ingest.corpora.pubmed import read_pubmed
from medsense.ingest.corpora.records import PUBMED, Record
from medsense.ingest.corpora.senseval import is_key_of_xml, read_senseval
from medsense.ingest.corpora.tabular import is_document_header, read_jsonl, read_table
from medsense.ingest.files import Input, head, plain_name
from medsense.ingest.options import IngestOptions
from medsense.ingest.syntax import imported
from medsense.ingest.tables import has_header, header_in_text
from medsense.ingest.terminology import nlm_tables, nominalisations
from medsense.ingest.terminology.mesh import read_mesh, read_mesh_ascii
from medsense.ingest.terminology.obo import read_obo
from medsense.ingest.terminology.rows import TerminologyRows
from medsense.ingest.terminology.term_table import is_term_header, read_term_table
from medsense.ingest.terminology.umls_files import umls_table
from medsense.ingest.wordnets.germanet import read_germanet
from medsense.ingest.wordnets.lmf import read_lmf
from medsense.ingest.wordnets.omw import read_ili_map, read_omw
from medsense.ingest.wordnets.princeton import DATA_FILE, read_princeton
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
    by_folder = False


@dataclass(frozen=True)
class CountFormat:
    """Another parser's counts. They are filed under a corpus name, but have no documents."""

    fits: Test
    read: Callable[[Input], Iterator[imported.Count]]
    corpus = None
    by_folder = False


def _starts(pattern: str) -> Test:
    return lambda sample: re.match(rf"\s*{pattern}", sample.start)


def _xml(roots: str) -> Test:
    return lambda sample: sample.start.lstrip().startswith("<") and re.search(rf"<({roots})[\s/>]", sample.start)


def _suffix(*suffixes: str) -> Test:
    return lambda sample: plain_name(sample.path).suffix.lower() in suffixes


def _named(pattern: re.Pattern[str]) -> Test:
    return lambda sample: pattern.fullmatch(plain_name(sample.path).name)


def _is_senseval(sample: Sample) -> object:
    return is_key_of_xml(sample.path) or (_xml("corpus")(sample) and _xml("lexelt|text")(sample))


def _is_document_table(sample: Sample) -> object:
    if _suffix(".csv", ".tsv", ".xlsx", ".parquet")(sample):
        return True
    # Spreadsheets also save tables as .txt. Prose is not to be taken for one, so the test is strict.
    lines = sample.start.splitlines()
    found = header_in_text(lines, partial(is_document_header, sample.options))
    return found and found[1] == "\t" and "\t" in lines[found[0]]


def _has_header(is_header: Callable[[Collection[str]], bool]) -> Test:
    return lambda sample: has_header(sample.path, sample.options.encoding, is_header)


def _is_conllu(sample: Sample) -> object:
    return _suffix(".conllu")(sample) or _starts(imported.CONLLU_START)(sample)


def _is_network(sample: Sample) -> object:
    return plain_name(sample.path).stem.upper() in nlm_tables.NETWORK_FILES


def _is_lexical_sample(sample: Sample) -> object:
    return _suffix(".arff")(sample) or sample.path.name == SENSE_LIST


def _is_bioc_json(sample: Sample) -> object:
    return (
        _starts(r"[\[{]")(sample) and re.search(r'"documents"\s*:\s*\[', sample.start) and not _suffix(".jsonl")(sample)
    )


def _is_jsonl(sample: Sample) -> object:
    return _suffix(".jsonl", ".ndjson")(sample) or _starts(r'\{ *"')(sample)


def _read_umls(source: Input, rows: TerminologyRows) -> None:
    from medsense.ingest.terminology.umls import read_umls  # brings DuckDB, which no other reader needs

    read_umls(source, rows)


FORMATS: dict[str, CorpusFormat | TerminologyFormat | CountFormat] = {
    "umls": TerminologyFormat(lambda sample: umls_table(sample.path), _read_umls),
    "mesh": TerminologyFormat(_xml("DescriptorRecordSet|SupplementalRecordSet"), read_mesh),
    "mesh-ascii": TerminologyFormat(_starts(r"\*NEWRECORD"), read_mesh_ascii),
    "nomlex": TerminologyFormat(_starts(nominalisations.NOMLEX_START), nominalisations.read_nomlex),
    "lrnom": TerminologyFormat(_starts(nominalisations.LRNOM_START), nominalisations.read_lrnom),
    "obo": TerminologyFormat(lambda sample: _suffix(".obo")(sample) or _starts("format-version:")(sample), read_obo),
    "semantic-network": TerminologyFormat(_is_network, nlm_tables.read_semantic_network),
    "semantic-groups": TerminologyFormat(_starts(r"[A-Z]{4}\|[^|\n]+\|T\d{3}\|"), nlm_tables.read_semantic_groups),
    "cooccurrences": TerminologyFormat(
        _starts(r"(.*\n)?D\d{6,9}\|\w*\|D\d{6,9}\|"), nlm_tables.read_cooccurrence_summary
    ),
    "wordnet": TerminologyFormat(_named(DATA_FILE), read_princeton),
    "wn-lmf": TerminologyFormat(_xml("LexicalResource"), read_lmf),
    "germanet": TerminologyFormat(_xml("synsets|con_rel|interLingualIndex"), read_germanet),
    "omw": TerminologyFormat(_starts(r"(#[^\r\n]*+\s++)*+\d{8}-[nvasr] *\t *(?i:(\w+:)?(lemma|def|exe))\b"), read_omw),
    "ili-map": TerminologyFormat(_starts(r"i\d+\t\d{8}-[nvasr]"), read_ili_map),
    "pubmed": CorpusFormat(_xml("PubmedArticle(Set)?|MedlineCitationSet|PubmedBookArticleSet"), read_pubmed, PUBMED),
    "muchmore": CorpusFormat(_named(muchmore.PLAIN_NAME), muchmore.read_muchmore, "muchmore", by_folder=True),
    "muchmore-annotated": CorpusFormat(
        _named(muchmore.ANNOTATED_NAME), muchmore.read_muchmore, "muchmore-annotated", by_folder=True
    ),
    "senseval": CorpusFormat(_is_senseval, read_senseval, by_folder=True),
    "jats": CorpusFormat(_xml("pmc-articleset|journal-meta|article-meta"), read_jats, by_folder=True),
    "bioc": CorpusFormat(_xml("collection"), read_bioc_xml),
    "bioc-json": CorpusFormat(_is_bioc_json, read_bioc_json),
    "medline": CorpusFormat(_starts("PMID- "), read_nbib, PUBMED),
    "ohsumed": CorpusFormat(_starts(r"\.I +\d+\s+\.[A-Z]\s"), read_ohsumed),
    "brat": CorpusFormat(lambda sample: is_brat(sample.path), read_brat, by_folder=True),
    "pubtator": CorpusFormat(_starts(r"[^|\t\n]+\|t\|"), read_pubtator),
    "lexical-sample": CorpusFormat(_is_lexical_sample, read_lexical_sample, by_folder=True),
    "conllu": CorpusFormat(_is_conllu, imported.read_conllu),
    "rasp": CountFormat(lambda sample: re.search(imported.RASP_RELATION, sample.start), imported.read_rasp),
    "tuples": CountFormat(_has_header(imported.is_tuple_header), imported.read_tuple_table),
    "aligned": CorpusFormat(lambda sample: aligned_files(sample.path), read_aligned),
    "jsonl": CorpusFormat(_is_jsonl, read_jsonl),
    "terms": TerminologyFormat(_has_header(is_term_header), read_term_table),
    "table": CorpusFormat(_is_document_table, read_table),
    "text": CorpusFormat(_suffix(".txt", ".text"), read_plain, by_folder=True),
}
_OTHER_NAMES = {"txt": "text", "nbib": "medline"} | dict.fromkeys(("csv", "tsv", "xlsx", "parquet"), "table")


def recognise(path: Path, options: IngestOptions) -> str | None:
    if options.format:
        name = _OTHER_NAMES.get(options.format.lower(), options.format.lower())
        if name not in FORMATS:
            raise UsageError(f"Unknown format {options.format!r}. Choose from {', '.join(FORMATS)}.")
        return name
    sample = Sample(path, head(path, options.encoding), options)
    return next((name for name, known in FORMATS.items() if known.fits(sample)), None)
