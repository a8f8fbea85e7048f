"""What the commands share: options, and opening the database."""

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
from typer import Option

from medsense.schema.errors import MedsenseError, UsageError

if TYPE_CHECKING:
    from medsense.queries.database import Database

Rows = StrEnum("Rows", ["table", "csv", "tsv", "json", "jsonl"])
Report = StrEnum("Report", ["table", "json"])

Db = Annotated[Path | None, Option(metavar="DIR", help="The database. [default: $MEDSENSE_DB, else ./medsense.db]")]
Threads = Annotated[int | None, Option(metavar="N", help="Cores to use. [default: all]")]
Memory = Annotated[str | None, Option(metavar="SIZE", help="Memory to keep within. [default: 1GB a core, 2GB or more]")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Work on the shards at this Dask scheduler.")]
RowFormat = Annotated[Rows, Option(help="How to write the rows.")]
ReportFormat = Annotated[Report, Option(help="How to write the result.")]
Run = Annotated[str | None, Option(metavar="NAME", help="The run to use. [default: the latest]")]
Corpus = Annotated[str | None, Option(metavar="NAME", help="Only this corpus.")]
Lang = Annotated[str | None, Option(metavar="CODE", help="The language, such as en or de.")]
Subdomain = Annotated[str | None, Option(metavar="NAME", help="The subdomain, such as a journal.")]
Inventory = Annotated[
    str | None, Option(metavar="NAME", help="medical, wordnet, or one vocabulary of either. [default: medical]")
]
Only = Annotated[
    list[str] | None,
    Option(metavar="KINDS", help="Keep these semantic types, groups or MeSH trees: T047,CHEM,F03."),
]


@contextmanager
def opened(
    db: Path | None, threads: int | None = None, memory: str | None = None, cluster: str | None = None
) -> Iterator["Database"]:
    """Turns errors into messages and exit codes."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # unused, yet each thread costs start-up time
    from medsense.queries.database import Database
    from medsense.queries.output import note
    from medsense.schema.parallel import tune_process

    gc.freeze()
    tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", write_through=False)
    try:
        yield Database(db, threads=threads, memory=memory, cluster=cluster)
    except BrokenPipeError:
        raise
    except (MedsenseError, OSError) as error:
        note(f"Error: {error}")
        raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None
