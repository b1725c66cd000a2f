"""What both programs share: help, versions, suggestions, the home, colour, pipes and windows."""

import json
import os
import re
import shlex
import subprocess

import pytest

from harness import ALICE, BOB, REPOSITORY

REQUEST = REPOSITORY / "formats" / "request.example.json"
COLOUR = re.compile(rb"\x1b\[[0-9;]*m")


@pytest.fixture(params=["blank_signer", "blank_watcher"])
def program(request):
    return request.getfixturevalue(request.param)


def test_every_commands_help_has_an_example_that_is_understood(program, net):
    """With no home, a command that has understood its line stops before it changes anything."""
    del program.env["HOME"], program.env["COLDPAIR_HOME"]
    for command in program.declarations():
        example = command["example"]
        assert example.startswith(f"{program.name} {command['name']}")
        assert f"\n  {example}\n" in program.ok(*command["name"].split(), "--help").stdout

        words = shlex.split(re.sub(r"(?<=--rpc )\S+", net.url, example))[1:]
        outcome = program.run(*words)
        if outcome.status != 0 and "no home folder" not in outcome.text:
            assert program.run("--json", *words).json["error"]["code"] != "usage", example


def test_an_option_takes_a_value_everywhere_or_nowhere(program):
    """Else it could not be read where it stands before its command."""
    options = [option for command in program.declarations() for option in command["options"]]
    switches = {option["name"] for option in options if option["value"] is None}
    assert switches & {option["name"] for option in options if option["value"]} == set()


def test_the_overview_fits_a_screen_and_leads_to_every_command(program):
    overview = program.ok("--help").stdout
    assert len(overview.splitlines()) <= 30
    for name in (command["name"] for command in program.declarations()):
        family = name.split()[0]
        if not re.search(rf"(  |, ){name}(  |,|\n)", overview):
            assert f" {family}..." in overview
            assert f"\n  {name} " in program.ok(family, "--help").stdout


def test_help_is_found_in_every_usual_way(program):
    listing = program.ok("--help").stdout
    assert program.ok("help").stdout == program.ok("-h").stdout == listing
    assert program.ok("help", "wallet", "list").stdout == program.ok("wallet", "list", "-h").stdout
    group = program.ok("wallet", "--help").stdout
    assert "wallet list" in group and "token list" not in group
    alone = program.run()
    assert (alone.status, alone.stdout, alone.stderr) == (2, "", listing)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("walet list", "The nearest is `wallet`"),
        ("wallet lsit", "The nearest is `wallet list`"),
        ("wallet lsit --help", "The nearest is `wallet list`"),
        ("wallet list --jsno", "The nearest is `--json`"),
        ("--hom x wallet list", "The nearest is `--home`"),
        ("contact add a b --froce", "The nearest is `--force`"),
        ("wallet", "Add one of"),
        ("frobnicate", "--help"),
    ],
)
def test_a_mistyped_name_gets_the_nearest(program, line, advice):
    assert advice in program.fails(2, "usage", *line.split())


def test_a_mistyped_second_word_of_a_whole_command_gets_the_nearest(blank_signer):
    assert "`log verify`" in blank_signer.fails(2, "usage", "log", "verfy")


def test_the_version_names_the_release_and_the_formats(program):
    version = program.json("--version")
    first, *rest = program.ok("--version").stdout.splitlines()
    assert re.fullmatch(r"\d+\.\d+\.\d+", version["version"])
    assert first == f"{program.name} {version['version']}"
    assert all(f"{name} {number}" in " ".join(rest) for name, number in version["formats"].items())
    for name in ["request", "response", "pairing"]:
        example = json.loads((REPOSITORY / "formats" / f"{name}.example.json").read_text())
        assert version["formats"][name] == example["version"]


def test_the_home_is_the_option_else_each_variable_in_turn(blank_watcher):
    watcher, folder = blank_watcher, blank_watcher.folder
    watcher.env["XDG_DATA_HOME"] = str(folder / "data")
    for options, variable, home in [
        (["--home", "chosen"], None, folder / "chosen"),
        ([], "COLDPAIR_HOME", watcher.home),
        ([], "XDG_DATA_HOME", folder / "data" / "coldpair"),
        ([], "HOME", folder / ".local" / "share" / "coldpair"),
    ]:
        assert not home.exists()
        watcher.ok(*options, "contact", "add", "bob", BOB)
        assert [path.name for path in home.iterdir()] == ["watch"]
        assert all(path.stat().st_mode & 0o077 == 0 for path in home.rglob("*"))
        watcher.env.pop(variable, None)


@pytest.mark.parametrize(
    ("settings", "has_colour"),
    [({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)],
)
def test_colour_is_for_a_terminal_that_wants_it(program, settings, has_colour):
    program.env |= settings
    for line in ["--help", "frobnicate"]:
        with program.at_terminal(line) as terminal:
            terminal.finish()
            assert bool(COLOUR.search(terminal.transcript)) == has_colour
            assert program.env["TERM"] != "dumb" or b"\x1b" not in terminal.transcript
        assert "\x1b" not in program.run(line).text


def test_a_pipe_gets_the_result_and_nothing_else(watcher):
    outcome = watcher.ok("send", "--from", "cold", "--to", BOB, "--amount", "1")
    assert outcome.json["format"] == "coldpair-request"
    assert BOB in outcome.stderr
    assert watcher.run("frobnicate").stdout == ""


def run_into(stdout, program, *arguments):
    streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": subprocess.PIPE}
    command = program.command(*arguments)
    return subprocess.run(command, cwd=program.folder, env=program.env, text=True, **streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_a_closed_pipe_ends_quietly_and_a_full_disk_does_not(program, closed_pipe):
    done = run_into(closed_pipe, program, "--help")
    assert (done.returncode, done.stderr) == (1, "")
    with open("/dev/full", "w") as full:
        done = run_into(full, program, "--help")
    assert done.returncode == 1
    assert "standard output" in done.stderr


def test_a_closed_pipe_frees_the_nonce_unless_a_file_has_the_request(watcher, signer, closed_pipe):
    send = ["send", "--from", "cold", "--to", BOB, "--amount", "1", "--json"]
    assert run_into(closed_pipe, watcher, *send).returncode == 1
    assert watcher.json("status")["transactions"] == []

    assert run_into(closed_pipe, watcher, *send, "--out", "request.json").returncode == 1
    response = signer.sign(watcher.folder / "request.json")
    [payment] = watcher.json("broadcast", response, "--wait")["transactions"]
    assert (payment["nonce"], payment["state"]) == (0, "confirmed")


def test_no_file_takes_the_number_of_a_closed_stream(blank_watcher):
    sheet = blank_watcher.folder / "contacts.csv"
    os.mkfifo(sheet)
    closing = ["sh", "-c", 'exec "$@" <&- 2>&-', "sh"]
    command = closing + blank_watcher.command("contact", "import", sheet)
    with subprocess.Popen(command, env=blank_watcher.env, stdout=subprocess.DEVNULL) as program:
        with open(sheet, "w") as pipe:  # waits until the program reads it
            held = [os.readlink(f"/proc/{program.pid}/fd/{number}") for number in (0, 2)]
            pipe.write(f"name,address\nbob,{BOB}\n")
        assert program.wait(60) == 0
    assert held == ["/", "/"]


def shown(program, *arguments, columns):
    with program.at_terminal(*arguments, columns=columns) as terminal:
        assert terminal.finish() == 0
        return COLOUR.sub(b"", terminal.transcript).decode().splitlines()


@pytest.mark.parametrize("columns", [24, 40, 60])
def test_help_fits_a_narrow_window_and_loses_nothing(program, columns):
    lines = shown(program, "--help", columns=columns)
    assert max(map(len, lines)) <= columns
    assert "".join("".join(lines).split()) == "".join(program.ok("--help").stdout.split())


@pytest.mark.parametrize("columns", [30, 48])
def test_a_review_fits_a_narrow_window_and_loses_nothing(blank_signer, columns):
    lines = shown(blank_signer, "review", REQUEST, columns=columns)
    assert max(map(len, lines)) <= columns
    wide = blank_signer.ok("review", REQUEST).stdout
    assert "".join(wide.split()) in "".join("".join(lines).split())
    assert any(ALICE in line for line in lines) == (columns == 48)
