"""Every way to get a key out, prove a backup, and look after the wallets."""

import json

import pytest
import shamir_mnemonic
from eth_account import Account
from mnemonic import Mnemonic

from harness import ALICE, BOB, MNEMONIC, PASSWORD, account
from harness.signing import (
    KEY,
    KEY_ADDRESS,
    OTHER_WORDS,
    consent,
    digests,
    importing,
    payment,
    sign,
    wallet_file,
    wallets,
)


def exporting(signer, name, form):
    password = ["--keystore-password-file", signer.file("theirs", "for the keystore")]
    return ["wallet", "export", name, "--format", form, "-o", "out", *password, *consent(signer)]


def exported(signer, name, form, *arguments):
    signer.ok(*exporting(signer, name, form), "--force", *arguments)
    assert (signer.folder / "out").stat().st_mode & 0o777 == 0o600
    return (signer.folder / "out").read_text().strip()


def checking(signer, name, form, content):
    file = signer.file("copy", content)
    return ["wallet", "check", name, "--format", form, "--file", file, *signer.unlock]


def test_words_go_out_as_text_and_as_a_trust_keystore(signer):
    assert exported(signer, "cold", "mnemonic") == MNEMONIC
    file = json.loads(exported(signer, "cold", "trust-keystore"))
    assert Account.decrypt(file, "for the keystore") == MNEMONIC.encode()
    first = {"address": ALICE, "coin": 60, "derivationPath": "m/44'/60'/0'/0/0"}
    assert (file["type"], file["activeAccounts"]) == ("mnemonic", [first])
    assert wallets(signer)["cold"]["backedUp"]


def test_one_key_of_a_tree_is_a_danger_and_no_backup(signer):
    for form in ["key", "keystore"]:
        assert "sibling-keys" in signer.fails(3, "danger", *exporting(signer, "cold", form))
    assert not (signer.folder / "out").exists()
    allow = ["--index", 3, "--allow", "sibling-keys"]
    assert exported(signer, "cold", "key", *allow) == account(3).key.to_0x_hex()
    file = exported(signer, "cold", "keystore", *allow)
    assert Account.decrypt(file, "for the keystore") == account(3).key
    assert not wallets(signer)["cold"]["backedUp"]


def test_a_lone_key_goes_out_with_no_danger(signer):
    signer.ok(*importing(signer, "k", "key", KEY))
    assert exported(signer, "k", "key") == KEY
    for form in ["keystore", "trust-keystore"]:
        assert Account.decrypt(exported(signer, "k", form), "for the keystore").to_0x_hex() == KEY
    for form in ["mnemonic", "shares"]:
        signer.fails(3, "unfaithful-export", *exporting(signer, "k", form))


def test_shares_go_out_under_another_quorum(signer):
    shares = shamir_mnemonic.generate_mnemonics(1, [(1, 1)], b"\7" * 32, iteration_exponent=0)
    signer.ok(*importing(signer, "s", "shares", shares[0][0]))
    new = exported(signer, "s", "shares", "--shares", "3/4").splitlines()
    assert (len(new), shamir_mnemonic.combine_mnemonics(new[1:])) == (4, b"\7" * 32)
    signer.ok(*checking(signer, "s", "shares", "\n".join(new[:3])))
    for form in ["mnemonic", "trust-keystore"]:
        signer.fails(3, "unfaithful-export", *exporting(signer, "s", form))


def test_an_export_that_would_give_other_addresses_is_refused(signer):
    passphrase = ["--passphrase-file", signer.file("passphrase", "more")]
    signer.ok(*importing(signer, "hidden", "mnemonic", MNEMONIC), *passphrase)
    signer.ok(*importing(signer, "es", "mnemonic", Mnemonic("spanish").to_mnemonic(bytes(16))))
    for name, form, reason in [
        ("cold", "shares", "SLIP-39"),
        ("hidden", "trust-keystore", "passphrase"),
        ("es", "trust-keystore", "English"),
    ]:
        assert reason in signer.fails(3, "unfaithful-export", *exporting(signer, name, form))
    assert "passphrase is needed too" in signer.ok(*exporting(signer, "hidden", "mnemonic")).text


def test_a_secret_goes_neither_to_a_pipe_nor_out_without_the_password(signer):
    export = ["wallet", "export", "cold", "--format", "mnemonic", "--yes"]
    signer.fails(2, "no-terminal", *export, *signer.unlock)
    signer.fails(3, "wrong-password", *export, "-o", "o", "--password-file", signer.file("p", "x"))
    assert not (signer.folder / "o").exists()


def test_the_drill_tells_a_good_backup_from_a_bad_one(signer):
    before = digests(signer.home)
    signer.fails(3, "mismatch", *checking(signer, "cold", "mnemonic", OTHER_WORDS))
    first_key = checking(signer, "cold", "key", account().key.hex())
    assert "only the first key" in signer.fails(3, "mismatch", *first_key)
    passphrase = ["--passphrase-file", signer.file("passphrase", "more")]
    good = checking(signer, "cold", "mnemonic", MNEMONIC)
    assert "words are right" in signer.fails(3, "mismatch", *good, *passphrase)
    assert digests(signer.home) == before

    signer.ok(*good)
    assert wallets(signer)["cold"]["backedUp"]
    noted = digests(signer.home)
    own_file = checking(signer, "cold", "keystore", wallet_file(signer).read_text())
    signer.ok(*own_file, "--keystore-password-file", signer.unlock[1])
    assert digests(signer.home) == noted


def test_rename_and_remove(signer):
    signer.ok(*importing(signer, "k", "key", KEY))
    signer.fails(2, "exists", "wallet", "rename", "k", "cold", *signer.unlock)
    signer.ok("wallet", "rename", "k", "spare", *signer.unlock)
    assert json.loads(wallet_file(signer, "spare").read_text())["name"] == "spare"
    signer.fails(2, "not-found", "wallet", "remove", "k", *consent(signer))
    signer.fails(2, "no-terminal", "wallet", "remove", "spare", *signer.unlock)
    signer.fails(2, "no-terminal", "wallet", "remove", "spare", "--yes")

    assert "never exported" in signer.ok("wallet", "remove", "spare", *consent(signer)).text
    assert list(signer.home.rglob("UTC--*")) == [wallet_file(signer)]
    exported(signer, "cold", "mnemonic")
    assert "never exported" not in signer.ok("wallet", "remove", "cold", *consent(signer)).text
    assert wallets(signer) == {}


def test_a_password_change_rewrites_every_file(signer):
    signer.ok(*importing(signer, "k", "key", KEY))
    new = signer.file("new", "a new and longer password")
    signer.ok("password", *signer.unlock, "--new-password-file", new)
    signer.fails(3, "wrong-password", "owns", ALICE, *signer.unlock)
    signer.ok("owns", KEY_ADDRESS, "--password-file", new)
    files = [json.loads(path.read_text()) for path in signer.home.rglob("UTC--*")]
    opened = {bytes(Account.decrypt(file, new.read_text())) for file in files}
    assert opened == {MNEMONIC.encode(), bytes.fromhex(KEY[2:])}
    assert len({file["crypto"]["kdfparams"]["salt"] for file in files}) == 1
    assert len({file["crypto"]["cipherparams"]["iv"] for file in files}) == 2
    with pytest.raises(ValueError, match="MAC"):
        Account.decrypt(files[0], PASSWORD)


def test_a_password_change_can_raise_the_cost(signer):
    signer.ok("password", *signer.unlock, "--new-password-file", signer.unlock[1], "--standard-kdf")
    assert json.loads(wallet_file(signer).read_text())["crypto"]["kdfparams"]["n"] == 262144
    signer.ok("owns", ALICE, *signer.unlock)


def test_owns_looks_at_the_first_thousand(signer):
    found = signer.json("owns", account(999).address, *signer.unlock)
    assert (found["wallet"], found["addresses"][0]["path"]) == ("cold", "m/44'/60'/0'/0/999")
    signer.fails(3, "not-ours", "owns", account(1000).address, *signer.unlock)
    for command in [["owns", ALICE], ["addresses", "cold"], ["pair", "cold"]]:
        signer.fails(2, "no-terminal", *command)


def test_a_backup_brings_the_whole_home_to_another_machine(signer, blank_signer):
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    sign(signer, payment())
    signer.ok("backup", "vault.backup", *signer.unlock)
    signer.fails(2, "exists", "backup", "vault.backup", *signer.unlock)
    assert BOB.encode() not in (signer.folder / "vault.backup").read_bytes()

    blank_signer.ok("restore", "vault.backup", *signer.unlock)
    for listing in [["wallet", "list"], ["contact", "list"], ["log"]]:
        assert blank_signer.json(*listing, *signer.unlock) == signer.json(*listing)


def test_restore_puts_the_present_home_aside(signer):
    signer.ok("backup", "vault.backup", *signer.unlock)
    signer.ok(*importing(signer, "later", "key", KEY))
    signer.fails(2, "no-terminal", "restore", "vault.backup", *signer.unlock)
    before = digests(signer.home / "sign")
    aside = signer.json("restore", "vault.backup", *consent(signer))["setAside"]
    assert list(wallets(signer)) == ["cold"]
    assert digests(signer.folder / aside / "sign") == before
    signer.ok("owns", KEY_ADDRESS, "--home", aside, *signer.unlock)


def test_a_bad_backup_changes_nothing(signer):
    signer.ok("backup", "good", *signer.unlock)
    good, before = (signer.folder / "good").read_bytes(), digests(signer.home)
    signer.fails(3, "vault-damaged", "restore", signer.file("cut", good[:-1]), *consent(signer))
    signer.fails(2, "wrong-kind", "restore", wallet_file(signer), *consent(signer))
    signer.fails(3, "wrong-password", "restore", "good", "--password-file", signer.file("p", "no"))
    assert digests(signer.home) == before


def test_selftest_reports_each_check(blank_signer):
    checks = blank_signer.json("selftest")["checks"]
    assert all(check["passed"] for check in checks)
    assert any("random" in check["name"].lower() for check in checks)
    assert not blank_signer.home.exists()
