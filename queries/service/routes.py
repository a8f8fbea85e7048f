"""Search, documents, concepts, annotation and evidence: each a call of `Database`."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from medsense.queries.search.lookups import Concept, Document, Named
from medsense.queries.search.results import Line, RankedDocument, Results
from medsense.queries.service.requests import Body, Db
from medsense.schema.errors import UsageError
from medsense.wsd.explanation import Explanation
from medsense.wsd.new_text import Annotation

MAX_ROWS = 10_000
MAX_WIDTH = 2000

router = APIRouter()


class Search(Body):
    q: str = Field(description="The query, as for `cli search`.")
    by: Literal["auto", "word", "lemma", "concept"] = "auto"
    narrower: bool = False
    query_lang: str | None = None
    lang: str | None = None
    corpus: str | None = None
    subdomain: str | None = None
    year: str | None = Field(None, examples=["1990-1999"])
    negated: bool | None = None
    limit: int = Field(20, ge=0, le=MAX_ROWS)
    offset: int = Field(0, ge=0, le=10**12)
    width: int = Field(80, ge=0, le=MAX_WIDTH, description="Characters of context on each side.")


class Concordance(Search):
    sort: Literal["document", "rank", "left", "right"] = "document"


class NewText(Body):
    lang: str | None = None
    subdomain: str | None = None
    run: str | None = None


class Annotate(NewText):
    text: str | None = None
    texts: list[str] | None = Field(None, max_length=20_000, description="Several at once, in place of `text`.")
    min_confidence: float | None = None
    only: list[str] | None = None


class Explain(NewText):
    text: str
    mention: Annotated[int, Field(ge=0, lt=2**31)] | str | None = Field(None, description="Its offset or its text.")


@router.get("/search", tags=["Search"])
def search(given: Annotated[Search, Query()], db: Db) -> Results[RankedDocument]:
    """Ranked documents."""
    return db.search(given.q, **given.model_dump(exclude={"q"}))


@router.get("/concordance", tags=["Search"])
def concordance(given: Annotated[Concordance, Query()], db: Db) -> Results[Line]:
    """Keywords in context."""
    return db.concordance(given.q, **given.model_dump(exclude={"q"}))


@router.get("/document", tags=["Look up"])
def document(id: str, db: Db, corpus: str | None = None) -> Document:
    return db.document(id, corpus=corpus)


@router.get("/concept", tags=["Look up"])
def concept(id: str, db: Db) -> Concept:
    return db.concept(id)


@router.get("/concepts", tags=["Look up"])
def concepts(name: str, db: Db, limit: Annotated[int, Query(ge=0, le=MAX_ROWS)] = 20) -> list[Named]:
    """The concepts with a name that holds this text."""
    return db.concepts(name, limit=limit)


@router.get("/info", tags=["Look up"])
def info(db: Db) -> dict[str, Any]:
    """What the database holds, without the paths of its sources."""
    described = db.info()
    return {"counts": described.counts, "runs": described.runs, "out_of_date": described.out_of_date}


@router.post("/annotate", tags=["Decide"])
def annotate(given: Annotate, db: Db) -> list[Annotation]:
    """Decides new text without storing it."""
    if (given.text is None) == (given.texts is None):
        raise UsageError("Give either text or texts.")
    return db.annotate(given.texts or given.text or [], **given.model_dump(exclude={"text", "texts"}))


@router.get("/explain", tags=["Decide"])
def explain(
    id: str,
    db: Db,
    corpus: str | None = None,
    at: Annotated[int | None, Query(ge=0, lt=2**31, description="An offset within the mention.")] = None,
    mention: Annotated[str | None, Query(description="Its text.")] = None,
    run: str | None = None,
) -> Explanation:
    """The evidence for a stored document's mention."""
    return db.explain(id, mention if at is None else at, corpus=corpus, run=run)


@router.post("/explain", tags=["Decide"])
def explain_text(given: Explain, db: Db) -> Explanation:
    """The evidence for a mention in new text."""
    return db.explain_text(**given.model_dump())
