"""Running a command as a user would, measuring it together with its workers, and reporting figures."""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

_CLI = shutil.which("medsense", path=Path(sys.executable).parent) or "medsense"


@dataclass(frozen=True)
class Measured:
    wall: float
    cpu: float
    peak_megabytes: float  # of all its processes together
    output: str


class Report:
    def __init__(self) -> None:
        self.missed = False

    def figure(self, what: str, value: str) -> None:
        print(f"{what:<84}{value}", flush=True)

    def target(self, what: str, value: float, unit: str, *, least: float = 0, most: float = float("inf")) -> None:
        is_met = least <= value <= most
        self.missed |= not is_met
        bound = f"at least {least:g}" if least else f"at most {most:g}"
        self.figure(what, f"{value:,.3f} {unit} ({bound}: {'met' if is_met else 'MISSED'})")

    def command(self, what: str, measured: Measured) -> None:
        self.figure(what, f"{measured.wall:.1f} s, {measured.cpu:.1f} CPU s, {measured.peak_megabytes:,.0f} MB")


def run(*command: object) -> Measured:
    before, started, peak = _children_cpu(), time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=errors)
        while process.poll() is None:
            with suppress(psutil.Error):
                main = psutil.Process(process.pid)
                peak = max(peak, sum(each.memory_info().rss for each in [main, *main.children(recursive=True)]))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
        wall = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{command} failed:\n{errors.read()}")
        return Measured(wall, _children_cpu() - before, peak / 1e6, output.read())


def cli(*arguments: object) -> Measured:
    return run(_CLI, *arguments)


def cli_rows(*arguments: object) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = json.loads(cli(*arguments, "--format", "json").output)
    return rows


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
