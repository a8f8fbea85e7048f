"""The command line: reads options, calls the library, prints."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from medsense.schema.errors import MedsenseError, UsageError

if TYPE_CHECKING:
    from medsense.queries.database import Database

# Commands import the library themselves, so that --help starts at once.
app = typer.Typer(
    help="A biomedical corpus database that decides what ambiguous terms mean. Try `cli demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
rule_app = typer.Typer(help="Block a name or pin its sense. Rules apply from the next `cli wsd`.", no_args_is_help=True)
app.add_typer(rule_app, name="rule")

Rows = StrEnum("Rows", ["table", "csv", "tsv", "json", "jsonl"])
Report = StrEnum("Report", ["table", "json"])

Db = Annotated[Path | None, Option(metavar="DIR", help="The database. [default: $MEDSENSE_DB, else ./medsense.db]")]
Threads = Annotated[int | None, Option(metavar="N", help="Cores to use. [default: all]")]
Memory = Annotated[str | None, Option(metavar="SIZE", help="Memory to keep within. [default: 1GB a core, 2GB or more]")]
RowFormat = Annotated[Rows, Option(help="How to write the rows.")]
ReportFormat = Annotated[Report, Option(help="How to write the result.")]
Run = Annotated[str | None, Option(metavar="NAME", help="The run to use. [default: the latest]")]
Lang = Annotated[str | None, Option(metavar="CODE", help="The language, such as en or de.")]
Subdomain = Annotated[str | None, Option(metavar="NAME", help="The subdomain, such as a journal.")]
Only = Annotated[
    list[str] | None,
    Option(metavar="KINDS", help="Keep these semantic types, groups or MeSH trees: T047,CHEM,F03."),
]
Column = Annotated[str | None, Option(metavar="NAME", help="The table column that holds it.")]
Term = Annotated[str, Argument(help="The name. The rule covers its spellings and inflections.")]


@contextmanager
def _database(db: Path | None, threads: int | None = None, memory: str | None = None) -> Iterator["Database"]:
    """Turns errors into messages and exit codes."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # unused, yet each thread costs start-up time
    from medsense.queries.database import Database
    from medsense.queries.output import note

    gc.freeze()
    gc.set_threshold(100_000)  # the default has it rescan each shard's rows again and again
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", write_through=False)
    try:
        yield Database(db, threads=threads, memory=memory)
    except BrokenPipeError:
        raise
    except (MedsenseError, OSError) as error:
        note(f"Error: {error}")
        raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None


@app.command()
def demo(db: Db = None) -> None:
    """Build a database from the packaged sample and show the main job."""
    with _database(db) as database:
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
    with _database(db) as database:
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
) -> None:
    """Load corpora, terminologies and evaluation sets."""
    with _database(db, threads, memory) as database:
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
def wsd(
    db: Db = None,
    window: Annotated[
        str, Option(metavar="SIZE", help="The widest context: sentence, document or subdomain.")
    ] = "subdomain",
    method: Annotated[str, Option(metavar="NAMES", help="auto or related; comma-joined, a cascade.")] = "auto",
    sources: Annotated[str, Option(metavar="NAMES", help="Which links count as evidence.")] = "mrrel,mrcxt,mrcoc",
    min_confidence: Annotated[float, Option(metavar="P", help="Leave less certain mentions undecided.")] = 0.0,
    only: Only = None,
    name: Annotated[str, Option(metavar="RUN", help="Keep the run under this name, beside others.")] = "default",
    threads: Threads = None,
    memory: Memory = None,
) -> None:
    """Find mentions where needed, and decide their senses."""
    with _database(db, threads, memory) as database:
        from medsense.queries.reports import print_sense_counts

        print_sense_counts(
            database.wsd(
                window=window,
                method=method,
                sources=sources,
                min_confidence=min_confidence,
                only=only,
                name=name,
            )
        )


@app.command()
def annotate(
    texts: Annotated[list[str] | None, Argument(help="One text each. [default: standard input]")] = None,
    db: Db = None,
    lines: Annotated[bool, Option("--lines", help="Each line of standard input is a text.")] = False,
    lang: Lang = None,
    subdomain: Subdomain = None,
    run: Run = None,
    min_confidence: Annotated[float | None, Option(metavar="P", help="[default: the run's]")] = None,
    only: Only = None,
    format: RowFormat = Rows.table,
) -> None:
    """Annotate new text without storing it."""
    with _database(db) as database:
        from medsense.ingest.files import standard_input
        from medsense.queries.reports import write_records
        from medsense.wsd.new_text import Annotation

        found = database.annotate(
            texts or standard_input(lines),
            lang=lang,
            subdomain=subdomain,
            run=run,
            min_confidence=min_confidence,
            only=only,
        )
        write_records(Annotation, found, format)


@app.command()
def explain(
    document: Annotated[str, Argument(help="A document's id, or with --text the text itself.")],
    mention: Annotated[str | None, Argument(help="Its text or offset. [default: the first ambiguous one]")] = None,
    db: Db = None,
    text: Annotated[bool, Option("--text", help="Explain new text.")] = False,
    corpus: Annotated[str | None, Option(metavar="NAME", help="Needed if several corpora have the id.")] = None,
    run: Run = None,
    most: Annotated[int, Option(metavar="N", min=0, help="Pieces of evidence to show for each sense.")] = 8,
    format: ReportFormat = Report.table,
) -> None:
    """Show the candidates and the evidence behind one decision."""
    with _database(db) as database:
        from medsense.queries.reports import print_explanation

        which = int(mention) if mention and mention.isdecimal() else mention
        if text:
            print_explanation(database.explain_text(document, which, run=run), format, most)
        else:
            print_explanation(database.explain(document, which, corpus=corpus, run=run), format, most)


@app.command("eval")
def evaluate(
    db: Db = None,
    run: Run = None,
    per_term: Annotated[bool, Option("--per-term", help="Add a row for each term.")] = False,
    errors: Annotated[bool, Option("--errors", help="List the errors instead.")] = False,
    only: Only = None,
    format: RowFormat = Rows.table,
) -> None:
    """Score a run on the ingested lexical samples and PubTator files."""
    with _database(db) as database:
        from medsense.queries.reports import print_evaluations

        print_evaluations(database.evaluate(run=run, only=only), format, per_term, errors)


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
    with _database(db, threads, memory) as database, database.connect() as duck:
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
    output: Annotated[Path | None, Argument(help="A new file; for brat, a folder. [default: standard output]")] = None,
    db: Db = None,
    format: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="jsonl, pubtator, bioc, bioc-json, brat, conllu, mmi, csv or parquet. [default: by suffix]",
        ),
    ] = None,
    corpus: Annotated[list[str] | None, Option(metavar="NAME", help="Only this corpus; can be repeated.")] = None,
    run: Run = None,
    view: Annotated[str, Option(metavar="NAME", help="annotations, or documents alone.")] = "annotations",
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an existing file.")] = False,
) -> None:
    """Write documents and annotations in a standard format."""
    with _database(db) as database:
        database.export(output, format=format, corpus=corpus, run=run, view=view, overwrite=overwrite)


@app.command()
def info(db: Db = None, format: ReportFormat = Report.table) -> None:
    """Show sources, counts, runs and what is out of date."""
    with _database(db) as database:
        from medsense.queries.reports import print_info

        print_info(database.info(), format)


@app.command()
def remove(
    names: Annotated[list[str], Argument(help="Corpus names, file names or paths.")],
    db: Db = None,
    run: Annotated[bool, Option("--run", help="The names are those of runs.")] = False,
) -> None:
    """Drop sources, and all that was computed from them, or named runs."""
    with _database(db) as database:
        from medsense.queries.reports import print_sources

        if run:
            database.remove_runs(*names)
        else:
            print_sources(database.remove(*names))


@rule_app.command()
def block(term: Term, db: Db = None, subdomain: Subdomain = None) -> None:
    """Never link a name."""
    with _database(db) as database:
        database.block(term, subdomain=subdomain)


@rule_app.command()
def pin(
    term: Term,
    concept_id: Annotated[str, Argument(help="Its sense.")],
    db: Db = None,
    subdomain: Subdomain = None,
) -> None:
    """Give a name one sense, except where a document defines it."""
    with _database(db) as database:
        database.pin(term, concept_id, subdomain=subdomain)


@rule_app.command("remove")
def remove_rule(term: Term, db: Db = None, subdomain: Subdomain = None) -> None:
    """Drop a rule. The view `rules` lists them."""
    with _database(db) as database:
        database.remove_rule(term, subdomain=subdomain)
