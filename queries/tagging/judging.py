"""Showing a sample to an annotator or an arbiter, and saving what they decide."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from medsense.queries.search.lookups import Concept, NotFoundError, concepts
from medsense.queries.tagging.sampling import SENSE
from medsense.schema import judgements
from medsense.schema.connection import Connection, sql_file
from medsense.schema.errors import UsageError
from medsense.wsd.compounds.classes import GUIDELINES

CONTEXT_SENTENCES = 10
_LONGEST_NAME = 100

Labels = list[str]  # none for "unspecified"


@dataclass(frozen=True)
class Option:
    """A sense, or a class of compounds."""

    name: str
    definition: str | None
    variants: list[str]
    broader: list[str]


@dataclass(frozen=True)
class Item:
    item: int
    left: str
    match: str
    right: str
    before: list[int]  # the characters of `left` in the item's sentence, in two sentences, and so on
    after: list[int]
    verb: str | None
    options: list[str]
    labels: Labels | None  # the annotator's own, or for an arbiter the ruling; None if there are none yet
    judgements: dict[str, Labels]  # by annotator, for an arbiter only


@dataclass(frozen=True)
class Sheet:
    items: list[Item]
    options: dict[str, Option]


def sheet_for_annotator(con: Connection, task: str, sample: str, annotator: str) -> Sheet:
    """Holds nothing that another annotator or the machine has decided."""
    name = person(annotator)
    given = labels_by_item(con.snapshot.root, "judgements")
    return _sheet(con, task, sample, {item: labels[name] for item, labels in given.items() if name in labels}, None)


def sheet_for_arbiter(con: Connection, task: str, sample: str) -> Sheet:
    """The items on which annotators disagree, and any other that has a ruling."""
    given, ruled = (labels_by_item(con.snapshot.root, table) for table in ("judgements", "rulings"))
    rulings = {item: labels for item, ruling in ruled.items() for labels in ruling.values()}
    disputed = {item: given[item] for item in [*given, *rulings] if is_disputed(given[item]) or item in rulings}
    return _sheet(con, task, sample, rulings, disputed)


def save(root: Path, table: str, item: int, annotator: str, labels: Iterable[str] | None) -> None:
    """Replaces the earlier judgement or ruling, or with no `labels` takes it back."""
    name = person(annotator)
    found = judgements.select(root, "SELECT task, options FROM tagging_items WHERE item = :item", item=str(item))
    if not found:
        raise NotFoundError(f"There is no item {item}.")
    chosen = sorted({labels} if isinstance(labels, str) else set(labels or ()))
    if unknown := [label for label in chosen if label not in json.loads(found[0]["options"])]:
        raise UsageError(f"{unknown[0]!r} is not among this item's options.")
    if len(chosen) > 1 and found[0]["task"] != SENSE:
        raise UsageError("A compound takes one class.")
    now = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S")
    row = {"item": item, "annotator": name, "labels": json.dumps(chosen), "saved_at": now}
    with judgements.writing(root) as store:
        if labels is None:
            key = " AND ".join(f"{column} = :{column}" for column in judgements.TABLES[table].split(", "))
            store.execute(f"DELETE FROM {table} WHERE {key}", row)
        else:
            store.execute(f"INSERT OR REPLACE INTO {table} VALUES (:item, :annotator, :labels, :saved_at)", row)


def person(name: str) -> str:
    """`Anna` and `anna ` are one person."""
    plain = " ".join(unicodedata.normalize("NFC", name).lower().split())
    if not 0 < len(plain) <= _LONGEST_NAME:
        raise UsageError(f"An annotator needs a name of 1 to {_LONGEST_NAME} characters.")
    return plain


def labels_by_item(root: Path, table: str) -> dict[int, dict[str, Labels]]:
    found: dict[int, dict[str, Labels]] = defaultdict(dict)
    for item, annotator, labels in judgements.select(root, f"SELECT item, annotator, labels FROM {table} ORDER BY 2"):
        found[item][annotator] = json.loads(labels)
    return found


def is_disputed(given: dict[str, Labels]) -> bool:
    return len(set(map(tuple, given.values()))) > 1


def _sheet(
    con: Connection, task: str, sample: str, own: dict[int, Labels], disputed: dict[int, dict[str, Labels]] | None
) -> Sheet:
    given = {"task": task, "sample": sample}
    if not con.rows("FROM stored.tagging_items WHERE task = $task AND sample = $sample LIMIT 1", **given):
        raise NotFoundError(f"No sample of {sample!r} has been drawn.")
    rows = con.rows(sql_file(Path(__file__).with_name("contexts.sql")), sentences=CONTEXT_SENTENCES, **given)
    items = [
        Item(item, left, match, right, before, after, verb, json.loads(options), own.get(item), others)
        for item, left, match, right, before, after, verb, options in rows
        if (others := {} if disputed is None else disputed.get(item)) is not None
    ]
    labels = list(dict.fromkeys(label for item in items for label in item.options))
    if task != SENSE:
        return Sheet(items, {label: Option(label, GUIDELINES.get(label), [], []) for label in labels})
    known = concepts(con, labels) if labels else {}
    return Sheet(items, {label: _option(label, known.get(label)) for label in labels})


def _option(concept_id: str, concept: Concept | None) -> Option:
    if concept is None:  # its terminology has been removed
        return Option(concept_id, None, [], [])
    variants = list(dict.fromkeys(term for term, _ in concept.terms))
    return Option(concept.name, concept.definition, variants, [up.name or up.concept_id for up in concept.broader])
