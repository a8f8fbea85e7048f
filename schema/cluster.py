"""Running the same tasks on a Dask scheduler's workers, which share the database's folder."""

import hashlib
import threading
import uuid
from collections.abc import Callable, Generator, Iterable
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from medsense.schema.errors import MedsenseError

Task = TypeVar("Task")
Result = TypeVar("Result")

_IN_FLIGHT = 4000  # the scheduler holds each task that it has been given
_CONNECT_SECONDS = 10
# Tasks share per-process caches, so a worker's threads take turns.
_ONE_AT_A_TIME = threading.Lock()


def map_on_cluster(
    address: str, work: Callable[[Task], Result], tasks: Iterable[tuple[Task, int]]
) -> Generator[tuple[Result, int], None, None]:
    """Yields each result with its task's size. The scheduler hands a lost worker's tasks to the others."""
    try:
        from distributed import Client, KilledWorker, as_completed
        from distributed.comm import get_address_host
    except ImportError:
        raise MedsenseError("--cluster needs Dask. Install medsense with its extra: pip install '.[cluster]'") from None
    try:
        get_address_host(address)  # refuses at once what is no address
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise MedsenseError(f"No Dask scheduler answers at {address}: {error}") from None

    def submit(task: Task, size: int) -> Any:
        # As one callable, since Dask would search a task's tuples for tasks of its own.
        return client.submit(partial(_carry_out, _code_digest(), work, task, size), key=f"medsense-{uuid.uuid4().hex}")

    with client:
        waiting = iter(tasks)
        running = as_completed([submit(*pair) for pair in islice(waiting, _IN_FLIGHT)], loop=client.loop)
        for future in running:
            try:
                yield future.result()
            except KilledWorker:
                raise MedsenseError("One task has killed several workers, perhaps for lack of memory.") from None
            running.update([submit(*pair) for pair in islice(waiting, 1)])


def _carry_out(digest: str, work: Callable[[Task], Result], task: Task, size: int) -> tuple[Result, int]:
    if digest != _code_digest():
        raise MedsenseError("A worker runs another version of medsense. Install the same one everywhere.")
    with _ONE_AT_A_TIME:
        try:
            return work(task), size
        except FileNotFoundError as error:
            raise MedsenseError(
                f"A worker lacks a file. All need the same folders at the same paths. {error}"
            ) from None


@cache
def _code_digest() -> str:
    """Of the code that workers run: other code would store other keys."""
    package = Path(__file__).parents[1]
    files = (path for folder in ("schema", "ingest", "wsd") for path in sorted((package / folder).rglob("*")))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files if path.suffix in (".py", ".sql"))).hexdigest()
