"""An upgrade first keeps a copy, and is whole or undone whatever happens meanwhile.

signer/test_faults.py interrupts the vault's upgrade at each step, as it does other changes.
"""

import os
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import groupby
from pathlib import Path

import pytest

from harness import CAROL, Signer, Watcher
from harness.faults import with_fault
from harness.released import RELEASED, new_nodes
from harness.signing import UPGRADE_BACKUP, consent, manifest, payment, sign

OLD = RELEASED / "0.1.0"
COPY = "before-upgrade-1.sqlite"
OPENING = ["wallet", "list"]


def with_old_home(program):
    shutil.rmtree(program.home, ignore_errors=True)
    shutil.copytree(OLD / "home", program.home)
    return program


@pytest.fixture
def old_watcher(tmp_path):
    return with_old_home(Watcher(tmp_path, "home"))


@pytest.fixture
def old_signer(tmp_path):
    return with_old_home(Signer(tmp_path, "home"))


def content(watcher, name="watch.sqlite"):
    """The version and the rows, read from a copy so that recovery is left to the program."""
    scratch = watcher.folder / "scratch"
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(watcher.home / "watch", scratch)
    with closing(sqlite3.connect(scratch / name)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("PRAGMA user_version").fetchone()[0], list(database.iterdump())


def apart_from_holds(state):
    version, statements = state
    return version, sorted(s for s in statements if not re.match(r"INSERT[^)]*\W.?restored", s))


def steps_to_hit(watcher, shim):
    """Of each run of writes to one file the first, middle and last. EVERY_STEP=1 takes them all."""
    listed = re.findall(rb"\[step (.*)\]", with_fault(watcher, shim, "list", 0, OPENING).stderr)
    for _, run in groupby(enumerate(listed, 1), key=lambda step: step[1]):
        steps = [number for number, _ in run]
        some = sorted({steps[0], steps[len(steps) // 2], steps[-1]})
        yield from steps if os.environ.get("EVERY_STEP") else some


@pytest.mark.parametrize("fault", ["kill", "full"])
def test_the_database_survives_a_fault_at_each_step(old_watcher, shim, fault):
    watcher, folder = old_watcher, old_watcher.home / "watch"
    old = content(watcher)
    steps = list(steps_to_hit(watcher, shim))
    new, outcomes = content(watcher), []
    for step in steps:
        done = with_fault(with_old_home(watcher), shim, fault, step, OPENING)
        assert b"[fault]" in done.stderr
        assert done.returncode in ([-9] if fault == "kill" else [0, 1]), done.stderr
        assert b"Restore a backup" not in done.stderr, "a full disk is not damage"
        now, has_copy = content(watcher), (folder / COPY).exists()
        assert now in (old, new), step
        outcomes.append((has_copy, now == new))
        if has_copy:
            assert apart_from_holds(content(watcher, COPY)) == apart_from_holds(old), step

        watcher.ok(*OPENING)
        assert content(watcher) == new, step
        assert {path.name for path in folder.iterdir()} == {"lock", "watch.sqlite", COPY}, step
    assert [each for each, _ in groupby(outcomes)] == [(False, False), (True, False), (True, True)]


def test_commands_that_start_at_once_upgrade_once(old_watcher):
    old = content(old_watcher)
    for _ in range(3):
        watcher = with_old_home(old_watcher)
        adding = [("contact", "add", f"new-{n}", "0x" + str(n + 1) * 40) for n in range(4)]
        with ThreadPoolExecutor(len(adding)) as pool:
            outcomes = [pool.submit(watcher.ok, *command) for command in adding]
        assert sum(COPY in "".join(each.result().stderr.split()) for each in outcomes) == 1
        assert len(watcher.json("contact", "list")["contacts"]) == 1 + len(adding)
        assert apart_from_holds(content(watcher, COPY)) == apart_from_holds(old)
        assert (watcher.home / "watch" / COPY).stat().st_mode & 0o777 == 0o600


def test_a_new_home_has_nothing_to_keep(blank_watcher, signer):
    assert blank_watcher.ok(*OPENING).stderr == ""
    assert list(blank_watcher.home.glob("watch/before-*")) == []
    sign(signer, payment())
    assert list(signer.home.glob("sign/before-*")) == []


@pytest.mark.parametrize("way", ["restore", "by hand"])
def test_going_back_to_the_copy_holds_drafting(old_watcher, signer, way):
    watcher = old_watcher
    copy = watcher.home / "watch" / COPY
    later = ["send", "--network", "open", "--from", "cold/1", "--to", CAROL, "--amount", "1"]
    with new_nodes(watcher) as net:
        net.fund(watcher.json(*OPENING)["wallets"][0]["addresses"][1], 10**19)
        watcher.ok("broadcast", signer.sign(watcher.draft(*later)), "--wait")
        if way == "restore":
            watcher.ok("restore", copy)
        else:
            copy.replace(copy.with_name("watch.sqlite"))
        watcher.ok("network", "add", "open", "--rpc", net.url, "--force")
        assert "nonce 0" in watcher.fails(3, "restored", *later, "--out", "again.json")


def add_contract(signer):
    signer.ok("contract", "add", "pool", CAROL, "--chain-id", 1337, *consent(signer))


def sign_a_payment(signer):
    sign(signer, payment(4, chainId=1337))


def test_a_vault_stays_at_version_1_while_the_old_signer_can_read_it(old_signer):
    old_signer.ok("contact", "add", "carol", CAROL, *consent(old_signer))
    assert manifest(old_signer)["version"] == 1
    assert not (old_signer.home / "sign" / UPGRADE_BACKUP).exists()


@pytest.mark.parametrize("upgrade", [add_contract, sign_a_payment])
def test_the_vault_is_backed_up_once_before_it_outgrows_version_1(
    old_signer, blank_signer, upgrade
):
    backup = old_signer.home / "sign" / UPGRADE_BACKUP
    upgrade(old_signer)
    kept = backup.read_bytes()
    old_signer.ok("contact", "add", "dave", "0x" + "d" * 40, *consent(old_signer))
    assert (manifest(old_signer)["version"], backup.read_bytes()) == (2, kept)
    blank_signer.ok("restore", backup, *consent(blank_signer))
    assert manifest(blank_signer)["version"] == 1
    assert blank_signer.json("wallet", "list")["wallets"] == old_signer.json(*OPENING)["wallets"]


def test_signers_that_upgrade_at_once_keep_the_state_from_before_both(old_signer, blank_signer):
    signer = old_signer
    adding = [
        ("contract", "add", f"c{n}", "0x" + str(n + 1) * 40, "--chain-id", 1) for n in range(3)
    ]
    with ThreadPoolExecutor(len(adding)) as pool:
        list(pool.map(lambda command: signer.ok(*command, *consent(signer)), adding))
    assert len(manifest(signer)["contracts"]) == len(adding)
    blank_signer.ok("restore", signer.home / "sign" / UPGRADE_BACKUP, *consent(blank_signer))
    assert manifest(blank_signer)["version"] == 1


@pytest.mark.parametrize("command", ["wallet remove key", "password --new-password-file new"])
def test_the_vaults_backup_goes_with_a_wallet_or_the_password(old_signer, command):
    add_contract(old_signer)
    assert (old_signer.home / "sign" / UPGRADE_BACKUP).exists()
    old_signer.file("new", "a new password")
    old_signer.ok(*command.split(), *consent(old_signer))
    assert not (old_signer.home / "sign" / UPGRADE_BACKUP).exists()


def test_a_backup_that_is_all_that_is_left_of_the_vault_is_never_deleted(old_signer):
    signer, folder = old_signer, old_signer.home / "sign"
    before = signer.json(*OPENING)["wallets"]
    add_contract(signer)
    kept = (folder / UPGRADE_BACKUP).read_bytes()
    shutil.rmtree(folder / "keystore")
    for name in ("manifest.json", "journal"):
        (folder / name).unlink()

    signer.fails(3, "vault-damaged", "wallet", "create", "new", "--key", *consent(signer))
    restored = signer.json("restore", folder / UPGRADE_BACKUP, *consent(signer))
    assert restored["wallets"] == before
    assert Path(restored["setAside"], "sign", UPGRADE_BACKUP).read_bytes() == kept
