"""Tags and verb-argument tuples."""

from typing import TYPE_CHECKING

from medsense.queries.api.base import Base, Items
from medsense.wsd.settings import listed

if TYPE_CHECKING:
    from medsense.ingest.syntax.parsing import ParseReport


class Parsing(Base):
    def parse(
        self,
        parser: str = "chunker",
        *,
        documents: str | None = None,
        model: Items = None,
        timeout: float | None = None,
    ) -> "ParseReport":
        """Tags and parses what has not been yet. `documents` is a query that gives doc_id, and perhaps corpus."""
        from medsense.ingest.syntax.parsing import parse, parser_named

        return parse(self.path, parser_named(parser, model=listed(model), timeout=timeout), documents, self.resources)
