"""Scoring senses against gold data."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from medsense.queries.commands.options import (
    Corpus,
    Db,
    Inventory,
    Memory,
    Only,
    RowFormat,
    Rows,
    Run,
    Threads,
    opened,
)

eval_app = typer.Typer()


@eval_app.callback(invoke_without_command=True)
def evaluate(
    context: typer.Context,
    db: Db = None,
    run: Run = None,
    per_term: Annotated[bool, Option("--per-term", help="Add a row for each term.")] = False,
    errors: Annotated[bool, Option("--errors", help="List the errors instead.")] = False,
    only: Only = None,
    format: RowFormat = Rows.table,
) -> None:
    """Score a run on the ingested lexical samples and PubTator files, or run one of the experiments below."""
    if context.invoked_subcommand:
        if given := [name for name in context.params if context.params[name] not in (None, False, (), [], Rows.table)]:
            context.fail(f"Give --{given[0].replace('_', '-')} after {context.invoked_subcommand}.")
        return
    with opened(db) as database:
        from medsense.queries.reports import print_evaluations

        print_evaluations(database.evaluate(run=run, only=only), format, per_term, errors)


@eval_app.command()
def tables(
    numbers: Annotated[list[str] | None, Argument(help="8, 9, 10, 11, 13, 16, 17 or 18. [default: all]")] = None,
    db: Db = None,
    inventory: Inventory = None,
    domains: Annotated[
        list[str] | None, Option(metavar="NAMES", help="Corpora or subdomains to contrast; repeat it for more rows.")
    ] = None,
    domain_size: Annotated[
        list[float] | None, Option(metavar="MB", help="Text to take from each domain; repeat it for more rows.")
    ] = None,
    train: Annotated[
        list[str] | None, Option(metavar="NAMES", help="The training corpus; repeat it for more rows.")
    ] = None,
    format: RowFormat = Rows.table,
    threads: Threads = None,
    memory: Memory = None,
) -> None:
    """Print the MUCHMORE report's tables for the ingested evaluation sets."""
    with opened(db, threads, memory) as database:
        from medsense.queries.reports import print_cells

        print_cells(
            database.evaluate_tables(
                numbers, inventory=inventory, domains=domains or (), domain_sizes=domain_size or (), train=train or ()
            ),
            format,
        )


@eval_app.command()
def sample(
    output: Annotated[Path, Argument(help="A new folder.")],
    db: Db = None,
    lang: Annotated[str, Option(metavar="CODE", help="The language of the documents to draw from.")] = "en",
    corpus: Corpus = None,
    least: Annotated[int, Option(metavar="N", min=1, help="Leave out terms with fewer instances.")] = 1,
    most: Annotated[int, Option(metavar="N", min=1, help="The most instances a term.")] = 100,
    format: RowFormat = Rows.table,
) -> None:
    """Derive a lexical sample from the MeSH-indexed records."""
    with opened(db) as database:
        from medsense.queries.reports import print_sample

        print_sample(database.derive_sample(output, lang=lang, corpus=corpus, least=least, most=most), output, format)
