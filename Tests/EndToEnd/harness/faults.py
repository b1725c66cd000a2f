"""Runs a program that is killed, or whose disk fills up, at a chosen write. See shims/faults.c."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from harness import SHIMS, Program, record


def build_shim(folder: Path) -> Path:
    library = folder / "faults.so"
    subprocess.run(["clang", "-shared", "-fPIC", "-o", library, SHIMS / "faults.c"], check=True)
    return library


def with_fault(
    program: Program, shim: Path, fault: str, step: int, arguments: Sequence[object]
) -> subprocess.CompletedProcess[bytes]:
    env = {**program.env, "LD_PRELOAD": str(shim), "FAULT": fault, "FAULT_STEP": str(step)}
    command = program.command(*arguments)
    done = subprocess.run(
        command, cwd=program.folder, env=env, stdin=subprocess.DEVNULL, capture_output=True
    )
    record.note(command, done.returncode, done.stdout)
    return done
