"""The SQL that turns a manifest's files into views."""

import glob
import re
from functools import cache, lru_cache
from graphlib import TopologicalSorter
from pathlib import Path

from medsense.schema.manifest import Manifest, Part
from medsense.schema.parts import quoted
from medsense.schema.tables import definitions, table_columns


def scan(parts: list[Part], root: Path = Path()) -> str:
    """A query over all rows of some parts."""
    paths = ", ".join(quoted(glob.escape((root / part.path).as_posix())) for part in parts)
    return f"FROM read_parquet([{paths}], hive_partitioning = false)"


def stored_view(table: str, parts: list[Part], root: Path = Path()) -> str:
    nulls = ", ".join(f'NULL::{kind} AS "{column}"' for column, kind in table_columns()[table].items())
    rows = scan(parts, root) if parts else f"SELECT {nulls} WHERE false"
    return f"CREATE OR REPLACE VIEW stored.{table} AS {rows};"


def latest_run_macro(manifest: Manifest) -> str:
    return f"CREATE OR REPLACE MACRO latest_run() AS {quoted(manifest.shown_run or '')};"


@cache
def public_views() -> dict[str, str]:
    """View or macro -> the statement that creates it, each after those that it reads."""
    found = re.finditer(r"CREATE (?:VIEW|MACRO) ([\w.]+).*?;\n", definitions(), re.DOTALL)
    statements = {statement[1]: statement[0] for statement in found}
    reads = {name: [read for read in names_in(sql) if read in statements] for name, sql in statements.items()}
    order = TopologicalSorter({name: [other for other in read if other != name] for name, read in reads.items()})
    return {name: statements[name] for name in order.static_order()}


@lru_cache(maxsize=256)
def names_in(query: str) -> tuple[str, ...]:
    """The words that may name a table, view or macro."""
    return tuple(dict.fromkeys(re.findall(r"(?<![\w.$])(?:stored\.)?\w+", re.sub("--.*", "", query))))


def stock_script(manifest: Manifest) -> str:
    """Creates every view in a stock DuckDB whose working folder is the database."""
    return "\n".join(
        [
            "CREATE SCHEMA stored;",
            *(stored_view(table, manifest.parts_of(table)) for table in table_columns()),
            latest_run_macro(manifest),
            *public_views().values(),
        ]
    )
