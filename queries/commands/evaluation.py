"""Scoring senses against gold data."""

from typing import Annotated

import typer
from typer import Option

from medsense.queries.commands.options import (
    Db,
    Only,
    RowFormat,
    Rows,
    Run,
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
