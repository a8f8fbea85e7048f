"""medsense: a biomedical corpus database that decides what ambiguous terms mean."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from medsense.schema.errors import MedsenseError, UsageError

if TYPE_CHECKING:
    from medsense.queries.database import Database

__all__ = ["Database", "MedsenseError", "UsageError"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `cli --help` and worker processes start quickly.
    if name == "Database":
        return import_module("medsense.queries.database").Database
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
