"""Opening input files, compressed or not, so that every failure names the file."""

import io
import lzma
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from isal.igzip_lib import IsalError
from xopen import xopen

from medsense.ingest.options import IngestOptions
from medsense.schema.errors import bad_input

_COMPRESSED = (".gz", ".bz2", ".xz")
_HEAD_BYTES = 16_384


@dataclass(frozen=True)
class Input:
    """What a reader is given: one file, or several that are read as one source."""

    path: Path
    files: tuple[Path, ...]
    options: IngestOptions


def plain_name(path: Path) -> Path:
    """The path without a compression suffix."""
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        with xopen(path, "rb", threads=0) as file:
            yield file
    except (OSError, EOFError, zlib.error, IsalError, lzma.LZMAError) as error:
        raise bad_input(path, None, f"cannot be read, or is damaged or cut short ({error})") from None


@contextmanager
def open_text(path: Path, encoding: str | None) -> Iterator[IO[str]]:
    """Line ends are left as they are, since offsets count them."""
    with open_bytes(path) as file:
        try:
            yield io.TextIOWrapper(file, _codec(encoding), newline="")
        except UnicodeError:
            with open_bytes(path) as again:
                lines = io.TextIOWrapper(again, _codec(encoding), "replace")
                line = next((number for number, text in enumerate(lines, 1) if "\ufffd" in text), None)
            cause = f"is not {encoding or 'UTF-8'} text. Name its encoding, such as --encoding cp1252 or utf-16"
            raise bad_input(path, line, cause) from None


def numbered_lines(path: Path, encoding: str | None) -> Iterator[tuple[int, str]]:
    with open_text(path, encoding) as file:
        for number, line in enumerate(file, 1):
            yield number, line.rstrip("\r\n")


def standard_input(by_line: bool) -> Iterator[str]:
    text = io.TextIOWrapper(sys.stdin.buffer, _codec(None), newline="")
    try:
        yield from text if by_line else [text.read()]
    except UnicodeError:
        raise bad_input("Standard input", None, "is not UTF-8 text") from None


def head(path: Path, encoding: str | None) -> str:
    """The start of a file, for recognising its format."""
    with open_bytes(path) as file:
        return file.read(_HEAD_BYTES).decode(_codec(encoding), "replace")


def _codec(encoding: str | None) -> str:
    return "utf-8-sig" if encoding is None or encoding.lower() in ("utf-8", "utf8") else encoding
