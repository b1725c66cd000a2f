"""An edited, missing or older file is named, and `repair` never locks the keys in."""

import json
import shutil

import pytest

from harness import ALICE, BOB, CAROL, MNEMONIC
from harness.signing import (
    KEY,
    KEY_ADDRESS,
    consent,
    digests,
    edit,
    importing,
    manifest,
    manifest_path,
    payment,
    request,
    sign,
    wallet_file,
    wallets,
)


def journal(signer):
    return signer.home / "sign" / "journal"


def flip(path, place):
    content = bytearray(path.read_bytes())
    content[place] ^= 1
    path.write_bytes(content)


def put_back_after_signing(signer, path):
    older = path.read_bytes()
    sign(signer, payment())
    path.write_bytes(older)


def edit_manifest_member(signer, *keys):
    value = manifest(signer)
    for key in keys:
        value = value[key]
    edit(manifest_path(signer), value, value[:-1] + ("0" if value[-1] != "0" else "1"))


DAMAGE = {
    "manifest edited": lambda s: edit(manifest_path(s), '"backedUp": false', '"backedUp": true'),
    "manifest address": lambda s: edit(
        manifest_path(s), f'{ALICE}",\n      "fingerprint', f'{BOB}",\n      "fingerprint'
    ),
    "manifest respaced": lambda s: manifest_path(s).write_text(json.dumps(manifest(s))),
    "manifest salt": lambda s: edit_manifest_member(s, "kdfparams", "salt"),
    "manifest password check": lambda s: edit_manifest_member(s, "passwordCheck"),
    "manifest cut": lambda s: manifest_path(s).write_text(manifest_path(s).read_text()[:400]),
    "manifest missing": lambda s: manifest_path(s).unlink(),
    "manifest older": lambda s: put_back_after_signing(s, manifest_path(s)),
    "journal edited": lambda s: flip(journal(s), 60),
    "journal cut": lambda s: journal(s).write_bytes(journal(s).read_bytes()[:-5]),
    "journal longer": lambda s: journal(s).write_bytes(journal(s).read_bytes() + b"\xff" * 9),
    "journal missing": lambda s: journal(s).unlink(),
    "journal older": lambda s: put_back_after_signing(s, journal(s)),
    "UTC-- address": lambda s: edit(wallet_file(s), ALICE, BOB),
    "UTC-- copied": lambda s: shutil.copy(wallet_file(s), wallet_file(s).with_name("UTC--copy")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named_and_repaired(signer, damage):
    DAMAGE[damage](signer)
    signing = ["sign", request(signer, payment()), *consent(signer)]
    assert damage.split()[0] in signer.fails(3, "vault-damaged", *signing)
    damaged = digests(signer.home / "sign")

    repaired = signer.json("repair", *consent(signer))
    assert [(each["name"], each["address"]) for each in repaired["wallets"]] == [("cold", ALICE)]
    assert digests(signer.folder / repaired["setAside"] / "sign") == damaged
    signer.ok(*signing)
    assert signer.json("log", "--all")["entries"][-2]["kind"] == "repair"


def test_a_missing_wallet_file_costs_only_that_wallet(signer):
    signer.ok(*importing(signer, "k", "key", KEY))
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    file = wallet_file(signer)
    file.unlink()
    assert file.name in signer.fails(3, "vault-damaged", "owns", KEY_ADDRESS, *signer.unlock)
    assert ALICE in " ".join(signer.json("repair", *consent(signer))["lost"])
    assert list(wallets(signer)) == ["k"]
    assert len(signer.json("contact", "list")["contacts"]) == 1
    assert ALICE in signer.json("log", "--all")["entries"][-1]["text"]


def test_a_wallet_file_from_before_a_password_change_is_named_and_kept_aside(signer):
    file = wallet_file(signer)
    older = file.read_bytes()
    new = ["--password-file", signer.file("new", "a new password")]
    signer.ok("password", *signer.unlock, "--new-password-file", new[1])
    file.write_bytes(older)
    assert file.name in signer.fails(3, "vault-damaged", "pair", "cold", *new)
    aside = signer.json("repair", "--yes", *new)["setAside"]
    assert (signer.folder / aside / "sign" / "keystore" / file.name).read_bytes() == older


def test_yes_does_not_vouch_for_an_edited_contact(signer):
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    signer.ok("policy", "set", signer.file("policy.json", {"chains": [1]}), *consent(signer))
    edit(manifest_path(signer), BOB, CAROL)
    signer.fails(3, "vault-damaged", "sign", request(signer, payment(to=CAROL)), *consent(signer))
    signer.ok("repair", *consent(signer))
    assert signer.json("contact", "list")["contacts"] == []
    assert signer.json("policy", "show")["policy"] == {"chains": [1]}


def test_a_passphrase_wallet_is_rebuilt_only_with_its_passphrase(signer):
    passphrase = ["--passphrase-file", signer.file("passphrase", "more")]
    hidden = signer.json(*importing(signer, "hidden", "mnemonic", MNEMONIC), *passphrase)
    manifest_path(signer).unlink()
    without = signer.json("repair", *consent(signer))
    assert [wallet["name"] for wallet in without["wallets"]] == ["cold"]
    assert "passphrase" in " ".join(without["lost"])
    again = signer.json("repair", "--home", without["setAside"], *consent(signer), *passphrase)
    assert {wallet["address"] for wallet in again["wallets"]} == {ALICE, hidden["address"]}


def test_repair_changes_nothing_without_damage_the_password_or_consent(signer):
    whole = digests(signer.home)
    signer.ok("repair", *consent(signer))
    assert digests(signer.home) == whole
    journal(signer).unlink()
    damaged = digests(signer.home)
    signer.fails(3, "wrong-password", "repair", "--yes", "--password-file", signer.file("p", "no"))
    signer.fails(2, "no-terminal", "repair", *signer.unlock)
    assert digests(signer.home) == damaged


def test_what_a_desktop_leaves_in_the_folders_is_no_damage(signer):
    for folder in ["keystore", "staging"]:
        (signer.home / "sign" / folder / "New Folder" / "inner").mkdir(parents=True)
        (signer.home / "sign" / folder / ".directory").write_text("")
    sign(signer, payment())


def test_verify_says_whether_it_had_the_password(signer):
    assert signer.json("log", "verify", *signer.unlock)["authenticated"]
    assert not signer.json("log", "verify")["authenticated"]
    flip(journal(signer), 60)
    assert "entry 1" in signer.fails(3, "vault-damaged", "log", "verify")


def test_a_newer_vault_is_left_alone(signer):
    edit(manifest_path(signer), '"version": 2,\n  "counter"', '"version": 3,\n  "counter"')
    signer.fails(2, "newer-version", "wallet", "list")
    signer.fails(2, "newer-version", "repair", *consent(signer))


def test_a_damaged_vault_still_reviews_and_takes_a_backup(signer):
    signer.ok("backup", "vault.backup", *signer.unlock)
    manifest_path(signer).write_text("")
    assert "knows no contacts" in signer.ok("review", request(signer, payment())).text
    signer.ok("restore", "vault.backup", *consent(signer))
    signer.ok("owns", ALICE, *signer.unlock)
