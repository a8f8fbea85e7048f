"""Adding and removing sources, each command as one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from medsense.ingest.corpora.revisions import resolve_revisions
from medsense.ingest.discovery import Discovery
from medsense.ingest.files import Input
from medsense.ingest.options import IngestOptions
from medsense.ingest.reading import read_source
from medsense.ingest.staging import staged
from medsense.ingest.terminology.nominalisations import COMPOUND_LEXICONS, COMPOUNDS
from medsense.schema import store
from medsense.schema.connection import Connection, connect
from medsense.schema.errors import MedsenseError
from medsense.schema.manifest import Source
from medsense.schema.parallel import Resources, map_tasks


@dataclass
class IngestReport:
    loaded: list[Source] = field(default_factory=list)
    replaced: list[Source] = field(default_factory=list)  # earlier states of files that were loaded again
    skipped: list[tuple[Path, str]] = field(default_factory=list)  # file, reason
    hidden: dict[str, int] = field(default_factory=dict)  # in the whole database: reason -> documents


def ingest(root: Path, paths: Sequence[Path], options: IngestOptions, resources: Resources) -> IngestReport:
    report = IngestReport()
    with store.write(root, create=True) as transaction:
        discovery = Discovery(options, transaction.root / store.SPILL)
        try:
            discovery.search(paths)
            _load(transaction, discovery, report, resources)
        except MedsenseError as error:
            raise type(error)(discovery.as_given(error)) from None
        report.skipped = [(Path(discovery.as_given(path)), reason) for path, reason in discovery.skipped]
        report.hidden = _update_derived(transaction, [*report.loaded, *report.replaced], resources)
    return report


def _load(transaction: store.Transaction, discovery: Discovery, report: IngestReport, resources: Resources) -> None:
    manifest, finished = transaction.manifest, staged(transaction)
    manifest.next_source = max([manifest.next_source, *(source.number + 1 for source, _ in finished.values())])
    tasks = []
    for found in discovery.sources:
        path = discovery.as_given(found.input.path.resolve())
        source = Source(manifest.next_source, path, found.format, found.corpus, found.fingerprint())
        same = next((old for old in manifest.sources if old.fingerprint == source.fingerprint), None)
        for old in list(manifest.sources):
            if old is not same and (old.path, old.format, old.corpus) == (path, source.format, source.corpus):
                _drop_source(transaction, old)
                report.replaced.append(old)
        if same:
            reason = "already loaded" + ("" if same.path == path else f" from {same.path}")
            discovery.skipped.append((found.input.path, reason))
            continue
        if source.fingerprint in finished:
            earlier, parts = finished[source.fingerprint]
            source = replace(earlier, path=path)
            transaction.add(parts)
        else:
            manifest.next_source += 1
            tasks.append((found, source, transaction.writer(source.owner)))
        manifest.sources.append(source)
        report.loaded.append(source)
    sizes = [sum(file.stat().st_size for file in found.input.files) for found, _, _ in tasks]
    _share_threads([found.input for found, _, _ in tasks], sizes, 1 if resources.cluster else resources.workers)
    by_number = {source.number: source for source in report.loaded}
    for read, parts, notes in map_tasks(read_source, tasks, sizes, "Reading files", resources):
        by_number[read.number].counts = read.counts
        transaction.add(parts)
        discovery.skipped += [(Path(read.path), note) for note in notes]


def _share_threads(inputs: list[Input], sizes: list[int], threads: int) -> None:
    """A file that outweighs the others would leave cores idle."""
    total = max(1, sum(sizes))
    for given, size in zip(inputs, sizes, strict=True):
        given.threads = max(1, round(threads * size / total))


def remove(root: Path, names: Sequence[str], resources: Resources) -> list[Source]:
    """Drops the sources with these corpus names, file or folder names or paths, or below these folders."""
    with store.write(root) as transaction:
        removed = []
        for name in names:
            sources = transaction.manifest.sources
            place = Path(name).resolve()
            chosen = (
                [source for source in sources if source.corpus == name]
                or [source for source in sources if name and Path(source.path).is_relative_to(place)]
                or [source for source in sources if name in Path(source.path).parts[-2:]]
            )
            if not chosen:
                raise MedsenseError(f"No source or corpus is called {name!r}. `cli info` lists them.")
            for source in chosen:
                _drop_source(transaction, source)
            removed += chosen
        _update_derived(transaction, removed, resources)
    return removed


def _drop_source(transaction: store.Transaction, source: Source) -> None:
    """Also drops everything that was computed from the source's shards."""
    transaction.manifest.sources.remove(source)
    transaction.drop(lambda part: part.owner == source.owner or (part.shard or 0) >> 32 == source.number)


def _update_derived(transaction: store.Transaction, changed: list[Source], resources: Resources) -> dict[str, int]:
    with connect(transaction, resources) as con:
        resolve_revisions(con, transaction)
        if any(source.corpus is None for source in changed):
            _update_terminologies(con, transaction, resources)
        transaction.renew(COMPOUNDS, *COMPOUND_LEXICONS)
        return dict(con.rows("SELECT reason, count(*) FROM stored.hidden GROUP BY ALL ORDER BY ALL"))


def _update_terminologies(con: Connection, transaction: store.Transaction, resources: Resources) -> None:
    """Imports its steps here, so that loading documents starts sooner."""
    from medsense.ingest.terminology.lexicon import build_lexicon
    from medsense.ingest.terminology.merging import merge_terminologies
    from medsense.ingest.wordnets.lexicon import build_wordnet_lexicon

    merge_terminologies(con, transaction, resources)
    build_lexicon(con, transaction, resources)
    build_wordnet_lexicon(con, transaction)
