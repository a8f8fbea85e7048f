"""Search, looking things up, and tagging."""

from typing import TYPE_CHECKING, Unpack

from medsense.queries.api.base import Base
from medsense.queries.search.results import Line, Options, RankedDocument, Results
from medsense.schema.errors import UsageError

if TYPE_CHECKING:
    from medsense.queries.api.tagging import Tagging
    from medsense.queries.kept import Kept
    from medsense.queries.search import lookups
    from medsense.queries.search.matching import Match


class Exploring(Base):
    def search(
        self, query: str, *, limit: int | None = 20, offset: int = 0, width: int = 100, **options: Unpack[Options]
    ) -> Results[RankedDocument]:
        """The documents that meet a query, the best first. `width` is the characters of context on each side."""
        from medsense.queries.search.listing import ranked_documents

        with self._kept() as kept:
            return ranked_documents(_match(kept, query, options), _page(limit, offset, width), width)

    def concordance(
        self,
        query: str,
        *,
        limit: int | None = 20,
        offset: int = 0,
        width: int = 50,
        sort: str = "document",
        **options: Unpack[Options],
    ) -> Results[Line]:
        """A line for each hit. `sort` is document, rank, left or right."""
        from medsense.queries.search.listing import concordance

        with self._kept() as kept:
            return concordance(_match(kept, query, options), _page(limit, offset, width), width, sort)

    def document(self, doc_id: str, *, corpus: str | None = None) -> "lookups.Document":
        """With its mentions."""
        from medsense.queries.search import lookups

        with self._kept() as kept, kept.connection() as con:
            return lookups.document(con, doc_id, corpus)

    def concept(self, concept_id: str) -> "lookups.Concept":
        from medsense.queries.search import lookups

        with self._kept() as kept, kept.connection() as con:
            return lookups.concept(con, concept_id)

    def concepts(self, name: str, *, limit: int = 20) -> list["lookups.Named"]:
        """The concepts with a name that holds this text, the closest first."""
        from medsense.queries.search import lookups

        with self._kept() as kept, kept.connection() as con:
            return lookups.concepts_named(con, name, max(limit, 0))

    @property
    def tagging(self) -> "Tagging":
        from medsense.queries.api.tagging import Tagging

        tagging = Tagging(self.path)
        tagging.resources = self.resources
        return tagging

    def warm_up(self) -> None:
        """Indexes and loads now what `search` and `annotate` otherwise would when they first need it."""
        with self._kept() as kept:
            kept.warm_up()


def _match(kept: "Kept", query: str, options: Options) -> "Match":
    from medsense.queries.search.files import LostIndexError
    from medsense.queries.search.matching import Match

    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"search has no option {min(unknown)!r}")
    try:
        return Match(kept.index, query, options)
    except LostIndexError:
        kept.forget_index()
        return Match(kept.index, query, options)


def _page(limit: int | None, offset: int, width: int) -> slice:
    if min(limit or 0, offset, width) < 0:
        raise UsageError("--limit, --offset and --width cannot be negative.")
    return slice(offset, None if limit is None else offset + limit)
