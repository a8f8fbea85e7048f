"""Overlapping work in Arrow, numpy and DuckDB, which let other threads run meanwhile."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_in_threads(work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """In order. This thread makes the items, and keeps only one ahead of the others, which bounds the memory."""
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > (threads if threads > 1 else 0):
                yield running.popleft().result()
        for future in running:
            yield future.result()
