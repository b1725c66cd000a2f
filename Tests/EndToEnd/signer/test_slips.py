"""Slips that would cost a wallet, or pass something for a backup that is none."""

import json
import re
import shutil
import subprocess

import pytest
import shamir_mnemonic
from eth_account import Account

from harness import ALICE, MNEMONIC, PASSWORD
from harness.signing import (
    KEY,
    KEY_ADDRESS,
    OTHER_WORDS,
    consent,
    digests,
    edit,
    importing,
    manifest_path,
    payment,
    request,
    wallet_file,
    wallets,
)


def checking(signer, name, form, file):
    password = ["--keystore-password-file", signer.unlock[1]]
    return ["wallet", "check", name, "--format", form, "--file", file, *password, *signer.unlock]


def exporting(signer, name, form):
    password = ["--keystore-password-file", signer.unlock[1]]
    return ["wallet", "export", name, "--format", form, *password]


def test_no_output_goes_among_a_vaults_files(signer):
    own = signer.home / "sign"
    (signer.folder / "link").symlink_to(own / "keystore")
    (signer.folder / "alias.json").symlink_to(wallet_file(signer))
    other = shutil.copytree(signer.home, signer.folder / "other")
    before = digests(signer.home), digests(other)
    places = [own / "staging/k.json", manifest_path(signer), "link/k.json", "link/../k.json"]
    for command in [
        [*exporting(signer, "cold", "mnemonic"), "-o"],
        [*exporting(signer, "cold", "trust-keystore"), "-o"],
        ["wallet", "create", "new", "-o"],
        ["backup"],
        ["pair", "cold", "-o"],
        ["sign", request(signer, payment()), "-o"],
    ]:
        for place in [*places, "alias.json", other / "sign/manifest.json"]:
            message = signer.fails(2, "usage", *command, place, "--force", *consent(signer))
            assert "coldpair's own files" in message
    assert (digests(signer.home), digests(other)) == before
    signer.ok("backup", signer.home / "sign.backup", *signer.unlock)


def test_words_do_not_take_the_place_of_a_vault_that_is_yet_to_be(blank_signer):
    blank_signer.home.mkdir()
    create = ["wallet", "create", "new", "-o", blank_signer.home / "sign", *blank_signer.unlock]
    blank_signer.fails(2, "usage", *create)
    assert list(blank_signer.home.iterdir()) == []


def test_nor_does_a_redirected_export_go_there(signer):
    command = signer.command(*exporting(signer, "cold", "trust-keystore"), *signer.unlock)
    with (signer.home / "sign/staging/k.json").open("w") as out:
        done = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, env=signer.env)
    assert done.returncode == 2 and not wallets(signer)["cold"]["backedUp"]


def test_a_file_in_the_home_is_no_backup(signer):
    (signer.folder / "alias").symlink_to(wallet_file(signer))
    beside = shutil.copy(wallet_file(signer), signer.home / "copy")
    for file in [wallet_file(signer), "alias", beside]:
        assert "no backup" in signer.fails(2, "usage", *checking(signer, "cold", "keystore", file))
    with wallet_file(signer).open() as own:
        command = signer.command(*checking(signer, "cold", "keystore", "-"))
        done = subprocess.run(command, stdin=own, capture_output=True, env=signer.env)
    assert done.returncode == 2 and not wallets(signer)["cold"]["backedUp"]


def test_a_trust_keystore_cannot_stand_for_ledger_live(signer):
    signer.ok(*importing(signer, "live", "mnemonic", MNEMONIC), "--scheme", "ledger-live")
    signer.fails(
        3, "unfaithful-export", *exporting(signer, "live", "trust-keystore"), *signer.unlock
    )
    signer.ok(*exporting(signer, "cold", "trust-keystore"), "-o", "bip44", *signer.unlock)
    assert "paths" in signer.fails(3, "mismatch", *checking(signer, "live", "keystore", "bip44"))
    own = shutil.copy(wallet_file(signer, "live"), signer.folder / "own")
    signer.ok(*checking(signer, "live", "keystore", own))


@pytest.mark.parametrize(
    "scheme", [["--scheme", "ledger-legacy"], ["--coin-type", 61, "--account", 2]]
)
def test_other_schemes_come_back_from_a_trust_keystore(signer, blank_signer, scheme):
    signer.ok(*importing(signer, "w", "mnemonic", OTHER_WORDS), *scheme)
    file = signer.ok(*exporting(signer, "w", "trust-keystore"), *signer.unlock).stdout
    password = ["--keystore-password-file", signer.unlock[1]]
    blank_signer.ok(*importing(blank_signer, "w", "keystore", file), *password)
    listing = ["addresses", "w", "--count", 2, *signer.unlock]
    assert blank_signer.json(*listing) == signer.json(*listing)


def test_a_miscopied_backup_fails_the_drill(signer):
    for form, content, reason in [
        ("mnemonic", MNEMONIC.replace("junk", "jxnk"), "word 12"),
        ("mnemonic", MNEMONIC.replace("junk", "test"), "checksum"),
        ("mnemonic", MNEMONIC.replace(" junk", ""), "not 11"),
        ("key", KEY[:-1], "64 hex digits"),
        ("keystore", wallet_file(signer).read_text()[:-20], "copy"),
    ]:
        check = checking(signer, "cold", form, signer.file("copy", content))
        assert reason in signer.fails(3, "mismatch", *check)


def test_a_drill_of_shares_recalls_their_passphrase(signer):
    (shares,) = shamir_mnemonic.generate_mnemonics(1, [(2, 3)], bytes(16), b"more", True, 0)
    passphrase = ["--passphrase-file", signer.file("passphrase", "more")]
    signer.ok(*importing(signer, "s", "shares", "\n".join(shares)), *passphrase)
    check = checking(signer, "s", "shares", "s.secret")
    assert "--passphrase" in signer.fails(3, "mismatch", *check)
    assert signer.json(*check, *passphrase)["sharesChecked"] == 3
    signer.fails(3, "mismatch", *checking(signer, "s", "shares", signer.file("one", shares[0])))


def test_a_passphrase_that_was_asked_for_is_never_dropped(signer):
    empty = ["--passphrase-file", signer.file("empty", "\n")]
    create = ["wallet", "create", "w", "-o", "w.txt", *signer.unlock]
    for command in [create, importing(signer, "w", "mnemonic", OTHER_WORDS)]:
        assert "empty" in signer.fails(2, "usage", *command, *empty)
    both = ["--format", "mnemonic", "--file", "-", "--passphrase-file", "-", *signer.unlock]
    assert "twice" in signer.fails(2, "usage", "wallet", "import", "w", *both, stdin=OTHER_WORDS)
    assert "twice" in signer.fails(2, "usage", "sign", "-", "--password-file", "-", stdin="")

    (signer.folder / "folder").mkdir()
    signer.file("folder/a", {**json.loads(wallet_file(signer).read_text()), "activeAccounts": []})
    folder = ["--format", "keystore", "--file", "folder", *signer.unlock]
    folder += ["--keystore-password-file", signer.unlock[1], "--passphrase-file", "w.secret"]
    assert "alone" in signer.fails(2, "usage", "wallet", "import", "w", *folder)
    assert list(wallets(signer)) == ["cold"]


def test_only_an_unlocked_vault_says_that_it_holds_a_key(signer):
    signer.ok(*importing(signer, "k", "key", KEY))
    (signer.folder / "geth").mkdir()
    signer.file("geth/a", Account.encrypt(KEY, PASSWORD, kdf="scrypt", iterations=16))
    folder = ["wallet", "import", "old", "--format", "keystore", "--file", "geth"]
    folder += ["--keystore-password-file", signer.unlock[1]]
    assert "holds it already" in signer.ok(*folder, *signer.unlock).text
    edit(manifest_path(signer), '"name": "k"', '"name": "forged"')
    for unlock, status in [([], 2), (signer.unlock, 3)]:
        outcome = signer.run(*folder, *unlock)
        assert outcome.status == status and "holds it" not in outcome.text


@pytest.mark.parametrize("put_back", [wallet_file, manifest_path])
def test_repair_stops_at_a_retired_password(signer, put_back):
    file = put_back(signer)
    older = file.read_bytes()
    new = ["--password-file", signer.file("new", "a new password")]
    signer.ok("password", *signer.unlock, "--new-password-file", new[1])
    signer.ok("wallet", "import", "k", "--format", "key", "--file", signer.file("key", KEY), *new)
    file.write_bytes(older)
    before = digests(signer.home)
    assert "earlier password" in signer.fails(3, "wrong-password", "repair", *consent(signer))
    assert digests(signer.home) == before
    signer.ok("repair", "--yes", *new)
    signer.ok("owns", KEY_ADDRESS, *new)


def test_repair_names_the_copy_of_what_it_leaves_out(signer):
    passphrase = ["--passphrase-file", signer.file("passphrase", "more")]
    hidden = signer.json(*importing(signer, "hidden", "mnemonic", MNEMONIC), *passphrase)
    manifest_path(signer).unlink()
    lost = " ".join(signer.json("repair", *consent(signer))["lost"])
    source = ["--format", "keystore", "--file", re.findall(r"Import (\S+) with it", lost)[0]]
    secrets = ["--keystore-password-file", signer.unlock[1], *passphrase, *signer.unlock]
    assert signer.json("wallet", "import", "hidden", *source, *secrets) == hidden


def test_a_secret_in_the_wrong_place_is_neither_kept_nor_repeated(signer):
    for secret in [KEY[2:], MNEMONIC]:
        for command in [
            ["wallet", "create", secret, "--key", *signer.unlock],
            ["wallet", "rename", "cold", secret, *signer.unlock],
            ["contact", "add", secret, ALICE, *consent(signer)],
            ["addresses", secret, *signer.unlock],
            ["addresses", "cold", "--password-file", secret],
            ["wallet", "import", "w", "--format", "mnemonic", "--file", secret],
            ["wallet", "import", "w", "--format", "keystore", "--file", secret],
        ]:
            outcome = signer.run(*command)
            assert outcome.status == 2 and secret[:9] not in outcome.text, command
    assert "gone.txt" in signer.fails(2, "unreadable", "owns", ALICE, "--password-file", "gone.txt")
