"""Deep parsing."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from medsense.queries.commands.options import Db, RowFormat, Rows, opened

eval_app = typer.Typer()


@eval_app.command()
def deep(
    treebanks: Annotated[
        list[Path] | None,
        Argument(metavar="[TREEBANK]...", help="CoNLL-U files to draw from and score against. [default: the database]"),
    ] = None,
    sentences: Annotated[int, Option(metavar="N", help="How many sentences to draw.")] = 200,
    seed: Annotated[int, Option(metavar="N", help="Another seed draws other sentences.")] = 0,
    timeout: Annotated[float | None, Option(metavar="SECONDS", help="CPU time for a sentence. [default: 2]")] = None,
    db: Db = None,
    format: RowFormat = Rows.table,
) -> None:
    """Count the deep parser's complete analyses: with words only, with tags, and with tags and packaging."""
    with opened(db) as database:
        from medsense.queries.reports import write_records

        rows = database.evaluate_deep(*treebanks or (), sentences=sentences, seed=seed, timeout=timeout)
        write_records(type(rows[0]), rows, format)
