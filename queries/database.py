"""The Python API. Its methods mirror the commands, and the commands call them.

Each method imports what it needs, so that no command waits for the others' modules. Those on other topics are in api/.
"""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb
import pyarrow as pa

from medsense.queries.api.base import Items, PathLike
from medsense.queries.api.compounds import Compounds
from medsense.queries.api.evaluation import Evaluating
from medsense.queries.api.exploring import Exploring
from medsense.queries.api.logical_forms import LogicalForms
from medsense.queries.api.parsing import Parsing
from medsense.queries.api.senses import Senses
from medsense.queries.output import distinct_names
from medsense.schema import store
from medsense.schema.errors import MedsenseError
from medsense.schema.manifest import Source
from medsense.wsd.settings import listed

if TYPE_CHECKING:
    import polars as pl

    from medsense.ingest.loading import IngestReport
    from medsense.queries.info import Info

log = logging.getLogger("medsense")


class Database(Senses, Evaluating, Parsing, LogicalForms, Compounds, Exploring):
    """A database folder. Each call sees the state last committed."""

    def ingest(
        self,
        *paths: PathLike,
        format: str | None = None,
        corpus: str | None = None,
        lang: str | None = None,
        subdomain: str | None = None,
        encoding: str | None = None,
        id_column: str | None = None,
        text_column: Items = None,
        title_column: str | None = None,
        headings_column: str | None = None,
        leave_out: Iterable[PathLike] = (),
        vocabularies: Items = None,
        term_languages: Items = None,
    ) -> "IngestReport":
        """Loads files and folders: all of them, or none if one is bad."""
        from medsense.ingest import loading
        from medsense.ingest.discovery import ids_in
        from medsense.ingest.options import IngestOptions

        id_lists = [leave_out] if isinstance(leave_out, str | os.PathLike) else leave_out
        options = IngestOptions(
            format=format,
            corpus=corpus,
            lang=lang,
            subdomain=subdomain,
            encoding=encoding,
            id_column=id_column,
            text_columns=listed(text_column),
            title_column=title_column,
            headings_column=headings_column,
            leave_out=frozenset(doc_id for path in id_lists for doc_id in ids_in(Path(path))),
            vocabularies=listed(vocabularies),
            term_languages=listed(term_languages),
        )
        # Workers have other working folders.
        given = [Path(path).absolute() if self.resources.cluster else Path(path) for path in paths]
        return loading.ingest(self.path, given, options, self.resources)

    def fetch(
        self,
        source: str,
        which: str | None = None,
        *,
        to: PathLike = "downloads",
        load: bool = True,
        limit: int | None = None,
        email: str | None = None,
        mirror: str | None = None,
        tell: Callable[[str], None] = log.info,
    ) -> "IngestReport":
        """Downloads a source into a folder, and ingests it. `tell` gets the source's terms and other messages."""
        from medsense.ingest import loading
        from medsense.ingest.fetch import sources

        paths = sources.download(sources.Request(source.lower(), which, Path(to), limit, email, mirror, tell))
        return self.ingest(*paths) if load else loading.IngestReport(skipped=[(p, "downloaded only") for p in paths])

    def export(
        self,
        output: PathLike | None = None,
        *,
        format: str | None = None,
        corpus: Items = None,
        run: str | None = None,
        view: str = "annotations",
        overwrite: bool = False,
        terms: Items = None,
    ) -> None:
        """Writes documents and their annotations to a path, or to standard output."""
        from medsense.queries.export import Export, export

        corpora = (corpus,) if isinstance(corpus, str) else tuple(corpus or ())
        with self._read() as con:
            export(con, Export(Path(output) if output else None, format, corpora, run, view, overwrite, listed(terms)))

    def remove(self, *names: str) -> list[Source]:
        """Drops sources by corpus, file name or path."""
        from medsense.ingest import loading

        return loading.remove(self.path, names, self.resources)

    def info(self) -> "Info":
        from medsense.queries.info import describe

        with self._read() as con:
            return describe(con)

    def out_of_date(self) -> bool:
        """Whether anything has changed since the latest run."""
        from medsense.wsd import runs

        with store.read(self.path) as snapshot:
            run = snapshot.manifest.latest_run
            return run is not None and not runs.is_current(snapshot.manifest, run)

    @contextmanager
    def connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """A DuckDB connection with every view. It keeps its state while others write."""
        with self._read() as con:
            con.create_all_views()
            yield con.duck

    def arrow(self, query: str, **parameters: object) -> pa.Table:
        """Runs SQL. `$name` in the query is bound to the parameter `name`."""
        with self.connect() as duck:
            try:
                result = duck.sql(query, params=parameters)
                return pa.table({}) if result is None else result.to_arrow_table()
            except duckdb.Error as error:
                raise MedsenseError(str(error)) from None

    def sql(self, query: str, **parameters: object) -> "pl.DataFrame":
        import polars as pl

        table = self.arrow(query, **parameters)
        return pl.DataFrame(table.rename_columns(distinct_names(table.column_names)))
