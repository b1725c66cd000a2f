"""The menu, on a terminal of 80 by 25."""

import json
import os
import re
import signal
from pathlib import Path

import pytest

from harness import ALICE, BOB, MNEMONIC, PASSWORD, Terminal, pictures
from harness.menu import LIST, PAUSE, agree, choose, command, leave, menu, unlock
from harness.signing import digests, payment, request, wallets


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def test_the_first_run_makes_a_wallet_checks_its_backup_and_pairs(blank_signer):
    with menu(blank_signer) as terminal:
        choose(terminal, "Make a new wallet")
        choose(terminal, "24 words")
        terminal.answer("A name for the wallet [savings]: ", "")
        terminal.answer("a password for the new vault: ", PASSWORD)
        terminal.answer("Enter it again: ", PASSWORD)
        terminal.expect("written it down. ")
        paper = dict(re.findall(r"(\d+)\. ([a-z]+)", terminal.text))
        words = [paper[str(number)] for number in range(1, 25)]
        terminal.press("\r")
        for _ in range(3):
            terminal.press(paper[terminal.next_match(r"word \d+: ")[5:-2]] + "\r")
        terminal.answer(PAUSE, "")

        # Another wallet's words fail the check, which is then offered again.
        for typed, verdict in [("abandon " * 23 + "art", "error"), (" ".join(words), "The backup")]:
            choose(terminal, "Check it now")
            unlock(terminal)
            terminal.answer("Enter the words: ", typed)
            terminal.expect(verdict)
            terminal.answer(PAUSE, "")

        choose(terminal, "Show a QR code")
        unlock(terminal)
        assert pictures.watch(terminal)[0] == "crypto-hdkey"
        terminal.press("\r")
        terminal.answer(PAUSE, "")
        terminal.expect(PAUSE)
        assert wallets(blank_signer)["savings"]["address"] in terminal.text
        terminal.press("\r")
        terminal.expect("Sign a request")


def test_an_imported_wallet_is_paired_by_a_file(blank_signer, blank_watcher):
    with menu(blank_signer) as terminal:
        choose(terminal, "Import a wallet")
        choose(terminal, "Its words")
        terminal.answer("A name for the wallet", "old one")
        terminal.answer("Enter the words: ", MNEMONIC)
        terminal.answer("if that is all: ", "")
        terminal.answer("a password for the new vault: ", PASSWORD)
        terminal.answer("Enter it again: ", PASSWORD)
        terminal.answer(PAUSE, "")
        choose(terminal, "Later")
        choose(terminal, "Write the file old one-pairing.json")
        unlock(terminal)
        terminal.answer(PAUSE, "")
        terminal.expect("wallet add 'old one' 'old one-pairing.json'")
        leave(terminal)
    assert ALICE in json.dumps(blank_watcher.json("wallet", "add", "w", "old one-pairing.json"))


def test_a_file_is_found_as_it_appears_and_no_answer_is_replaced(signer):
    signer.file("-a b-response.json", "an earlier answer")
    with menu(signer) as terminal:
        choose(terminal, "Sign a request")
        terminal.expect("Another file")
        assert "response" not in terminal.text
        request(signer, payment()).rename(signer.folder / "-a b.json")
        choose(terminal, "The file -a b.json")
        choose(terminal, "As the file -a b-response-2.json")
        terminal.expect(BOB)
        agree(terminal)
        leave(terminal)
    assert (signer.folder / "-a b-response.json").read_text() == "an earlier answer"
    assert len(json.loads((signer.folder / "-a b-response-2.json").read_text())["responses"]) == 1


@pytest.mark.parametrize("device", ["camera", "hand scanner"])
def test_a_scanned_request_is_answered_by_a_code(signer, watcher, device):
    frames = watcher.send(BOB, "1", form="ur").read_text().split()
    signer.env["COLDPAIR_CAMERA"] = str(signer.file("camera.y4m", pictures.film(frames)))
    with signer.at_terminal(rows=70) as terminal:
        choose(terminal, "Sign a request")
        if device == "camera":
            choose(terminal, "Scan it with the camera")
        else:
            choose(terminal, "Scan it with a hand scanner")
            terminal.answer("Scan the code now", "\r".join(frames))
        agree(terminal)
        assert pictures.watch(terminal)[0] in ("eth-signature", "coldpair-response")
    assert BOB in signer.ok("log").text


def test_addresses_contacts_and_a_backup(signer, blank_signer):
    with menu(signer) as terminal:
        choose(terminal, "Show an address")
        unlock(terminal)
        terminal.expect(ALICE)
        terminal.answer(PAUSE, "")
        choose(terminal, "Contacts and Safes")
        choose(terminal, "Add a contact")
        terminal.answer("The contact's name: ", "bob")
        terminal.answer("The address: ", BOB)
        agree(terminal)
        terminal.answer(PAUSE, "")
        choose(terminal, "List the Safes")
        terminal.expect("There are no Safes.")
        terminal.answer(PAUSE, "")
        choose(terminal, "Back")
        choose(terminal, "Back up")
        choose(terminal, "Write the whole vault")
        choose(terminal, "Write the file vault.backup")
        unlock(terminal)
        leave(terminal)
    with menu(blank_signer) as terminal:
        choose(terminal, "Restore a backup file")
        choose(terminal, "The file vault.backup")
        terminal.answer("the backup's password: ", PASSWORD)
        leave(terminal)
    assert [each["address"] for each in blank_signer.json("contact", "list")["contacts"]] == [BOB]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("coldpair-sign wallet list", ALICE),
        ("wallet list --home elsewhere", "--home is given twice"),
        ("contact remove 'no one", "the quote ' is not closed"),
        ("contact remove 'no one'", '"no one"'),
    ],
)
def test_any_other_command_is_typed_and_keeps_to_the_vault(signer, line, shown):
    with menu(signer, "menu") as terminal:
        command(terminal, line)
        terminal.expect(shown)
        leave(terminal)


def test_each_action_has_a_fresh_process_under_the_filter(signer):
    seen = []
    with menu(signer) as terminal:
        for _ in range(2):
            choose(terminal, "Show an address")
            terminal.expect("password: ")
            seen += children(terminal.pid)
            for pid in (terminal.pid, seen[-1]):
                assert "Seccomp:\t2" in Path(f"/proc/{pid}/status").read_text()
            terminal.press(PASSWORD + "\r")
            terminal.expect(PAUSE)
            assert children(terminal.pid) == []
            terminal.press("\r")
    assert len(set(seen)) == 2


def test_the_menu_outlives_a_stopped_or_killed_action(signer):
    with menu(signer) as terminal:
        choose(terminal, "Sign a request")
        choose(terminal, "Scan it with a hand scanner")
        terminal.expect("Scan the code now")
        terminal.press("\x03")
        terminal.expect("You stopped the command.")
        terminal.answer(PAUSE, "")

        command(terminal, "wallet export cold --format mnemonic --yes")
        unlock(terminal)
        terminal.expect("written it down. ")
        assert "junk" in terminal.text
        os.kill(children(terminal.pid)[0], signal.SIGKILL)
        terminal.expect("Signal 9 ended the command.")
        assert "junk" not in terminal.text
        leave(terminal)
        assert terminal.echoes


def test_a_wrong_number_is_asked_again(signer):
    with menu(signer, "--home", signer.home) as terminal:
        terminal.answer(LIST, "99")
        terminal.expect("That is not one of the numbers.")
        terminal.expect(LIST)
        terminal.press("\x04")
        assert terminal.finish() == 0


def test_a_damaged_vault_is_not_taken_for_a_first_run(signer):
    (signer.home / "sign" / "manifest.json").unlink()
    with menu(signer) as terminal:
        terminal.expect(LIST)
        assert "cannot be read" in terminal.text and "Repair it" in terminal.text
        assert "Make a new wallet" not in terminal.text


def test_a_script_gets_no_menu(signer):
    assert "no terminal" in signer.run("menu").text
    with menu(signer, "menu", "--yes") as terminal:
        assert terminal.finish() == 2
    piped = ["bash", "-o", "pipefail", "-c", '"$0" | cat', *signer.command()]
    with Terminal(piped, signer.folder, signer.env, 80, 25) as terminal:
        assert terminal.finish() == 2
        assert b"Usage:" in terminal.transcript


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["ctrl-c", "ctrl-d"])
def test_each_step_can_be_left_and_changes_nothing(signer, key):
    steps = [("The contact's name: ", "bob"), ("The address: ", BOB), ("[y/N] ", "y")]
    steps.append(("password: ", PASSWORD))
    before = digests(signer.home)
    with menu(signer) as terminal:
        choose(terminal, "Contacts and Safes")
        for count, (last, _) in enumerate(steps):
            choose(terminal, "Add a contact")
            for question, line in steps[:count]:
                terminal.answer(question, line)
            terminal.expect(last)
            terminal.press(key)
            if count >= 2:
                terminal.expect(PAUSE)
                terminal.press(key)
        for _ in range(2):
            terminal.expect(LIST)
            terminal.press(key)
        assert terminal.finish() == 0 and terminal.echoes
    assert digests(signer.home) == before


def test_a_secret_that_is_typed_after_its_prompt_has_ended_is_not_shown(signer):
    with menu(signer) as terminal:
        choose(terminal, "Show an address")
        terminal.expect("password: ")
        terminal.press("\x03")
        terminal.answer(PAUSE, PASSWORD)
        terminal.expect(LIST)
        assert PASSWORD.encode() not in terminal.transcript


def test_hostile_file_names_are_text_and_take_one_row_each(signer):
    first = request(signer, payment())
    for name in ["a\x1b[2Jb", "c\nd", "\u202egnp", *(letter * 240 for letter in "wxyz")]:
        signer.file(f"{name}.json", first.read_text())
    with menu(signer) as terminal:
        choose(terminal, "Sign a request")
        terminal.expect("Another file")
        terminal.wait_until(lambda: terminal.text.endswith(LIST.strip()))
        assert terminal.text.startswith("Sign a request")
        for shown in [r"c\u{a}d.json", r"\u{202e}gnp.json", "www...www", "zzz.json"]:
            assert shown in terminal.text
        choose(terminal, r"The file a\u{1b}[2Jb.json")
        choose(terminal, "As the file")
        agree(terminal)
        leave(terminal)
    assert (signer.folder / "a\x1b[2Jb-response.json").exists()
