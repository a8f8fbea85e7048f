"""Opening input files, compressed or not, so that every failure names the file."""

import io
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any

from isal.igzip_lib import IsalError
from xopen import xopen

from medsense.ingest.options import IngestOptions
from medsense.schema.errors import bad_input

_COMPRESSED = (".gz", ".bz2", ".xz")
_UNREADABLE: tuple[Any, ...] = (OSError, EOFError, zlib.error, IsalError, lzma.LZMAError)
_HEAD_BYTES = 16_384
MAX_LINE_CHARACTERS = 70_000_000  # the longest document, with every character escaped
_SPLIT_PART = re.compile(r"(MR\w+(?:\.RRF)?)\.([a-z]{2})(?:\.gz)?", re.IGNORECASE)


@dataclass
class Input:
    """What a reader is given: one file, or several that are read as one source."""

    path: Path
    files: tuple[Path, ...]
    options: IngestOptions
    notes: list[str] = field(default_factory=list)  # what the reader passed over, for the summary
    threads: int = 1  # that the reader may use


def plain_name(path: Path) -> Path:
    """The path without a compression suffix."""
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path


def split_parts(path: Path) -> list[Path]:
    """All parts of a UMLS file that is cut into .aa, .ab and so on; any other file is its own only part."""

    def stem(part: Path) -> str | None:
        found = _SPLIT_PART.fullmatch(part.name)
        return found[1] if found and found[2].lower() not in ("gz", "xz") else None

    if not stem(path):
        return [path]
    parts = sorted(other for other in path.parent.iterdir() if stem(other) == stem(path))
    for number, part in enumerate(parts):
        expected = chr(ord("a") + number // 26) + chr(ord("a") + number % 26)
        if plain_name(part).suffix.lower() != f".{expected}":
            raise bad_input(path, None, f"its part .{expected} is missing, or there twice")
    return parts


class _Joined(io.RawIOBase):
    """Several files read as one, since a cut can fall inside a row."""

    def __init__(self, paths: list[Path]) -> None:
        self._files = [xopen(path, "rb", threads=0) for path in paths]

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while self._files:
            if block := self._files[0].read(len(buffer)):
                buffer[: len(block)] = block
                return len(block)
            self._files.pop(0).close()
        return 0

    def close(self) -> None:
        for file in self._files:
            file.close()
        super().close()


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        parts = split_parts(path)
        with io.BufferedReader(_Joined(parts)) if parts[1:] else xopen(path, "rb", threads=0) as file:
            yield file
    except _UNREADABLE as error:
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


def whole_lines(path: Path, encoding: str | None) -> Iterator[str]:
    """With their line ends."""
    with open_text(path, encoding) as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS), ""), 1):
            if len(line) == MAX_LINE_CHARACTERS:
                raise bad_input(path, number, f"is longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
            yield line


def numbered_lines(path: Path, encoding: str | None) -> Iterator[tuple[int, str]]:
    return enumerate((line.rstrip("\r\n") for line in whole_lines(path, encoding)), 1)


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
