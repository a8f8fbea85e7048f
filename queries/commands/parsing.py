"""Tags and verb-argument tuples."""

from typing import Annotated

import typer
from typer import Option

from medsense.queries.commands.options import Db, Memory, Threads, opened

app = typer.Typer()
eval_app = typer.Typer()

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
) -> None:
    """Tag and lemmatise the documents, and find their verbs' arguments."""
    with opened(db, threads, memory) as database:
        from medsense.queries.parse_reports import print_parse

        print_parse(database.parse(parser, documents=documents, model=model, timeout=timeout))
