"""Which mentioned concepts lie below which."""

from itertools import count
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from medsense.schema.connection import Connection, sql_file

# UMLS's direct links have cycles, and lead from most concepts to most others in the end.
_MOST_STEPS = 2_000_000
_FOLDER = Path(__file__).parent


class Hierarchy:
    def __init__(self, con: Connection, mentioned: pa.Array) -> None:
        con.duck.register("mentioned", pa.table({"concept_id": mentioned}))
        con.keep("reached", "SELECT concept_id, concept_id AS broader_id, 0 AS level FROM mentioned")
        self.cut_at = _climb(con)  # the levels of direct links that were followed, if there are more
        pairs = con.arrow(sql_file(_FOLDER / "broader.sql"))
        con.execute("DROP TABLE reached; DROP TABLE steps")
        self._below, self._above = (pairs[column].combine_chunks().dictionary_encode() for column in pairs.column_names)

    def with_narrower(self, concept_ids: list[str]) -> list[str]:
        """These concepts, and those below them that are mentioned at all."""
        is_wanted = pc.is_in(self._above.dictionary, pa.array(concept_ids, pa.string()))
        below = self._below.indices.filter(is_wanted.take(self._above.indices)).unique()
        return [*concept_ids, *self._below.dictionary.take(below).to_pylist()]


def _climb(con: Connection) -> int | None:
    for level in count(1):
        con.keep("steps", sql_file(_FOLDER / "broader_level.sql"), level=level, most=_MOST_STEPS)
        if con.rows("SELECT count(*) FROM steps") == [(_MOST_STEPS,)]:
            return level - 1
        con.add("reached", "SELECT DISTINCT * FROM steps ANTI JOIN reached USING (concept_id, broader_id)")
        if not con.rows("SELECT 1 FROM reached WHERE level = $level LIMIT 1", level=level):
            break
    return None
