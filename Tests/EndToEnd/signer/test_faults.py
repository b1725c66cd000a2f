"""A kill or a full disk at each write leaves the vault whole, in its old state or its new one."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from eth_account import Account

from harness import MNEMONIC, PASSWORD, Signer
from harness.faults import with_fault
from harness.released import RELEASED
from harness.signing import (
    KEY,
    OTHER_WORDS,
    UPGRADE_BACKUP,
    consent,
    digests,
    importing,
    manifest,
    payment,
    request,
    wallets,
)


def create(signer):
    return ["wallet", "create", "new", "-o", "new.txt", "--force", *signer.unlock]


def first_import(signer):
    shutil.rmtree(signer.home)
    return importing(signer, "new", "mnemonic", OTHER_WORDS)


def password(signer):
    signer.ok(*importing(signer, "second", "key", KEY))
    return ["password", *signer.unlock, "--new-password-file", signer.file("new", "a new password")]


def remove(signer):
    return ["wallet", "remove", "cold", *consent(signer)]


def restore(signer):
    signer.ok("backup", "vault.backup", *signer.unlock)
    signer.ok(*importing(signer, "later", "key", KEY))
    return ["restore", "vault.backup", *consent(signer)]


def upgrade(signer):
    shutil.rmtree(signer.home)
    shutil.copytree(RELEASED / "0.1.0" / "home" / "sign", signer.home / "sign")
    return ["sign", request(signer, payment(4, chainId=1337)), *consent(signer)]


def sign(signer):
    return ["sign", request(signer, payment()), *consent(signer)]


def state(signer):
    """The counter and the wallets, or None before the first commit."""
    if not (signer.home / "sign" / "manifest.json").exists():
        return None
    listed = manifest(signer)
    return listed["counter"], [wallet["name"] for wallet in listed["wallets"]]


def assert_unlocks_and_settles(signer, unlock):
    head = signer.json("log", "verify", *unlock)["head"]
    listed, files = manifest(signer), digests(signer.home / "sign")
    expected = {f"keystore/{wallet['file']}": wallet["sha256"] for wallet in listed["wallets"]}
    assert set(files) - {UPGRADE_BACKUP} == {"lock", "manifest.json", "journal", *expected}
    assert expected.items() <= files.items()
    assert (signer.home / "sign" / "journal").read_bytes().endswith(bytes.fromhex(head[2:]))


@pytest.mark.parametrize("fault", ["kill", "full"])
@pytest.mark.parametrize(
    "prepare", [create, first_import, password, remove, restore, sign, upgrade]
)
def test_each_write_step(signer, shim, prepare, fault):
    arguments = prepare(signer)
    signer.home.mkdir(exist_ok=True)
    original = shutil.copytree(signer.home, signer.folder / "original")
    old, outcomes = state(signer), []
    for step in count(1):
        done = with_fault(signer, shim, fault, step, arguments)
        now = state(signer)
        outcomes.append(now)
        if b"[fault]" not in done.stderr:
            assert done.returncode == 0
            break
        assert done.returncode in ([-9] if fault == "kill" else [0, 1]), done.stderr
        if now == old:
            assert done.returncode != 0 and done.stdout == b""
        if now is None:
            assert wallets(signer) == {}
        else:
            is_changed = prepare is password and now != old
            assert_unlocks_and_settles(
                signer, ["--password-file", "new"] if is_changed else signer.unlock
            )
        if prepare is create and now != old:
            assert len((signer.folder / "new.txt").read_text().split()) == 24
        if prepare is restore and now != old:
            assert digests(signer.home / "before-restore-1") == digests(original)
        if prepare is upgrade and now != old:
            back = Signer(signer.folder, f"back-{step}")
            back.ok("restore", signer.home / "sign" / UPGRADE_BACKUP, *consent(back))
            assert (manifest(back)["version"], state(back)[1]) == (1, old[1])
        shutil.rmtree(signer.home)
        shutil.copytree(original, signer.home)

    commit = outcomes.index(outcomes[-1])
    assert 3 < commit < len(outcomes) - 3
    assert outcomes == [old] * commit + [outcomes[-1]] * (len(outcomes) - commit)


def test_an_unsettled_vault_opens_while_the_disk_is_still_full(signer, shim):
    arguments, old = password(signer), state(signer)
    for step in count(1):
        with_fault(signer, shim, "kill", step, arguments)
        if state(signer) != old:
            break
    assert len(list((signer.home / "sign" / "staging").glob("UTC--*"))) == 2
    done = with_fault(signer, shim, "full", 1, ["addresses", "cold", "--password-file", "new"])
    assert done.returncode == 0 and b"[fault]" in done.stderr


@pytest.mark.parametrize("fault", ["kill", "full"])
@pytest.mark.parametrize("former", [[], ["former"]])
def test_an_interrupted_export_leaves_no_stray_words(signer, shim, fault, former):
    stick = signer.folder / "stick"
    export = ["wallet", "export", "cold", "--format", "mnemonic", "-o", "stick/w", "--force"]
    for step in count(1):
        stick.mkdir()
        for content in former:
            signer.file("stick/w", content)
        done = with_fault(signer, shim, fault, step, [*export, *signer.unlock])
        left = [path.read_text().strip() for path in stick.glob("w")]
        assert {path.name for path in stick.iterdir()} <= {"w"}
        assert b"[fault]" in done.stderr and left in (former, [MNEMONIC])
        if left == [MNEMONIC]:
            break
        shutil.rmtree(stick)
    assert step > 3


def test_where_a_file_needs_a_name_a_killed_export_leaves_one_in_sight(signer, shim):
    signer.env["NO_TMPFILE"] = "1"
    stick = signer.folder / "stick"
    stick.mkdir()
    export = ["wallet", "export", "cold", "--format", "mnemonic", "-o", "stick/w", *signer.unlock]
    assert with_fault(signer, shim, "full", 3, export).returncode == 1
    assert list(stick.iterdir()) == []
    assert with_fault(signer, shim, "kill", 3, export).returncode == -9
    assert [path.name.split("-")[0] for path in stick.iterdir()] == ["w.unfinished"]
    assert with_fault(signer, shim, "kill", 1000, export).returncode == 0
    assert (stick / "w").read_text().strip() == MNEMONIC


def test_words_can_be_read_off_a_full_disk(signer, shim):
    export = ["wallet", "export", "cold", "--format", "trust-keystore", *signer.unlock]
    done = with_fault(
        signer, shim, "full", 1, [*export, "--keystore-password-file", "password.txt"]
    )
    assert done.returncode == 0 and b"not in the journal" in done.stderr
    assert Account.decrypt(done.stdout.decode(), PASSWORD) == MNEMONIC.encode()


def test_a_stuck_random_source_fails_the_selftest_and_makes_no_key(signer, shim):
    for arguments in [["selftest"], create(signer)]:
        done = with_fault(signer, shim, "random", 1000, ["--json", *arguments])
        assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (1, "selftest")
    assert list(wallets(signer)) == ["cold"] and not (signer.folder / "new.txt").exists()


def test_signers_that_run_at_once_lose_nothing(signer: Signer):
    commands = [importing(signer, f"key-{n}", "key", f"{n + 1:064x}") for n in range(4)]
    commands += [["sign", request(signer, payment(n, n + 1)), *consent(signer)] for n in range(4)]
    with ThreadPoolExecutor(len(commands)) as pool:
        list(pool.map(lambda command: signer.ok(*command), commands))
    assert len(wallets(signer)) == 5
    verified = signer.json("log", "verify", *signer.unlock)
    assert (verified["signatures"], verified["counter"]) == (4, 9)


def test_two_first_wallets_at_once_share_one_vault(blank_signer: Signer):
    commands = [importing(blank_signer, f"key-{n}", "key", f"{n + 1:064x}") for n in range(3)]
    with ThreadPoolExecutor(len(commands)) as pool:
        list(pool.map(lambda command: blank_signer.ok(*command), commands))
    assert_unlocks_and_settles(blank_signer, blank_signer.unlock)
    assert len(wallets(blank_signer)) == 3
