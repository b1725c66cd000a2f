"""The signer as a person meets it, on a pseudo-terminal."""

import hashlib
import re

import shamir_mnemonic
from eth_account import Account
from mnemonic import Mnemonic

from harness import ALICE, BOB, MNEMONIC, PASSWORD, Signer
from harness.signing import (
    OTHER_WORDS,
    consent,
    edit,
    manifest_path,
    payment,
    request,
    token_call,
    wallets,
)

Account.enable_unaudited_hdwallet_features()


def copy_words(terminal):
    terminal.expect("written it down. ")
    words = dict(re.findall(r"(\d+)\. ([a-z]+)", terminal.text))
    terminal.press("\r")
    return [words[str(number + 1)] for number in range(len(words))]


def pass_quiz(terminal, words):
    for _ in range(3):
        terminal.expect("Enter word ")
        terminal.expect(": ")
        position = int(re.findall(rb"Enter word (\d+)", terminal.transcript)[-1])
        terminal.press(words[position - 1] + "\r")


def test_the_first_wallet_sets_the_password_and_quizzes_the_words(blank_signer):
    with blank_signer.at_terminal("wallet", "create", "new", "--light-kdf") as terminal:
        terminal.answer("password for the new vault", PASSWORD)
        terminal.answer("again", PASSWORD)
        words = copy_words(terminal)
        terminal.answer("Enter word", "notaword")
        terminal.answer("see them again. ", "")
        assert copy_words(terminal) == words
        assert wallets(blank_signer) == {}
        pass_quiz(terminal, words)
        assert terminal.finish() == 0
        assert not re.search(r"\d+\. [a-z]+", terminal.text)
        assert PASSWORD.encode() not in terminal.transcript
    listed = blank_signer.json("addresses", "new", *blank_signer.unlock)["addresses"]
    assert (len(words), listed[0]["address"]) == (
        24,
        Account.from_mnemonic(" ".join(words)).address,
    )


def test_a_mistyped_new_password_makes_no_vault(blank_signer):
    with blank_signer.at_terminal("wallet", "create", "new", "--key") as terminal:
        terminal.answer("password for the new vault", PASSWORD)
        terminal.answer("again", PASSWORD + "x")
        assert terminal.finish() == 3
    assert not blank_signer.home.exists()


def test_dice_give_words_that_can_be_recomputed(signer):
    create = ["wallet", "create", "new", "--dice", "--words", 12, *signer.unlock]
    with signer.at_terminal(*create) as terminal:
        terminal.expect("Enter the rolls")
        kernel = bytes.fromhex(re.findall(r"[0-9a-f]{64}", terminal.text)[0])
        terminal.press("6157\r")
        terminal.expect("roll 4")
        terminal.answer("Enter the rolls", "615")
        terminal.answer("3 rolls so far", "2 4 3")
        terminal.answer("6 rolls so far", "")
        terminal.expect("Warning: with 6 rolls")
        terminal.answer("Ctrl-C to stop. ", "")
        words = copy_words(terminal)
        pass_quiz(terminal, words)
        assert terminal.finish() == 0
    entropy = hashlib.sha256(kernel + b"615243").digest()[:16]
    assert " ".join(words) == Mnemonic("english").to_mnemonic(entropy)


def test_shares_are_shown_one_by_one_and_typed_back(signer):
    with signer.at_terminal("wallet", "create", "s", "--shares", "2/2", *signer.unlock) as terminal:
        shares = []
        for _ in range(2):
            words = copy_words(terminal)
            pass_quiz(terminal, words)
            shares.append(" ".join(words))
        assert terminal.finish() == 0
    assert len(shamir_mnemonic.combine_mnemonics(shares)) == 32
    check = ["wallet", "check", "s", "--format", "shares", *signer.unlock]
    with signer.at_terminal(*check) as terminal:
        for typed in [shares[0], shares[1].rsplit(" ", 1)[0], shares[1], ""]:
            terminal.answer("Enter a share", typed)
        assert terminal.finish() == 0


def test_pasted_words_and_a_passphrase_are_not_echoed(signer):
    arguments = ["wallet", "import", "w", "--format", "mnemonic", "--passphrase"]
    with signer.at_terminal(*arguments) as terminal:
        terminal.answer("Enter the words", OTHER_WORDS.replace(" ", "\r"))
        terminal.answer("12 words so far", "")
        terminal.answer("passphrase", "open sesame")
        terminal.answer("again", "open sesame")
        terminal.answer("vault's password", PASSWORD)
        assert terminal.finish() == 0
        assert not re.search(rb"sausage|sesame", terminal.transcript)
    expected = Account.from_mnemonic(OTHER_WORDS, passphrase="open sesame").address
    assert wallets(signer)["w"]["address"] == expected


def test_exported_words_leave_the_screen(signer):
    export = ["wallet", "export", "cold", "--format", "mnemonic", *signer.unlock]
    with signer.at_terminal(*export) as terminal:
        assert copy_words(terminal) == MNEMONIC.split()
        assert terminal.finish() == 0
        assert "junk" not in terminal.text


def test_signing_shows_asks_and_unlocks_last(signer):
    with signer.at_terminal("sign", request(signer, payment()), "-o", "r.json") as terminal:
        terminal.expect("Sign this? [y/N] ")
        assert BOB in terminal.text and "1 ETH" in terminal.text
        assert b"password" not in terminal.transcript
        terminal.press("y\r")
        terminal.answer("vault's password", PASSWORD)
        assert terminal.finish() == 0
    assert (signer.folder / "r.json").exists()


def test_what_was_typed_ahead_does_not_answer(signer):
    with signer.at_terminal("sign", request(signer, payment()), *signer.unlock) as terminal:
        terminal.press("y\r" * 20)
        terminal.answer("Sign this? [y/N] ", "n")
        assert terminal.finish() == 3
    assert signer.json("log")["entries"] == []


def test_a_danger_needs_its_code_typed(signer):
    unlimited = request(signer, token_call("0x095ea7b3", 2**256 - 1))
    arguments = ["sign", unlimited, "-o", "r.json", "--allow", "new-spender", *signer.unlock]
    with signer.at_terminal(*arguments) as terminal:
        terminal.answer("type unlimited-approval: ", "y")
        assert terminal.finish() == 3
    with signer.at_terminal(*arguments) as terminal:
        terminal.answer("type unlimited-approval: ", "unlimited-approval")
        terminal.answer("Sign this? [y/N] ", "y")
        assert terminal.finish() == 0


def test_ctrl_c_at_the_password_gives_the_terminal_back(signer):
    with signer.at_terminal("addresses", "cold") as terminal:
        terminal.expect("vault's password")
        assert not terminal.echoes
        terminal.press("half\x03")
        assert terminal.finish() == 3
        assert terminal.echoes


def test_removal_needs_the_name_typed(signer):
    for typed, status, left in [("y", 3, ["cold"]), ("cold", 0, [])]:
        with signer.at_terminal("wallet", "remove", "cold", *signer.unlock) as terminal:
            terminal.answer("Type its name to go on: ", typed)
            assert terminal.finish() == status
        assert list(wallets(signer)) == left


def test_a_change_while_the_person_reads_is_reviewed_again(signer: Signer):
    arguments = ["sign", request(signer, payment()), "-o", "r.json", *signer.unlock]
    with signer.at_terminal(*arguments) as terminal:
        terminal.expect("Sign this? [y/N] ")
        signer.sign(request(signer, payment(value=5)))
        terminal.press("y\r")
        terminal.answer("type nonce-reuse: ", "")
        assert terminal.finish() == 3
    assert len(signer.json("log")["entries"]) == 1


def test_a_manifest_swapped_in_only_for_the_review_signs_nothing(signer):
    signer.ok("contact", "add", "landlord", ALICE, *consent(signer))
    genuine = manifest_path(signer).read_bytes()
    edit(manifest_path(signer), "landlord", "landlady")
    with signer.at_terminal("sign", request(signer, payment()), *signer.unlock) as terminal:
        terminal.expect("Sign this? [y/N] ")
        manifest_path(signer).write_bytes(genuine)
        terminal.press("y\r")
        terminal.expect("manifest.json was edited")
        assert terminal.finish() == 3


def test_a_file_put_among_the_wallets_meanwhile_is_not_deleted(signer):
    stranger = signer.home / "sign" / "keystore" / "UTC--from-geth"
    with signer.at_terminal("wallet", "remove", "cold", *signer.unlock) as terminal:
        terminal.expect("Type its name to go on: ")
        stranger.write_text("precious")
        terminal.press("cold\r")
        assert terminal.finish() == 0
    assert list(stranger.parent.iterdir()) == [stranger]


def test_repair_has_each_kind_of_trust_confirmed(signer):
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    signer.ok("policy", "set", signer.file("policy.json", {"chains": [1]}), *consent(signer))
    edit(manifest_path(signer), '"counter": 3', '"counter": 4')
    with signer.at_terminal("repair", *signer.unlock) as terminal:
        terminal.answer("these wallets? [y/N] ", "y")
        terminal.expect(BOB)
        terminal.answer("Keep the contacts? [y/N] ", "y")
        terminal.answer("Keep the policy? [y/N] ", "n")
        assert terminal.finish() == 0
    assert signer.json("contact", "list")["contacts"] == [{"name": "bob", "address": BOB}]
    assert signer.json("policy", "show")["policy"] == {}
