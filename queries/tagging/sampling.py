"""Choosing terms, and drawing their occurrences at random."""

import json
from dataclasses import dataclass
from pathlib import Path

from medsense.ingest.languages import language_code
from medsense.schema import judgements
from medsense.schema.connection import Connection, sql_file
from medsense.schema.errors import MedsenseError, UsageError
from medsense.wsd.compounds.classes import GUIDELINES

SENSE, COMPOUND = "sense", "compound"
COMPOUND_SAMPLE = "compounds"
ORDERS = ("frequency", "relevance")
MAX_SIZE = 10_000

_FOLDER = Path(__file__).parent
_CHOSEN_DOCUMENTS = """
    SELECT doc, corpus, doc_id, lang, digest FROM stored.live_documents
    WHERE corpus = coalesce($corpus, corpus) AND subdomain = coalesce($subdomain, subdomain)
      AND lang = coalesce($lang, lang)
"""


@dataclass(frozen=True)
class Scope:
    """Which documents to count in, or draw from."""

    corpus: str | None = None
    subdomain: str | None = None
    lang: str | None = None

    @property
    def parameters(self) -> dict[str, object]:
        lang = language_code(self.lang) if self.lang else None
        return {"corpus": self.corpus or None, "subdomain": self.subdomain or None, "lang": lang}


@dataclass(frozen=True)
class AmbiguousTerm:
    term: str
    lang: str
    senses: int
    mentions: int
    relevance: float


def ambiguous_terms(con: Connection, scope: Scope, by: str, min_mentions: int, limit: int) -> list[AmbiguousTerm]:
    if by not in ORDERS:
        raise UsageError(f"--by takes {', '.join(ORDERS)}; not {by!r}.")
    given = {"run": _run(con), "by": by, "min_mentions": min_mentions, "limit": max(limit, 0)}
    return [AmbiguousTerm(*row) for row in con.rows(sql_file(_FOLDER / "terms.sql"), **given, **scope.parameters)]


def draw(con: Connection, task: str, terms: list[str], scope: Scope, size: int, seed: int) -> None:
    """Fills each term's sample up to `size`: all of them, or none if a term does not occur."""
    if not terms:
        raise UsageError("Name the terms to draw. `cli tag terms` lists some.")
    if not 1 <= size <= MAX_SIZE:
        raise UsageError(f"--size must be between 1 and {MAX_SIZE:,}.")
    con.keep("chosen_documents", _CHOSEN_DOCUMENTS, **scope.parameters)
    given = {"run": _run(con)} if task == SENSE else {"options": json.dumps(list(GUIDELINES))}
    items = []
    for term in terms:
        con.keep("occurrences", sql_file(_FOLDER / f"{task}_occurrences.sql"), term=term.strip(), **given)
        if not con.rows("FROM occurrences LIMIT 1"):
            raise MedsenseError(
                f"{term!r} is no ambiguous term in these documents. `cli tag terms` lists those that are."
                if task == SENSE
                else "These documents have no compounds. Run `cli compounds` first."
            )
        items += con.rows(sql_file(_FOLDER / "draw.sql"), task=task, size=size, seed=seed)
    with judgements.writing(con.snapshot.root) as store:
        store.executemany("INSERT OR IGNORE INTO tagging_items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", items)


def _run(con: Connection) -> str:
    if not (run := con.snapshot.manifest.shown_run):
        raise MedsenseError("No mentions have been found yet. Run `cli wsd` first.")
    return run
