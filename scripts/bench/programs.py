"""The two release programs, each with a home of its own."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from timing import Run, run
from workload import MNEMONIC, PASSWORD

BINARIES = Path(__file__).resolve().parents[2] / os.environ.get("COLDPAIR_BIN", ".build/release")
# Among 100,000 random recipients, two are likely to start and end alike.
ALLOW_LOOKALIKES = ("--allow", "lookalike-address")


class Program:
    def __init__(self, name: str, folder: Path) -> None:
        folder.mkdir()
        self.folder, self.home = folder, folder / "home"
        self.command = [str(BINARIES / name), "--home", str(self.home)]

    def run(self, *arguments: object, output: Path = Path(os.devnull)) -> Run:
        return run(*self.command, *arguments, output=output)

    def json(self, *arguments: object) -> Any:
        output = self.folder / "output.json"
        self.run("--json", *arguments, output=output)
        return json.loads(output.read_text())

    @contextmanager
    def forgetting(self) -> Iterator[None]:
        """Puts the home back afterwards, so that each round starts from the same state."""
        saved = self.folder / "saved"
        shutil.copytree(self.home, saved)
        os.sync()
        yield
        shutil.rmtree(self.home)
        saved.rename(self.home)


class Watcher(Program):
    def __init__(self, folder: Path) -> None:
        super().__init__("coldpair-watch", folder)


class Signer(Program):
    """A vault that holds the test mnemonic as the wallet `cold`."""

    def __init__(self, folder: Path, *, is_light: bool) -> None:
        super().__init__("coldpair-sign", folder)
        self.response = folder / "response.json"
        (folder / "password").write_text(PASSWORD)
        (folder / "words").write_text(MNEMONIC)
        source = ["--format", "mnemonic", "--file", folder / "words"]
        self.unlocked("wallet", "import", "cold", *source, *(["--light-kdf"] if is_light else []))

    def unlocked(self, *arguments: object, output: Path = Path(os.devnull)) -> Run:
        password = ["--password-file", self.folder / "password"]
        return self.run(*arguments, *password, "--yes", output=output)

    def unlock(self) -> Run:
        """The least that a command with a password does."""
        return self.unlocked("addresses", "cold", "--count", 1)

    def sign(self, request: Path) -> Run:
        self.response.unlink(missing_ok=True)
        return self.unlocked("sign", request, *ALLOW_LOOKALIKES, "--out", self.response)

    def sign_and_forget(self, request: Path) -> Run:
        with self.forgetting():
            return self.sign(request)
