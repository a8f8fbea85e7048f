"""Tags and verb-argument tuples."""

from pathlib import Path
from typing import TYPE_CHECKING

from medsense.queries.api.base import Base, Items, PathLike
from medsense.wsd.settings import listed

if TYPE_CHECKING:
    from medsense.ingest.syntax.comparison import Comparison
    from medsense.ingest.syntax.parsing import ParseReport
    from medsense.ingest.syntax.scoring import TagScore, TupleScore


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

    def compare_parsers(self, *parsers: str) -> "Comparison":
        """Two parsers' counts for each relation. They need no naming if the database has only two."""
        from medsense.ingest.syntax.comparison import compare_parsers

        with self._read() as con:
            return compare_parsers(con, parsers)

    def evaluate_tags(self, *treebanks: PathLike, lang: str | None = None) -> list["TagScore"]:
        """Scores tags and lemmas against CoNLL-U files. The database is not read."""
        from medsense.ingest.syntax.scoring import Treebank, score_tags

        return score_tags(Treebank.read(map(Path, treebanks), lang))

    def evaluate_tuples(
        self, *treebanks: PathLike, parser: str = "chunker", model: Items = None, lang: str | None = None
    ) -> list["TupleScore"]:
        """Scores a parser's tuples against the trees of CoNLL-U files. The database is not read."""
        from medsense.ingest.syntax.parsing import parser_named
        from medsense.ingest.syntax.scoring import Treebank, score_parser

        chosen = parser_named(parser, model=listed(model))
        return score_parser(Treebank.read(map(Path, treebanks), lang), chosen)
