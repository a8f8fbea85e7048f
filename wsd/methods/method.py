"""What a disambiguation method provides, and what it can read.

A method reads `senses` (each name's candidates), and for the documents at hand `occurrences`,
`batch_documents` and `batch_tokens`.
"""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from medsense.schema.connection import Connection, sql_file
from medsense.schema.errors import UsageError
from medsense.wsd.settings import Settings


class Method(ABC):
    folder: ClassVar[Path]  # of its .sql steps
    model: ClassVar[tuple[str, ...]] = ()  # the tables from `learn` that are stored with the run
    reads_tags: ClassVar[bool] = False  # `scope_units`
    reads_corpus: ClassVar[bool] = False  # `corpus_mentions`, whatever the batch

    def __init__(self, con: Connection, settings: Settings) -> None:
        self.con = con
        self.settings = settings

    def learn(self) -> None:  # noqa: B027
        """Gathers what it needs from the whole corpus, once a run."""

    def resume(self) -> None:  # noqa: B027
        """Sets up whatever `recall` needs that is the same for every batch."""

    def recall(self) -> None:  # noqa: B027
        """Stands in for `learn` for one small batch, with the stored model's tables in place."""

    @abstractmethod
    def choose(self) -> str:
        """Returns a query over the batch: doc, start_char, concept_id, confidence. One row a decision."""

    def links(self) -> str | None:
        """After `choose`, a query: doc, start_char, and the probability that the mention names a concept."""
        return None

    def evidence(self) -> str:
        """After `choose`, a query for the mention at $doc and $start_char: concept_id, kind, detail, score."""
        return self.sql("evidence")

    @property
    def parameters(self) -> dict[str, object]:
        return {name: list(v) if isinstance(v, tuple) else v for name, v in vars(self.settings).items()}

    def sql(self, name: str) -> str:
        return sql_file(self.folder / f"{name}.sql")

    def steps(self, *names: str, **parameters: object) -> None:
        for name in names:
            self.con.keep(name, self.sql(name), **self.parameters | parameters)

    def check_names(self, option: str, names: tuple[str, ...]) -> None:
        query = "FROM stored.live_documents WHERE $name IN (corpus, subdomain) LIMIT 1"
        for name in names:
            if not self.con.rows(f"SELECT 1 {query}", name=name):
                raise UsageError(f"{option}: no corpus or subdomain is called {name!r}.")
