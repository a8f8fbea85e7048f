"""Running a command as a user would, measuring it together with its workers, and reporting figures."""

import json
import re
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
_WITH_STAGES = """
import logging
from medsense.cli import app
logging.basicConfig(format="stage %(created)f %(message)s")
logging.getLogger("medsense.stages").setLevel("DEBUG")
app()
"""


@dataclass(frozen=True)
class Measured:
    wall: float
    cpu: float
    peak_megabytes: float  # of all its processes together
    output: str
    stages: dict[str, tuple[float, float]]  # seconds and peak megabytes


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
        for stage, (seconds, megabytes) in measured.stages.items():
            self.figure(f"    {stage}", f"{seconds:.1f} s, {megabytes:,.0f} MB")


def run(*command: object) -> Measured:
    before, started, sizes = _children_cpu(), time.perf_counter(), [(0.0, 0.0)]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=errors)
        while process.poll() is None:
            with suppress(psutil.Error):
                main = psutil.Process(process.pid)
                size = sum(each.memory_info().rss for each in [main, *main.children(recursive=True)])
                sizes.append((time.time(), size / 1e6))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
        wall = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{command} failed:\n{errors.read()}")
        peak = max(size for _, size in sizes)
        return Measured(wall, _children_cpu() - before, peak, output.read(), _stages(errors.read(), sizes))


def _stages(log: str, sizes: list[tuple[float, float]]) -> dict[str, tuple[float, float]]:
    """Those that lasted long enough to be measured."""
    stages = {}
    for end, seconds, name in re.findall(r"^stage (\S+) +(\S+) s +(.*)", log, re.MULTILINE):
        if during := [size for at, size in sizes if 0 <= float(end) - at <= float(seconds)]:
            stages[name] = float(seconds), max(during)
    return stages


def staged_cli(*arguments: object) -> Measured:
    return run(sys.executable, "-c", _WITH_STAGES, *arguments)


def peer_command(packages: list[str]) -> list[str]:
    """Runs what follows it in an environment of its own."""
    return ["uv", "run", "--no-project", "--isolated", *(word for package in packages for word in ("--with", package))]


def cli(*arguments: object) -> Measured:
    return run(_CLI, *arguments)


def cli_rows(*arguments: object) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = json.loads(cli(*arguments, "--format", "json").output)
    return rows


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
