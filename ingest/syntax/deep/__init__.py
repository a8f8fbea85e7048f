"""Deep parsing with Link Grammar, to logical forms (Grover, Lapata and Lascarides 2005, section 3.3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa

from medsense.ingest.syntax.deep.analysis import analyse, as_tables
from medsense.ingest.syntax.deep.process import installation
from medsense.ingest.syntax.deep.words import sentences_of
from medsense.ingest.syntax.parser import Batch, Parser, Unavailable
from medsense.ingest.text.tokens import opens_sentence
from medsense.schema.errors import UsageError

VERSION = "1"  # of the adaptations, the ranker and the forms
MAX_TIMEOUT = 3600
_SENTENCES_AT_ONCE = 1000


@dataclass(frozen=True)
class DeepParser(Parser):
    name = "deep"
    batch_documents = 50
    document_cost = 200_000

    timeout: float = 2.0  # CPU seconds for a sentence

    def __post_init__(self) -> None:
        if not 0 < self.timeout <= MAX_TIMEOUT:
            raise UsageError(f"--timeout takes a number of seconds above 0 and up to {MAX_TIMEOUT}.")

    def version(self, lang: str) -> str:
        library_version = installation()[2]
        if lang != "en":
            raise Unavailable("The deep parser reads only English.")
        return f"{VERSION} {library_version}"

    def parse(self, batch: Batch) -> dict[str, pa.Table]:
        pieces = [
            as_tables(self.name, analyse(list(sentences_of(units)), self.timeout)) for units in _pieces(batch.units)
        ]
        return {table: pa.concat_tables(piece[table] for piece in pieces) for table in pieces[0]}


def _pieces(units: pa.Table) -> Iterator[pa.Table]:
    """Runs of whole sentences, so that long documents need no more memory than short ones."""
    starts = np.flatnonzero(opens_sentence(units))[::_SENTENCES_AT_ONCE].tolist()
    return (units[start:end] for start, end in pairwise([*starts, len(units)]))
