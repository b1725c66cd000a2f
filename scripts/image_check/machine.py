"""An emulated laptop with no network device. It has only keys, a screen and USB ports."""

from __future__ import annotations

import json
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image

from image_check import keyboard, screen

Found = TypeVar("Found")
PATIENCE_SECONDS = 150
FIRMWARE = {
    "uefi": ["-drive", "if=pflash,format=raw,readonly=on,file=/usr/share/ovmf/OVMF.fd"],
    "bios": [],
}


class Machine:
    """Use it in a `with` block, which ends the emulator."""

    def __init__(
        self, firmware: str, image: Path, own_disk: Path, fonts: list[screen.Font]
    ) -> None:
        self.layout = keyboard.US
        self._fonts = fonts
        self._dump = own_disk.with_name("screen.ppm")
        options = [
            "-machine q35 -accel tcg -m 768 -nic none -display none -qmp stdio -no-reboot",
            "-device qemu-xhci,p2=8,p3=8 -device usb-storage,id=boot,drive=boot,bootindex=0",
            "-device ide-hd,id=own,drive=own",
        ]
        drives = [
            *["-drive", f"if=none,id=boot,format=raw,readonly=on,file={image}"],
            *["-drive", f"if=none,id=own,format=raw,file={own_disk}"],
        ]
        self._process = subprocess.Popen(
            ["qemu-system-x86_64", *" ".join(options).split(), *drives, *FIRMWARE[firmware]],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._ask("qmp_capabilities")

    def __enter__(self) -> Machine:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.cut_power()

    def cut_power(self) -> None:
        self._process.kill()
        self._process.wait()

    def wait_until_off(self) -> None:
        assert self._process.wait(PATIENCE_SECONDS) == 0

    def plug(self, disk: Path) -> None:
        drive = f"drive_add 0 if=none,id={disk.stem},format=raw,file={disk}"
        self._ask("human-monitor-command", {"command-line": drive})
        self._ask("device_add", {"driver": "usb-storage", "id": disk.stem, "drive": disk.stem})

    def pull(self, name: str) -> None:
        self._ask("device_del", {"id": name})

    def slow_down(self, name: str, writes_per_second: int) -> None:
        unlimited = dict.fromkeys(["bps", "bps_rd", "bps_wr", "iops", "iops_rd"], 0)
        self._ask(
            "block_set_io_throttle", {"device": name, "iops_wr": writes_per_second, **unlimited}
        )

    def accesses(self, name: str) -> tuple[int, int]:
        """How often the disk was read, and how often written."""
        [stats] = [
            each["stats"] for each in self._ask("query-blockstats") if each["device"] == name
        ]
        return stats["rd_operations"], stats["wr_operations"]

    def type(self, text: str) -> None:
        for chord in " ".join(self.layout[character] for character in text).split():
            self.press(chord)

    def press(self, chord: str) -> None:
        keys = [{"type": "qcode", "data": key} for key in chord.split("+")]
        self._ask("send-key", {"keys": keys, "hold-time": 10})
        time.sleep(0.05)

    def picture(self) -> Image.Image:
        self._ask("screendump", {"filename": str(self._dump)})
        with Image.open(self._dump) as dump:
            return dump.copy()

    def text(self) -> str:
        return screen.read(self.picture(), self._fonts)

    def wait_for(self, find: Callable[[], Found | None], what: str, pause: float = 0.5) -> Found:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := find()):
            assert time.monotonic() < deadline, f"gave up waiting for {what}, at:\n{self.text()}"
            time.sleep(pause)
        return found

    def see(self, pattern: str) -> re.Match[str]:
        """Wait until the screen shows the pattern. A space in it also stands for a line's end."""
        wanted = re.compile(re.sub(r"\\? ", r"\\s+", pattern), re.MULTILINE)
        return self.wait_for(lambda: wanted.search(self.text()), pattern)

    def _ask(self, command: str, arguments: dict[str, object] | None = None) -> Any:
        assert self._process.stdin and self._process.stdout
        request = {"execute": command, "arguments": arguments or {}}
        print(json.dumps(request), file=self._process.stdin, flush=True)
        for line in self._process.stdout:
            reply = json.loads(line)
            assert "error" not in reply, reply
            if "return" in reply:
                return reply["return"]
        raise AssertionError("the emulator has ended")
