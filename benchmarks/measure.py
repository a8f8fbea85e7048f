"""Running a command as a user would, measuring it together with its workers, and reporting figures."""

import json
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import psutil

_WITH_STAGES = """
import logging
from medsense.cli import app
logging.basicConfig(format="stage %(created)f %(message)s")
logging.getLogger("medsense.stages").setLevel("DEBUG")
app()
"""
CLI = (sys.executable, "-P", "-c", _WITH_STAGES)
_SAMPLING_SECONDS = 0.05


class CommandError(Exception):
    pass


@dataclass(frozen=True)
class Measured:
    wall: float
    cpu: float
    sizes: list[tuple[float, float]]  # the time, and the megabytes of all its processes together
    output: str = ""
    log: str = ""

    @property
    def peak_megabytes(self) -> float:
        return max(size for _, size in self.sizes)

    @property
    def stages(self) -> dict[str, tuple[float, float]]:
        """Seconds and peak megabytes, of those that lasted long enough to be measured."""
        stages: dict[str, tuple[float, float]] = {}
        for end, seconds, name in re.findall(r"^stage (\S+) +(\S+) s +(.*)", self.log, re.MULTILINE):
            if during := [size for at, size in self.sizes if 0 <= float(end) - at <= float(seconds)]:
                earlier, peak = stages.get(name, (0, 0))
                stages[name] = earlier + float(seconds), max(peak, *during)
        return stages


@dataclass
class Report:
    judges: bool = True  # whether targets count
    faults: list[str] = field(default_factory=list)

    def figure(self, what: str, value: str) -> None:
        print(f"{what:<83} {value}", flush=True)

    def target(self, what: str, value: float, unit: str, *, least: float = 0, most: float = float("inf")) -> None:
        verdict = "not judged" if not self.judges else "met" if least <= value <= most else "MISSED"
        bound = f"at least {least:g}" if least else f"at most {most:g}"
        self.figure(what, f"{value:,.3f} {unit} ({bound}: {verdict})")
        if verdict == "MISSED":
            self.faults.append(f"Missed: {what}")

    def command(self, what: str, measured: Measured) -> Measured:
        self.figure(what, f"{measured.wall:.2f} s, {measured.cpu:.2f} CPU s, {measured.peak_megabytes:,.0f} MB")
        for stage, (seconds, megabytes) in measured.stages.items():
            self.figure(f"    {stage}", f"{seconds:.1f} s, {megabytes:,.0f} MB")
        return measured


def watch(pid: int, call: Callable[[], object]) -> Measured:
    """Measures a child process and its workers for as long as the call lasts."""
    process, has_ended = psutil.Process(pid), threading.Event()
    sizes = [(time.time(), _megabytes(process))]

    def sample() -> None:
        while not has_ended.wait(_SAMPLING_SECONDS):
            sizes.append((time.time(), _megabytes(process)))

    with ThreadPoolExecutor(1) as sampler:
        sampler.submit(sample)
        cpu, started = descendants_cpu(), time.perf_counter()
        try:
            call()
            wall = time.perf_counter() - started
        finally:
            has_ended.set()
    return Measured(wall, descendants_cpu() - cpu, [*sizes, (time.time(), _megabytes(process))])


def run(*command: object) -> Measured:
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output, tempfile.TemporaryFile("w+") as errors:
        cpu, started = descendants_cpu(), time.perf_counter()
        with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=output, stderr=errors) as process:
            sizes = watch(process.pid, process.wait).sizes
            wall = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise CommandError(f"{' '.join(words).replace(' '.join(CLI), 'cli')} failed:\n{errors.read().strip()}")
        return Measured(wall, descendants_cpu() - cpu, sizes, output.read(), errors.read())


def cli(*arguments: object) -> Measured:
    return run(*CLI, *arguments)


def cli_rows(*arguments: object) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = json.loads(cli(*arguments, "--format", "json").output)
    return rows


def descendants_cpu() -> float:
    """The CPU seconds of all processes below this one, living or ended."""
    seconds = sum(psutil.Process().cpu_times()[2:4])
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
    return float(seconds)


def _megabytes(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return float(sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 1e6)
    return 0
