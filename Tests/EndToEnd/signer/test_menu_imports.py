"""Bringing wallets, contacts and Safes in through the menu."""

import json

import pytest
import shamir_mnemonic
from eth_account import Account

from harness import ALICE, BOB, REPOSITORY
from harness.menu import PAUSE, agree, choose, command, menu, unlock
from harness.signing import KEY, KEY_ADDRESS, consent, payment, request, wallets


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


def test_a_safe_with_no_proof_is_vouched_for(signer):
    card = json.loads((REPOSITORY / "formats" / "safe.example.json").read_text())
    del card["creation"]
    signer.file("card.json", card)
    with menu(signer) as terminal:
        choose(terminal, "Contacts and Safes")
        choose(terminal, "Vouch for a Safe")
        choose(terminal, "The file card.json")
        terminal.answer("A name for the Safe: ", "theirs")
        terminal.expect("You vouch for this address")
        agree(terminal)
        terminal.expect(PAUSE)
    assert [each["standing"] for each in signer.json("safe", "list")["safes"]] == ["contact"]


def test_an_error_that_asks_for_an_option_shows_the_command_to_type(signer):
    signer.ok("contact", "add", "Bob O'Neil", BOB, *consent(signer))
    shown = f'contact add OPTION "Bob O\'Neil" {ALICE}'
    with menu(signer) as terminal:
        choose(terminal, "Contacts and Safes")
        choose(terminal, "Add a contact")
        terminal.answer("The contact's name: ", "Bob O'Neil")
        terminal.answer("The address: ", ALICE)
        terminal.expect("--force")
        terminal.expect(shown)
        terminal.answer(PAUSE, "")
        choose(terminal, "Back")
        command(terminal, shown.replace("OPTION", "--force"))
        agree(terminal)
        terminal.expect(PAUSE)
    assert [each["address"] for each in signer.json("contact", "list")["contacts"]] == [ALICE]


def test_a_mistyped_danger_says_how_the_menu_accepts_it(signer):
    request(signer, payment(to="0x" + "00" * 20)).rename(signer.folder / "burn.json")
    with signer.at_terminal(rows=70) as terminal:
        choose(terminal, "Sign a request")
        choose(terminal, "The file burn.json")
        choose(terminal, "As the file")
        terminal.answer("To accept the danger, type ", "yes")
        terminal.expect("In the menu, take the step again")
    assert not (signer.folder / "burn-response.json").exists()
