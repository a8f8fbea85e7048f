"""Deep parsing."""

from pathlib import Path
from typing import TYPE_CHECKING

from medsense.queries.api.base import Base, PathLike
from medsense.schema.errors import UsageError

if TYPE_CHECKING:
    from medsense.ingest.syntax.deep.experiment import Coverage

MAX_SENTENCES = 20_000


class LogicalForms(Base):
    def evaluate_deep(
        self, *treebanks: PathLike, sentences: int = 200, seed: int = 0, timeout: float | None = None
    ) -> list["Coverage"]:
        """The deep parser's coverage of random sentences: the database's, or a treebank's, which are scored too."""
        from medsense.ingest.syntax.deep import DeepParser, experiment
        from medsense.ingest.syntax.scoring import Treebank

        if not 1 <= sentences <= MAX_SENTENCES:
            raise UsageError(f"--sentences takes a number from 1 to {MAX_SENTENCES:,}.")
        parser = DeepParser() if timeout is None else DeepParser(timeout)
        treebank = Treebank.read(map(Path, treebanks)) if treebanks else None
        parser.version(treebank.lang if treebank else "en")  # fails if it cannot parse
        if treebank:
            return experiment.coverage_of_trees(treebank, sentences, seed, parser.timeout)
        with self._read() as con:
            texts = experiment.random_sentences(con, sentences, seed)
        return experiment.coverage(texts, parser.timeout)
