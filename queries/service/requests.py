"""What the routes share."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict

from medsense.queries.database import Database


class Body(BaseModel):
    """A misspelt field is an error, not a filter that silently does nothing."""

    model_config = ConfigDict(extra="forbid", str_max_length=10_000_000)


async def _database(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


Db = Annotated[Database, Depends(_database)]
