"""From the paths that a user gives to the sources to read."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from medsense.ingest.files import Input, numbered_lines, plain_name
from medsense.ingest.formats import FORMATS, CorpusFormat, recognise
from medsense.ingest.options import IngestOptions
from medsense.schema.errors import MedsenseError, bad_input
from medsense.schema.manifest import MANIFEST

_NOTES = ("readme", "license", "licence", "copyright")


@dataclass(frozen=True)
class Found:
    input: Input
    format: str
    corpus: str | None  # None for a terminology


@dataclass
class Discovery:
    sources: list[Found] = field(default_factory=list)
    skipped: list[tuple[Path, str]] = field(default_factory=list)  # file, reason


def discover(paths: Sequence[Path], options: IngestOptions) -> Discovery:
    discovery = Discovery()
    for given in dict.fromkeys(paths):
        if not (given.is_file() or given.is_dir()):
            raise bad_input(given, None, "is not a regular file" if given.exists() else "no such file or folder")
        groups: dict[tuple[Path, str], list[Path]] = defaultdict(list)
        for path in _files_below(given) if given.is_dir() else [given]:
            if path != given and path.name.split(".")[0].lower() in _NOTES:
                discovery.skipped.append((path, "a note about the folder"))
            elif name := recognise(path, options):
                by_folder = getattr(FORMATS[name], "by_folder", False)
                groups[given if by_folder else path, name].append(path)
            else:
                discovery.skipped.append((path, "not a known format"))
        if not groups:
            what = "holds no file of a known format" if given.is_dir() else "is not of a known format"
            raise bad_input(given, None, f"{what}. Name one with --format: {', '.join(FORMATS)}")
        for (path, name), files in groups.items():
            known = FORMATS[name]
            default = given.resolve().name if given.is_dir() else plain_name(given).stem
            corpus = options.corpus or known.corpus or default if isinstance(known, CorpusFormat) else None
            discovery.sources.append(Found(Input(path, tuple(files), options), name, corpus))
    return discovery


def ids_in(path: Path) -> set[str]:
    """The ids in a list, or those of the documents in an evaluation set."""
    options = IngestOptions()
    if path.is_file() and recognise(path, options) not in ("pubtator", "lexical-sample"):
        lines = (line.replace(",", " ").replace(";", " ") for _, line in numbered_lines(path, None))
        # A whole line counts too, since an id may hold spaces.
        return {item.strip('" \t') for line in lines for item in (line, *line.split())} - {""}
    ids: set[str] = set()
    for found in discover([path], options).sources:
        known = FORMATS[found.format]
        if not isinstance(known, CorpusFormat):
            raise MedsenseError(f"{found.input.path} is a terminology, so it has no document ids to leave out.")
        ids.update(record.doc_id for record in known.read(found.input))
    return ids


def _files_below(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise bad_input(error.filename, None, f"cannot be read ({error.strerror})")

    for parent, folders, names in os.walk(folder, onerror=fail):
        here = Path(parent)
        folders[:] = sorted(
            name for name in folders if not name.startswith((".", "__MACOSX")) and not _is_database(here / name)
        )
        yield from (here / name for name in sorted(names) if not name.startswith(".") and (here / name).is_file())


def _is_database(folder: Path) -> bool:
    return (folder / MANIFEST).exists() and (folder / "views.sql").exists()
