"""Reading one source into parts. Workers import only this, so it stays clear of what merges and indexes."""

from medsense.ingest.corpora.shards import write_corpus
from medsense.ingest.discovery import Found
from medsense.ingest.formats import FORMATS, CorpusFormat, CountFormat
from medsense.ingest.staging import stage
from medsense.ingest.syntax.imported import write_counts
from medsense.ingest.terminology.rows import TerminologyRows
from medsense.schema.manifest import Part, Source
from medsense.schema.parts import PartWriter


def read_source(task: tuple[Found, Source, PartWriter]) -> tuple[Source, list[Part], list[str]]:
    found, source, writer = task
    known = FORMATS[found.format]
    if isinstance(known, CorpusFormat):
        parts = write_corpus(known.read(found.input), found.input, source, writer)
    elif isinstance(known, CountFormat):
        parts = write_counts(known.read(found.input), source, writer)
    else:
        rows = TerminologyRows(writer, found.input.options)
        known.read(found.input, rows)
        parts = rows.finish()
        source.counts = {what: count for what, count in rows.counts.items() if count}
    stage(writer.root, source, parts)
    return source, parts, found.input.notes
