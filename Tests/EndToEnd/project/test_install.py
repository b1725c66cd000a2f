"""`make install`, and its manual pages and completions in the real man, bash, zsh and fish.

scripts/install-check tries the Debian packages, which need a build of their own.
"""

import os
import re
import subprocess

import pytest

from harness import REPOSITORY, Terminal, binary

PROGRAMS = ["coldpair-sign", "coldpair-watch"]
SHELLS = {
    "bash": ("bash --norc", "source /usr/share/bash-completion/bash_completion"),
    "zsh": (
        "zsh --no-rcs",
        "fpath+=$XDG_DATA_DIRS/zsh/site-functions; autoload compinit; compinit -u",
    ),
    "fish": ("fish --private", "set fish_autosuggestion_enabled 0"),
}


def make(target, *settings):
    programs = f"PROGRAMS={binary(PROGRAMS[0]).parent}"
    command = ["make", "--silent", "--directory", REPOSITORY, target, programs, *settings]
    return subprocess.run(command, env={"PATH": os.defpath}, capture_output=True, text=True)


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    done = make("install", f"PREFIX={folder}")
    assert done.returncode == 0, done.stderr
    return folder


def test_install_stays_in_destdir_and_uninstall_takes_only_its_own(tmp_path):
    stage = tmp_path / "a stage"
    settings = [f"DESTDIR={stage}", f"PREFIX={tmp_path}/usr"]
    assert make("install", *settings).returncode == 0
    assert list(tmp_path.iterdir()) == [stage]
    root = stage / tmp_path.relative_to("/") / "usr"
    assert all(os.access(root / "bin" / program, os.X_OK) for program in PROGRAMS)
    assert all(path.stat().st_mode & 0o026 == 0o004 for path in root.rglob("*"))
    assert "share/doc/coldpair-sign/docs/recovery.md" in files_in(root)
    assert "share/doc/coldpair-sign/docs/reference/review.md" in files_in(root)

    (root / "bin" / "another").touch()
    assert make("uninstall", *settings).returncode == 0
    assert files_in(root) == {"bin/another"}


def test_no_package_is_made_of_programs_that_need_swift(tmp_path):
    done = make("deb", f"PACKAGES={tmp_path}")
    assert done.returncode != 0
    assert "needs Swift" in done.stderr
    assert files_in(tmp_path) == set()


@pytest.mark.parametrize("fixture", ["blank_signer", "blank_watcher"])
def test_man_shows_every_command_option_and_example(request, prefix, fixture):
    program = request.getfixturevalue(fixture)
    env = {"PATH": f"{prefix}/bin:{os.defpath}", "MANWIDTH": "200", "LANG": "C.UTF-8"}
    done = subprocess.run(
        ["man", "--warnings", program.name], env=env, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    installed = prefix / "share" / "man" / "man1" / f"{program.name}.1"
    assert program.json("manual")["manual"] == installed.read_text().splitlines()
    assert "\nCOMMANDS: EVERYDAY\n" in done.stdout
    page = " ".join(done.stdout.split())
    for command in program.declarations():
        helps = [option[key] for option in command["options"] for key in ("name", "help")]
        wanted = [command["summary"], command["example"], *helps]
        assert [text for text in wanted if text not in page] == []


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_the_real_shell(prefix, tmp_path, shell):
    (tmp_path / "request.json").touch()
    # Else fish would start, and leave behind, a scan of all the machine's manual pages.
    (tmp_path / ".local/share/fish/generated_completions").mkdir(parents=True)
    command, setup = SHELLS[shell]
    env = {
        "PATH": f"{prefix}/bin:{os.defpath}",
        "XDG_DATA_DIRS": f"{prefix}/share",
        "HOME": str(tmp_path),
        "TERM": "xterm-256color",
        "LANG": "C.UTF-8",
        # Fish 4 would send escapes that the tests' terminal does not know, and prints as text.
        "fish_features": "no-keyboard-protocols",
    }
    with Terminal(command.split(), tmp_path, env, columns=200, rows=50) as terminal:
        terminal.press(f"{setup}; expr 6000 + 543\r")
        terminal.expect("6543")
        for typed, completed in [
            ("coldpair-sign wal\tim\t", "coldpair-sign wallet import"),
            ("coldpair-sign wallet import old --sch\tledger-li\t", "--scheme ledger-live"),
            ("coldpair-sign wallet export old --format=tr\t", "--format=trust-keystore"),
            ("coldpair-sign wallet create new --words 2\t", "--words 24"),
            ("coldpair-sign --home x sign --allow unl\treq\t", "unlimited-approval request.json"),
            ('coldpair-sign --home "a b" wal\tim\t', '"a b" wallet import'),
            ("coldpair-watch send --out=req\t", "--out=request.json"),
            ("coldpair-watch send --memo req\t!", "--memo req!"),
            ("coldpair-watch --network a:b bro\t--wait-s\t", "broadcast --wait-seconds"),
        ]:
            terminal.press("\x15" + typed)  # Ctrl-U clears the line
            ending = re.compile(re.escape(completed) + "$", re.MULTILINE)
            terminal.wait_until(lambda ending=ending: ending.search(terminal.text))
    assert not (tmp_path / ".local/share/coldpair").exists()


def test_each_command_is_offered_exactly_its_options(blank_watcher):
    for command in blank_watcher.declarations():
        offered = blank_watcher.ok("completions", "bash", "--", *command["name"].split(), "--")
        assert offered.stdout.split() == [option["name"] for option in command["options"]]


def test_a_tilde_in_the_prefix_is_the_home(tmp_path):
    place = [REPOSITORY / "scripts/place", "install", "~/.local", binary("coldpair-sign")]
    (tmp_path / "elsewhere").mkdir()
    subprocess.run(
        place, cwd=tmp_path / "elsewhere", env={"PATH": os.defpath, "HOME": tmp_path}, check=True
    )
    assert (tmp_path / ".local/bin/coldpair-sign").is_file()
    assert list((tmp_path / "elsewhere").iterdir()) == []
