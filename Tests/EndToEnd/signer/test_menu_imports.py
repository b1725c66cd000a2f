"""Bringing wallets, contacts and Safes in through the menu."""

import pytest
import shamir_mnemonic
from eth_account import Account

from harness import BOB, REPOSITORY
from harness.menu import PAUSE, agree, choose, menu, unlock
from harness.signing import KEY, KEY_ADDRESS, wallets


def start_import(terminal, kind):
    choose(terminal, "Add a wallet")
    choose(terminal, "Import a wallet")
    choose(terminal, kind)


def test_a_key_is_imported_and_checked(signer):
    with menu(signer) as terminal:
        start_import(terminal, "A private key")
        terminal.answer("A name for the wallet: ", "--yes")
        terminal.answer("Enter the private key: ", KEY)
        unlock(terminal)
        terminal.answer(PAUSE, "")
        choose(terminal, "Check it now")
        unlock(terminal)
        terminal.answer("Enter the private key: ", KEY)
        terminal.expect("The backup gives the wallet")
        assert KEY[2:].encode() not in terminal.transcript
    assert wallets(signer)["--yes"]["address"] == KEY_ADDRESS


def test_a_keystore_is_imported(signer):
    signer.file("-old key.json", Account.encrypt(KEY, "theirs", kdf="scrypt", iterations=16))
    with menu(signer) as terminal:
        start_import(terminal, "A keystore file")
        choose(terminal, "The file -old key.json")
        terminal.answer("A name for the wallet: ", "old")
        terminal.answer("the keystore's password: ", "theirs")
        unlock(terminal)
        terminal.answer(PAUSE, "")
        terminal.expect("Step 3 of 3")
    assert wallets(signer)["old"]["address"] == KEY_ADDRESS


def test_shares_are_imported_and_checked(signer):
    [shares] = shamir_mnemonic.generate_mnemonics(1, [(2, 3)], bytes(16), iteration_exponent=0)

    def enter(terminal, *lines):
        for line in [*lines, ""]:
            terminal.answer("Enter a share", line)

    with menu(signer) as terminal:
        start_import(terminal, "SLIP-39 shares")
        terminal.answer("A name for the wallet: ", "split")
        enter(terminal, *shares[:2])
        unlock(terminal)
        terminal.answer(PAUSE, "")
        choose(terminal, "Check it now")
        unlock(terminal)
        enter(terminal, *shares[1:])
        terminal.expect("The backup gives the wallet split")


@pytest.mark.parametrize("kind", ["contact", "safe"])
def test_a_contact_or_a_safe_comes_from_a_file_and_is_removed(signer, kind):
    signer.file("people.csv", f"name,address\nbob,{BOB}\n")
    signer.file("card.json", (REPOSITORY / "formats" / "safe.example.json").read_text())
    with menu(signer) as terminal:
        choose(terminal, "Contacts and Safes")
        if kind == "contact":
            choose(terminal, "Import contacts")
            choose(terminal, "The file people.csv")
        else:
            choose(terminal, "Add a Safe")
            choose(terminal, "The file card.json")
            terminal.answer("A name for the Safe: ", "bob")
        agree(terminal)
        terminal.answer(PAUSE, "")
        assert [each["name"] for each in signer.json(kind, "list")[f"{kind}s"]] == ["bob"]
        choose(terminal, "Remove a contact" if kind == "contact" else "Remove a Safe")
        terminal.answer("'s name: ", "bob")
        agree(terminal)
        terminal.expect(PAUSE)
    assert signer.json(kind, "list")[f"{kind}s"] == []
