"""From the paths that a user gives to the sources to read."""

import hashlib
import os
import re
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from medsense.ingest.archives import archive_stem, is_archive, unpack
from medsense.ingest.corpora.evaluation_sets import SENSE_LIST
from medsense.ingest.corpora.senseval import key_files
from medsense.ingest.files import Input, numbered_lines, plain_name, split_parts
from medsense.ingest.formats import FORMATS, CorpusFormat, TerminologyFormat, recognise
from medsense.ingest.options import IngestOptions
from medsense.ingest.terminology.umls_files import umls_table
from medsense.schema.errors import MedsenseError, bad_input
from medsense.schema.manifest import MANIFEST

_NOTES = ("readme", "license", "licence", "copyright")
# The bulk of a UMLS release that is never read: its tools, checksums, attributes and word indexes.
_UNREAD_IN_RELEASE = re.compile(r"mmsys\.zip|.*\.(CHK|MD5)|(MRSAT|MRXW_\w+|MRXN[SW]_\w+|MRMAP|MRSMAP|MRAUI)\.RRF.*")
_WITH_LABELS = ("pubtator", "lexical-sample", "senseval", "bioc", "bioc-json", "brat")


@dataclass(frozen=True)
class Found:
    input: Input
    format: str
    corpus: str | None  # None for a terminology

    def fingerprint(self) -> str:
        """Of the content, and of the options that bear on it."""
        options = self.input.options
        if self.corpus is None:
            relevant = repr((options.lang, options.encoding, options.vocabularies, options.term_languages))
        else:
            plain = replace(options, format=None, vocabularies=(), term_languages=(), leave_out=frozenset())
            relevant = repr((plain, sorted(options.leave_out)))
        digest = hashlib.sha256(f"{self.format} {self.corpus} {relevant}".encode())
        folder = self.input.path if self.input.path.is_dir() else self.input.path.parent
        opened = {each for file in self.input.files for each in _read_with(file, self.format)}
        for path in sorted(opened):
            if FORMATS[self.format].by_folder:  # where a file's name is its id
                digest.update(bytes(path.relative_to(folder)))
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:32]


class Discovery:
    """Archives are unpacked into `scratch`, and read as folders."""

    def __init__(self, options: IngestOptions, scratch: Path | None = None) -> None:
        self.sources: list[Found] = []
        self.skipped: list[tuple[Path, str]] = []  # file, reason
        self._options, self._scratch = options, scratch
        self._unpacked: dict[Path, Path] = {}  # folder -> archive

    def search(self, paths: Sequence[Path]) -> list[Found]:
        for given in dict.fromkeys(paths):
            if not (given.is_file() or given.is_dir()):
                raise bad_input(given, None, "is not a regular file" if given.exists() else "no such file or folder")
            known_before = len(self.sources)
            name = given.resolve().name if given.is_dir() else archive_stem(given) if is_archive(given) else None
            self._add(given, name or plain_name(given).stem)
            if len(self.sources) == known_before:
                what = "holds no file of a known format" if name else "is not of a known format"
                raise bad_input(given, None, f"{what}. Name one with --format: {', '.join(FORMATS)}")
        return self.sources

    def as_given(self, text: object) -> str:
        """A path or message, with unpacked files named by their place in the archive."""
        text = str(text)
        for folder, archive in self._unpacked.items():
            text = text.replace(str(folder), str(archive))
        return text

    def _add(self, given: Path, corpus: str) -> None:
        if is_archive(given) and self._scratch:
            folder = self._scratch / uuid.uuid4().hex
            self._unpacked[folder] = given.resolve()
            unpack(given, folder, lambda name: not _UNREAD_IN_RELEASE.fullmatch(name))
            given = folder
        groups: dict[tuple[Path, str], list[Path]] = defaultdict(list)
        for path in _files_below(given) if given.is_dir() else [given]:
            first_part = split_parts(path)[0]
            if path != given and path.name.split(".")[0].lower() in _NOTES:
                self.skipped.append((path, "a note about the folder"))
            elif path != given and is_archive(path):
                self.skipped.append((path, "an archive; name it to load it"))
            elif name := recognise(first_part, self._options):
                groups[given if FORMATS[name].by_folder else first_part, name].append(first_part)
            else:
                self.skipped.append((path, "not a known format"))
        for (path, name), files in groups.items():
            known = FORMATS[name]
            chosen = None if isinstance(known, TerminologyFormat) else self._options.corpus or known.corpus or corpus
            self.sources.append(Found(Input(path, tuple(dict.fromkeys(files)), self._options), name, chosen))


def ids_in(path: Path) -> set[str]:
    """The ids in a list, or those of the documents in an evaluation set."""
    if path.is_file() and recognise(path, IngestOptions()) not in _WITH_LABELS:
        lines = (line.replace(",", " ").replace(";", " ") for _, line in numbered_lines(path, None))
        # A whole line counts too, since an id may hold spaces.
        return {item.strip('" \t') for line in lines for item in (line, *line.split())} - {""}
    ids: set[str] = set()
    for found in Discovery(IngestOptions()).search([path]):
        known = FORMATS[found.format]
        if not isinstance(known, CorpusFormat):
            raise MedsenseError(f"{found.input.path} is a terminology, so it has no document ids to leave out.")
        ids.update(record.doc_id for record in known.read(found.input))
    return ids


def _read_with(path: Path, format: str) -> list[Path]:
    """The file, and those beside it that its reader opens too."""
    beside = {
        "brat": [path.with_suffix(".ann"), path.with_suffix(".txt")],
        "lexical-sample": [path.with_name(SENSE_LIST)],
    }.get(format, [])
    if format == "senseval":
        beside = key_files(path)
    if umls_table(path) == "MRCON":
        beside = [other for other in path.parent.iterdir() if umls_table(other) == "MRSO"]
    return [*split_parts(path), *filter(Path.is_file, beside)]


def _files_below(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise bad_input(error.filename, None, f"cannot be read ({error.strerror})")

    for parent, folders, names in os.walk(folder, onerror=fail):
        here = Path(parent)
        folders[:] = sorted(
            name for name in folders if not name.startswith((".", "__MACOSX")) and not _is_database(here / name)
        )
        visible = (here / name for name in sorted(names) if not name.startswith((".", "~$")))
        yield from filter(Path.is_file, visible)


def _is_database(folder: Path) -> bool:
    return (folder / MANIFEST).exists() and (folder / "views.sql").exists()
