"""Tagging by people: each a call of `Database.tagging`."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from medsense.queries.service.requests import Body, Db
from medsense.queries.tagging.agreement import Sample
from medsense.queries.tagging.judging import Sheet
from medsense.queries.tagging.sampling import AmbiguousTerm

router = APIRouter(prefix="/tagging", tags=["Tagging"])

Task = Literal["sense", "compound"]


class Scope(Body):
    corpus: str | None = None
    subdomain: str | None = None
    lang: str | None = None


class Terms(Scope):
    by: Literal["frequency", "relevance"] = "frequency"
    min_mentions: int = Field(1, ge=0, le=10**12)
    limit: int = Field(40, ge=0, le=10_000)


class Draw(Scope):
    task: Task = "sense"
    terms: list[str] = Field([], max_length=1000)
    size: int = 100
    seed: int = Field(0, ge=0, lt=2**63)


class Judgement(Body):
    item: int
    annotator: str
    labels: list[str] | None = Field(description='Empty for "unspecified"; null takes the judgement back.')


@router.get("/terms")
def terms(given: Annotated[Terms, Query()], db: Db) -> list[AmbiguousTerm]:
    return db.tagging.terms(**given.model_dump())


@router.get("/samples")
def samples(db: Db) -> list[Sample]:
    """With their progress and agreement."""
    return db.tagging.samples()


@router.post("/samples", status_code=204)
def draw(given: Draw, db: Db) -> None:
    options = given.model_dump(exclude={"task", "terms"})
    if given.task == "compound":
        db.tagging.draw_compounds(**options)
    else:
        db.tagging.draw(*given.terms, **options)


@router.get("/sheet")
def sheet(sample: str, annotator: str, db: Db, task: Task = "sense") -> Sheet:
    """A sample's items, with this annotator's judgements only."""
    return db.tagging.sheet(sample, annotator, task=task)


@router.put("/judgement", status_code=204)
def judge(given: Judgement, db: Db) -> None:
    db.tagging.judge(given.item, given.annotator, given.labels)


@router.get("/disagreements")
def disagreements(sample: str, db: Db, task: Task = "sense") -> Sheet:
    return db.tagging.disagreements(sample, task=task)


@router.put("/ruling", status_code=204)
def rule(given: Judgement, db: Db) -> None:
    db.tagging.rule(given.item, given.annotator, given.labels)
