"""Mapping work over files and shards, on all cores or a cluster, with a progress bar."""

import ctypes
import gc
import logging
import os
import platform
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from queue import SimpleQueue
from typing import TypeVar

from medsense.schema.cluster import map_on_cluster
from medsense.schema.errors import MedsenseError, UsageError

Task = TypeVar("Task")
Result = TypeVar("Result")

_WORKER_MEGABYTES = 500
# Below this much input, starting workers takes longer than they save.
_PARALLEL_BYTES = 4_000_000
# Options of glibc's mallopt: the size from which a block is mapped on its own, and the free space that it keeps.
_MALLOC_THRESHOLDS = {-3: 32 << 20, -1: 256 << 20}

log = logging.getLogger("medsense.stages")


def tune_process() -> None:
    """For a process of our own that works through shards."""
    gc.set_threshold(100_000)  # the default has it rescan each shard's rows again and again
    # glibc would hand each large array back to the kernel, only to fault it in again for the next shard.
    if platform.libc_ver()[0] == "glibc":
        for option, size in _MALLOC_THRESHOLDS.items():
            ctypes.CDLL(None).mallopt(option, size)


def release_memory() -> None:
    """Hands back what the allocators keep from one stage, since DuckDB cannot use it in the next."""
    import pyarrow as pa

    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _cores() -> int:
    from loky import cpu_count  # knows of affinity and container limits

    return int(cpu_count())


@dataclass(frozen=True)
class Resources:
    """What a command may use."""

    threads: int = field(default_factory=_cores)
    megabytes: int = 0  # 0: enough for the threads
    cluster: str | None = None  # a Dask scheduler's address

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
    started = time.monotonic()
    with _bar(description, total) if sys.stderr.isatty() else nullcontext(lambda amount: None) as advance:
        yield advance
    log.debug("%8.2f s  %s", time.monotonic() - started, description)


@contextmanager
def _bar(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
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
    waiting = deque(sorted(zip(tasks, sizes, strict=True), key=lambda pair: -pair[1]))
    if resources.cluster and tasks:
        results = map_on_cluster(resources.cluster, work, waiting)
    else:
        helpers = min(resources.workers, len(tasks)) - 1 if sum(sizes) >= _PARALLEL_BYTES else 0
        results = _map_here(work, waiting, helpers)
    with progress(description, sum(sizes)) as advance, closing(results):
        for result, size in results:
            yield result
            advance(size)


def _map_here(
    work: Callable[[Task], Result], waiting: deque[tuple[Task, int]], helpers: int
) -> Generator[tuple[Result, int], None, None]:
    count = len(waiting)
    finished: SimpleQueue[tuple[Future[Result], int]] = SimpleQueue()

    def feed(pool: Executor) -> None:
        for task, size in _taken_from(waiting):
            try:
                future = pool.submit(work, task)
            except RuntimeError as error:  # the pool is broken or shut down
                future = Future()
                future.set_exception(error)
            wait([future])
            finished.put((future, size))

    with _processes(helpers) as pool:
        own = _taken_from(waiting)
        # This process works too, which saves starting one. It takes the largest task, as it is ready first.
        first = list(islice(own, 1))
        for _ in range(helpers):
            threading.Thread(target=feed, args=(pool,), daemon=True).start()
        own = chain(first, own)
        for _ in range(count):
            if finished.empty() and (taken := next(own, None)):
                result, size = work(taken[0]), taken[1]
            else:
                future, size = finished.get()
                result = future.result()
            yield result, size


def _taken_from(queue: deque[Task]) -> Iterator[Task]:
    with suppress(IndexError):
        while True:
            yield queue.popleft()


@contextmanager
def _processes(workers: int) -> Iterator[Executor | None]:
    """loky's, since they need no `__main__` guard in the caller's script."""
    if workers < 1:
        yield None
        return
    from loky import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(os.getpid(),), env={"OPENBLAS_NUM_THREADS": "1"}
    )
    finished = False
    try:
        yield pool
        finished = True
    except BrokenProcessPool:
        raise MedsenseError("A worker process was killed, perhaps for lack of memory. Try fewer --threads.") from None
    finally:
        pool.shutdown(kill_workers=not finished)


def _start_worker(parent: int) -> None:
    """Keeps a worker from outliving a command that is killed."""
    tune_process()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
