"""The processes that run SQL. DuckDB's own limits miss a single long or greedy function call; a kill does not."""

import asyncio
import os
import signal
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from tempfile import TemporaryDirectory

import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor

from medsense.queries.service import sandbox
from medsense.schema.errors import MedsenseError
from medsense.schema.store import Snapshot

QUERIES_AT_ONCE = 8
_WATCH_SECONDS = 0.02
_NICENESS = 5  # search and annotation go first


class Workers:
    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._turns = asyncio.Semaphore(QUERIES_AT_ONCE)

    async def start_one(self) -> None:
        self._idle.append(await _Worker.started())

    async def answer(
        self, snapshot: Snapshot, query: sandbox.Query, is_abandoned: Callable[[], Awaitable[bool]]
    ) -> sandbox.Answer:
        async with self._turns:
            worker = self._idle.pop() if self._idle else None
            if worker is None or not worker.is_alive():
                worker = await _Worker.started()
            try:
                return await worker.answer(snapshot, query, is_abandoned)
            finally:
                if worker.is_alive():
                    self._idle.append(worker)

    def stop(self) -> None:
        while self._idle:
            self._idle.pop().kill()


class _Worker:
    def __init__(self, pool: ProcessPoolExecutor, process: psutil.Process, folder: TemporaryDirectory[str]) -> None:
        self._pool, self._process, self._folder, self._is_killed = pool, process, folder, False

    @classmethod
    async def started(cls) -> "_Worker":
        folder = TemporaryDirectory(prefix="medsense-", ignore_cleanup_errors=True)  # a killed query leaves its spill
        environment = {"OPENBLAS_NUM_THREADS": "1", "TMPDIR": folder.name}
        pool = ProcessPoolExecutor(1, initializer=_settle_in, initargs=(os.getpid(),), env=environment)
        return cls(pool, psutil.Process(await asyncio.wrap_future(pool.submit(os.getpid))), folder)

    async def answer(
        self, snapshot: Snapshot, query: sandbox.Query, is_abandoned: Callable[[], Awaitable[bool]]
    ) -> sandbox.Answer:
        deadline = time.monotonic() + query.limits.seconds
        running = asyncio.wrap_future(self._pool.submit(sandbox.answer, snapshot, query))
        try:
            while (await asyncio.wait([running], timeout=_WATCH_SECONDS))[1]:
                if time.monotonic() > deadline or await is_abandoned():
                    raise MedsenseError(f"The query was stopped at the time limit of {query.limits.seconds:g} seconds.")
                if self._megabytes() > query.limits.megabytes:
                    raise MedsenseError(query.limits.over_memory)
            found: sandbox.Answer = running.result()
            return found
        except BrokenProcessPool:
            self.kill()
            raise MedsenseError("The query crashed the process that ran it.") from None
        finally:
            # Memory that a query leaves behind would count against the next.
            if running.cancel() or self._megabytes() > query.limits.megabytes / 3:
                self.kill()

    def is_alive(self) -> bool:
        return not self._is_killed and self._process.is_running()

    def kill(self) -> None:
        self._is_killed = True
        with suppress(psutil.Error):
            self._process.kill()
        self._pool.shutdown(wait=False)
        self._folder.cleanup()

    def _megabytes(self) -> float:
        try:
            return float(self._process.memory_info().rss / 1e6)
        except psutil.Error:
            return 0


def _settle_in(server: int) -> None:
    """Yields to the server, and ends with it."""

    def end_with_server() -> None:
        with suppress(psutil.Error):
            psutil.Process(server).wait()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=end_with_server, daemon=True).start()
