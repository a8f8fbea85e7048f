"""A match as ranked documents or as a concordance."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any

import numpy as np

from medsense.ingest.text.tokens import Ints
from medsense.queries.search.hits import NO_CONCEPT, OFFSET_BITS, Hits
from medsense.queries.search.index import Descriptions
from medsense.queries.search.matching import Match
from medsense.queries.search.meaning import Condition
from medsense.queries.search.results import Line, RankedDocument, Reading, Results, Row, Sense
from medsense.schema.errors import UsageError

SORTS = ("document", "rank", "left", "right")
MAX_SORTED_HITS = 1_000_000
_SORTED_CHARACTERS = 40
_FACET_VALUES = 200
_WORD = re.compile(r"\w+")


def ranked_documents(match: Match, page: slice, width: int) -> Results[RankedDocument]:
    places = _best(match, page.stop)[page]
    numbers = match.documents[places]
    hits = _hits_in(match, numbers).in_order()
    documents = dict(match.index.catalogue.read(numbers))
    bounds = hits.documents.searchsorted([numbers, numbers + 1]).tolist()
    rows = []
    for number, score, first, end in zip(numbers.tolist(), match.scores[places].tolist(), *bounds, strict=True):
        span = _span(hits, first) if first < end else (0, 0)
        facts = dict(documents[number])
        left, words, right = _context(facts.pop("text"), *span, width)
        rows.append(
            RankedDocument(**facts, score=round(score, 3), hits=end - first, left=left, match=words, right=right)
        )
    return _results(match, RankedDocument, rows, _described(match, ()))


def concordance(match: Match, page: slice, width: int, sort: str) -> Results[Line]:
    if sort not in SORTS:
        raise UsageError(f"--sort takes {', '.join(SORTS)}; not {sort!r}.")
    hits = _sorted_hits(match, sort, page.stop)[page]
    negated = match.is_negated(hits).tolist()
    concept_ids = {n: match.index.concepts.concept_id(n) for n in set(hits.concept.tolist()) - {NO_CONCEPT}}
    described = _described(match, concept_ids.values())
    lines: dict[int, Line] = {}
    for at, document in _with_documents(match, hits):
        span = _span(hits, at)
        concept_id = concept_ids.get(hits.concept[at])
        name = described[concept_id][0] if concept_id else None
        facts = document["corpus"], document["doc_id"], document["lang"], document["year"]
        lines[at] = Line(*facts, *span, *_context(document["text"], *span, width), concept_id, name, negated[at])
    return _results(match, Line, [lines[at] for at in range(len(hits))], described)


def _best(match: Match, most: int | None) -> Ints:
    """Places in `match.documents`, the best first. Of equals, the earlier comes first."""
    scores = match.scores
    least = np.partition(scores, -most)[-most] if most and most < len(scores) else 0
    places = np.flatnonzero(scores >= least)
    return np.asarray(places[np.argsort(-scores[places], kind="stable")][:most])


def _hits_in(match: Match, numbers: Ints) -> Hits:
    is_wanted = np.zeros(len(match.index.catalogue), bool)
    is_wanted[numbers] = True
    return match.hits[is_wanted.take(match.hits.documents)]


def _sorted_hits(match: Match, sort: str, most: int | None) -> Hits:
    """At least the first `most`."""
    hits = match.hits
    if sort == "document":
        return (hits[np.argpartition(hits.start, most)[:most]] if most and most < len(hits) else hits).in_order()
    if sort == "rank":
        numbers = match.documents[_best(match, most)]
        hits = _hits_in(match, numbers)
        rank = np.argsort(numbers)[np.searchsorted(np.sort(numbers), hits.documents)]
        return hits[np.lexsort((hits.start, rank))]
    if len(hits) > MAX_SORTED_HITS:
        raise UsageError(f"Sorting by context is limited to {MAX_SORTED_HITS:,} hits; this has {len(hits):,}.")
    hits = hits.in_order()
    keys = [_context_key(document["text"], *_span(hits, at), sort) for at, document in _with_documents(match, hits)]
    return hits[np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int64)]


def _context_key(text: str, start: int, end: int, side: str) -> str:
    """The words on one side, the nearest first."""
    left, _, right = _context(text, start, end, _SORTED_CHARACTERS)
    return " ".join(_WORD.findall(left)[::-1] if side == "left" else _WORD.findall(right)).casefold()


def _with_documents(match: Match, hits: Hits) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each hit's place in `hits` with its document, in the documents' order."""
    order = np.argsort(hits.start, kind="stable")
    numbers = hits.documents[order]
    for number, document in match.index.catalogue.read(numbers):
        for at in order[numbers.searchsorted(number) : numbers.searchsorted(number, "right")].tolist():
            yield at, document


def _span(hits: Hits, at: int) -> tuple[int, int]:
    return int(hits.start[at]) % (1 << OFFSET_BITS), int(hits.end[at]) % (1 << OFFSET_BITS)


def _context(text: str, start: int, end: int, width: int) -> tuple[str, str, str]:
    return text[max(start - width, 0) : start], text[start:end], text[end : end + width]


def _described(match: Match, shown: Iterable[str]) -> Descriptions:
    """Of the concepts that are shown or asked for."""
    asked = (concept_id for condition in match.found for concept_id in condition.concept_ids)
    return match.index.describe(sorted({*shown, *asked}))


def _results(match: Match, kind: type[Row], rows: list[Row], described: Descriptions) -> Results[Row]:
    facets = {
        name: each.commonest(match.documents, _FACET_VALUES) for name, each in match.index.catalogue.facets.items()
    }
    columns, readings = [field.name for field in fields(kind)], _readings(match, described)
    return Results(columns, rows, len(match.documents), len(match.hits), readings, facets, _notes(match))


def _readings(match: Match, described: Descriptions) -> list[Reading]:
    named = [(condition, hits) for condition, hits in match.found.items() if condition.concept_ids]
    readings = []
    for condition, hits in named:
        numbers = hits.concept[match.allowed.take(hits.documents)]
        senses = [
            Sense(
                concept_id,
                *described[concept_id],
                sum(int(np.count_nonzero(numbers == number)) for number in match.index.concepts.numbers([concept_id])),
                _asking_for(concept_id, condition, match.query),
            )
            for concept_id in condition.concept_ids
        ]
        readings.append(Reading(condition.text, sorted(senses, key=lambda sense: -sense.mentions)))
    return readings


def _asking_for(concept_id: str, condition: Condition, query: str) -> str:
    written = f'"{concept_id}"' if re.search(r"[\s()]", concept_id) else concept_id
    field = "narrower" if condition.is_narrower else "concept"
    return f"{query[: condition.span[0]]}{field}:{written}{query[condition.span[1] :]}"


def _notes(match: Match) -> list[str]:
    if not match.index.run:
        return ["No mentions are decided, so only words were searched, and none counts as negated. Run `cli wsd`."]
    if not match.index.is_current:
        return ["The database has changed since the last `cli wsd`, so new documents are found by their words only."]
    if any(condition.is_narrower for condition in match.found) and (levels := match.index.hierarchy.cut_at) is not None:
        return [f"Outside the hierarchies, narrower concepts reach down {levels} levels. Load MRHIER or MeSH for all."]
    return []
