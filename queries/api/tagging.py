"""Tagging by people: `Database.tagging`."""

from collections.abc import Iterable
from pathlib import Path

from medsense.queries.api.base import Base
from medsense.queries.tagging import agreement, judging, sampling
from medsense.queries.tagging.sampling import COMPOUND, COMPOUND_SAMPLE, SENSE, Scope
from medsense.schema import store


class Tagging(Base):
    def terms(
        self, *, by: str = "frequency", min_mentions: int = 1, limit: int = 40, **scope: str | None
    ) -> list[sampling.AmbiguousTerm]:
        """Ambiguous terms by frequency or relevance. `scope` takes corpus, subdomain and lang."""
        with self._read() as con:
            return sampling.ambiguous_terms(con, Scope(**scope), by, min_mentions, limit)

    def draw(self, *terms: str, size: int = 100, seed: int = 0, **scope: str | None) -> None:
        """Fills each term's sample up to `size` random occurrences."""
        with self._read() as con:
            sampling.draw(con, SENSE, list(terms), Scope(**scope), size, seed)

    def draw_compounds(self, *, size: int = 100, seed: int = 0, **scope: str | None) -> None:
        with self._read() as con:
            sampling.draw(con, COMPOUND, [COMPOUND_SAMPLE], Scope(**scope), size, seed)

    def samples(self) -> list[agreement.Sample]:
        """With their progress and agreement."""
        return agreement.samples(self._root())

    def sheet(self, sample: str, annotator: str, *, task: str = SENSE) -> judging.Sheet:
        with self._read() as con:
            return judging.sheet_for_annotator(con, task, sample, annotator)

    def judge(self, item: int, annotator: str, labels: Iterable[str] | None) -> None:
        """No labels mean "unspecified". None takes the judgement back."""
        judging.save(self._root(), "judgements", item, annotator, labels)

    def disagreements(self, sample: str, *, task: str = SENSE) -> judging.Sheet:
        with self._read() as con:
            return judging.sheet_for_arbiter(con, task, sample)

    def rule(self, item: int, arbiter: str, labels: Iterable[str] | None) -> None:
        """Settles an item, whatever its annotators say."""
        judging.save(self._root(), "rulings", item, arbiter, labels)

    def _root(self) -> Path:
        with store.read(self.path) as snapshot:
            return snapshot.root
