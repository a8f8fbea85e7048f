"""Which documents meet a query, where, and how well."""

import re
from dataclasses import dataclass, field
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from medsense.ingest.languages import language_code
from medsense.ingest.text.tokens import Ints, Mask
from medsense.queries.search.catalogue import Catalogue
from medsense.queries.search.hits import NO_CONCEPT, Hits
from medsense.queries.search.index import Index
from medsense.queries.search.language import Node, Term, parse
from medsense.queries.search.meaning import Condition, conditions_of
from medsense.queries.search.results import Options
from medsense.schema.errors import UsageError

# Okapi BM25's usual constants.
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75


@dataclass
class Match:
    """The outcome of a query."""

    index: Index
    query: str
    options: Options
    found: dict[Condition, Hits] = field(default_factory=dict)  # for each condition that is not under a NOT

    def __post_init__(self) -> None:
        tree = parse(self.query, self.options.get("by", "auto"))
        self.allowed = _allowed_documents(self.index.catalogue, self.options)
        self._is_matched = self._documents_of(tree, is_wanted=True) & self.allowed
        self.documents: Ints = np.flatnonzero(self._is_matched)

    @cached_property
    def hits(self) -> Hits:
        hits = Hits.merge(list(self.found.values()))
        is_kept = self._is_matched.take(hits.documents)
        return hits if is_kept.all() else hits[is_kept]

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        """BM25, of each of `documents`."""
        catalogue = self.index.catalogue
        size = catalogue.lengths.take(self.documents) / catalogue.mean_length
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * size)
        scores = np.zeros(len(self.documents))
        for hits in self.found.values():
            counts = np.bincount(hits.documents, minlength=len(catalogue))
            holders = np.count_nonzero(counts[catalogue.live])
            rarity = np.log(1 + (catalogue.live.sum() - holders + 0.5) / (holders + 0.5))
            counts = counts.take(self.documents)
            scores += rarity * counts * (_SATURATION + 1) / (counts + damping)
        return scores

    def is_negated(self, hits: Hits) -> Mask:
        """Words are negated where they lie within a negated mention."""
        is_negated, is_word = hits.negated.copy(), hits.concept == NO_CONCEPT
        if is_word.any():
            is_negated[is_word] = hits[is_word].lie_within(self.index.concepts.negated)
        return is_negated

    def _documents_of(self, node: Node, *, is_wanted: bool) -> Mask:
        if isinstance(node, Term):
            lang, narrower = self.options.get("query_lang"), self.options.get("narrower", False)
            conditions = conditions_of(node, self.index, lang and language_code(lang), narrower)
            return reduce(np.logical_and, (self._meeting(condition, is_wanted) for condition in conditions))
        if node.operator == "NOT":
            return ~self._documents_of(node.operands[0], is_wanted=not is_wanted)
        operands = (self._documents_of(operand, is_wanted=is_wanted) for operand in node.operands)
        return reduce(np.logical_and if node.operator == "AND" else np.logical_or, operands)

    def _meeting(self, condition: Condition, is_wanted: bool) -> Mask:
        hits = self.found[condition] if condition in self.found else self._hits_of(condition)
        if is_wanted:
            self.found[condition] = hits
        is_met = np.zeros(len(self.index.catalogue), bool)
        is_met[hits.documents] = True
        return is_met

    def _hits_of(self, condition: Condition) -> Hits:
        index, hits, negated = self.index, Hits.join([]), self.options.get("negated")
        if concept_ids := list(condition.concept_ids):
            concept_ids = index.hierarchy.with_narrower(concept_ids) if condition.is_narrower else concept_ids
            hits = index.concepts.find(index.concepts.numbers(concept_ids))
        if condition.phrase:
            hits = Hits.join([hits, *index.words.find(condition.phrase, outside=hits.in_order())])
        return hits if negated is None else hits[self.is_negated(hits) == negated]


def _allowed_documents(catalogue: Catalogue, options: Options) -> Mask:
    allowed = catalogue.live.copy()
    if lang := options.get("lang"):
        facet = catalogue.facets["lang"]
        allowed &= facet.among([value == language_code(lang) for value in facet.values])
    for name, wanted in (("corpus", options.get("corpus")), ("subdomain", options.get("subdomain"))):
        if wanted:
            facet = catalogue.facets[name]
            same = str if wanted in facet.values else str.casefold
            if not any(is_wanted := [same(value) == same(wanted) for value in facet.values]):
                raise UsageError(f"No document is in the {name} {wanted!r}.")
            allowed &= facet.among(is_wanted)
    if year := options.get("year"):
        facet, years = catalogue.facets["year"], _years(str(year))
        allowed &= facet.among([value is not None and value in years for value in facet.values])
    return allowed


def _years(text: str) -> range:
    found = re.fullmatch(r"(\d{4})? *([-–])? *(?(2)(\d{4})?)", text.strip())
    if found and (found[1] or found[3]):
        years = range(int(found[1] or 0), int(found[3] or (9999 if found[2] else found[1])) + 1)
        if years:
            return years
    raise UsageError(f"--year takes a year or a range, such as 1998, 1990-1999 or 2000-; not {text!r}.")
