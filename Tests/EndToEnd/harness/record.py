"""The record of what the programs were asked and what they answered, one JSON line for each run."""

from __future__ import annotations

import json
import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path

PROGRAMS = ("coldpair-sign", "coldpair-watch")
LONGEST_WORD = 80
# Output is searched rather than parsed, because a terminal mixes JSON with prompts.
ERROR = re.compile(r'"error":\s*\{\s*"code":\s*"([a-z-]+)"')
STATE = re.compile(r'"state":\s*"([a-z-]+)"')
# A finding comes out as JSON, on a review screen, or as the reason for a refusal.
FINDINGS = (
    re.compile(r'"code":\s*"([a-z-]+)",\s*"severity"'),
    re.compile(r"(?:DANGER|Warning|Notice): ([a-z-]+)"),
    re.compile(r"(?:refused for|\);) ([a-z-]+) \("),
)

# The pytest plugin sets this. The scripts that borrow the harness keep no record.
destination: Path | None = None


@dataclass(frozen=True)
class Run:
    test: str
    program: str
    arguments: list[str]
    # The status is None if the program was still at work when it was noted.
    status: int | None
    errors: list[str]
    findings: list[str]
    states: list[str]


def observe(command: Sequence[object], status: int | None, output: str | bytes) -> Run | None:
    """The run of the program in `command`, which may stand behind a wrapper such as prlimit."""
    words = [str(word) for word in command]
    start = next((n for n, word in enumerate(words) if os.path.basename(word) in PROGRAMS), None)
    if start is None:
        return None
    text = output if isinstance(output, str) else output.decode(errors="replace")
    return Run(
        test=os.environ.get("PYTEST_CURRENT_TEST", ""),
        program=os.path.basename(words[start]),
        arguments=[word[:LONGEST_WORD] for word in words[start + 1 :]],
        status=status,
        errors=sorted(set(ERROR.findall(text))),
        findings=sorted({code for pattern in FINDINGS for code in pattern.findall(text)}),
        states=sorted(set(STATE.findall(text))),
    )


def note(command: Sequence[object], status: int | None, output: str | bytes = "") -> None:
    if destination and (run := observe(command, status, output)):
        # One unbuffered append keeps the lines of parallel workers apart.
        with destination.open("ab", buffering=0) as file:
            file.write(json.dumps(asdict(run)).encode() + b"\n")


def note_pipeline(line: str, status: int | None, output: str | bytes) -> None:
    """Notes each program in a line that a shell ran."""
    for is_pipe, words in groupby(shlex.split(line, comments=True), lambda word: word == "|"):
        if not is_pipe:
            note(list(words), status, output)


def read(path: Path) -> list[Run]:
    return [Run(**json.loads(line)) for line in path.read_text().splitlines()]
