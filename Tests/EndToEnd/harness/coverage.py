"""Compares the record of runs with all that the programs declare.

`make coverage` runs this module on the saved record, without running a test.
"""

from __future__ import annotations

import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import record
from harness.programs import REPOSITORY, Program

BAD_USAGE_OR_INPUT = 2
ONLY_DESCRIBES = {"--help", "-h", "--version"}


@dataclass(frozen=True)
class Declared:
    # Each program has its commands, and each command has its options.
    commands: dict[str, dict[str, list[str]]]
    errors: list[str]
    findings: list[str]
    states: list[str]


def declared() -> Declared:
    return Declared(
        commands={program: commands_of(program) for program in record.PROGRAMS},
        errors=enum_cases("FailureCode.swift", "FailureCode"),
        findings=enum_cases("Finding.swift", "Code"),
        states=enum_cases("Payment.swift", "State"),
    )


def commands_of(program: str) -> dict[str, list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        commands = Program(program, Path(folder), "home").declarations()
    return {each["name"]: [option["name"] for option in each["options"]] for each in commands}


def enum_cases(file_name: str, enum: str) -> list[str]:
    """The raw values of a Swift enum of strings."""
    sources = "".join(path.read_text() for path in (REPOSITORY / "Sources").rglob(file_name))
    bodies = re.findall(rf"enum {enum}: String.*?\n(.*?)(?:\n *\}}|\n *package )", sources, re.S)
    assert len(bodies) == 1, f"Sources has no {file_name} with one `enum {enum}: String`"
    cases = ",".join(re.findall(r"^ *case ([^.].*)", bodies[0], re.MULTILINE)).split(",")
    return [case.split("=")[-1].strip(' "`') for case in cases]


def gaps(wanted: Declared, runs: list[record.Run]) -> list[str]:
    """One line for each declared thing that no run shows."""
    lines: list[str] = []
    for program, commands in wanted.commands.items():
        lines += usage_gaps(program, commands, runs)
    errors = {code for run in runs for code in run.errors}
    findings = {code for run in runs for code in run.findings}
    lines += missing("error", wanted.errors, errors)
    # Some codes that `--allow` takes, such as `discarded`, come out only as the error of that name.
    lines += missing("finding", wanted.findings, findings | errors)
    lines += missing("state", wanted.states, (state for run in runs for state in run.states))
    return lines


def usage_gaps(program: str, commands: dict[str, list[str]], runs: list[record.Run]) -> list[str]:
    """A line that was refused as bad usage or input, or that only asked for help, did no work."""
    declared_options = {option for options in commands.values() for option in options}
    used_commands: set[str | None] = set()
    used_options: set[str] = set()
    for run in runs:
        if run.program != program or run.status == BAD_USAGE_OR_INPUT:
            continue
        options = set(options_in(run.arguments))
        if options & ONLY_DESCRIBES or run.arguments[:1] == ["help"]:
            used_options |= options & ONLY_DESCRIBES
        else:
            used_options |= options
            used_commands.add(command_in(run.arguments, commands))
    return missing(f"command {program}", commands, used_commands) + missing(
        f"option {program}", declared_options, used_options
    )


def options_in(arguments: list[str]) -> Iterator[str]:
    for word in arguments:
        if word == "--":
            return
        if word.startswith("-"):
            yield word.partition("=")[0]


def command_in(arguments: list[str], commands: Iterable[str]) -> str | None:
    """The first command in the line, since options may stand before it. Longer names win."""
    for start in range(len(arguments)):
        for length in (2, 1):
            name = " ".join(arguments[start : start + length])
            if name in commands:
                return name
    return None


def missing(kind: str, wanted: Iterable[str], seen: Iterable[str | None]) -> list[str]:
    return [f"{kind} {name}" for name in sorted(set(wanted).difference(seen))]


def check(path: Path) -> tuple[bool, str]:
    """Whether the record shows everything, and a report for people."""
    if not path.exists():
        return False, f"There is no record at {path}. Run `make end-to-end-tests` first."
    runs = record.read(path)
    if found := gaps(declared(), runs):
        heading = f"Declared, but in none of the {len(runs)} runs in {path}:"
        advice = "Add a test for each, run those tests, and check again with `make coverage`."
        return False, "\n".join([heading, *(f"  {gap}" for gap in found), advice])
    return True, f"Every declared command, option, code and state is in the {len(runs)} runs."


if __name__ == "__main__":
    is_complete, report = check(Path(sys.argv[1]))
    print(report)
    sys.exit(0 if is_complete else 1)
