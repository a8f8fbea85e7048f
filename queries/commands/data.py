"""Getting data in and out."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from medsense.queries.commands.options import (
    Cluster,
    Db,
    Lang,
    Memory,
    Report,
    ReportFormat,
    RowFormat,
    Rows,
    Run,
    Subdomain,
    Threads,
    opened,
)

app = typer.Typer()

Column = Annotated[str | None, Option(metavar="NAME", help="The table column that holds it.")]


@app.command()
def demo(db: Db = None) -> None:
    """Build a database from the packaged sample and show the main job."""
    with opened(db) as database:
        from medsense.queries.showcase import run_demo

        run_demo(database)


@app.command()
def fetch(
    source: Annotated[str, Argument(help="mesh, pubmed, baseline, updates, cooccurrences, oewn, odenet or lrnom.")],
    which: Annotated[str | None, Argument(help="A PubMed query, file numbers such as 1-10, or a MeSH year.")] = None,
    db: Db = None,
    to: Annotated[Path, Option(metavar="DIR", help="Where to keep the files.")] = Path("downloads"),
    load: Annotated[bool, Option(help="Ingest the files too.")] = True,
    limit: Annotated[int | None, Option(metavar="N", min=1, help="The most records to fetch for a query.")] = None,
    email: Annotated[str | None, Option(metavar="ADDRESS", help="For NCBI. [default: $NCBI_EMAIL]")] = None,
    mirror: Annotated[
        str | None, Option(metavar="URL", help="Fetch URL/HOST/PATH. [default: $MEDSENSE_MIRROR]")
    ] = None,
) -> None:
    """Download and load open terminologies and PubMed records."""
    with opened(db) as database:
        from medsense.queries.output import note
        from medsense.queries.reports import print_ingest

        print_ingest(
            database.fetch(source, which, to=to, load=load, limit=limit, email=email, mirror=mirror, tell=note)
        )


@app.command()
def ingest(
    paths: Annotated[list[Path], Argument(help="Files and folders of any known kind, in any order.")],
    db: Db = None,
    format: Annotated[str | None, Option(metavar="NAME", help="The format, where it is not recognised.")] = None,
    corpus: Annotated[
        str | None, Option(metavar="NAME", help="[default: pubmed, or the file's or folder's name]")
    ] = None,
    lang: Lang = None,
    subdomain: Subdomain = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="Of text files. [default: utf-8]")] = None,
    id_column: Column = None,
    text_column: Annotated[list[str] | None, Option(metavar="NAMES", help="The columns that hold the text.")] = None,
    title_column: Column = None,
    headings_column: Column = None,
    leave_out: Annotated[
        list[Path] | None, Option(metavar="PATH", help="A list of ids, or an evaluation set, to leave out.")
    ] = None,
    vocabulary: Annotated[list[str] | None, Option(metavar="SABS", help="UMLS sources to keep: MSH,NCI.")] = None,
    term_lang: Annotated[list[str] | None, Option(metavar="CODES", help="Languages of names to keep: en,de.")] = None,
    threads: Threads = None,
    memory: Memory = None,
    cluster: Cluster = None,
) -> None:
    """Load corpora, terminologies and evaluation sets."""
    with opened(db, threads, memory, cluster) as database:
        from medsense.queries.reports import print_ingest

        report = database.ingest(
            *paths,
            format=format,
            corpus=corpus,
            lang=lang,
            subdomain=subdomain,
            encoding=encoding,
            id_column=id_column,
            text_column=text_column,
            title_column=title_column,
            headings_column=headings_column,
            leave_out=leave_out or (),
            vocabularies=vocabulary,
            term_languages=term_lang,
        )
        print_ingest(report)


@app.command()
def sql(
    query: Annotated[str | None, Argument(help="[default: a shell on standard input]")] = None,
    db: Db = None,
    format: RowFormat = Rows.table,
    raw: Annotated[
        bool, Option("--raw", help="In CSV and TSV, leave cells that look like formulas as they are.")
    ] = False,
    threads: Threads = None,
    memory: Memory = None,
) -> None:
    """Run SQL over the views, or open a shell."""
    with opened(db, threads, memory) as database, database.connect() as duck:
        from medsense.queries.output import note
        from medsense.queries.shell import run_script, run_shell

        if database.out_of_date():
            note(
                "The database has changed since the latest `cli wsd`, so the annotations are out of date or withdrawn."
            )
        if query is None:
            run_shell(duck, format, raw)
        else:
            run_script(duck, query, format, raw)


@app.command()
def export(
    output: Annotated[
        Path | None, Argument(help="A new file; for brat and arff, a folder. [default: standard output]")
    ] = None,
    db: Db = None,
    format: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="jsonl, pubtator, bioc, bioc-json, brat, conllu, mmi, csv, parquet or arff. [default: by suffix]",
        ),
    ] = None,
    corpus: Annotated[list[str] | None, Option(metavar="NAME", help="Only this corpus; can be repeated.")] = None,
    run: Run = None,
    view: Annotated[str, Option(metavar="NAME", help="annotations, or documents alone.")] = "annotations",
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an existing file.")] = False,
    term: Annotated[list[str] | None, Option(metavar="WORDS", help="arff: whose training sets to write.")] = None,
) -> None:
    """Write documents and annotations in a standard format."""
    with opened(db) as database:
        database.export(output, format=format, corpus=corpus, run=run, view=view, overwrite=overwrite, terms=term)


@app.command()
def info(db: Db = None, format: ReportFormat = Report.table) -> None:
    """Show sources, counts, runs and what is out of date."""
    with opened(db) as database:
        from medsense.queries.reports import print_info

        print_info(database.info(), format)


@app.command()
def remove(
    names: Annotated[list[str], Argument(help="Corpus names, file names or paths.")],
    db: Db = None,
    run: Annotated[bool, Option("--run", help="The names are those of runs.")] = False,
) -> None:
    """Drop sources, and all that was computed from them, or named runs."""
    with opened(db) as database:
        from medsense.queries.reports import print_sources

        if run:
            database.remove_runs(*names)
        else:
            print_sources(database.remove(*names))
