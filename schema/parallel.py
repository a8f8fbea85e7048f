"""Mapping work over files and shards, on all cores, with a progress bar."""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from medsense.schema.errors import UsageError

Task = TypeVar("Task")
Result = TypeVar("Result")

_WORKER_MEGABYTES = 500
# Below this much input, starting workers takes longer than they save.
_PARALLEL_BYTES = 4_000_000


def _cores() -> int:
    from loky import cpu_count

    return int(cpu_count())


@dataclass(frozen=True)
class Resources:
    """What a command may use."""

    threads: int = field(default_factory=_cores)
    megabytes: int = 0  # 0: enough for the threads

    def __post_init__(self) -> None:
        if self.threads < 1:
            raise UsageError("--threads must be at least 1.")

    @property
    def total_megabytes(self) -> int:
        return self.megabytes or max(2000, self.threads * 2 * _WORKER_MEGABYTES)

    @property
    def sql_megabytes(self) -> int:
        """DuckDB's share. The rest is for Python and for what DuckDB does not count."""
        return self.total_megabytes * 6 // 10

    @property
    def workers(self) -> int:
        return max(1, min(self.threads, self.total_megabytes // _WORKER_MEGABYTES - 1))


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error if that is a terminal. Yields the function that advances it."""
    if not sys.stderr.isatty():
        yield lambda amount: None
        return
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(task, amount)


def map_tasks(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    sizes: Sequence[int],
    description: str,
    resources: Resources,
) -> Iterator[Result]:
    """Yields each task's result, in no fixed order. `sizes` are the tasks' input bytes."""
    workers = min(resources.workers, len(tasks))
    with progress(description, sum(sizes)) as advance:
        if workers < 2 or sum(sizes) < _PARALLEL_BYTES:
            for task, size in zip(tasks, sizes, strict=True):
                yield work(task)
                advance(size)
            return
        from loky import ProcessPoolExecutor

        pool = ProcessPoolExecutor(workers, env={"OPENBLAS_NUM_THREADS": "1"})
        finished = False
        try:
            largest_first = sorted(zip(tasks, sizes, strict=True), key=lambda pair: -pair[1])
            futures = {pool.submit(work, task): size for task, size in largest_first}
            for future in as_completed(futures):
                yield future.result()
                advance(futures[future])
            finished = True
        finally:
            pool.shutdown(kill_workers=not finished)
