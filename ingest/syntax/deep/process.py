"""Link Grammar in a process of its own, so that a hang or a crash costs one request."""

import marshal
import os
import re
import select
import shutil
import subprocess
import sys
import time
from ctypes.util import find_library
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from medsense.ingest.syntax.deep import library
from medsense.ingest.syntax.deep.library import Answer
from medsense.ingest.syntax.parser import Unavailable
from medsense.schema.errors import MedsenseError

LIBRARY_VARIABLE = "MEDSENSE_LINK_GRAMMAR"
INSTALL = "Install it with `sudo apt install link-grammar` (Debian, Ubuntu) or `brew install link-grammar` (macOS)"
_START_SECONDS = 120
# A process ends itself when its CPU time is up. The clock is only for one that is stuck without using any.
_PATIENCE = 20


def installation() -> tuple[str, Path, str]:
    """The library's name, the folder of its English dictionary, and its version."""
    return _installation(os.environ.get(LIBRARY_VARIABLE))


@cache
def _installation(chosen: str | None) -> tuple[str, Path, str]:
    if os.name != "posix":
        raise Unavailable("The deep parser runs on Linux and macOS. On Windows, use WSL.")
    name = chosen or (sys.platform != "linux" and find_library("link-grammar")) or "liblink-grammar.so.5"
    try:
        built = library.load(name).linkgrammar_get_configuration().decode()
    except (OSError, AttributeError) as error:
        advice = f"{INSTALL}, or set ${LIBRARY_VARIABLE} to the library's file."
        raise Unavailable(f"The deep parser needs the Link Grammar library ({error}). {advice}") from None
    settings = dict(re.findall(r'(DICTIONARY_DIR|PACKAGE_VERSION)="?([^"\n]*)', built))
    folder = Path(settings.get("DICTIONARY_DIR", ""), "en")
    if not (folder / "4.0.dict").is_file():
        raise Unavailable(f"Link Grammar's English dictionary is not in {folder}. {INSTALL}.")
    return name, folder, settings.get("PACKAGE_VERSION", "")


class ParserProcess:
    """Started when first needed, and again after it has died. Without `entries` it has the installed dictionary."""

    def __init__(self, entries: dict[str, str] | None = None) -> None:
        self._entries = entries
        self._child: subprocess.Popen[bytes] | None = None

    def parse(self, words: list[str], options: dict[str, float], keep: int, seconds: float) -> Answer | None:
        """None if the parser crashed or ran out of time."""
        child = self._child or self._start()
        assert child.stdin
        try:
            child.stdin.write(marshal.dumps((words, options, keep, seconds)))
            child.stdin.flush()
            answer: Answer = marshal.loads(_receive(child, 1 + seconds * _PATIENCE))
        except (EOFError, BrokenPipeError):
            self.close()
            return None
        return answer

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child.communicate()
            self._child = None

    def _start(self) -> subprocess.Popen[bytes]:
        if self._entries is None:
            return self._start_with(installation()[1])
        with TemporaryDirectory(prefix="medsense-") as folder:  # gone once read, so a killed command leaves none
            _write_dictionary(Path(folder), self._entries)
            return self._start_with(Path(folder))

    def _start_with(self, dictionary: Path) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-I", "-S", library.__file__, installation()[0], str(dictionary)]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        try:
            if marshal.loads(_receive(self._child, _START_SECONDS)):
                return self._child
        except EOFError:
            pass
        self.close()
        raise MedsenseError(f"Link Grammar {installation()[2]} did not start, or refused the dictionary. 5.12 works.")


def _write_dictionary(folder: Path, entries: dict[str, str]) -> None:
    lines = ["#define dictionary-version-number 5.12.0;", "#define dictionary-locale C;"]
    lines += [f"{word}: {expression};" for word, expression in entries.items()]
    (folder / "4.0.dict").write_text("\n".join(lines), encoding="utf-8")
    for empty in ("4.0.affix", "4.0.regex"):
        (folder / empty).touch()
    for rules in ("4.0.knowledge", "4.0.constituent-knowledge"):
        shutil.copy(installation()[1] / rules, folder)


def _receive(child: subprocess.Popen[bytes], seconds: float) -> bytes:
    """One message: its length in four bytes, then its data."""
    assert child.stdout
    deadline = time.monotonic() + seconds
    data = b""
    while len(data) < 4 + int.from_bytes(data[:4]):
        is_ready = select.select([child.stdout], [], [], max(0, deadline - time.monotonic()))[0]
        if not (is_ready and (more := os.read(child.stdout.fileno(), 1 << 20))):
            raise EOFError
        data += more
    return data[4:]
