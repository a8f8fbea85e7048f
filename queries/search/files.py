"""The index's files. Each is worked out from one immutable part, so it can never be out of date.

The first search that needs one writes it. The writer deletes it together with its part.
"""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pyarrow as pa
from filelock import FileLock

from medsense.schema.errors import MedsenseError
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources, map_tasks
from medsense.schema.store import INDEX, Snapshot

# Takes the database's folder, the part with those that go with it, and the path to write.
Builder = Callable[[Path, list[Part], Path], None]


class LostIndexError(MedsenseError):
    """A file was deleted, or was damaged and has now been deleted."""


def index_files(
    snapshot: Snapshot, groups: list[list[Part]], suffix: str, build: Builder, resources: Resources
) -> list[Path]:
    """A file for each group of parts, named after its first. A change of format needs a new suffix."""
    paths = [snapshot.root / INDEX / f"{Path(parts[0].path).stem}.{suffix}" for parts in groups]
    if all(path.exists() for path in paths):
        return paths
    folder = _writable_folder(snapshot.root)
    paths = [path if path.exists() else folder / path.name for path in paths]
    with FileLock(folder.with_suffix(".lock")):
        tasks = [(build, snapshot.root, *task) for task in zip(groups, paths, strict=True) if not task[1].exists()]
        sizes = [sum(part.size for part in parts) for _, _, parts, _ in tasks]
        list(map_tasks(_write, tasks, sizes, "Indexing for search", resources))
    return paths


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        path.unlink(missing_ok=True)
        raise LostIndexError(f"{path} cannot be read ({error}). The next search builds it again.") from None


def mapped(path: Path) -> pa.RecordBatchFileReader:
    """An Arrow file, mapped into memory. It holds no file descriptor."""
    with reading(path), pa.memory_map(str(path)) as file:
        return pa.ipc.open_file(file.read_buffer(), options=pa.ipc.IpcReadOptions(use_threads=False))


def _write(task: tuple[Builder, Path, list[Part], Path]) -> None:
    build, root, parts, path = task
    draft = path.with_name(f"{path.name}.new")
    build(root, parts, draft)
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def _writable_folder(root: Path) -> Path:
    folder = root / INDEX
    if not all(os.access(path, os.W_OK) for path in (root, folder) if path.exists()):
        folder = Path(_temporary_folder().name) / INDEX
    folder.mkdir(exist_ok=True)
    return folder


@cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    """Lasts as long as the process."""
    return tempfile.TemporaryDirectory(prefix="medsense-")
