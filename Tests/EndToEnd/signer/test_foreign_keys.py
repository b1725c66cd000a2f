"""Keystores and shares pass both ways between the signer and other programs."""

import json

import pytest
import shamir_mnemonic
from eth_account import Account
from eth_account.hdaccount import key_from_seed
from mnemonic import Mnemonic

from harness import ALICE, MNEMONIC, Signer, account

REFUSALS = {
    "mac": (3, "wrong-password"),
    "address": (3, "mismatch"),
    "mnemonic": (2, "bad-mnemonic"),
    "iv": (2, "malformed"),
    "no-crypto": (2, "wrong-kind"),
    "version": (2, "unsupported"),
}


def importing(signer, form, file, *options):
    source = ["--format", form, "--file", file]
    return ["wallet", "import", "w", *source, *options, *signer.unlock, "--light-kdf", "--yes"]


def file_password(signer, password):
    return ["--keystore-password-file", signer.file("file-password", password + "\r\n")]


def first_address(seed):
    return Account.from_key(key_from_seed(seed, "m/44'/60'/0'/0/0")).address


def test_each_public_keystore_gives_its_address_or_its_refusal(tmp_path, vectors):
    entries = json.loads((vectors / "keystores" / "index.json").read_text())
    assert entries
    for number, entry in enumerate(entries):
        signer = Signer(tmp_path, home=f"home-{number}")
        file, password = vectors / "keystores" / entry["file"], entry["password"]
        command = importing(signer, "keystore", file, *file_password(signer, password))
        if entry["expect"] == "ok":
            assert signer.json(*command)["address"] == entry["address"], file
        else:
            signer.fails(*REFUSALS[entry["quirk"].split(":")[0]], *command)
            assert signer.json("wallet", "list")["wallets"] == []


@pytest.mark.parametrize("kdf", ["scrypt", "pbkdf2"])
def test_eth_accounts_keystore_opens_here(blank_signer, kdf):
    keystore = Account.encrypt(account().key, "pässword", kdf=kdf, iterations=1024)
    file, password = blank_signer.file("k", keystore), file_password(blank_signer, "pässword")
    assert (
        blank_signer.json(*importing(blank_signer, "keystore", file, *password))["address"] == ALICE
    )


@pytest.mark.parametrize(
    ("form", "options", "plaintext"),
    [
        ("keystore", ["--index", 1, "--allow", "sibling-keys"], account(1).key),
        ("trust-keystore", [], MNEMONIC.encode()),
    ],
    ids=["geth", "trust"],
)
def test_our_keystore_opens_in_eth_account(signer, form, options, plaintext):
    out = signer.folder / "exported.json"
    unlocking = [*file_password(signer, "pässword"), *signer.unlock, "--yes"]
    signer.ok("wallet", "export", "cold", "--format", form, "--out", out, *options, *unlocking)
    assert Account.decrypt(out.read_text(), "pässword") == plaintext


@pytest.mark.parametrize("extendable", [True, False])
def test_shares_in_groups_open_here_and_ours_open_there(blank_signer, extendable):
    seed, groups = bytes(range(32)), [(1, 1), (2, 3), (3, 5)]
    _, pairs, triples = shamir_mnemonic.generate_mnemonics(2, groups, seed, b"more", extendable)
    file = blank_signer.file("theirs", "\n".join([triples[4], *pairs[1:], *triples[:2]]))
    passphrase = ["--passphrase-file", blank_signer.file("passphrase", "more")]
    wallet = blank_signer.json(*importing(blank_signer, "shares", file, *passphrase))
    assert wallet["address"] == first_address(seed)

    out = blank_signer.folder / "ours.txt"
    options = ["--shares", "3/5", "--out", out, *blank_signer.unlock, "--yes"]
    blank_signer.ok("wallet", "export", "w", "--format", "shares", *options)
    ours = [line for line in out.read_text().splitlines() if line]
    assert shamir_mnemonic.combine_mnemonics(ours[::2]) == seed


@pytest.mark.parametrize("language", ["japanese", "korean", "french", "chinese_traditional"])
def test_words_of_another_language_survive_the_vault(blank_signer, language):
    words = Mnemonic(language).to_mnemonic(bytes(range(100, 132)))
    blank_signer.ok(*importing(blank_signer, "mnemonic", blank_signer.file("words", words)))
    (listed,) = blank_signer.json("addresses", "w", "--count", 1, *blank_signer.unlock)["addresses"]
    assert listed["address"] == first_address(Mnemonic.to_seed(words))
