"""Exporting documents and annotations in standard formats."""

import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from medsense.ingest.syntax.tagging import untagged
from medsense.queries.export import standoff
from medsense.queries.export.conllu import conllu
from medsense.queries.export.documents import exported
from medsense.queries.export.drafts import drafted, write_files
from medsense.queries.export.mmi import mmi
from medsense.queries.export.training_sets import training_sets
from medsense.queries.output import rows_of, write_delimited
from medsense.schema.connection import Connection
from medsense.schema.errors import MedsenseError, UsageError
from medsense.schema.parts import quoted
from medsense.wsd.runs import current_run

_TEXT_WRITERS = {
    "jsonl": standoff.jsonl,
    "pubtator": standoff.pubtator,
    "bioc": standoff.bioc_xml,
    "bioc-json": standoff.bioc_json,
    "conllu": conllu,
}
FORMATS = (*_TEXT_WRITERS, "brat", "mmi", "csv", "parquet", "arff")
_BY_SUFFIX = {".xml": "bioc", ".json": "bioc-json"}
_TABLES = {
    "annotations": "SELECT * EXCLUDE (run) FROM run_annotations "
    "WHERE run = $run AND list_contains($corpora, corpus) ORDER BY corpus, doc_id, start_char",
    "documents": "FROM documents WHERE list_contains($corpora, corpus) ORDER BY corpus, doc_id",
}


@dataclass(frozen=True)
class Export:
    output: Path | None  # None is standard output
    format: str | None = None  # by default, from the output's suffix
    corpora: tuple[str, ...] = ()
    run: str | None = None
    view: str = "annotations"  # the rows of CSV and Parquet
    overwrite: bool = False
    terms: tuple[str, ...] = ()  # whose training sets ARFF holds


def export(con: Connection, wanted: Export) -> None:
    format = _format(wanted)
    if format == "arff":
        with _draft(con, wanted) as draft:
            assert draft
            return write_files(draft, training_sets(con, wanted.run, wanted.terms))
    manifest = con.snapshot.manifest
    has_no_tokens = format == "conllu" and bool(untagged(manifest))
    if has_no_tokens and wanted.view == "documents":
        raise MedsenseError("Not every document has been tagged. Run `cli parse` first.")
    needs_run = has_no_tokens or format in ("mmi", "csv", "parquet")
    run = ""
    if wanted.view == "annotations" and (needs_run or wanted.run or manifest.runs):
        run, _ = current_run(manifest, wanted.run, advice=", or give --view documents")
    known = [corpus for (corpus,) in con.rows("SELECT DISTINCT corpus FROM documents")]
    if unknown := set(wanted.corpora) - set(known):
        raise MedsenseError(f"There is no corpus {min(unknown)!r}. `cli info` lists them.")
    corpora = list(wanted.corpora) or known

    documents = exported(con, run, corpora, with_tokens=format == "conllu")
    query = _TABLES[wanted.view]
    parameters = con.prepare(query, {"run": run, "corpora": corpora})
    with _draft(con, wanted) as draft:
        if draft and format == "brat":
            standoff.brat(documents, draft)
        elif draft and format == "parquet":
            con.duck.execute(f"COPY ({query}) TO {quoted(str(draft))} (FORMAT parquet, COMPRESSION zstd)", parameters)
        else:
            with draft.open("w", encoding="utf-8", newline="") if draft else nullcontext(sys.stdout) as file:
                if format == "csv":
                    result = con.duck.sql(query, params=parameters)
                    write_delimited(file, result.columns, rows_of(result), ",", raw=False)
                else:
                    file.writelines(mmi(con, run, documents) if format == "mmi" else _TEXT_WRITERS[format](documents))


def _format(wanted: Export) -> str:
    suffix = wanted.output.suffix.lower() if wanted.output else ".jsonl"
    format = (wanted.format or _BY_SUFFIX.get(suffix, suffix[1:])).lower()
    if format not in FORMATS:
        raise UsageError(f"--format takes {', '.join(FORMATS)}.")
    if wanted.view not in _TABLES or (wanted.view == "documents" and format == "mmi"):
        raise UsageError("--view takes annotations or, except for mmi, documents.")
    if format in ("brat", "parquet", "arff") and not wanted.output:
        raise UsageError(f"{format} needs a path to write to.")
    return format


def _draft(con: Connection, wanted: Export) -> AbstractContextManager[Path | None]:
    return drafted(wanted.output, con.snapshot.root, overwrite=wanted.overwrite) if wanted.output else nullcontext()
