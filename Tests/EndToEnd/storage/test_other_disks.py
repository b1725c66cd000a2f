"""A vault on read-only media, and a backup to a stick that is full."""

import os
import subprocess

import pytest

from harness import MNEMONIC, SHIMS
from harness.signing import consent, digests, payment, request, wallets


@pytest.fixture(params=["with its lock file", "without"])
def read_only(request, signer, monkeypatch):
    """The signer, with a home that it cannot write to."""
    if request.param == "without":
        (signer.home / "sign" / "lock").unlink()
    if os.geteuid() == 0:
        # Permissions bind root only once it gives up the capability to override them.
        command = signer.command
        bound = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        monkeypatch.setattr(signer, "command", lambda *arguments: bound + command(*arguments))
    subprocess.run(["chmod", "-R", "a-w", signer.home], check=True)
    yield signer
    subprocess.run(["chmod", "-R", "u+w", signer.home], check=True)


def test_a_read_only_vault_gives_its_wallets_up_and_signs_nothing(read_only, blank_signer):
    signer, before = read_only, digests(read_only.home)
    assert list(wallets(signer)) == ["cold"]
    signer.pair("cold")
    signer.ok("log", *signer.unlock)
    export = ["wallet", "export", "cold", "--format", "mnemonic", "-o", "out.txt"]
    assert "not in the journal" in signer.ok(*export, *consent(signer)).text
    assert (signer.folder / "out.txt").read_text().split() == MNEMONIC.split()
    signer.ok("backup", "vault.backup", *signer.unlock)
    blank_signer.ok("restore", "vault.backup", *consent(blank_signer))
    assert wallets(blank_signer) == wallets(signer)

    # A signature may leave only once it is in the journal.
    sign = ["sign", request(signer, payment()), *consent(signer), "--out", "response.json"]
    assert "read-only" in signer.fails(1, "disk", *sign)
    assert not (signer.folder / "response.json").exists()
    assert digests(signer.home) == before


@pytest.fixture(scope="module")
def full_stick(tmp_path_factory):
    library = tmp_path_factory.mktemp("shim") / "full_stick.so"
    source = SHIMS / "full_stick.c"
    subprocess.run(["clang", "-shared", "-fPIC", "-o", library, source], check=True)
    return str(library)


def test_a_backup_to_a_full_stick_names_the_stick(watcher, signer, full_stick, tmp_path):
    stick = tmp_path / "full-stick"
    stick.mkdir()
    for program, options in ((watcher, []), (signer, signer.unlock)):
        program.env["LD_PRELOAD"] = full_stick
        message = program.fails(1, "disk", "backup", stick / "backup", *options)
        assert str(stick) in message and str(program.home) not in message
        assert list(stick.iterdir()) == []
