"""Tags and verb-argument tuples."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from medsense.queries.commands.options import Cluster, Db, Lang, Memory, RowFormat, Rows, Threads, opened

app = typer.Typer()
eval_app = typer.Typer()

Treebanks = Annotated[list[Path], Argument(metavar="TREEBANK...", help="CoNLL-U files, or folders of them.")]
ParserName = Annotated[str, Option(metavar="NAME", help="chunker, spacy or deep.")]
Model = Annotated[
    list[str] | None, Option(metavar="NAME", help="A spaCy pipeline, one a language. [default: an installed one]")
]


@app.command()
def parse(
    db: Db = None,
    parser: ParserName = "chunker",
    documents: Annotated[
        str | None, Option(metavar="QUERY", help="Parse only the documents whose doc_id this SQL query gives.")
    ] = None,
    model: Model = None,
    timeout: Annotated[float | None, Option(metavar="SECONDS", help="The deep parser's time for a sentence.")] = None,
    threads: Threads = None,
    memory: Memory = None,
    cluster: Cluster = None,
) -> None:
    """Tag and lemmatise the documents, and find their verbs' arguments."""
    with opened(db, threads, memory, cluster) as database:
        from medsense.queries.parse_reports import print_parse

        print_parse(database.parse(parser, documents=documents, model=model, timeout=timeout))


@eval_app.command()
def tags(treebanks: Treebanks, lang: Lang = None, db: Db = None, format: RowFormat = Rows.table) -> None:
    """Score tags and lemmas against a treebank."""
    with opened(db) as database:
        from medsense.queries.parse_reports import print_tag_scores

        print_tag_scores(database.evaluate_tags(*treebanks, lang=lang), format)


@eval_app.command()
def tuples(
    treebanks: Treebanks,
    parser: ParserName = "chunker",
    model: Model = None,
    lang: Lang = None,
    db: Db = None,
    format: RowFormat = Rows.table,
) -> None:
    """Score a parser's verb-argument tuples against a treebank's trees."""
    with opened(db) as database:
        from medsense.queries.parse_reports import print_tuple_scores

        print_tuple_scores(database.evaluate_tuples(*treebanks, parser=parser, model=model, lang=lang), format)


@eval_app.command()
def parsers(
    names: Annotated[list[str] | None, Argument(metavar="[FIRST SECOND]", help="[default: the only two]")] = None,
    db: Db = None,
    format: RowFormat = Rows.table,
) -> None:
    """Compare two parsers' counts for each relation."""
    with opened(db) as database:
        from medsense.queries.parse_reports import print_comparison

        print_comparison(database.compare_parsers(*names or ()), format)
