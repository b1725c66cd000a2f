"""The processor time that `serve` spends on its page's poll."""

import ctypes
import json
import re
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

from programs import Watcher
from timing import Run

POLLS = 20


def poll(watcher: Watcher) -> Run:
    """The mean of some polls, after a first one that may fill the page."""
    command = [*watcher.command, "serve", "--port", "0", "--json"]
    silent = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=silent, stdout=subprocess.PIPE, stderr=silent) as server:
        try:
            page = _Page(_announced_port(server))
            page.poll()
            clock = _processor_clock(server.pid)
            start, processor_start = time.perf_counter(), time.clock_gettime(clock)
            for _ in range(POLLS):
                page.poll()
            processor_seconds = time.clock_gettime(clock) - processor_start
            return Run((time.perf_counter() - start) / POLLS, processor_seconds / POLLS)
        finally:
            server.kill()


class _Page:
    def __init__(self, port: int) -> None:
        self._port = port
        found = re.search(r'id="secret" content="(\w+)"', self._fetch("GET", "/", None, {}))
        self._secret: str = found[1] if found else sys.exit("the page holds no secret")

    def poll(self) -> None:
        state = self._fetch("POST", "/page/state", "{}", {"Coldpair-Secret": self._secret})
        if "waiting" not in json.loads(state):
            sys.exit(f"the poll failed: {state}")

    def _fetch(self, method: str, path: str, body: str | None, headers: dict[str, str]) -> str:
        with closing(HTTPConnection("127.0.0.1", self._port)) as connection:
            connection.request(method, path, body, headers)
            return connection.getresponse().read().decode()


def _announced_port(server: "subprocess.Popen[bytes]") -> int:
    for line in server.stdout or ():
        if found := re.search(rb"http://127\.0\.0\.1:(\d+)/", line):
            return int(found[1])
    sys.exit("`serve` did not start")


def _processor_clock(process: int) -> int:
    """/proc counts in hundredths of a second, and a poll takes less than that."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(process, ctypes.byref(clock)) != 0:
        sys.exit("the processor time of `serve` cannot be read")
    return clock.value
