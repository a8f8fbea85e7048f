"""A connection for deciding one short text after another, where planning the steps costs more than running them."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from medsense.schema.connection import Connection
from medsense.schema.manifest import Part
from medsense.schema.views import scan

# A model's table is sorted by the first of these columns that it has. The stored tables are sorted already.
_KEYS = ("name", "sense", "feature", "subdomain")
_HELD_TABLES = ("lexicon", "concepts", "glosses", "relations", "ancestors")
_MOST_HELD_ROWS = 15_000_000
# The others gain nothing on a few hundred rows.
_OPTIMIZERS = (
    "build_side_probe_side",
    "cte_inlining",
    "deliminator",
    "empty_result_pullup",
    "expression_rewriter",
    "filter_pushdown",
    "in_clause",
    "join_filter_pushdown",
    "unused_columns",
)


class WarmConnection(Connection):
    """Holds the large tables in memory, in row groups so small that a join reads little more than its matches."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._parsed: dict[str, list[duckdb.Statement]] = {}
        self.duck.execute("ATTACH ':memory:' AS held (ROW_GROUP_SIZE 2048); SET dynamic_or_filter_threshold = 1000")
        for table in _HELD_TABLES:
            if 0 < sum(part.rows for part in self.parts(table)) <= _MOST_HELD_ROWS:
                self.execute(f"CREATE TABLE held.{table} AS FROM stored.{table}")
                self.execute(f"CREATE OR REPLACE VIEW stored.{table} AS FROM held.{table}")
        [(unwanted,)] = self.rows(
            "SELECT string_agg(name) FROM duckdb_optimizers() WHERE NOT list_contains($kept, name)", kept=_OPTIMIZERS
        )
        self.execute("SET disabled_optimizers = $unwanted", unwanted=unwanted)

    def execute(self, query: str, **parameters: object) -> duckdb.DuckDBPyConnection:
        used = self.prepare(query, parameters)
        if query not in self._parsed:
            self._parsed[query] = self.duck.extract_statements(query)
        *earlier, last = self._parsed[query]
        for statement in earlier:
            self.duck.execute(statement)
        return self.duck.execute(last, used)

    def view_parts(self, view: str, parts: list[Part]) -> None:
        rows = scan(parts, self.snapshot.root)
        columns = self.duck.sql(rows).columns
        order = next((key for key in _KEYS if key in columns), "1")
        self.duck.execute(f"CREATE TABLE held.{view} AS {rows} ORDER BY {order}")
        self.duck.execute(f"CREATE TEMP VIEW {view} AS FROM held.{view}")

    @contextmanager
    def undone(self) -> Iterator[None]:
        """Takes back whatever the block creates."""
        created = set(self._created)
        self.duck.begin()
        try:
            yield
        finally:
            self.duck.rollback()
            self._created = created
