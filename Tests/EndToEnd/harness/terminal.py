"""A program on a pseudo-terminal, seen through a terminal emulator."""

from __future__ import annotations

import errno
import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
from collections.abc import Callable
from pathlib import Path

import pyte

from harness import record

PATIENCE_SECONDS = 60


class Terminal:
    """Use it in a `with` block, which ends the program if a test has not."""

    def __init__(
        self, command: list[str], folder: Path, env: dict[str, str], columns: int, rows: int
    ) -> None:
        self.screen = pyte.Screen(columns, rows)
        self.transcript = b""
        self._stream = pyte.ByteStream(self.screen)
        self._command = command
        self._matched = 0
        self._device, inner = os.openpty()
        fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        # A suite that runs in the background would hand down an ignored SIGINT.
        self._process = subprocess.Popen(
            ["env", "--default-signal", "setsid", "--ctty", *command],
            stdin=inner,
            stdout=inner,
            stderr=inner,
            cwd=folder,
            env=env,
        )
        os.close(inner)

    def __enter__(self) -> Terminal:
        return self

    def __exit__(self, *exc_info: object) -> None:
        record.note(self._command, self._process.poll(), self.transcript)
        self._process.kill()
        self._process.wait()
        os.close(self._device)

    @property
    def text(self) -> str:
        """What the window shows now."""
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def echoes(self) -> bool:
        return bool(termios.tcgetattr(self._device)[3] & termios.ECHO)

    def expect(self, words: str) -> None:
        """Wait until the program writes `words`, later than what was last expected."""
        wanted = words.encode()
        self.wait_until(lambda: wanted in self.transcript[self._matched :])
        self._matched = self.transcript.index(wanted, self._matched) + len(wanted)

    def next_match(self, pattern: str) -> str | None:
        """As `expect`, for a regular expression. None if the program ends first."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (match := re.compile(pattern.encode()).search(self.transcript, self._matched)):
            if not self._read(deadline):
                return None
        self._matched = match.end()
        return match[0].decode()

    def press(self, keys: str) -> None:
        os.write(self._device, keys.encode())

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._device, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send_signal(self, number: int) -> None:
        self._process.send_signal(number)

    def answer(self, question: str, line: str) -> None:
        self.expect(question)
        self.press(line + "\r")

    def wait_until(self, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            assert self._read(deadline), f"the program ended, showing:\n{self.text}"

    def finish(self) -> int:
        """Wait for the program's end, and return its exit status."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._read(deadline):
            pass
        return self._process.wait(PATIENCE_SECONDS)

    def _read(self, deadline: float) -> bool:
        left = deadline - time.monotonic()
        is_ready = left > 0 and select.select([self._device], [], [], left)[0]
        assert is_ready, f"gave up waiting, at:\n{self.text}"
        try:
            output = os.read(self._device, 1 << 16)
        except OSError as error:
            if error.errno != errno.EIO:  # how Linux says that the other side has closed
                raise
            return False
        self.transcript += output
        self._stream.feed(output)
        return bool(output)
