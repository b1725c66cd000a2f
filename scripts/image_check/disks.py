"""Disks as files, made and read with no mount."""

import hashlib
import subprocess
from pathlib import Path


def run(*command: object, stdin: bytes | None = None, folder: Path | None = None) -> bytes:
    words = [str(word) for word in command]
    return subprocess.run(words, input=stdin, cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def blank(path: Path) -> Path:
    with path.open("wb") as file:
        file.truncate(64 << 20)
    return path


def fat(path: Path, label: str, *files: Path) -> Path:
    """A stick as it is sold: one FAT partition."""
    run("sfdisk", "--quiet", blank(path), stdin=b"start=2048, type=e\n")
    run("mformat", "-i", partition(path), "-v", label, "::")
    for file in files:
        run("mcopy", "-s", "-i", partition(path), file, "::")
    return path


def exfat(path: Path) -> Path:
    run("mkfs.exfat", blank(path))
    return path


def partition(disk: Path) -> str:
    return f"{disk}@@1M"


def names(disk: Path) -> str:
    return run("mdir", "-b", "-i", partition(disk), "::").decode()


def take(disk: Path, name: str, folder: Path) -> Path:
    run("mcopy", "-s", "-i", partition(disk), f"::{name}", folder)
    return folder / name


def check_fat(disk: Path) -> None:
    """Fails if the file system is damaged, or marked as in use."""
    volume = disk.with_suffix(".volume")
    volume.write_bytes(disk.read_bytes()[1 << 20 :])
    run("fsck.fat", "-n", volume)


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def unpack(image: Path, folder: Path) -> None:
    """Lays the image's files out as CONTENTS.txt names them."""
    for part in ("boot", "root"):
        (folder / part).mkdir()
    take(image, "*", folder / "boot")
    archive = run("gunzip", "--stdout", "--force", folder / "boot" / "initrd")
    run("cpio", "--extract", "--quiet", stdin=archive, folder=folder / "root")
