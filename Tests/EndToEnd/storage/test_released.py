"""What each release has stored opens whole, and what a later one stores is refused untouched."""

import hashlib
import json
import os
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import cbor2
import pytest

from devnet import ETHER
from harness import ALICE, BOB, CAROL, Signer, Watcher, ur
from harness.payments import pay_arguments, requests_in, states
from harness.released import (
    ALLOWED,
    OPEN_CHAIN,
    RELEASED,
    new_nodes,
    signer_readings,
    watcher_readings,
)
from harness.signing import consent, digests, payment, request

# A release's files are never made again, so a digest here never changes.
DIGESTS = {
    "0.1.0": "ae9dab9270619c3d2f023295f3035c1d19a55d984e598c880cfeaf833ee632ed",
    "0.2.0": "33d9d59b061c166214a225996ee600efdaaa6071f1f9e4c4256b0cd5941267b2",
}
FREE_TO_CHANGE = {"advice", "lines", "ageSeconds"}
# A whole path, to try what keep_release.py has written before it is kept for good.
ON_TRIAL = os.environ.get("COLDPAIR_KEPT")
# Its rows last only until a sync has found the answer.
PASSING_TABLES = {"open_questions"}


@pytest.fixture(params=[ON_TRIAL] if ON_TRIAL else DIGESTS)
def kept(request, tmp_path):
    """A copy of one release's files."""
    return shutil.copytree(RELEASED / request.param, tmp_path / "kept")


def shaped_like(then, now):
    """`now` without the keys that a later release adds, and with the wording of `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        known = {key: shaped_like(then[key], now[key]) for key in then if key in now}
        return known | {key: then[key] for key in FREE_TO_CHANGE & known.keys()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(shaped_like, then, now))
    return now


def readings(kept, program):
    return json.loads((kept / "readings.json").read_text())[program]


def test_the_files_are_as_they_were_released():
    found = {
        path.name: hashlib.sha256(json.dumps(sorted(digests(path).items())).encode()).hexdigest()
        for path in RELEASED.iterdir()
    }
    assert found == DIGESTS


def test_the_vault_and_its_journal(kept):
    signer, then = Signer(kept, "home"), readings(kept, "sign")
    assert shaped_like(then, signer_readings(signer, then)) == then
    signer.ok(
        "wallet", "check", "shared", "--format", "shares", "--file", "shares.txt", *signer.unlock
    )

    assert "nonce-reuse" in signer.fails(
        3, "danger", "sign", request(signer, payment(0, chainId=1337, to=CAROL)), *consent(signer)
    )
    signer.sign(request(signer, payment(4, chainId=1337)))
    assert signer.json("policy", "show")["budgets"][0]["remaining"] == str(48 * ETHER)
    signer.ok("log", "verify", *signer.unlock)


def test_the_signers_backup(kept):
    signer, then = Signer(kept, "new"), readings(kept, "sign")
    signer.ok("restore", "sign.backup", *signer.unlock)
    now = signer_readings(signer, then)
    # A restore adds to the journal, and leaves the budgets spent.
    assert now["log --all"]["entries"].pop()["kind"] == "restore"
    assert {budget["remaining"] for budget in now["policy show"]["budgets"]} == {"0"}
    del then["log verify"], then["policy show"]["budgets"]
    assert shaped_like(then, now) == then


@pytest.mark.parametrize("home", ["home", "restored"])
@pytest.mark.parametrize("form", ["json", "ur"])
def test_the_database_and_its_backup_take_the_responses(kept, home, form):
    watcher, then = Watcher(kept, home), readings(kept, "watch")
    if home == "restored":
        watcher.ok("restore", "watch-backup.sqlite", "--yes")
    with new_nodes(watcher) as net:
        assert shaped_like(then, watcher_readings(watcher, then)) == then
        watcher.ok("network", "use", "open")
        rerun = requests_in(watcher.draft(*pay_arguments("june.csv")))
        assert [r["id"] for r in rerun] == [
            r["id"] for r in requests_in(kept / "requests.json")[:6]
        ]
        result = watcher.json("broadcast", f"responses.{form}", "--wait")
        assert (states(result), len(result["signatures"])) == (["confirmed"] * 4, 5)
        assert (net.balance(BOB), net.balance(CAROL)) == (ETHER // 2, 3 * ETHER // 8)


def select(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def test_opening_the_database_keeps_every_row(kept):
    """A migration that reshapes a table must say here what its old rows become."""
    then, now = kept / "watch-backup.sqlite", kept / "home/watch/watch.sqlite"
    networks = Watcher(kept, "home").json("network", "list")["networks"]
    assert {"past", "open", "private"} <= {network["name"] for network in networks}
    for (table,) in select(then, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
        columns = [
            name for (name,) in select(then, f"SELECT name FROM pragma_table_info('{table}')")
        ]
        query = f"SELECT {', '.join(columns)} FROM {table}"
        assert select(then, query) or table in PASSING_TABLES, f"no row of {table} is tested"
        assert Counter(select(now, query)) == Counter(select(then, query)), table


@pytest.mark.parametrize("form", ["json", "ur", "gif"])
def test_the_requests_get_the_same_signatures(kept, signer, form):
    then = json.loads((kept / "responses.json").read_text())["responses"]
    now = json.loads(signer.sign(kept / f"requests.{form}", *ALLOWED).read_text())["responses"]
    assert shaped_like(then, now) == then


@pytest.mark.parametrize("form", ["json", "ur"])
def test_the_pairing(kept, blank_watcher, form):
    blank_watcher.ok("wallet", "add", "cold", kept / f"pairing.{form}", "--count", 2)
    [wallet] = blank_watcher.json("wallet", "list")["wallets"]
    assert wallet["addresses"] == readings(kept, "watch")["wallet list"]["wallets"][0]["addresses"]
    assert wallet["addresses"][0] == ALICE


def file_since_0_2(kept, name):
    if "safe list" not in readings(kept, "sign"):
        pytest.skip("release 0.1.0 had no such file")
    return kept / name


def test_the_safes_card(kept, blank_signer):
    card = file_since_0_2(kept, "safe-card.json")
    blank_signer.import_mnemonic()
    now = blank_signer.json("safe", "add", "treasury", card, *consent(blank_signer))
    [then] = readings(kept, "sign")["safe list"]["safes"]
    assert shaped_like(then, now) == then


@pytest.mark.parametrize("net", [{"chain_id": OPEN_CHAIN}], indirect=True)
def test_the_export_makes_a_watcher_that_takes_the_responses(kept, blank_watcher, net):
    export = file_since_0_2(kept, "export.json")
    net.fund(ALICE, 10 * ETHER)
    blank_watcher.ok("network", "add", "open", "--rpc", net.url)
    blank_watcher.ok("recover", export, "--code", (kept / "export.code").read_text())
    responses = json.loads((kept / "responses.json").read_text())
    responses["responses"] = responses["responses"][:6]  # those of the payroll
    blank_watcher.ok("broadcast", blank_watcher.file("june.json", responses), "--wait")
    assert blank_watcher.json("status", "june")["transactions"][0]["reference"] == "june-1"
    assert (net.balance(BOB), net.balance(CAROL)) == (ETHER // 2, ETHER // 4)


def make_newer(path):
    content = path.read_bytes()
    if path.suffix == ".sqlite":
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    elif path.suffix == ".ur":
        [(kind, message)] = ur.messages(content.decode().split())
        path.write_text("\n".join(ur.encode(kind, cbor2.loads(message) | {1: 99})))
    else:
        newer, count = re.subn(
            rb'(\n  "version": |,"version":|journal version )\d ?', rb"\g<1>99", content, count=1
        )
        assert count == 1, f"{path} states no version"
        path.write_bytes(newer)


@pytest.mark.parametrize(
    ("program", "file", "command"),
    [
        (Signer, "home/sign/manifest.json", "addresses cold"),
        (Signer, "home/sign/journal", "log"),
        (Signer, "home/sign/journal", "repair --yes"),
        (Signer, "home/sign/journal", "restore sign.backup --yes"),
        (Signer, "home/sign/manifest.json", "restore sign.backup --yes"),
        (Signer, "sign.backup", "restore sign.backup --yes"),
        (Signer, "requests.json", "sign requests.json --yes"),
        (Signer, "requests.ur", "sign requests.ur --yes"),
        (Watcher, "home/watch/watch.sqlite", "wallet list"),
        (Watcher, "watch-backup.sqlite", "restore watch-backup.sqlite --yes"),
        (Watcher, "responses.json", "broadcast responses.json"),
        (Watcher, "responses.ur", "broadcast responses.ur"),
        (Watcher, "pairing.json", "wallet add other pairing.json"),
    ],
)
def test_a_newer_file_is_refused_by_name_and_nothing_changes(kept, program, file, command):
    runner = program(kept, "home")
    make_newer(kept / file)
    before = digests(kept)
    unlock = getattr(runner, "unlock", [])
    assert "version 99" in runner.fails(2, "newer-version", *command.split(), *unlock)
    assert {name: d for name, d in digests(kept).items() if "lock" not in name} == before
