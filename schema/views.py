"""The SQL that turns a manifest's files into views."""

import glob
import re
from functools import cache
from pathlib import Path

from medsense.schema.manifest import Manifest, Part
from medsense.schema.parts import quoted
from medsense.schema.tables import table_columns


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
    """View -> the statement that creates it, each after those that it reads."""
    source = Path(__file__).with_name("views.sql").read_text(encoding="utf-8")
    return {found[1]: found[0] for found in re.finditer(r"CREATE VIEW ([\w.]+) AS.*?;\n", source, re.DOTALL)}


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
