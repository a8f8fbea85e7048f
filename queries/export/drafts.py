"""Writing a file or folder so that it appears whole or not at all."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from medsense.schema.errors import MedsenseError, UsageError


@contextmanager
def drafted(output: Path, database: Path, *, overwrite: bool = False) -> Iterator[Path]:
    if output.resolve().is_relative_to(database.resolve()):
        raise UsageError(f"{output} is inside the database. Write somewhere else.")
    if output.is_dir() and any(output.iterdir()):
        raise MedsenseError(f"{output} is a folder that holds files. Give a new name.")
    if output.exists() and not output.is_dir() and not (overwrite and output.is_file()):
        raise MedsenseError(f"{output} exists. Give another name, or --overwrite.")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".medsense-", dir=output.parent) as folder:
        yield Path(folder) / "draft"
        (Path(folder) / "draft").replace(output)


def write_files(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    folder.mkdir()
    for name, text in files:
        (folder / name).write_text(text, encoding="utf-8", newline="")
