"""Unpacking zip and tar archives, such as a UMLS release, into a scratch folder."""

import lzma
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from medsense.schema.errors import bad_input

MAX_INFLATION = 200  # times the archive's size
MAX_MEMBERS = 1_000_000
_ALWAYS_ALLOWED_BYTES = 100_000_000
_ARCHIVE = re.compile(r"\.(zip|nlm|tar|tgz|tar\.(gz|bz2|xz))$", re.IGNORECASE)

Member = tuple[str, int, Callable[[], IO[bytes] | None]]  # name, size, opener


def is_archive(path: Path) -> bool:
    return bool(_ARCHIVE.search(path.name)) and path.is_file()


def archive_stem(path: Path) -> str:
    return _ARCHIVE.sub("", path.name)


def check_inflation(path: Path, unpacked_bytes: int) -> None:
    if unpacked_bytes > max(_ALWAYS_ALLOWED_BYTES, MAX_INFLATION * path.stat().st_size):
        raise bad_input(
            path, None, f"unpacks to over {MAX_INFLATION} times its size. If that is right, unpack it first"
        )


def unpack(archive: Path, folder: Path, is_wanted: Callable[[str], bool]) -> None:
    """Writes regular files only. Archives directly inside it are unpacked too, as a UMLS release needs."""
    total = count = 0

    def write(path: Path, into: Path) -> list[Path]:
        nonlocal total, count
        written = []
        for name, size, opener in _members(path):
            total, count = total + size, count + 1
            check_inflation(archive, total)
            parts = PurePosixPath(name.replace("\\", "/")).parts
            if count > MAX_MEMBERS:
                raise bad_input(archive, None, f"holds over {MAX_MEMBERS:,} files")
            if not parts or ".." in parts or parts[0].startswith("/") or parts[0].endswith(":"):
                raise bad_input(archive, None, f"holds a path that leads outside it: {name!r}")
            target = into.joinpath(*parts)
            if is_wanted(target.name) and (member := opener()):
                target.parent.mkdir(parents=True, exist_ok=True)
                with member, target.open("xb") as file:
                    shutil.copyfileobj(member, file)
                written.append(target)
        return written

    folder.mkdir(parents=True)
    try:
        for inner in filter(is_archive, write(archive, folder)):
            packed = inner.rename(inner.with_name(f".{inner.name}"))
            write(packed, inner.parent if inner.suffix == ".nlm" else inner)  # a release's parts share one tree
            packed.unlink()
    except (
        zipfile.BadZipFile,
        tarfile.TarError,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        RuntimeError,
        FileExistsError,
    ) as error:
        raise bad_input(archive, None, f"cannot be unpacked, or is damaged or cut short ({error})") from None


def _members(path: Path) -> Iterator[Member]:
    if path.suffix.lower() in (".zip", ".nlm"):
        with zipfile.ZipFile(path) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    yield entry.filename, entry.file_size, partial(zipped.open, entry)
    else:
        with tarfile.open(path) as tarred:
            for member in tarred:
                if member.isfile():
                    yield member.name, member.size, partial(tarred.extractfile, member)
