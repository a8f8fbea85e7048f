"""HTTP with retries, and downloads that resume."""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import httpx

from medsense.schema.errors import MedsenseError
from medsense.schema.parallel import progress

Result = TypeVar("Result")

TRIES = 6
FIRST_PAUSE = 1.0  # seconds; it doubles
_LONGEST_PAUSE = 120


class NotFoundError(MedsenseError):
    pass


class PassingError(Exception):
    """A failure that another try may not meet."""

    def __init__(self, cause: str, pause: float = 0) -> None:
        super().__init__(cause)
        self.pause = pause


class Client(httpx.Client):
    """Addresses are given as HOST/PATH. A mirror serves them all, as MIRROR/HOST/PATH."""

    def __init__(self, mirror: str | None) -> None:
        super().__init__(follow_redirects=True, timeout=60, headers={"User-Agent": "medsense"})
        self._prefix = f"{mirror.rstrip('/')}/" if mirror else "https://"

    def url(self, address: str) -> str:
        return self._prefix + address

    def retrying(self, address: str, attempt: Callable[[], Result], done: Callable[[], int] = int) -> Result:
        """Tries only count while `done`, the progress so far, stands still."""
        failures, furthest = 0, done()
        while True:
            try:
                return attempt()
            except (httpx.RequestError, PassingError) as error:
                failures, furthest = (0 if done() > furthest else failures + 1), max(done(), furthest)
                if failures >= TRIES:
                    raise MedsenseError(
                        f"Could not fetch {self.url(address)}: {error or type(error).__name__}. "
                        "Run the command again to go on from here."
                    ) from None
                pause = max(FIRST_PAUSE * 2 ** max(0, failures - 1), getattr(error, "pause", 0))
                time.sleep(min(pause, _LONGEST_PAUSE))

    def check(self, address: str, response: httpx.Response) -> httpx.Response:
        status, wait = response.status_code, response.headers.get("Retry-After", "")
        if status in (408, 429) or status >= 500:
            raise PassingError(f"HTTP {status}", int(wait) if wait.isdecimal() else 0)
        if status >= 400:
            raise (NotFoundError if status == 404 else MedsenseError)(f"{self.url(address)} answers HTTP {status}.")
        return response

    def text(self, address: str) -> str:
        return self.retrying(address, lambda: self.check(address, self.get(self.url(address))).text)

    def download(self, address: str, folder: Path, md5: str | None = None) -> Path:
        """A file that is already there is kept, unless its checksum is wrong."""
        target = folder / address.rpartition("/")[2]
        partial = folder / f".{target.name}.part"
        if target.exists() and _matches(target, md5):
            return target

        def attempt() -> None:
            self._continue(address, partial)
            if not _matches(partial, md5):
                partial.unlink()
                raise PassingError("the checksum is wrong")

        self.retrying(address, attempt, lambda: partial.stat().st_size if partial.exists() else 0)
        partial.with_suffix(".version").unlink(missing_ok=True)
        return partial.replace(target)

    def _continue(self, address: str, partial: Path) -> None:
        version = partial.with_suffix(".version")
        have = partial.stat().st_size if partial.exists() else 0
        headers = {"Accept-Encoding": "identity"}
        if have:
            headers["Range"] = f"bytes={have}-"
            # If the file has changed meanwhile, this makes the server send all of it.
            if version.exists() and (seen := version.read_text(encoding="utf-8")):
                headers["If-Range"] = seen
        with self.stream("GET", self.url(address), headers=headers) as response:
            is_rest = response.status_code == 206
            if response.status_code == 416 or (
                is_rest and f" {have}-" not in response.headers.get("Content-Range", "")
            ):
                partial.unlink(missing_ok=True)
                raise PassingError("the server cannot resume")
            if "text/html" in self.check(address, response).headers.get("Content-Type", ""):
                raise NotFoundError(f"{self.url(address)} answers with a web page instead of the file.")
            tag = response.headers.get("ETag", "W/")
            version.write_text(
                response.headers.get("Last-Modified", "") if tag.startswith("W/") else tag, encoding="utf-8"
            )
            size = int(response.headers.get("Content-Length", 0)) or None
            with partial.open("ab" if is_rest else "wb") as file, progress(partial.stem[1:], size) as advance:
                for block in response.iter_raw():
                    advance(file.write(block))


def _matches(path: Path, md5: str | None) -> bool:
    if md5 is None:
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest() == md5.lower()
