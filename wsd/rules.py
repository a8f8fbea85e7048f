"""Users' rules: block a name, or pin its sense, everywhere or in one subdomain."""

from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from medsense.ingest.terminology.keying import name_keys
from medsense.ingest.text.spans import Stream
from medsense.schema import store
from medsense.schema.connection import Connection, connect
from medsense.schema.errors import MedsenseError
from medsense.schema.parallel import Resources
from medsense.schema.tables import from_rows

_OWNER = "rules"
_LANGUAGES = ("en", "de")


@dataclass(frozen=True)
class Rule:
    term: str
    subdomain: str | None = None
    concept_id: str | None = None  # None blocks the term


def stored_rules(con: Connection) -> list[Rule]:
    return [Rule(*row) for row in con.rows("FROM stored.rules")] if con.snapshot.manifest.rows("rules") else []


def set_rule(root: Path, rule: Rule) -> None:
    """Replaces any rule for the same name and subdomain."""
    with store.write(root) as transaction, connect(transaction, Resources(threads=1)) as con:
        names = _names(rule.term)
        # A short form can get its senses from the corpus, so the lexicon need not have it.
        is_short_form = sum(map(str.isupper, rule.term)) > 1 and " " not in rule.term
        if not names or not (is_short_form or _exists(con, "stored.names", "name", names)):
            raise MedsenseError(f"{rule.term!r} is no name in the terminology. A term table can add it.")
        if rule.concept_id is not None and not _exists(con, "stored.concepts", "concept_id", [rule.concept_id]):
            raise MedsenseError(f"There is no concept {rule.concept_id!r}.")
        if rule.subdomain is not None and not _exists(con, "stored.documents", "subdomain", [rule.subdomain]):
            raise MedsenseError(f"No document is in the subdomain {rule.subdomain!r}.")
        _save(transaction, [*_others(con, rule), rule])


def remove_rule(root: Path, rule: Rule) -> None:
    with store.write(root) as transaction, connect(transaction, Resources(threads=1)) as con:
        others = _others(con, rule)
        if len(others) == transaction.manifest.rows("rules"):
            place = f"in {rule.subdomain!r}" if rule.subdomain else "that holds everywhere"
            raise MedsenseError(f"There is no rule for {rule.term!r} {place}.")
        _save(transaction, others)


def keyed_rules(con: Connection) -> pa.Table:
    """The rules by the names that mentions carry. The later rule wins where two share a name."""
    by_name = {(name, rule.subdomain): rule.concept_id for rule in stored_rules(con) for name in _names(rule.term)}
    schema = pa.schema({"name": pa.int64(), "subdomain": pa.string(), "concept_id": pa.string()})
    rows = [dict(zip(schema.names, (*key, concept_id), strict=True)) for key, concept_id in by_name.items()]
    return pa.Table.from_pylist(rows, schema)


def _names(term: str) -> list[int]:
    names = []
    for lang in _LANGUAGES:
        stream = Stream.of_names([term], lang)
        spans = stream.whole_texts()[1]
        names += name_keys(stream, spans, np.zeros(len(spans), bool)).view(np.int64).tolist()
        if lang == "de":
            names += stream.written_keys(spans).view(np.int64).tolist()
        if term.isupper():  # a long short form that the lexicon lacks
            names += stream.whole_texts("cased")[1].key.view(np.int64).tolist()
    return [name for name in names if name]


def _exists(con: Connection, table: str, column: str, values: list[int] | list[str]) -> bool:
    return bool(con.rows(f"SELECT 1 FROM {table} WHERE list_contains($values, {column}) LIMIT 1", values=values))


def _others(con: Connection, rule: Rule) -> list[Rule]:
    same = (_names(rule.term)[:1], rule.subdomain)
    return [other for other in stored_rules(con) if (_names(other.term)[:1], other.subdomain) != same]


def _save(transaction: store.Transaction, rules: list[Rule]) -> None:
    transaction.drop_owner(_OWNER)
    if rules:
        transaction.add([transaction.writer(_OWNER).write("rules", from_rows("rules", [*map(astuple, rules)]))])
