"""Writing a source's records as shards."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import pyarrow as pa

from medsense.ingest.corpora.records import Deletion, Document, Record
from medsense.ingest.files import Input
from medsense.ingest.languages import guess_language, language_code
from medsense.ingest.syntax.imported import imported_name
from medsense.schema.errors import bad_input
from medsense.schema.manifest import Part, Source
from medsense.schema.parts import PartWriter
from medsense.schema.tables import from_rows

MAX_DOCUMENT_CHARACTERS = 10_000_000
SHARD_CHARACTERS = 6_000_000
_SHARD_DOCUMENTS = 20_000

Rows = dict[str, list[tuple[object, ...]]]


def write_corpus(records: Iterable[Record], given: Input, source: Source, writer: PartWriter) -> list[Part]:
    """Also fills in the source's counts."""
    counts: Counter[str] = Counter()
    deletions: list[tuple[object, ...]] = []

    def documents() -> Iterator[Document]:
        for record in records:
            if isinstance(record, Deletion):
                deletions.append((source.number, source.corpus, record.doc_id, record.version))
                counts["deletions"] += 1
            elif not given.options.leave_out.isdisjoint((record.doc_id, record.translation_of)):
                counts["left out"] += 1
            else:
                counts["translations" if record.translation_of else "documents"] += 1
                yield record

    parts = []
    first = source.number << 32
    for shard in in_shards(documents()):
        tables = shard_tables(shard, first, given, source.corpus)
        parts += [writer.write(table, rows, shard=first) for table, rows in tables.items()]
        first += len(shard)
    if deletions:
        parts.append(writer.write("deletions", from_rows("deletions", deletions)))
    source.counts = dict(counts)
    return parts


def in_shards(documents: Iterable[Document]) -> Iterator[list[Document]]:
    shard: list[Document] = []
    characters = 0
    for document in documents:
        shard.append(document)
        characters += len(document.text)
        if characters >= SHARD_CHARACTERS or len(shard) >= _SHARD_DOCUMENTS:
            yield shard
            shard, characters = [], 0
    if shard:
        yield shard


def shard_tables(documents: list[Document], first: int, given: Input, corpus: str | None) -> dict[str, pa.Table]:
    """The tables that hold these documents, under keys that count from `first`. Empty ones are left out."""
    options = given.options
    rows: Rows = defaultdict(list)
    for doc, d in enumerate(documents, first):
        if len(d.text) > MAX_DOCUMENT_CHARACTERS:
            cause = f"document {d.doc_id} is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters; split it"
            raise bad_input(given.path, d.line, cause)
        try:
            digest = int.from_bytes(hashlib.sha256(d.text.encode()).digest()[:8], signed=True)
            f"{d.doc_id}{d.title}{d.subdomain}{d.translation_of}".encode()
        except UnicodeEncodeError:
            raise bad_input(given.path, d.line, "holds half of a surrogate pair, which is no character") from None
        name = options.corpus or d.corpus or corpus
        # --lang speaks of a file's own language, which its translations do not share.
        stated = d.lang if d.translation_of and d.version else options.lang or d.lang
        lang = language_code(stated) if stated else guess_language(d.text)
        subdomain = options.subdomain or d.subdomain or name
        described = (doc, name, d.doc_id, lang, subdomain, d.title, d.text, d.year, d.translation_of)
        rows["documents"].append((*described, d.line, d.version, d.revised, d.held_out, digest))
        if d.tuples:
            rows["tuples"] += [(imported_name(name), doc, *item) for item in d.tuples]
        for table, items in (
            ("sections", d.sections),
            ("headings", d.headings),
            ("marks", d.marks),
            ("lemma_marks", d.lemma_marks),
            ("gold", d.gold),
        ):
            if items:
                rows[table] += [(doc, *item) for item in items]
    return {table: from_rows(table, content) for table, content in rows.items()}
