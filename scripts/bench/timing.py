"""Rivals run by turns and each keeps its best time, since other load can only add to one."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from figure import Figure

LAUNCHER = Path(__file__).resolve().with_name("launch.py")


@dataclass(frozen=True)
class Run:
    seconds: float
    processor_seconds: float = 0
    mebibytes: float = 0
    bytes_written: int = 0

    def beyond(self, base: "Run") -> "Run":
        """Without the time that `base` took. A peak of memory cannot be split so."""
        processor_seconds = self.processor_seconds - base.processor_seconds
        return Run(self.seconds - base.seconds, processor_seconds, self.mebibytes)


def run(*command: object, output: Path = Path(os.devnull)) -> Run:
    """A whole process, timed from outside. It must succeed."""
    launcher = [sys.executable, "-S", str(LAUNCHER), str(output), *map(str, command)]
    # A pipe would have this process compete with the one that it is timing.
    with tempfile.TemporaryFile() as notes:
        report = subprocess.check_output(launcher, stdin=subprocess.DEVNULL, stderr=notes)
        status, seconds, processor_seconds, kibibytes, written = report.split()
        if status != b"0":
            notes.seek(0)
            sys.exit(f"{command} failed: {notes.read()[-1000:].decode(errors='replace')}")
    return Run(float(seconds), float(processor_seconds), int(kibibytes) / 1024, int(written))


def timed(work: Callable[[], object]) -> Run:
    start = time.perf_counter()
    work()
    return Run(time.perf_counter() - start)


def best(*rivals: Callable[[], Run], rounds: int = 5) -> list[Run]:
    runs = [[rival() for rival in rivals] for _ in range(rounds)]
    return [min(column, key=lambda run: run.seconds) for column in zip(*runs, strict=True)]


def growth(subject: str, usual: Run, tenfold: Run) -> Iterator[Figure]:
    """Ten times the work may cost twelve times as much: the larger job fits no cache."""
    time_ratio, memory_ratio = tenfold.seconds / usual.seconds, tenfold.mebibytes / usual.mebibytes
    yield Figure(f"{subject}: time at ten times the size", time_ratio, "x", at_most=12)
    yield Figure(f"{subject}: memory at ten times the size", memory_ratio, "x", at_most=12)
