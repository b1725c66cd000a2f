"""The record holds what really ran, and its check fails for what did not."""

import os
import subprocess
import sys

import pytest

from harness import REPOSITORY, coverage, record
from harness.bridge import PAYMENT
from harness.guide_reader import Reader
from harness.signing import payment, request
from harness.tracking import running, wait_until

SIGN = "coldpair-sign"
SMALL = coverage.Declared(
    commands={SIGN: {"log": ["--all", "--help"], "log verify": ["--home", "--help"]}},
    errors=["usage"],
    findings=["high-fee"],
    states=["final"],
)
# Each run is the only one to show the gap that it is listed under.
RUNS = {
    f"command {SIGN} log verify": ("--home x log verify", 0, ""),
    f"option {SIGN} --all": ("log --all --home=x", 0, ""),
    f"option {SIGN} --help": ("--help", 0, ""),
    "error usage": ("lgo", 2, '{"error": {"code": "usage"}}'),
    "finding high-fee": ("log", 0, '{"code": "high-fee", "severity": "danger"}'),
    "state final": ("log", 0, '{"state": "final"}'),
}


def gaps(*runs, program=SIGN):
    observed = [record.observe([program, *line.split()], *ending) for line, *ending in runs]
    return coverage.gaps(SMALL, observed)


def test_a_full_record_has_no_gap():
    assert gaps(*RUNS.values()) == []


@pytest.mark.parametrize("gap", RUNS)
def test_each_kind_of_gap_is_named(gap):
    assert gaps(*(run for shown, run in RUNS.items() if shown != gap)) == [gap]


@pytest.mark.parametrize(
    ("program", "line", "status"),
    [
        (SIGN, "log --all", 2),
        (SIGN, "log --all --help", 0),
        (SIGN, "help log --all", 0),
        (SIGN, "log verify -- --all", 0),
        ("coldpair-watch", "log --all", 0),
    ],
)
def test_naming_a_command_or_an_option_is_not_running_it(program, line, status):
    found = gaps((line, status, ""), program=program)
    assert {f"command {SIGN} log", f"option {SIGN} --all"} <= set(found)


def test_the_declarations_are_read_from_the_programs_and_their_source():
    declared = coverage.declared()
    assert "--dice" in declared.commands[SIGN]["wallet create"]
    assert "--ladder" in declared.commands["coldpair-watch"]["send"]
    assert "may-pay-twice" in declared.errors
    assert "nonce-gap" in declared.findings
    assert "confirmed" in declared.states


@pytest.fixture
def noted(tmp_path, monkeypatch):
    path = tmp_path / "record.jsonl"
    monkeypatch.setattr(record, "destination", path)
    return lambda: record.read(path)


def test_runs_are_noted_plain_at_a_terminal_and_from_a_guide(signer, noted):
    signer.fails(2, "usage", "frobnicate")
    with signer.at_terminal("review", request(signer, payment(to="0x" + "00" * 20))) as terminal:
        terminal.finish()
    path = f"{signer.command()[0].removesuffix(SIGN)}:{os.defpath}"
    Reader(signer.folder, signer.env | {"PATH": path}).type(f"{SIGN} manual | wc -l  # it's long")
    plain, at_terminal, from_guide = noted()
    assert (plain.status, plain.errors) == (2, ["usage"])
    assert (at_terminal.arguments[0], at_terminal.findings) == ("review", ["burn-address"])
    assert (from_guide.arguments, from_guide.status) == (["manual"], 0)


def test_runs_are_noted_in_the_background_and_at_the_bridge(watcher, bridge, noted):
    with running(watcher, "sync", "--follow"):
        wait_until((watcher.folder / "notes.txt").read_text)
    refusal = bridge.page("no-such-route", PAYMENT)["error"]["code"]
    background, at_bridge = noted()
    assert (background.arguments, background.status) == (["sync", "--follow"], None)
    assert (at_bridge.arguments[0], at_bridge.errors) == ("serve", [refusal])


SMALL_SUITE = {
    "conftest.py": f"""
from harness import coverage
coverage.declared = lambda: coverage.Declared({{"{SIGN}": {{"log": [], "pair": []}}}}, [], [], [])
""",
    "pytest.ini": (REPOSITORY / "Tests/pytest.ini").read_text(),
    "EndToEnd/test_log.py": f"""
from harness import record
def test_log(): record.note(["{SIGN}", "log"], 0)
""",
}


def test_only_a_whole_run_is_checked_and_it_starts_afresh(tmp_path):
    tests = tmp_path / "Tests"
    (tests / "EndToEnd").mkdir(parents=True)
    for name, text in SMALL_SUITE.items():
        (tests / name).write_text(text)

    def run(*arguments):
        env = {"PYTHONPATH": str(REPOSITORY / "Tests/EndToEnd")}
        command = [sys.executable, "-m", "pytest", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        return done.returncode, done.stdout

    pair = tests / "EndToEnd/test_pair.py"
    pair.write_text(SMALL_SUITE["EndToEnd/test_log.py"].replace("log", "pair"))
    status, output = run("Tests", "-n", "2")
    assert status == 0 and "is in the 2 runs" in output, output
    pair.unlink()
    status, output = run("Tests", "-n", "1")
    assert status == 1 and f"\n  command {SIGN} pair\nAdd a test" in output, output
    assert run("Tests", "-k", "log")[0] == run("Tests/EndToEnd/test_log.py")[0] == 0
    assert len(record.read(tmp_path / ".build/record.jsonl")) == 3
