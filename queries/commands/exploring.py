"""Search, the query service, and tagging by people."""

from typing import Annotated

import typer
from typer import Argument, Option

from medsense.queries.commands.options import Corpus, Db, Lang, Memory, RowFormat, Rows, Subdomain, Threads, opened

app = typer.Typer()
tag_app = typer.Typer(
    help="Draw samples for people to tag in `cli serve`, and see their agreement.", no_args_is_help=True
)

_TABLE_ROWS = 25


@app.command()
def search(
    query: Annotated[
        list[str], Argument(help='Words, "a phrase", word:X, lemma:X, concept:ID or narrower:ID, with AND, OR and NOT.')
    ],
    db: Db = None,
    documents: Annotated[bool, Option("--documents", help="Rank documents, in place of a concordance.")] = False,
    by: Annotated[str, Option(metavar="KIND", help="Read bare terms as: auto, word, lemma or concept.")] = "auto",
    narrower: Annotated[bool, Option("--narrower", help="A concept includes those below it.")] = False,
    lang: Lang = None,
    corpus: Corpus = None,
    subdomain: Subdomain = None,
    year: Annotated[str | None, Option(metavar="YEARS", help="Such as 1998, 1990-1999 or 2000-.")] = None,
    negated: Annotated[bool | None, Option("--negated/--affirmed", help="Only such hits. [default: both]")] = None,
    query_lang: Annotated[str | None, Option(metavar="CODE", help="[default: English, else German]")] = None,
    sort: Annotated[str, Option(metavar="ORDER", help="Lines by document, rank, left or right.")] = "document",
    width: Annotated[int, Option(metavar="N", help="Characters of context on each side.")] = 50,
    limit: Annotated[int | None, Option(metavar="N", help=f"[default: {_TABLE_ROWS} in a table, else all]")] = None,
    offset: Annotated[int, Option(metavar="N", help="Rows to skip.")] = 0,
    format: RowFormat = Rows.table,
    threads: Threads = None,
    memory: Memory = None,
) -> None:
    """Find words, phrases and concepts, in any language."""
    with opened(db, threads, memory) as database:
        from medsense.queries.search.printing import print_documents, print_lines
        from medsense.queries.search.results import Options

        text, most = " ".join(query), _TABLE_ROWS if limit is None and format == Rows.table else limit
        options = Options(by=by, narrower=narrower, query_lang=query_lang, negated=negated)
        options |= Options(lang=lang, corpus=corpus, subdomain=subdomain, year=year)
        if documents:
            print_documents(database.search(text, limit=most, offset=offset, width=width, **options), format)
        else:
            print_lines(
                database.concordance(text, limit=most, offset=offset, width=width, sort=sort, **options), format
            )


@app.command()
def serve(
    db: Db = None,
    port: Annotated[int, Option(metavar="N", help="0 takes any free port.")] = 8000,
    host: Annotated[str, Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[str | None, Option(metavar="SECRET", envvar="MEDSENSE_TOKEN", help="For clients to send.")] = None,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name to answer to, as behind a proxy.")
    ] = None,
    timeout: Annotated[float, Option(metavar="SECONDS", help="For each SQL query.")] = 20,
    max_rows: Annotated[int, Option(metavar="N", help="For each SQL result.")] = 100_000,
    memory: Annotated[str, Option(metavar="SIZE", help="For each SQL query.")] = "2GB",
    threads: Threads = None,
) -> None:
    """Serve the web pages and the HTTP API."""
    with opened(db, threads, memory) as database:
        from medsense.queries.output import note
        from medsense.queries.service import server
        from medsense.queries.service.settings import Access, Limits

        limits = Limits(timeout, database.resources.total_megabytes, max_rows)
        server.serve(database, port, Access(host, token, tuple(allow_host or ())), limits, note)


app.add_typer(tag_app, name="tag")


@tag_app.command()
def terms(
    db: Db = None,
    by: Annotated[str, Option(metavar="ORDER", help="frequency, or relevance to a domain.")] = "frequency",
    min_mentions: Annotated[int, Option(metavar="N", help="Leave out rarer terms.")] = 1,
    limit: Annotated[int, Option(metavar="N", help="Terms to list.")] = 40,
    corpus: Corpus = None,
    subdomain: Subdomain = None,
    lang: Lang = None,
    format: RowFormat = Rows.table,
) -> None:
    """List ambiguous terms to choose from."""
    with opened(db) as database:
        from medsense.queries.reports import write_records
        from medsense.queries.tagging.sampling import AmbiguousTerm

        found = database.tagging.terms(
            by=by, min_mentions=min_mentions, limit=limit, corpus=corpus, subdomain=subdomain, lang=lang
        )
        write_records(AmbiguousTerm, found, format)


@tag_app.command()
def draw(
    terms: Annotated[list[str] | None, Argument(help="Ambiguous terms.")] = None,
    db: Db = None,
    compounds: Annotated[bool, Option("--compounds", help="Draw compound nominalisations.")] = False,
    size: Annotated[int, Option(metavar="N", help="Fill each sample up to this many occurrences.")] = 100,
    seed: Annotated[int, Option(metavar="N", help="For another random draw.")] = 0,
    corpus: Corpus = None,
    subdomain: Subdomain = None,
    lang: Lang = None,
) -> None:
    """Draw a random sample of each term's occurrences."""
    with opened(db) as database:
        from medsense.queries.output import write_rows

        if terms or not compounds:
            database.tagging.draw(*terms or (), size=size, seed=seed, corpus=corpus, subdomain=subdomain, lang=lang)
        if compounds:
            database.tagging.draw_compounds(size=size, seed=seed, corpus=corpus, subdomain=subdomain, lang=lang)
        write_rows(["sample", "items"], [(each.sample, each.items) for each in database.tagging.samples()], "table")


@tag_app.command()
def agreement(db: Db = None, format: RowFormat = Rows.table) -> None:
    """Show each sample's progress, and its annotators' agreement."""
    with opened(db) as database:
        from medsense.queries.reports import write_records
        from medsense.queries.tagging.agreement import Sample

        write_records(Sample, database.tagging.samples(), format)
