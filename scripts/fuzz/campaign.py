"""Fuzzes one parser after another, until each has used the given CPU time over all runs.

The exit status is 1 if a fault was found.
"""

import argparse
import json
import os
import re
import resource
import signal
import subprocess
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from seeds import TARGETS, dictionary, seeds

SLOWEST_INPUT_SECONDS = 10
OPTIONS = ["-max_len=16384", "-rss_limit_mb=2048", "-report_slow_units=3600"]
SETTINGS = {
    # Swift's own crash handler would hang libFuzzer's.
    "SWIFT_BACKTRACE": "enable=no",
    # Swift tags the pointers in its enums, so what they hold looks leaked.
    "ASAN_OPTIONS": "detect_leaks=0",
}


@dataclass
class Tally:
    seconds: float = 0
    runs: int = 0
    edges: int = 0
    fault: str = ""


@dataclass(frozen=True)
class Fuzzer:
    program: Path
    target: str
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, **SETTINGS, "COLDPAIR_FUZZ": self.target}

    def prepare(self) -> None:
        for name in ("corpus", "seeds", "faults"):
            (self.folder / name).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds(self.target)):
            (self.folder / "seeds" / str(number)).write_bytes(seed)
        (self.folder / "dictionary").write_text(dictionary(self.target))

    def run(self, tally: Tally, until: float) -> None:
        """Ends at the first fault, or when the time is used."""
        command = [str(self.program), *OPTIONS, "-timeout=120", "-print_final_stats=1"]
        command += ["-dict=dictionary", "-artifact_prefix=faults/", "corpus", "seeds"]
        with (self.folder / "log").open("w") as log:
            process = subprocess.Popen(command, cwd=self.folder, env=self.environment, stderr=log)
        before, used = tally.seconds, 0.0
        while process.poll() is None:
            used = cpu_seconds(process.pid)
            if before + used >= until:
                process.send_signal(signal.SIGUSR1)
            time.sleep(0.5)
        text = (self.folder / "log").read_text(errors="replace")
        if "8-bit counters" not in text or "number_of_executed_units" not in text:
            sys.exit(f"The fuzzer did not run, or measures no coverage. See {self.folder / 'log'}")
        tally.seconds += used
        tally.runs += last_number(r"number_of_executed_units: (\d+)", text)
        tally.edges = last_number(r" cov: (\d+)", text) or tally.edges

    def first_fault(self) -> str:
        """Replays the saved inputs, and drops those that pass: mended, or only kept waiting."""
        for path in sorted((self.folder / "faults").iterdir()):
            replay = subprocess.run(
                [self.program, *OPTIONS, path],
                env=self.environment,
                capture_output=True,
                preexec_fn=cap_cpu_time,
            )
            if replay.returncode != 0:
                return str(path)
            path.unlink()
        return ""


def cap_cpu_time() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (SLOWEST_INPUT_SECONDS, SLOWEST_INPUT_SECONDS))


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def last_number(pattern: str, text: str) -> int:
    return int(["0", *re.findall(pattern, text)][-1])


def summary(tallies: dict[str, Tally]) -> str:
    rows = [f"{'target':<12}{'CPU s':>7}{'inputs':>13}{'edges':>8}  fault"]
    for name, t in tallies.items():
        rows.append(f"{name:<12}{t.seconds:>7.0f}{t.runs:>13,}{t.edges:>8,}  {t.fault or 'none'}")
    return "\n".join(rows) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path, help="keeps the corpus, the faults and the summary")
    parser.add_argument("seconds", type=float)
    parser.add_argument("targets", nargs="*", help=", ".join(TARGETS))
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"{unknown.pop()} is not one of {', '.join(TARGETS)}")
    folder = arguments.folder.resolve()
    ledger = folder / "tallies.json"
    saved = json.loads(ledger.read_text()) if ledger.exists() else {}
    tallies = {name: Tally(**saved.get(name, {})) for name in TARGETS}
    for name in arguments.targets or TARGETS:
        print(f"Fuzzing {name}", flush=True)
        fuzzer, tally = Fuzzer(arguments.program.resolve(), name, folder / name), tallies[name]
        fuzzer.prepare()
        while not (fault := fuzzer.first_fault()) and tally.seconds < arguments.seconds:
            fuzzer.run(tally, until=arguments.seconds)
        tally.fault = fault
        ledger.write_text(json.dumps({name: asdict(t) for name, t in tallies.items()}))
        (folder / "summary.txt").write_text(summary(tallies))
    print(summary(tallies), end="")
    return int(any(tally.fault for tally in tallies.values()))


if __name__ == "__main__":
    sys.exit(main())
