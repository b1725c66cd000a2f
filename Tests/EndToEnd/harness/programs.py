"""The two programs, each with a home of its own."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from harness import record
from harness.accounts import MNEMONIC, PASSWORD
from harness.terminal import Terminal

REPOSITORY = Path(__file__).resolve().parents[3]
# C libraries that tests preload into a program, to stand in for hardware and its faults.
SHIMS = Path(__file__).with_name("shims")
PATIENCE_SECONDS = 120


def binary(name: str) -> Path:
    return REPOSITORY / os.environ.get("COLDPAIR_BIN", ".build/debug") / name


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self) -> Any:
        return json.loads(self.stdout)

    @property
    def text(self) -> str:
        """Both streams on one line, so that a test does not depend on where lines break."""
        return " ".join(f"{self.stdout} {self.stderr}".split())


class Program:
    """Runs in `folder`, with no terminal, no input and none of the tester's environment."""

    def __init__(self, name: str, folder: Path, home: str) -> None:
        self.name, self.folder, self.home = name, folder, folder / home
        folder.mkdir(parents=True, exist_ok=True)
        self.env: dict[str, str] = {
            "PATH": os.defpath,
            "HOME": str(folder),
            "COLDPAIR_HOME": str(self.home),
            "COLDPAIR_CAMERA": str(folder / "no-camera"),  # never the tester's own webcam
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
        }

    def command(self, *arguments: object) -> list[str]:
        return [str(binary(self.name)), *map(str, arguments)]

    def run(self, *arguments: object, stdin: str | bytes | None = None) -> Outcome:
        """Any ending but a crash."""
        done = subprocess.run(
            self.command(*arguments),
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            stdin=subprocess.DEVNULL if stdin is None else None,
            capture_output=True,
            cwd=self.folder,
            env=self.env,
            timeout=PATIENCE_SECONDS,
            start_new_session=True,
        )
        outcome = Outcome(done.returncode, done.stdout.decode(), done.stderr.decode())
        record.note(done.args, outcome.status, outcome.stdout + outcome.stderr)
        assert outcome.status in (0, 1, 2, 3), f"crashed with {outcome.status}: {outcome.stderr}"
        return outcome

    def ok(self, *arguments: object, stdin: str | bytes | None = None) -> Outcome:
        outcome = self.run(*arguments, stdin=stdin)
        assert outcome.status == 0, f"exit {outcome.status}: {outcome.stderr}"
        return outcome

    def json(self, *arguments: object, stdin: str | bytes | None = None) -> Any:
        return self.ok("--json", *arguments, stdin=stdin).json

    def fails(
        self, status: int, code: str, *arguments: object, stdin: str | bytes | None = None
    ) -> str:
        """Expect this exit status and error code, and return the message."""
        outcome = self.run("--json", *arguments, stdin=stdin)
        assert outcome.status != 0, f"succeeded: {outcome.stdout}"
        error = outcome.json["error"]
        assert (outcome.status, error["code"]) == (status, code), f"exit {outcome.status}: {error}"
        return str(error["message"])

    def declarations(self) -> Any:
        """Every command, with its arguments, options and example."""
        return self.json("--help")["commands"]

    def at_terminal(self, *arguments: object, columns: int = 80, rows: int = 24) -> Terminal:
        return Terminal(self.command(*arguments), self.folder, self.env, columns, rows)

    def file(self, name: str, content: object) -> Path:
        """Save bytes, text, or anything else as JSON, where the program runs."""
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def unused_path(self, stem: str, extension: str) -> Path:
        paths: Iterator[Path] = (self.folder / f"{stem}-{n}.{extension}" for n in count(1))
        return next(path for path in paths if not path.exists())


class Signer(Program):
    def __init__(self, folder: Path, home: str = "offline") -> None:
        super().__init__("coldpair-sign", folder, home)
        self.unlock: list[object] = ["--password-file", self.file("password.txt", PASSWORD + "\n")]

    def import_mnemonic(self, name: str = "cold", mnemonic: str = MNEMONIC) -> Any:
        words = self.file("words.txt", mnemonic + "\n")
        source = ["--format", "mnemonic", "--file", words]
        return self.json("wallet", "import", name, *source, *self.unlock, "--light-kdf", "--yes")

    def pair(self, name: str = "cold", form: str = "json") -> Path:
        pairing = self.unused_path("pairing", form)
        self.ok("pair", name, *self.unlock, "--out", pairing)
        return pairing

    def sign(self, request: Path, *arguments: object, form: str = "json") -> Path:
        """Sign with consent and the password, and return the response's file."""
        response = self.unused_path("response", form)
        self.ok("sign", request, "--yes", *self.unlock, "--out", response, *arguments)
        return response


class Watcher(Program):
    def __init__(self, folder: Path, home: str = "online") -> None:
        super().__init__("coldpair-watch", folder, home)

    def draft(self, *arguments: object, form: str = "json") -> Path:
        """Run a command that emits a request, and return the request's file."""
        request = self.unused_path("request", form)
        self.ok(*arguments, "--out", request)
        return request

    def send(self, to: str, amount: str, *arguments: object, form: str = "json") -> Path:
        payment = ["--from", "cold", "--to", to, "--amount", amount]
        return self.draft("send", *payment, *arguments, form=form)
