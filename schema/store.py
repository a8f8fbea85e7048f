"""Snapshots for any number of readers, and transactions for one writer."""

import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from medsense.schema.errors import MedsenseError
from medsense.schema.manifest import MANIFEST, Manifest, Part
from medsense.schema.parts import DATA, PartWriter, checksum, flush_to_disk
from medsense.schema.views import stock_script

_READERS = "readers"
_WRITER_LOCK = "writer.lock"
_VERIFIED = "verified"
_CHECKPOINT_SHARE = 0.05  # of a command's time
INDEX = "index"  # files that readers work out from a part, and name after it
SPILL = "spill"  # whatever a writer needs only until it ends


@dataclass
class Snapshot:
    """One state of a database."""

    root: Path
    manifest: Manifest


class Transaction(Snapshot):
    """The next state of a database. Nobody sees it before `commit`."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        super().__init__(root, manifest)
        self._next_checkpoint = 0.0

    def writer(self, owner: str) -> PartWriter:
        return PartWriter(self.root, owner)

    def add(self, parts: Iterable[Part]) -> None:
        self.manifest.parts.extend(parts)

    def drop(self, unwanted: Callable[[Part], bool]) -> None:
        self.manifest.parts = [part for part in self.manifest.parts if not unwanted(part)]

    def drop_owner(self, owner: str) -> None:
        self.drop(lambda part: part.owner == owner)
        self.manifest.stamps.pop(owner, None)

    def renew(self, owner: str, *inputs: str) -> bool:
        """Drops an owner's parts and returns True if the tables that they came from have changed."""
        return self.set_version(owner, self.manifest.stamp(*inputs))

    def set_version(self, owner: str, stamp: str) -> bool:
        """Drops an owner's parts and returns True if another version made them."""
        if self.manifest.stamps.get(owner) == stamp:
            return False
        self.drop_owner(owner)
        self.manifest.stamps[owner] = stamp
        return True

    def checkpoint(self) -> None:
        """Commits now and then, so that a command that is killed does not lose its finished shards."""
        started = time.monotonic()
        if started >= self._next_checkpoint:
            self.commit()
            self._next_checkpoint = started + (time.monotonic() - started) / _CHECKPOINT_SHARE

    def commit(self) -> None:
        committed = _paths_in(self.root / MANIFEST)
        flush_to_disk(self.root, (part for part in self.manifest.parts if part.path not in committed))
        _replace(self.root / MANIFEST, self.manifest.to_json())
        # The script is a convenience for other tools, so failing to write it must not fail the commit.
        with suppress(OSError):
            _replace(self.root / "views.sql", stock_script(self.manifest))


@contextmanager
def read(root: Path) -> Iterator[Snapshot]:
    """The committed state. Its files stay in place until the block ends, whatever a writer does."""
    if not (root / MANIFEST).is_file():
        raise MedsenseError(f"There is no database at {root}. Create one with `cli ingest`, or give --db.")
    root = root.resolve()
    with ExitStack() as stack:
        text = (root / MANIFEST).read_bytes()
        # Without write access there can be no lease.
        with suppress(OSError):
            text = stack.enter_context(_lease(root))
        yield Snapshot(root, _checked(root, text))


@contextmanager
def write(root: Path, *, create: bool = False) -> Iterator[Transaction]:
    """A transaction that commits when the block ends, or leaves the last committed state if it raises."""
    is_new = not (root / MANIFEST).is_file()
    if is_new and not create:
        raise MedsenseError(f"There is no database at {root}. Create one with `cli ingest`, or give --db.")
    if is_new and root.exists() and not (root / _WRITER_LOCK).exists() and (root.is_file() or any(root.iterdir())):
        raise MedsenseError(f"{root} exists and is not a medsense database. Give another --db.")
    made_folder = not root.exists()
    root = root.resolve()
    root.mkdir(parents=True, exist_ok=True)
    lock = FileLock(root / _WRITER_LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise MedsenseError(f"Another command is writing to {root}. Try again when it has ended.") from None
    try:
        if not (root / MANIFEST).exists():
            if any((root / DATA).glob("*/*.parquet")):
                raise MedsenseError(f"{root / MANIFEST} is missing. Restore it from a backup.")
            Transaction(root, Manifest()).commit()
        transaction = Transaction(root, _checked(root, (root / MANIFEST).read_bytes()))
        try:
            yield transaction
            transaction.commit()
        except Exception:
            # An interrupted command skips this, and so leaves its finished work for the next try.
            _remove_unused(root)
            if made_folder and not _paths_in(root / MANIFEST):
                shutil.rmtree(root, ignore_errors=True)
            raise
        _remove_unused(root)
    finally:
        lock.release()


def _checked(root: Path, text: bytes) -> Manifest:
    """Verifies each file's size, and the checksum of any file that has been touched since the last check."""
    manifest = Manifest.from_json(text, root / MANIFEST)
    marker = root / _VERIFIED
    verified_at = marker.stat().st_mtime_ns if marker.exists() else 0
    started = time.time_ns() - 20_000_000  # file times lag the clock
    for part in manifest.parts:
        try:
            state = os.stat(f"{root}/{part.path}")  # noqa: PTH116 - pathlib takes five times as long
        except FileNotFoundError:
            state = None
        is_touched = state is None or state.st_ctime_ns >= verified_at
        if state is None or state.st_size != part.size or (is_touched and checksum(root / part.path) != part.checksum):
            problem = "damaged" if state else "missing"
            raise MedsenseError(
                f"{root / part.path} is {problem}. Restore it from a backup, or build the database again."
            )
    with suppress(OSError):
        marker.touch()
        os.utime(marker, ns=(started, started))
    return manifest


@contextmanager
def _lease(root: Path) -> Iterator[bytes]:
    """Tells writers which manifest is in use, by a locked copy of it."""
    (root / _READERS).mkdir(exist_ok=True)
    copy = root / _READERS / f"{uuid.uuid4().hex}.json"
    lock = copy.with_suffix(".lock")
    try:
        with FileLock(lock, thread_local=False):
            text = b""
            # A writer that commits before the copy is in place cannot have seen it, so look again.
            while text != (current := (root / MANIFEST).read_bytes()):
                text = current
                copy.with_suffix(".new").write_bytes(text)
                copy.with_suffix(".new").replace(copy)
            yield text
    finally:
        copy.unlink(missing_ok=True)
        lock.unlink(missing_ok=True)


def _remove_unused(root: Path) -> None:
    used = _paths_in(root / MANIFEST)
    for copy in (root / _READERS).glob("*.json"):
        try:
            with FileLock(copy.with_suffix(".lock"), blocking=False):
                copy.unlink(missing_ok=True)  # its reader was killed
            copy.with_suffix(".lock").unlink(missing_ok=True)
        except (Timeout, PermissionError):
            used |= _paths_in(copy)
    for path in (root / DATA).glob("*/*.parquet"):
        if path.relative_to(root).as_posix() not in used:
            path.unlink(missing_ok=True)
    stems = {Path(path).stem for path in used}
    for path in (root / INDEX).glob("*"):
        if path.name.partition(".")[0] not in stems:
            with suppress(PermissionError):  # Windows keeps a mapped file
                path.unlink(missing_ok=True)
    shutil.rmtree(root / SPILL, ignore_errors=True)


def _paths_in(manifest: Path) -> set[str]:
    try:
        return {part.path for part in Manifest.from_json(manifest.read_bytes(), manifest).parts}
    except FileNotFoundError:
        return set()


def _replace(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
