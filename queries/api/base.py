"""What every method of `Database` stands on."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from medsense.schema import store
from medsense.schema.connection import Connection, connect
from medsense.schema.errors import UsageError
from medsense.schema.parallel import Resources

if TYPE_CHECKING:
    from medsense.queries.kept import Kept

PathLike = str | os.PathLike[str]
Items = str | Iterable[str] | None  # a list, or one string with commas


class Base:
    def __init__(
        self,
        path: PathLike | None = None,
        *,
        threads: int | None = None,
        memory: str | None = None,
        cluster: str | None = None,
    ) -> None:
        self.path = Path(path or os.environ.get("MEDSENSE_DB") or "medsense.db").absolute()
        megabytes = _megabytes(memory) if memory else 0
        self.resources = Resources(megabytes=megabytes, cluster=cluster)
        if threads is not None:
            self.resources = replace(self.resources, threads=threads)

    @contextmanager
    def _read(self) -> Iterator[Connection]:
        with store.read(self.path) as snapshot, connect(snapshot, self.resources) as con:
            yield con

    def _kept(self) -> AbstractContextManager["Kept"]:
        from medsense.queries.kept import kept_state

        return kept_state(self.path, self.resources)


def _megabytes(size: str) -> int:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([MG])(?:I?B)?", size.strip().upper())
    megabytes = int(float(found[1]) * (1000 if found[2] == "G" else 1)) if found else 0
    if megabytes < 1000:
        raise UsageError(f"--memory takes a size of at least 1GB, such as 4GB; not {size!r}.")
    return megabytes
