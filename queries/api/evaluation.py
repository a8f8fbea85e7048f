"""Scoring senses against gold data."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from medsense.ingest.languages import language_code
from medsense.queries.api.base import Base, Items, PathLike
from medsense.wsd.settings import listed

if TYPE_CHECKING:
    from medsense.wsd.evaluation.samples import SampledTerm
    from medsense.wsd.evaluation.scores import Evaluation
    from medsense.wsd.evaluation.tables import Cell


class Evaluating(Base):
    def evaluate(self, *, run: str | None = None, only: Items = None) -> list["Evaluation"]:
        """Scores a run on each ingested evaluation set."""
        from medsense.wsd.evaluation.scores import evaluate

        with self._read() as con:
            return evaluate(con, run, listed(only))

    def evaluate_tables(
        self,
        tables: Items = None,
        *,
        inventory: str | None = None,
        domains: Iterable[Items] = (),
        domain_sizes: Iterable[float] = (),
        train: Iterable[Items] = (),
    ) -> list["Cell"]:
        """The cells of the MUCHMORE report's tables. Each item of `domains` and `train` makes rows of its own."""
        from medsense.wsd.evaluation.tables import Experiments, report_tables

        contrasts, corpora = ([*map(listed, [rows] if isinstance(rows, str) else rows)] for rows in (domains, train))
        wanted = Experiments(listed(tables), inventory, contrasts, list(domain_sizes), corpora)
        return report_tables(self.path, wanted, self.resources)

    def derive_sample(
        self, output: PathLike, *, lang: str = "en", corpus: str | None = None, least: int = 1, most: int = 100
    ) -> list["SampledTerm"]:
        """Writes a lexical sample whose labels are the records' MeSH headings."""
        from medsense.queries.export.drafts import drafted, write_files
        from medsense.wsd.evaluation.samples import Drawing, derive_sample

        with drafted(Path(output), self.path) as draft:
            terms, files = derive_sample(self.path, Drawing(language_code(lang), corpus, least, most), self.resources)
            write_files(draft, files.items())
        return terms
