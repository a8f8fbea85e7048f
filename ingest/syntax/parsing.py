"""Running a parser over the documents that it has not seen, a batch at a time."""

from collections import defaultdict
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa

from medsense.ingest.syntax import tagging
from medsense.ingest.syntax.imported import PARSERS
from medsense.ingest.syntax.parser import Batch, Parser, Unavailable
from medsense.ingest.syntax.units import coded, read_units
from medsense.ingest.text.tokens import Ints
from medsense.schema import store
from medsense.schema.connection import Connection, connect
from medsense.schema.errors import MedsenseError, UsageError
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources, map_tasks
from medsense.schema.parts import PartWriter, read_part


@dataclass
class ParseReport:
    parser: str
    parsed: int = 0  # documents, this time
    already_parsed: int = 0
    tuples: int = 0  # all of this parser's
    skipped: dict[str, dict[str, int]] = field(default_factory=dict)  # reason -> language -> documents


@dataclass(frozen=True)
class _Task:
    parser: Parser
    lang: str
    docs: Ints
    inputs: dict[str, Part]  # the shard's documents and units
    writer: PartWriter


def parser_named(name: str, **options: object) -> Parser:
    """Options that are None or empty count as not given."""
    if name.lower() not in PARSERS:
        raise UsageError(f"--parser takes {', '.join(PARSERS)}; not {name!r}.")
    module, _, kind = PARSERS[name.lower()].partition(".")
    make: type[Parser] = getattr(import_module(f"{__package__}.{module}"), kind)
    given = {option: value for option, value in options.items() if value not in (None, ())}
    if unknown := given.keys() - make.__dataclass_fields__.keys():
        raise UsageError(f"--{min(unknown)} does not apply to --parser {make.name}.")
    return make(**given)


def parse(root: Path, parser: Parser, query: str | None, resources: Resources) -> ParseReport:
    with store.write(root) as transaction:
        return parse_documents(transaction, parser, resources, query)


def parse_documents(
    transaction: store.Transaction, parser: Parser, resources: Resources, query: str | None = None
) -> ParseReport:
    """Tags and parses what needs it, of all documents or of those that `query` selects. Commits as it goes."""
    if not transaction.manifest.rows("documents"):
        raise MedsenseError("The database has no documents. Add some with `cli ingest`.")
    report = ParseReport(parser.name)
    with connect(transaction, resources) as con:
        _choose(con, query)
        languages = _languages(con, transaction, parser, report)
        waiting = _waiting(con, parser, languages)
        shards = {shard for (shard,) in con.rows("SELECT DISTINCT shard FROM chosen")}
    report.parsed = sum(map(len, waiting.values()))
    report.already_parsed = sum(languages.values()) - report.parsed

    tagging.tag_shards(transaction, resources, shards)
    tasks = _tasks(transaction, parser, waiting)
    sizes = [len(task.docs) * parser.document_cost for task in tasks]
    for parts in map_tasks(_parse_batch, tasks, sizes, "Parsing", resources):
        transaction.add(parts)
        transaction.checkpoint()
    for lang in languages:
        _merge_batches(transaction, _owner(parser, lang))
    with connect(transaction, resources) as con:
        count = "SELECT count(*) FROM stored.live_tuples WHERE parser = $parser"
        [(report.tuples,)] = con.rows(count, parser=parser.name)
    return report


def _owner(parser: Parser, lang: str) -> str:
    return f"parser:{parser.name}:{lang}"


def _choose(con: Connection, query: str | None) -> None:
    """Keeps the table `chosen`: the documents to parse, each with its shard."""
    con.keep(
        "chosen",
        "SELECT d.doc, d.lang, s.shard FROM stored.live_documents d "
        "ASOF JOIN (SELECT unnest($shards::BIGINT[]) AS shard) s ON d.doc >= s.shard " + _selection(con, query),
        shards=[part.shard for part in con.snapshot.manifest.parts_of("documents")],
    )
    if not con.rows("FROM chosen LIMIT 1"):
        raise MedsenseError("The query selects no documents." if query else "Every document has been deleted.")


def _selection(con: Connection, query: str | None) -> str:
    if query is None:
        return ""
    con.create_all_views()
    try:
        if [statement.type for statement in con.duck.extract_statements(query)] != [duckdb.StatementType.SELECT]:
            raise UsageError("--documents takes one SELECT query.")
        rows = con.duck.sql(query)
        keys = [key for key in ("corpus", "doc_id") if key in map(str.lower, rows.columns)]
        if "doc_id" not in keys:
            raise UsageError("The query of --documents must give a column doc_id, and may give corpus.")
        rows.select(", ".join(f"{key}::VARCHAR AS {key}" for key in keys)).create("selected")
    except duckdb.Error as error:
        raise UsageError(f"The query of --documents failed. {error}") from None
    return f"SEMI JOIN selected USING ({', '.join(keys)})"


def _languages(con: Connection, transaction: store.Transaction, parser: Parser, report: ParseReport) -> dict[str, int]:
    """The chosen documents of each language that the parser can read. Drops what another version of it found."""
    readable = {}
    for lang, count in con.rows("SELECT lang, count(*) FROM chosen GROUP BY ALL ORDER BY 2 DESC, 1"):
        try:
            transaction.set_version(_owner(parser, lang), f"{tagging.VERSION} {parser.version(lang)}")
            readable[lang] = count
        except Unavailable as reason:
            report.skipped.setdefault(str(reason), {})[lang] = count
    if not readable and parser.name != "chunker":  # the default still has tagging to do
        raise MedsenseError(next(iter(report.skipped)))
    con.refresh("parsed")
    return readable


def _waiting(con: Connection, parser: Parser, languages: dict[str, int]) -> dict[tuple[int, str], Ints]:
    """Shard and language -> the documents still to parse."""
    groups = con.arrow(
        "SELECT shard, lang, list(doc) AS docs FROM chosen "
        "ANTI JOIN (SELECT doc FROM stored.parsed WHERE parser = $parser) USING (doc) "
        "WHERE list_contains($languages, lang) GROUP BY ALL ORDER BY shard, lang",
        parser=parser.name,
        languages=list(languages),
    )
    keys = zip(groups["shard"].to_pylist(), groups["lang"].to_pylist(), strict=True)
    return {key: np.sort(docs.values.to_numpy()) for key, docs in zip(keys, groups["docs"], strict=True)}


def _tasks(transaction: store.Transaction, parser: Parser, waiting: dict[tuple[int, str], Ints]) -> list[_Task]:
    inputs: dict[int | None, dict[str, Part]] = defaultdict(dict)
    for part in transaction.manifest.parts_of("documents", "units"):
        inputs[part.shard][part.table] = part
    size = parser.batch_documents
    return [
        _Task(parser, lang, docs[start : start + size], inputs[shard], transaction.writer(_owner(parser, lang)))
        for (shard, lang), docs in waiting.items()
        for start in range(0, len(docs), size)
    ]


def _parse_batch(task: _Task) -> list[Part]:
    root, shard = task.writer.root, task.inputs["documents"].shard
    documents = read_part(root, task.inputs["documents"], ["doc", "text"])
    documents = documents.filter(np.isin(documents["doc"].to_numpy(), task.docs))
    batch = Batch(task.lang, documents, read_units(root / task.inputs["units"].path, task.docs))
    tables = task.parser.parse(batch) if len(batch.units) else {}
    name = coded(np.zeros(len(task.docs), np.int32), [task.parser.name])
    tables["parsed"] = pa.table({"parser": name, "doc": task.docs})
    return [task.writer.write(table, rows, shard) for table, rows in tables.items()]


def _merge_batches(transaction: store.Transaction, owner: str) -> None:
    """Leaves one file for each table of a shard, since every query opens them all."""
    groups = defaultdict(list)
    for part in transaction.manifest.parts_of(owner=owner):
        groups[part.table, part.shard].append(part)
    for (table, shard), parts in groups.items():
        if len(parts) > 1:
            rows = pa.concat_tables([read_part(transaction.root, part) for part in parts]).sort_by("doc")
            transaction.drop(set(parts).__contains__)
            transaction.add([transaction.writer(owner).write(table, rows, shard)])
