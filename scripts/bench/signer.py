"""The release signer, timed from outside as a whole process."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from workload import MNEMONIC, PASSWORD

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parents[1] / os.environ.get("COLDPAIR_BIN", ".build/release") / "coldpair-sign"


@dataclass(frozen=True)
class Run:
    seconds: float
    mebibytes: float


def run(*command: object) -> Run:
    launcher = [sys.executable, "-S", str(HERE / "launch.py"), *map(str, command)]
    done = subprocess.run(launcher, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.stdout.split()[:1] != [b"0"]:
        sys.exit(f"{command} failed: {done.stderr[-1000:].decode(errors='replace')}")
    _, seconds, kibibytes = done.stdout.split()
    return Run(float(seconds), int(kibibytes) / 1024)


class Signer:
    """A vault that holds the test mnemonic as the wallet `cold`."""

    def __init__(self, folder: Path, *, is_light: bool) -> None:
        folder.mkdir()
        self.folder, self.home = folder, folder / "home"
        (folder / "password").write_text(PASSWORD)
        (folder / "words").write_text(MNEMONIC)
        source = ["--format", "mnemonic", "--file", folder / "words"]
        self.unlocked("wallet", "import", "cold", *source, *(["--light-kdf"] if is_light else []))

    def run(self, *arguments: object) -> Run:
        return run(PROGRAM, "--home", self.home, *arguments)

    def unlocked(self, *arguments: object) -> Run:
        return self.run(*arguments, "--password-file", self.folder / "password", "--yes")

    def unlock(self) -> Run:
        """The least that a command with a password does."""
        return self.unlocked("addresses", "cold", "--count", 1)

    def sign(self, request: Path) -> Run:
        # Among 100,000 random recipients, two are likely to start and end alike.
        allowed = ["--allow", "lookalike-address"]
        return self.unlocked("sign", request, *allowed, "--out", self.response, "--force")

    def sign_and_forget(self, request: Path) -> Run:
        """Puts the vault back afterwards, so that each run meets the same journal."""
        saved = self.folder / "saved"
        shutil.copytree(self.home, saved)
        os.sync()
        result = self.sign(request)
        shutil.rmtree(self.home)
        saved.rename(self.home)
        return result

    @property
    def response(self) -> Path:
        return self.folder / "response.json"
