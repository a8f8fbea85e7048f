"""What a process keeps between calls about one state of a database, so that the next call is quick.

Parts never change, so all of it holds for as long as the manifest does. None of it keeps a writer waiting.
"""

import os
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from queue import Empty, LifoQueue
from typing import TYPE_CHECKING

from medsense.ingest.corpora.records import Document
from medsense.ingest.corpora.shards import in_shards
from medsense.schema import store
from medsense.schema.connection import Connection, connect, plain_errors
from medsense.schema.parallel import Resources
from medsense.wsd.decider import Decider
from medsense.wsd.new_text import Annotation, NewText, WarmDecider, annotations_of, decide_new, numbered, warm_decider

if TYPE_CHECKING:
    from medsense.queries.search.index import Index

_KEPT_DATABASES = 2
# Warming up costs as much as this many texts would without.
_COLD_CALLS = 4
# Longer input gains little, and would keep others waiting.
_WARM_CHARACTERS = 30_000


class Kept:
    """Safe for several threads."""

    def __init__(self, snapshot: store.Snapshot, resources: Resources) -> None:
        self.snapshot, self._resources = snapshot, resources
        self._connections = _Connections(snapshot, resources)
        self._open = ExitStack()
        self._decider_lock = threading.Lock()
        self._short_calls = 0
        weakref.finalize(self, self._open.close)

    @cached_property
    def index(self) -> "Index":
        from medsense.queries.search.index import Index

        return Index(self.snapshot, self._resources, self._connections.borrow)

    def forget_index(self) -> None:
        vars(self).pop("index", None)

    def connection(self) -> AbstractContextManager[Connection]:
        """For small look-ups in the manifest's tables. It has not the latest judgements."""
        return self._connections.borrow()

    def annotate(self, texts: Iterable[str], given: NewText) -> list[Annotation]:
        found = []
        for shard in in_shards(numbered(texts)):
            with self._deciding(shard, given) as decider:
                found += annotations_of(decider)
        return found

    @contextmanager
    def _deciding(self, documents: list[Document], given: NewText) -> Iterator[Decider]:
        is_short = sum(len(document.text) for document in documents) <= _WARM_CHARACTERS
        self._short_calls += is_short
        if is_short and self._short_calls > _COLD_CALLS and WarmDecider.suits(self.snapshot.manifest, given):
            with self._decider_lock, self._warm_decider.deciding(documents, given) as decider:
                yield decider
        else:
            with connect(self.snapshot, self._resources) as con:
                yield decide_new(con, documents, given)

    def warm_up(self) -> None:
        manifest = self.snapshot.manifest
        if manifest.shown_run:
            self._short_calls += _COLD_CALLS
            self.annotate(["They lead to results."], NewText())  # loads the tagger too
        if manifest.rows("documents"):
            self.index.load()

    @cached_property
    def _warm_decider(self) -> WarmDecider:
        return self._open.enter_context(warm_decider(self.snapshot, self._resources))


class _Connections:
    def __init__(self, snapshot: store.Snapshot, resources: Resources) -> None:
        self._snapshot, self._resources = snapshot, resources
        self._idle: LifoQueue[Connection] = LifoQueue()
        self._open = ExitStack()
        weakref.finalize(self, self._open.close)

    @contextmanager
    def borrow(self) -> Iterator[Connection]:
        try:
            con = self._idle.get_nowait()
        except Empty:
            con = self._open.enter_context(connect(self._snapshot, Resources(1, self._resources.total_megabytes)))
        try:
            yield con
        finally:
            self._idle.put(con)


_kept: dict[tuple[int, Path, Resources], Kept] = {}
_lock = threading.Lock()


@contextmanager
def kept_state(root: Path, resources: Resources) -> Iterator[Kept]:
    """The committed state. Its files stay in place until the block ends."""
    with store.read(root) as snapshot, plain_errors():
        key = os.getpid(), snapshot.root, resources  # a forked process must not use its parent's connections
        with _lock:
            kept = _kept.pop(key, None)
            if kept is None or not _is_same(kept.snapshot, snapshot):
                kept = Kept(snapshot, resources)
            _kept[key] = kept
            for old in [other for other in _kept if other[0] == key[0]][:-_KEPT_DATABASES]:
                del _kept[old]
        yield kept


def _is_same(one: store.Snapshot, other: store.Snapshot) -> bool:
    return one.manifest == other.manifest and one.manifest.latest_run == other.manifest.latest_run
