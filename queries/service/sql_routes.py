"""The SQL endpoint, and the schema that it offers."""

import re
from contextlib import ExitStack
from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from medsense.queries.service import sandbox
from medsense.queries.service.requests import Body, Db
from medsense.schema import store
from medsense.schema.views import public_views

MAX_SQL_CHARACTERS = 1_000_000

router = APIRouter(tags=["SQL"])

Format = Literal["json", "csv", "arrow"]
_MEDIA_TYPES: dict[Format, str] = {
    "json": "application/json",
    "csv": "text/csv",
    "arrow": "application/vnd.apache.arrow.stream",
}
_SCHEMA = """
    SELECT table_name, list((column_name, data_type) ORDER BY column_index) FROM duckdb_columns()
    WHERE schema_name = 'main' AND NOT internal GROUP BY ALL ORDER BY ALL
"""


class Sql(Body):
    sql: str = Field(max_length=MAX_SQL_CHARACTERS, examples=["SELECT count(*) FROM documents"])
    parameters: dict[str, Any] = Field({}, description="Values for `$name` in the query.")
    format: Format | None = Field(None, description="Default: by the Accept header, else json.")
    max_rows: int | None = Field(None, ge=1, description="Lowers the service's limit.")


@router.post("/sql", responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}})
async def sql(body: Sql, db: Db, request: Request, format: Annotated[Format | None, Query()] = None) -> Response:
    """Runs one SELECT. A result that was cut short has the header `X-Truncated: true`, and in JSON `truncated`."""
    accepted = [name for name, media_type in _MEDIA_TYPES.items() if media_type in request.headers.get("accept", "")]
    chosen = body.format or format or [*accepted, "json"][0]
    limits = request.app.state.limits
    limits = replace(limits, rows=min(limits.rows, body.max_rows or limits.rows))
    query = sandbox.Query(body.sql, body.parameters, chosen, limits, db.resources.threads)
    with ExitStack() as lease:
        snapshot = await run_in_threadpool(lease.enter_context, store.read(db.path))
        answer = await request.app.state.workers.answer(snapshot, query, request.is_disconnected)
    headers = {"X-Truncated": str(answer.is_truncated).lower()}
    return Response(answer.body, media_type=_MEDIA_TYPES[chosen], headers=headers)


@router.get("/schema")
def schema(db: Db) -> dict[str, Any]:
    """Each view's columns and their types, and each macro's parameters."""
    with db.connect() as duck:
        views = dict(duck.execute(_SCHEMA).fetchall())
    macros = (re.match(r"CREATE MACRO (\w+\(.*?\))", statement) for statement in public_views().values())
    return {"views": views, "macros": sorted(macro[1] for macro in macros if macro)}
