"""What lasts from one boot to the next: the disks, the chain and the watcher."""

import shutil
import time
from pathlib import Path

from devnet import ETHER, Devnet
from harness import Watcher, account
from image_check import disks
from image_check.machine import Machine
from image_check.person import Person
from image_check.screen import Font

STAFF = [account(number).address for number in range(1, 41)]
SALARY = ETHER // 100


class Trial:
    def __init__(self, built: Path, folder: Path, net: Devnet) -> None:
        self.image, self.folder, self.net = built / "coldpair-sign.img", folder, net
        self.album = built / "screens"
        shutil.rmtree(self.album, ignore_errors=True)
        self.album.mkdir()
        self.watcher = Watcher(folder)
        self.watcher.ok("network", "add", "dev", "--rpc", net.url, "--symbol", "ETH")
        self.vault = disks.blank(folder / "vault.img")
        self.requests = folder / "requests.img"
        self.own_disk = disks.fat(folder / "own.img", "OWN")
        disks.unpack(self.image, folder)

    def check_contents(self) -> None:
        lines = self.image.with_name("CONTENTS.txt").read_text().splitlines()
        listed = {line[66:]: line[:64] for line in lines if not line[66:].startswith("bios/")}
        files = [path for part in ("boot", "root") for path in (self.folder / part).rglob("*")]
        found = {str(p.relative_to(self.folder)): disks.digest(p) for p in files if p.is_file()}
        assert found == listed, "CONTENTS.txt does not list the image's files"

    def start(self, firmware: str) -> Person:
        fonts = [Font(path) for path in (self.folder / "root/usr/share/fonts").iterdir()]
        return Person(Machine(firmware, self.image, self.own_disk, fonts), self.album)

    def wait_for_boot(self, person: Person, firmware: str) -> tuple[int, int]:
        """Returns the accesses to the machine's own disk so far, which are the firmware's."""
        start = time.monotonic()
        person.machine.see("Which keyboard")
        print(f"{firmware}: the first question came after {time.monotonic() - start:.0f} s")
        person.photograph(f"{firmware}-start")
        return person.machine.accesses("own")
