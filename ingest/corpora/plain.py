"""Plain text: one document a file."""

from collections.abc import Iterator
from pathlib import Path

from medsense.ingest.corpora.records import Document
from medsense.ingest.corpora.shards import MAX_DOCUMENT_CHARACTERS
from medsense.ingest.files import Input, open_text, plain_name
from medsense.schema.errors import bad_input


def read_plain(source: Input) -> Iterator[Document]:
    """A document's id is its path below the folder that the user gave, without the suffix."""
    folder = source.path if source.path.is_dir() else source.path.parent
    for path in source.files:
        doc_id = plain_name(path).relative_to(folder).with_suffix("").as_posix()
        yield Document(doc_id, whole_text(path, source.options.encoding))


def whole_text(path: Path, encoding: str | None) -> str:
    with open_text(path, encoding) as file:
        text = file.read(MAX_DOCUMENT_CHARACTERS + 1)
    if "\0" in text:
        raise bad_input(path, None, "holds NUL characters, so it is not text, or needs --encoding utf-16")
    return text
