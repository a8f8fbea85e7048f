"""The paper's comparison of two parsers (section 5.3): their counts for each relation, and how those correlate."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from medsense.schema.connection import Connection, sql_file
from medsense.schema.errors import MedsenseError, UsageError

_FEWEST_RELATIONS = 3  # for a correlation to mean anything


@dataclass(frozen=True)
class Comparison:
    parsers: tuple[str, str]
    counts: dict[str, tuple[int, int]]  # by relation
    shared_documents: int  # if any, only their tuples are counted
    relations: int  # that both parsers found
    pearson_r: float | None  # of the logarithms of those relations' counts
    p_value: float | None


def compare_parsers(con: Connection, names: tuple[str, ...]) -> Comparison:
    """With no names, of the only two that there are."""
    known = [name for (name,) in con.rows("SELECT DISTINCT parser FROM verb_arguments ORDER BY ALL")]
    listed = ", ".join(known) or "none"
    if len(known) < 2:
        raise MedsenseError(
            f"That needs two parsers' tuples; the database has {listed}. Run `cli parse --parser NAME`."
        )
    names = names or tuple(known)
    if len(set(names)) != 2 or len(names) != 2 or not set(names) <= set(known):
        raise UsageError(f"Name two of the parsers {listed}.")
    first, second = names
    con.step(Path(__file__).with_name("shared_documents.sql"), first=first, second=second)
    [(shared,)] = con.rows("SELECT count(*) FROM shared_documents")
    rows = con.rows(sql_file(Path(__file__).with_name("relation_counts.sql")), first=first, second=second)
    counts = {relation: (one, other) for relation, one, other in rows}
    both = np.log([pair for pair in counts.values() if all(pair)]).reshape(-1, 2)
    r = p = None
    if len(both) >= _FEWEST_RELATIONS and np.ptp(both, axis=0).all():
        from scipy.stats import pearsonr

        r, p = map(float, pearsonr(*both.T))
    return Comparison((first, second), counts, shared, len(both), r, p)
