"""One document, or one concept, with all that a reader wants to see of it."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from medsense.schema.connection import Connection, sql_file
from medsense.schema.errors import MedsenseError, UsageError
from medsense.wsd.new_text import Annotation

_FOLDER = Path(__file__).parent


class NotFoundError(MedsenseError):
    """There is no such document, concept or item."""


@dataclass(frozen=True)
class Named:
    concept_id: str
    name: str | None


@dataclass(frozen=True)
class Concept:
    concept_id: str
    name: str
    definition: str | None
    source: str | None
    terms: list[tuple[str, str | None]]  # each with its language
    semantic_types: list[str]
    tree_numbers: list[str]
    broader: list[Named]  # one step up
    ancestors: list[Named]  # further up, the nearest first
    narrower: list[Named]  # one step down


@dataclass(frozen=True)
class Document:
    corpus: str
    doc_id: str
    lang: str
    subdomain: str
    year: int | None
    title: str | None
    text: str
    translation_of: str | None
    mentions: list[Annotation]


def document(con: Connection, doc_id: str, corpus: str | None) -> Document:
    query = "SELECT corpus, doc FROM stored.live_documents WHERE doc_id = $id AND corpus = coalesce($corpus, corpus)"
    keys = dict(con.rows(query, id=doc_id, corpus=corpus))
    if not keys:
        raise NotFoundError(f"There is no document {doc_id!r}" + (f" in the corpus {corpus!r}." if corpus else "."))
    if len(keys) > 1:
        raise UsageError(f"{doc_id!r} is in several corpora; name one: {', '.join(sorted(keys))}.")
    [doc] = keys.values()
    columns = "corpus, doc_id, lang, subdomain, year, title, text, translation_of"
    [row] = con.rows(f"SELECT {columns} FROM stored.documents WHERE doc = $doc", doc=doc)
    mentions = [Annotation(*mention) for mention in con.rows(sql_file(_FOLDER / "mentions.sql"), doc=doc)]
    return Document(**dict(zip(columns.split(", "), row, strict=True)), mentions=mentions)


def concept(con: Connection, concept_id: str) -> Concept:
    for known_id in known_ids(con, [concept_id]).values():
        return concepts(con, [known_id])[known_id]
    raise NotFoundError(f"There is no concept {concept_id!r}.")


def known_ids(con: Connection, typed: list[str]) -> dict[str, str]:
    """The concept that each stands for, as typed or in capitals. With UMLS loaded, a MeSH id stands for a CUI."""
    query = """
        SELECT concept_id, concept_id FROM concepts WHERE concept_id IN $ids
        UNION ALL SELECT alias, concept_id FROM stored.aliases WHERE alias IN $ids
    """
    known = dict(con.rows(query, ids=[*typed, *map(str.upper, typed)]))
    return {text: found for text in typed if (found := known.get(text) or known.get(text.upper()))}


def concepts(con: Connection, concept_ids: list[str]) -> dict[str, Concept]:
    facts = defaultdict(list)
    for concept_id, kind, value, detail in con.rows(sql_file(_FOLDER / "concept_facts.sql"), ids=concept_ids):
        facts[concept_id, kind].append((value, detail))
    rows = con.rows(
        "SELECT concept_id, name, definition, source FROM concepts WHERE concept_id IN $ids", ids=concept_ids
    )
    return {
        concept_id: Concept(
            concept_id,
            name,
            definition,
            source,
            terms=facts[concept_id, "term"],
            semantic_types=[value for value, _ in facts[concept_id, "type"]],
            tree_numbers=[value for value, _ in facts[concept_id, "tree"]],
            broader=[Named(*pair) for pair in facts[concept_id, "broader"]],
            ancestors=[Named(*pair) for pair in facts[concept_id, "ancestor"]],
            narrower=[Named(*pair) for pair in facts[concept_id, "narrower"]],
        )
        for concept_id, name, definition, source in rows
    }


def concepts_named(con: Connection, text: str, limit: int) -> list[Named]:
    if not text.strip():
        raise UsageError("Give a part of a name, or an id.")
    return [Named(*row) for row in con.rows(sql_file(_FOLDER / "concepts_named.sql"), text=text.strip(), limit=limit)]
