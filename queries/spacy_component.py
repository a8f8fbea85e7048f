"""The spaCy pipeline component `medsense`, which sets a document's linked spans."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

if TYPE_CHECKING:
    from medsense.wsd.new_text import Annotation

# `kb_ents` is as in scispaCy: a list of concept and score.
_EXTENSIONS = ("kb_ents", "concept_name", "confidence", "negated")


@Language.factory(  # type: ignore[untyped-decorator]
    "medsense",
    default_config={
        "db": None,
        "run": None,
        "subdomain": None,
        "min_confidence": None,
        "only": None,
        "spans_key": "medsense",
        "set_ents": True,
    },
    assigns=["doc.spans", "doc.ents"],
)
def make_linker(
    nlp: Language,
    name: str,
    db: str | None,
    run: str | None,
    subdomain: str | None,
    min_confidence: float | None,
    only: list[str] | None,
    spans_key: str,
    set_ents: bool,
) -> "Linker":
    lang = None if nlp.lang == "xx" else nlp.lang
    options = {"lang": lang, "run": run, "subdomain": subdomain, "min_confidence": min_confidence, "only": only}
    return Linker(db, options, spans_key, set_ents)


class Linker:
    def __init__(self, db: str | None, options: dict[str, Any], spans_key: str, set_ents: bool) -> None:
        from medsense.queries.database import Database  # spaCy imports this module for every pipeline

        self.database = Database(db)
        self._options, self._spans_key, self._set_ents = options, spans_key, set_ents
        _add_extensions()

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        _add_extensions()  # this may be a worker process
        waiting = iter(docs)
        while batch := list(islice(waiting, batch_size)):
            found = defaultdict(list)
            for annotation in self.database.annotate([doc.text for doc in batch], **self._options):
                found[annotation.document].append(annotation)
            for number, doc in enumerate(batch):
                yield self._marked(doc, found[number])

    def _marked(self, doc: Doc, annotations: "list[Annotation]") -> Doc:
        spans = [_span(doc, annotation) for annotation in annotations if annotation.concept_id]
        doc.spans[self._spans_key] = spans
        if self._set_ents:
            doc.ents = filter_spans(spans)
        return doc


def _span(doc: Doc, found: "Annotation") -> Span:
    """Widened to whole tokens."""
    span = doc.char_span(found.start_char, found.end_char, "ENTITY", found.concept_id, alignment_mode="expand")
    span._.kb_ents = [(found.concept_id, found.confidence)]
    span._.concept_name, span._.confidence, span._.negated = found.name, found.confidence, found.negated
    return span


def _add_extensions() -> None:
    for name in _EXTENSIONS:
        if not Span.has_extension(name):
            Span.set_extension(name, default=None)
