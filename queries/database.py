"""The Python API. Its methods mirror the commands, and the commands call them."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb
import pyarrow as pa

from medsense.ingest import loading
from medsense.ingest.discovery import ids_in
from medsense.ingest.options import IngestOptions
from medsense.queries.api.base import Items, PathLike
from medsense.queries.api.compounds import Compounds
from medsense.queries.api.evaluation import Evaluating
from medsense.queries.api.exploring import Exploring
from medsense.queries.api.logical_forms import LogicalForms
from medsense.queries.api.parsing import Parsing
from medsense.queries.info import Info, describe
from medsense.queries.output import distinct_names
from medsense.schema import store
from medsense.schema.errors import MedsenseError
from medsense.schema.manifest import Source
from medsense.wsd import explanation, new_text, rules, runs
from medsense.wsd.settings import Settings, listed

if TYPE_CHECKING:
    import polars as pl

log = logging.getLogger("medsense")


class Database(Evaluating, Parsing, LogicalForms, Compounds, Exploring):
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
    ) -> loading.IngestReport:
        """Loads files and folders: all of them, or none if one is bad."""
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
    ) -> loading.IngestReport:
        """Downloads a source into a folder, and ingests it. `tell` gets the source's terms and other messages."""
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
        return loading.remove(self.path, names, self.resources)

    def wsd(
        self,
        *,
        window: str = Settings.window,
        method: Items = Settings.methods,
        sources: Items = Settings.sources,
        min_confidence: float = Settings.min_confidence,
        only: Items = None,
        name: str | None = None,
        inventory: str | None = None,
        domains: Items = None,
        formula: str = Settings.formula,
        domain_size: float = Settings.domain_size,
        context: int = Settings.context,
        words: str = Settings.words,
        k: int = Settings.k,
        min_pattern: int = Settings.min_pattern,
        train: Items = None,
        keep_learned: bool = False,
    ) -> list[runs.SenseCount]:
        """Finds mentions where needed and decides their senses. Returns the mentions by number of senses."""
        methods, evidence = (tuple(map(str.lower, listed(items))) for items in (method, sources))
        settings = Settings(
            window.lower(),
            methods,
            evidence,
            min_confidence,
            listed(only),
            domains=listed(domains),
            formula=str(formula),
            domain_size=domain_size,
            context=context,
            words=words.lower(),
            k=k,
            min_pattern=min_pattern,
            train=listed(train),
        )
        return runs.disambiguate(self.path, settings, inventory, name, self.resources, keep=keep_learned)

    def remove_runs(self, *names: str) -> None:
        runs.remove_runs(self.path, names)

    def annotate(
        self,
        texts: str | Iterable[str],
        *,
        lang: str | None = None,
        subdomain: str | None = None,
        run: str | None = None,
        min_confidence: float | None = None,
        only: Items = None,
    ) -> list[new_text.Annotation]:
        """Decides new text without storing it."""
        given = new_text.NewText(lang, subdomain, run, min_confidence, listed(only))
        with self._kept() as kept:
            return kept.annotate([texts] if isinstance(texts, str) else texts, given)

    def explain(
        self,
        doc_id: str,
        mention: str | int | None = None,
        *,
        corpus: str | None = None,
        run: str | None = None,
    ) -> explanation.Explanation:
        """The evidence for a stored document's mention, given by its text or an offset."""
        with self._read() as con:
            return explanation.explain_stored(con, doc_id, mention, corpus, run)

    def explain_text(
        self,
        text: str,
        mention: str | int | None = None,
        *,
        lang: str | None = None,
        subdomain: str | None = None,
        run: str | None = None,
    ) -> explanation.Explanation:
        with self._read() as con:
            return explanation.explain_new(con, text, mention, new_text.NewText(lang, subdomain, run))

    def block(self, term: str, *, subdomain: str | None = None) -> None:
        rules.set_rule(self.path, rules.Rule(term, subdomain))

    def pin(self, term: str, concept_id: str, *, subdomain: str | None = None) -> None:
        rules.set_rule(self.path, rules.Rule(term, subdomain, concept_id))

    def remove_rule(self, term: str, *, subdomain: str | None = None) -> None:
        rules.remove_rule(self.path, rules.Rule(term, subdomain))

    def info(self) -> Info:
        with self._read() as con:
            return describe(con)

    def out_of_date(self) -> bool:
        """Whether anything has changed since the latest run."""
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
