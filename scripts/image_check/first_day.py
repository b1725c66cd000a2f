"""By UEFI: from a new stick to a paid payroll, and then a power cut."""

import shutil
import time
from pathlib import Path

from devnet import ETHER
from image_check import disks, keyboard
from image_check.person import PASSWORD, Person
from image_check.trial import SALARY, STAFF, Trial


def play(trial: Trial) -> None:
    person = trial.start("uefi")
    with person.machine as machine:
        by_firmware = trial.wait_for_boot(person, "uefi")
        person.choose_keyboard("German", keyboard.GERMAN)
        prepare_vault(trial, person)
        set_up_wallet(trial, person)
        sign_payroll(trial, person)
        assert machine.accesses("own") == by_firmware
        cut_power_while_signing(trial, person)


def prepare_vault(trial: Trial, person: Person) -> None:
    machine = person.machine
    machine.see("Plug in the vault stick")
    backup = trial.watcher.file("old.backup", "an earlier vault")
    kept = {
        "is the boot stick": Path(shutil.copy(trial.image, trial.folder / "again.img")),
        "seems to hold a vault": disks.fat(trial.folder / "backup.img", "BACKUP", backup),
    }
    for reason, disk in kept.items():
        before = disks.digest(disk)
        machine.plug(disk)
        machine.see(reason)
        machine.pull(disk.stem)
        assert disks.digest(disk) == before
    machine.plug(trial.vault)
    person.answer("press Enter:", "y")
    machine.see(r"MB\) was left as it is")
    assert machine.accesses("vault")[1] == 0
    machine.pull("vault")
    machine.pull("boot")
    time.sleep(2)
    machine.plug(trial.vault)
    machine.see("type ERASE")
    person.photograph("erase")
    person.answer("press Enter:", "ERASE")


def set_up_wallet(trial: Trial, person: Person) -> None:
    person.machine.see("no wallet here yet")
    person.photograph("first-run")
    person.choose("Make a new wallet")
    person.choose("24 words")
    person.answer(r"\[savings\]:")
    person.answer("the new vault:", PASSWORD)
    person.answer("Enter it again:", PASSWORD)
    words = person.copy_words()
    person.go_on()
    person.choose("Check it now")
    person.unlock()
    person.answer("Enter the words:", " ".join(words))
    assert "Warning" not in person.machine.see("The backup gives the wallet").string
    person.go_on()

    person.choose("Show a QR code")
    person.unlock()
    pairing = trial.watcher.file("pairing.ur", "\n".join(person.scan("pairing")))
    person.leave_code()
    address = person.machine.see("first address: (0x[0-9a-fA-F]{40})")[1]
    person.go_on()
    assert address in trial.watcher.ok("wallet", "add", "savings", pairing).text
    trial.net.fund(address, 10 * ETHER)


def sign_payroll(trial: Trial, person: Person) -> None:
    machine, watcher = person.machine, trial.watcher
    table = "address,amount,token\n" + "".join(f"{address},0.01,ETH\n" for address in STAFF)
    payroll = [watcher.file("june.csv", table), "--from", "savings", "--batch", "june"]
    watcher.ok("pay", *payroll, "-o", "payroll.json")
    bonus = ["--from", "savings", "--to", STAFF[0], "--amount", "1"]
    watcher.ok("send", *bonus, "-o", "bonus.json")
    (trial.folder / "EFI" / "BOOT").mkdir(parents=True)
    files = [trial.folder / name for name in ("payroll.json", "bonus.json", "EFI")]
    machine.plug(disks.fat(trial.requests, "REQUESTS", *files))
    # The image mounts a stick only if the kernel reports it as nosuid, nodev and noexec.
    machine.see("Request stick usb1")
    machine.see("EFI folder, so it could be booted from")
    person.photograph("menu")

    review = person.agree_to("payroll.json", "As the file")
    assert "Page 2 of" in review and all(address in review for address in STAFF)
    person.unlock()
    machine.see(r"Signed [\s\S]*can be taken out")
    person.photograph("signed")
    machine.pull("requests")
    disks.check_fat(trial.requests)
    answer = disks.take(trial.requests, "payroll-response.json", trial.folder)
    watcher.ok("broadcast", answer, "--wait")
    assert [trial.net.balance(address) for address in STAFF] == [SALARY] * len(STAFF)
    person.go_on()
    machine.see("Request stick: none")


def cut_power_while_signing(trial: Trial, person: Person) -> None:
    machine = person.machine
    machine.plug(trial.requests)
    person.agree_to("bonus.json", "As the file")
    machine.see("password:")
    # The file system's delayed writes must not pass for the signer's.
    time.sleep(40)
    machine.slow_down("vault", writes_per_second=2)
    before = machine.accesses("vault")[1]
    person.unlock()
    machine.wait_for(lambda: machine.accesses("vault")[1] >= before + 5, "writes", pause=0.05)
    assert "Signed" not in machine.text()
    machine.cut_power()
    print("Cut the power after five writes of a commit.")
    assert b"needs_recovery" in disks.run("dumpe2fs", "-h", trial.vault)
    assert "bonus-response" not in disks.names(trial.requests)
