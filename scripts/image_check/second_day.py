"""By BIOS, under another layout: the vault is whole after the power cut, and signs on."""

import re
import shutil
import time
from pathlib import Path

from devnet import ETHER
from image_check import disks, keyboard
from image_check.person import Person
from image_check.trial import SALARY, STAFF, Trial

# Elsewhere these send a signal, restart the machine, or switch to another console.
WAYS_OUT = ["ctrl+c", "ctrl+z", "alt+sysrq+b", "ctrl+alt+f2", "alt+right"]


def play(trial: Trial) -> None:
    twin = Path(shutil.copy(trial.vault, trial.folder / "twin.img"))
    person = trial.start("bios")
    with person.machine as machine:
        machine.plug(twin)
        by_firmware = trial.wait_for_boot(person, "bios")
        person.choose_keyboard("Spanish", keyboard.SPANISH)
        machine.see("Plug in the vault stick")
        for chord in WAYS_OUT:
            machine.press(chord)
        time.sleep(5)
        assert "Plug in the vault stick" in machine.text(), "a stick that was in was taken"
        machine.plug(trial.vault)
        check_vault_is_whole(person)
        check_twin_is_left_alone(person, twin)
        sign_bonus(trial, person)
        back_up(trial, person)
        pull_vault_and_power_off(trial, person, by_firmware)
    disks.run("e2fsck", "-fn", trial.vault)


def check_vault_is_whole(person: Person) -> None:
    person.command("log verify")
    person.unlock()
    shown = person.machine.see("Press Enter to go on").string
    person.photograph("journal")
    whole = re.search(r"The journal is whole: \d+ entries with (\d+) signatures", shown)
    assert whole and int(whole[1]) >= len(STAFF), shown
    person.go_on()


def check_twin_is_left_alone(person: Person, twin: Path) -> None:
    """It has the vault's label and a vault, and came at the start and as a request stick."""
    machine = person.machine
    assert machine.accesses("twin")[1] == 0
    machine.pull("twin")
    time.sleep(2)
    machine.plug(twin)
    machine.see("could not be mounted as FAT or exFAT, and is left alone")
    assert machine.accesses("twin")[1] == 0
    machine.pull("twin")


def sign_bonus(trial: Trial, person: Person) -> None:
    person.machine.plug(trial.requests)
    person.agree_to("bonus.json", "As a QR code")
    person.unlock()
    answer = trial.watcher.file("answer.ur", "\n".join(person.scan("answer")))
    person.leave_code()
    trial.watcher.ok("broadcast", answer, "--wait")
    assert trial.net.balance(STAFF[0]) == SALARY + ETHER
    person.machine.pull("requests")
    person.machine.see("Request stick: none")


def back_up(trial: Trial, person: Person) -> None:
    spare = disks.exfat(trial.folder / "spare.img")
    person.machine.plug(spare)
    assert "Warning" not in person.machine.see("Like most sticks it could be booted from").string
    person.choose("Back up")
    person.choose("Write the whole vault")
    person.machine.see("spare stick")
    person.photograph("backup")
    person.choose("Write the file usb1/vault.backup")
    person.unlock()
    person.machine.see(r"read it back[\s\S]*can be taken out")
    person.machine.pull("spare")
    assert b"files 1" in disks.run("fsck.exfat", "-n", spare)
    person.go_on()
    person.machine.see("Request stick: none")
    person.machine.plug(spare)
    person.machine.see("it holds a backup")
    person.machine.pull("spare")


def pull_vault_and_power_off(trial: Trial, person: Person, by_firmware: tuple[int, int]) -> None:
    machine = person.machine
    machine.see("Sign a request")
    machine.pull("vault")
    machine.see("The vault stick was taken out")
    machine.plug(trial.vault)
    person.choose("Power off, or")
    person.choose("Change the text size")
    person.answer("16, then Enter:", "16")
    machine.see("Sign a request")
    person.photograph("small-text")
    person.choose("Power off, or")
    machine.see("Back to the signer")
    assert machine.accesses("own") == by_firmware
    person.choose("Power off")
    machine.wait_until_off()
