"""Pairs of files such as `a.en` and `a.de`, in which each line translates the other's."""

from collections.abc import Iterator
from pathlib import Path

from medsense.ingest.corpora.records import Document
from medsense.ingest.files import Input, numbered_lines, plain_name
from medsense.ingest.languages import is_language_code, language_code
from medsense.schema.errors import bad_input


def aligned_files(path: Path) -> list[Path]:
    """The file and its translations, the original first: English if that is among them. None if it has none."""
    if not is_language_code(_suffix(path)):
        return []
    stem = plain_name(path).stem
    files = [
        file for file in path.parent.iterdir() if plain_name(file).stem == stem and is_language_code(_suffix(file))
    ]
    return sorted(files, key=lambda file: (_lang(file) != "en", _lang(file))) if len(set(map(_lang, files))) > 1 else []


def read_aligned(source: Input) -> Iterator[Document]:
    """A document a line. Its id is the file's name and the line's number, and for a translation its language."""
    path, encoding = source.path, source.options.encoding
    files = aligned_files(path)
    if not files:
        raise bad_input(path, None, "is not one of a pair of files named by language, such as a.en and a.de")
    lengths = [max((n for n, line in numbered_lines(file, encoding) if line.strip()), default=0) for file in files]
    if len(set(lengths)) > 1:
        counts = " and ".join(f"{file.name} has {length:,} lines" for file, length in zip(files, lengths, strict=True))
        raise bad_input(path, None, f"is not aligned with its translation: {counts}")
    is_original = _lang(path) == _lang(files[0])
    for number, line in numbered_lines(path, encoding):
        if line.strip():
            original = f"{plain_name(path).stem}:{number}"
            document = Document(original, line, line=number, lang=_lang(path))
            yield document if is_original else document.as_translation()


def _suffix(path: Path) -> str:
    return plain_name(path).suffix[1:]


def _lang(path: Path) -> str:
    return language_code(_suffix(path))
