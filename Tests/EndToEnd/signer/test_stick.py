"""The signer's side of the image, and the rules of its scripts. `make image-check` boots it."""

import os
import subprocess
import threading

import pytest

from harness import REPOSITORY
from harness.menu import PAUSE, agree, choose, menu
from harness.signing import consent, payment, request

SCRIPTS = REPOSITORY / "scripts/image/root/usr/lib/stick"


@pytest.fixture
def stick(signer):
    """The folder that the image's scripts keep, with two sticks in it."""
    folder = signer.folder / "stick"
    for name in ("usb1", "usb2"):
        (folder / name).mkdir(parents=True)
    (folder / "status").write_text("Warning: this stick could be booted from.\n")
    os.mkfifo(folder / "ask")
    os.mkfifo(folder / "answer")
    signer.env["COLDPAIR_STICK"] = str(folder)
    return folder


def shell(lines, folder):
    sources = f". '{SCRIPTS}/disks.sh'; . '{SCRIPTS}/vault.sh'"
    command = ["bash", "-c", f"{sources}\n{lines}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


@pytest.mark.parametrize(
    ("flush", "verdict"), [("done", "can be taken out"), ("failed", "could not be flushed")]
)
def test_a_request_stick_may_go_only_once_it_is_flushed(signer, stick, flush, verdict):
    request(signer, payment()).rename(stick / "usb1" / "pay.json")
    wishes = []

    def serve():
        for answer in ("done", flush):
            wish = (stick / "ask").read_text().strip()
            wishes.append((wish, (stick / "usb1" / "pay-response.json").exists()))
            (stick / "answer").write_text(answer + "\n")

    threading.Thread(target=serve, daemon=True).start()
    with menu(signer) as terminal:
        terminal.expect("could be booted from")
        choose(terminal, "Sign a request")
        choose(terminal, "The file usb1/pay.json")
        choose(terminal, "As the file")
        agree(terminal)
        terminal.expect(verdict)
        terminal.expect(PAUSE)
        assert ("can be taken out" in terminal.text) == (flush == "done")
    assert wishes == [("write", False), ("flush", True)]


def test_file_names_cannot_push_a_warning_off_the_screen(signer, stick):
    for number in range(30):
        (stick / "usb1" / f"{number:0240}.json").touch()
    with menu(signer) as terminal:
        choose(terminal, "Sign a request")
        terminal.expect("then Enter: ")
        assert "could be booted from" in terminal.text and "not listed" in terminal.text


@pytest.mark.parametrize(
    "line",
    [
        "create new",
        "create new --key",
        "export cold --yes --format mnemonic",
        "export cold --yes --format key",
    ],
)
def test_no_secret_is_written_unencrypted(signer, stick, line):
    arguments = ["wallet", *line.split(), "--out", stick / "usb1" / "secret", *signer.unlock]
    assert "never written to a stick" in signer.fails(2, "usage", *arguments)
    assert list((stick / "usb1").iterdir()) == []


@pytest.mark.parametrize("trace", ["cold-pairing.json", "june/pay-response-2.json"])
@pytest.mark.parametrize("kind", ["backup", "keystore"])
def test_encrypted_keys_stay_off_a_stick_that_travels(signer, stick, trace, kind):
    (stick / "usb1" / "june").mkdir()
    (stick / "usb1" / trace).touch()
    export = ["wallet", "export", "cold", "--format", "keystore", "--light-kdf"]
    export += ["--allow", "sibling-keys", "--keystore-password-file", signer.unlock[1], "--out"]
    line = [*consent(signer), *(["backup"] if kind == "backup" else export)]
    assert "online machine" in signer.fails(2, "usage", *line, stick / "usb1" / "keys")
    assert not (stick / "usb1" / "keys").exists()
    signer.ok(*line, stick / "usb2" / "keys")
    assert (stick / "usb2" / "keys").exists()


@pytest.mark.parametrize("lacking", [None, "nosuid", "nodev", "noexec"])
def test_a_mount_is_undone_unless_the_kernel_reports_it_as_inert(tmp_path, lacking):
    options = ",".join(name for name in ("ro", "nosuid", "nodev", "noexec") if name != lacking)
    table = f"/dev/sdb1 usb1 vfat {options} 0 0\n/dev/sdc1 usb10 vfat ro,nosuid,nodev,noexec 0 0\n"
    (tmp_path / "mounts").write_text(table)
    lines = """
        mount_table=mounts
        mount() { :; }
        umount() { echo unmounted; }
        mount_fat /dev/sdb1 usb1 ro && echo kept
    """
    assert shell(lines, tmp_path) == ("unmounted\n" if lacking else "kept\n")


@pytest.mark.parametrize(
    ("search", "is_offered"),
    [("true", True), ("echo old.backup", False), ("false", False), ("kill $BASHPID", False)],
)
def test_erasing_is_offered_only_after_a_whole_search(tmp_path, search, is_offered):
    lines = f"""
        look=look disk=none
        for name in describe mount_fat umount say ask; do eval "$name() {{ echo; }}"; done
        volumes() {{ echo none1; }}
        title() {{ echo "$1"; }}
        find() {{ {search}; }}
        prepare_vault
        echo "$notice"
    """
    shown = shell(lines, tmp_path)
    assert ("Make this the vault stick?" in shown) == is_offered
    assert "was left as it is" in shown
