"""In-memory DuckDB connections over a snapshot, and running .sql steps on them."""

import logging
import re
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from medsense.schema import judgements
from medsense.schema.errors import MedsenseError
from medsense.schema.inventories import MEDICAL, TWINNED, table_of
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources
from medsense.schema.store import SPILL, Snapshot, Transaction
from medsense.schema.tables import table_columns
from medsense.schema.views import latest_run_macro, names_in, public_views, scan, stored_view

log = logging.getLogger("medsense.steps")


@dataclass
class Connection:
    """Creates each view when a query first names it, since binding all of them outlasts a small query."""

    duck: duckdb.DuckDBPyConnection
    snapshot: Snapshot
    inventory: str = MEDICAL

    def __post_init__(self) -> None:
        self._created: set[str] = set()
        self.duck.execute("CREATE SCHEMA stored")
        self.duck.execute(latest_run_macro(self.snapshot.manifest))

    def execute(self, query: str, **parameters: object) -> duckdb.DuckDBPyConnection:
        return self.duck.execute(query, self.prepare(query, parameters))

    def rows(self, query: str, **parameters: object) -> list[tuple[Any, ...]]:
        return self.execute(query, **parameters).fetchall()

    def arrow(self, query: str, **parameters: object) -> pa.Table:
        return self.duck.sql(query, params=self.prepare(query, parameters)).to_arrow_table()

    def step(self, path: Path, **parameters: object) -> None:
        """Runs a .sql file, and keeps the result as a table of the file's name."""
        self.keep(path.stem, sql_file(path), **parameters)

    def view(self, name: str, query: str) -> None:
        """For rows that are quicker to work out again than to keep. What it reads need not exist yet."""
        self.execute(f"CREATE OR REPLACE TEMP VIEW {name} WITH (defer_binding) AS {query}")

    @contextmanager
    def joining_as_written(self) -> Iterator[None]:
        """Each join indexes its right side. For steps whose sizes DuckDB guesses wrong."""
        [(usual,)] = self.rows("SELECT current_setting('disabled_optimizers')")
        self.execute("SET disabled_optimizers = $names", names=f"{usual},join_order,build_side_probe_side")
        yield
        self.execute("SET disabled_optimizers = $names", names=usual)

    def set_variables(self, **values: object) -> None:
        """Views take no parameters, and read these with `getvariable`."""
        for name, value in values.items():
            self.execute(f"SET VARIABLE {name} = $value", value=value)

    def keep(self, table: str, query: str, **parameters: object) -> None:
        self._fill(f"CREATE OR REPLACE TEMP TABLE {table} AS {query}", table, parameters)

    def add(self, table: str, query: str, **parameters: object) -> None:
        self._fill(f"INSERT INTO {table} {query}", table, parameters)

    def _fill(self, statement: str, table: str, parameters: dict[str, object]) -> None:
        started = time.process_time()
        [(rows,)] = self.rows(statement, **parameters)
        log.debug("%7.3f CPU s %9d rows  %s", time.process_time() - started, rows, table)

    def load(self, name: str, like: str, rows: pa.Table) -> None:
        """Keeps rows from Python as a table with the columns of a stored one."""
        self.duck.register("loaded", rows)
        columns = ", ".join(f'"{column}"::{kind} AS "{column}"' for column, kind in table_columns()[like].items())
        self.keep(name, f"SELECT {columns} FROM loaded")
        self.duck.unregister("loaded")

    def store(self, owner: str, table: str, query: str, shard: int | None = None, **parameters: object) -> Part:
        """Adds a query's result to the transaction as a part of a table."""
        assert isinstance(self.snapshot, Transaction)
        started = time.process_time()
        part = self.snapshot.writer(owner).copy(
            self.duck, table_of(self.inventory, table), query, self.prepare(query, parameters), shard
        )
        log.debug("%7.3f CPU s %9d rows  %s (stored)", time.process_time() - started, part.rows, table)
        self.snapshot.add([part])
        self.refresh(table)
        return part

    def refresh(self, table: str) -> None:
        """Points a stored table's view at the parts that the manifest lists now."""
        if f"stored.{table}" in self._created:
            self.duck.execute(stored_view(table, self.parts(table), self.snapshot.root))

    def parts(self, table: str) -> list[Part]:
        return self.snapshot.manifest.parts_of(table_of(self.inventory, table))

    def focus(self, inventory: str) -> None:
        """Makes `stored.lexicon`, `stored.mentions` and the like mean this inventory's, so that steps serve any."""
        if inventory != self.inventory:
            self.inventory = inventory
            for table in TWINNED:
                self.refresh(table)

    def view_parts(self, view: str, parts: list[Part]) -> None:
        self.duck.execute(f"CREATE OR REPLACE TEMP VIEW {view} AS {scan(parts, self.snapshot.root)}")

    def create_all_views(self) -> None:
        self._create_views(" ".join([*(f"stored.{table}" for table in table_columns()), *public_views()]))

    def prepare(self, query: str, parameters: Mapping[str, object]) -> dict[str, object]:
        """Creates the views that a query reads, and returns the parameters that it uses."""
        self._create_views(query)
        used = set(re.findall(r"\$(\w+)", query))
        return {name: value for name, value in parameters.items() if name in used}

    def _create_views(self, query: str) -> None:
        for name in names_in(query):
            if name in self._created:
                continue
            if name in public_views():
                self._created.add(name)
                self._create_views(public_views()[name])
                self.duck.execute(public_views()[name])
            elif name.startswith("stored.") and (table := name.removeprefix("stored.")) in table_columns():
                self._created.add(name)
                if table in judgements.TABLES and (self.snapshot.root / judgements.FILE).exists():
                    self.duck.from_arrow(judgements.whole_table(self.snapshot.root, table)).create(name)
                else:
                    self.refresh(table)


@cache
def sql_file(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@contextmanager
def open_duckdb(resources: Resources, spill: Path | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
    """A bare connection that downloads nothing and keeps to the given resources."""
    if spill:
        spill.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="medsense-", dir=spill) as folder:
        config: dict[str, Any] = {
            "threads": resources.threads,
            "memory_limit": f"{resources.sql_megabytes}MB",
            "temp_directory": folder,
            "autoinstall_known_extensions": False,
            "python_enable_replacements": False,
            "parquet_metadata_cache": True,
            "disabled_optimizers": "compressed_materialization",  # costs more than it saves on these keys
            "enable_external_file_cache": False,
        }
        with duckdb.connect(config=config) as duck:
            duck.execute("SET enable_progress_bar = false")
            with plain_errors():
                yield duck


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns the DuckDB errors that users can act on into messages."""
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise MedsenseError(f"Out of memory; give a larger --memory. {str(error).splitlines()[0]}") from None
    except duckdb.IOException as error:
        raise MedsenseError(str(error)) from None


@contextmanager
def connect(snapshot: Snapshot, resources: Resources) -> Iterator[Connection]:
    # Only the writer may spill into the database's folder.
    spill = snapshot.root / SPILL if isinstance(snapshot, Transaction) else None
    with open_duckdb(resources, spill) as duck:
        yield Connection(duck, snapshot)
