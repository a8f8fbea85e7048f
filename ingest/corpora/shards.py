"""Writing a source's records as shards."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import attrgetter, itemgetter
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from medsense.ingest.corpora.records import Deletion, Document, Record
from medsense.ingest.files import Input
from medsense.ingest.languages import guess_language, language_code
from medsense.ingest.options import IngestOptions
from medsense.ingest.syntax.imported import imported_name
from medsense.schema.errors import bad_input
from medsense.schema.manifest import Part, Source
from medsense.schema.parts import PartWriter
from medsense.schema.tables import arrow_schema, from_rows

MAX_DOCUMENT_CHARACTERS = 10_000_000
SHARD_CHARACTERS = 6_000_000
_SHARD_DOCUMENTS = 20_000
_BATCH_DOCUMENTS = 1024
_LISTED_TABLES = ("sections", "headings", "marks", "lemma_marks", "gold")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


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
    for shard in _shards(documents()):
        # Small batches become columns while they are in the cache, and leave the garbage collector nothing to scan.
        tables, shard_key = defaultdict(list), first
        while batch := list(islice(shard, _BATCH_DOCUMENTS)):
            for table, rows in shard_tables(batch, first, given, source.corpus).items():
                tables[table].append(rows)
            first += len(batch)
        parts += [writer.write(table, pa.concat_tables(rows), shard=shard_key) for table, rows in tables.items()]
    if deletions:
        parts.append(writer.write("deletions", from_rows("deletions", deletions)))
    source.counts = dict(counts)
    return parts


def in_shards(documents: Iterable[Document]) -> Iterator[list[Document]]:
    return map(list, _shards(iter(documents)))


def _shards(documents: Iterator[Document]) -> Iterator[Iterator[Document]]:
    """Each must be used up before the next is taken."""

    def shard(first: Document) -> Iterator[Document]:
        characters = 0
        for document in islice(chain([first], documents), _SHARD_DOCUMENTS):
            yield document
            characters += len(document.text)
            if characters >= SHARD_CHARACTERS:
                return

    return map(shard, documents)


def shard_tables(documents: list[Document], first: int, given: Input, corpus: str | None) -> dict[str, pa.Table]:
    """The tables that hold these documents, under keys that count from `first`. Empty ones are left out."""
    keys = np.arange(first, first + len(documents))
    names = [given.options.corpus or d.corpus or corpus for d in documents]
    try:
        if max(map(len, _field("text", documents)), default=0) > MAX_DOCUMENT_CHARACTERS:
            _refuse_first_fault(documents, given)
        tables = {"documents": _documents_table(documents, keys, names, given.options)}
    except UnicodeEncodeError:
        _refuse_first_fault(documents, given)
        raise
    for table in _LISTED_TABLES:
        if any(lists := _field(table, documents)):
            tables[table] = _listed_table(table, keys, lists)
    parsed = zip(names, keys.tolist(), _field("tuples", documents), strict=True)
    if tuples := [(imported_name(name), doc, *item) for name, doc, items in parsed for item in items]:
        tables["tuples"] = from_rows("tuples", tuples)
    return {table: rows for table, rows in tables.items() if rows.num_rows}


def _documents_table(
    documents: list[Document], keys: NDArray[np.int64], names: list[str | None], options: IngestOptions
) -> pa.Table:
    texts = list(map(str.encode, _field("text", documents)))
    digests = b"".join([hashlib.sha256(text).digest() for text in texts])
    # --lang speaks of a file's own language, which its translations do not share.
    stated = [d.lang if d.translation_of and d.version else options.lang or d.lang for d in documents]
    columns = {
        "doc": keys,
        "corpus": names,
        "lang": [
            language_code(lang) if lang else guess_language(d.text) for lang, d in zip(stated, documents, strict=True)
        ],
        "subdomain": [options.subdomain or d.subdomain or name for name, d in zip(names, documents, strict=True)],
        "text": _strings(texts),
        "digest": np.frombuffer(digests, ">i8")[::4].astype(np.int64),
    }
    schema = arrow_schema("documents")
    return pa.table(
        [columns[name] if name in columns else _field(name, documents) for name in schema.names], schema=schema
    )


def _listed_table(table: str, keys: NDArray[np.int64], lists: list[list[tuple[object, ...]]]) -> pa.Table:
    schema, items = arrow_schema(table), list(chain.from_iterable(lists))
    columns = [list(map(itemgetter(index), items)) for index in range(len(schema) - 1)]
    return pa.table([np.repeat(keys, list(map(len, lists))), *columns], schema=schema)


def _field(name: str, documents: list[Document]) -> list[Any]:
    return list(map(attrgetter(name), documents))


def _strings(encoded: list[bytes]) -> pa.Array:
    """`pa.array` would copy them several times as its buffer grows."""
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.StringArray.from_buffers(len(encoded), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def _refuse_first_fault(documents: list[Document], given: Input) -> None:
    for d in documents:
        if len(d.text) > MAX_DOCUMENT_CHARACTERS:
            cause = f"document {d.doc_id} is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters; split it"
            raise bad_input(given.path, d.line, cause) from None
        if _SURROGATE.search(f"{d.text}{d.doc_id}{d.title}{d.subdomain}{d.translation_of}{d.corpus}"):
            raise bad_input(given.path, d.line, "holds half of a surrogate pair, which is no character") from None
