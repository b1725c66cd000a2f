"""Backing up and restoring the watcher, and the database's format."""

import re
import sqlite3
from contextlib import closing

import pytest

from harness import BOB, CAROL, REPOSITORY
from harness.payments import nonces, payment
from harness.signing import digests
from harness.tracking import alarms, amounts, mine_draft, running, synced, wait_until


def schema(database):
    with closing(database):
        rows = database.execute("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name")
        marks = [
            database.execute(f"PRAGMA {n}").fetchone() for n in ("application_id", "user_version")
        ]
        return ["".join(sql.split()) for (sql,) in rows], marks


def test_the_database_and_its_backup_are_as_specified(watcher):
    specified = sqlite3.connect(":memory:")
    script = (REPOSITORY / "formats" / "database.sql").read_text()
    specified.executescript(script)
    watcher.ok("backup", "copy")
    assert (watcher.folder / "copy").stat().st_mode & 0o777 == 0o600
    expected = schema(specified)
    for path in (watcher.home / "watch" / "watch.sqlite", watcher.folder / "copy"):
        assert schema(sqlite3.connect(path)) == expected
    page = (REPOSITORY / "formats" / "database.md").read_text()
    assert [
        name for name in re.findall(r"CREATE TABLE (\w+)", script) if f"`{name}`" not in page
    ] == []


def test_after_a_restore_forgotten_nonces_bar_drafting(watcher, net):
    mine_draft(net, watcher.send(BOB, "1"))
    synced(watcher)
    with running(watcher, "sync", "--follow", "--interval", 1) as process:
        wait_until(lambda: "Watching" in (watcher.folder / "notes.txt").read_text())
        watcher.ok("backup", "copy")
        watcher.ok("contact", "add", "carol", CAROL)
        watcher.ok("restore", "copy")
        assert watcher.json("contact", "list")["contacts"] == [] and process.poll() is None
    forgotten = mine_draft(net, watcher.send(CAROL, "2"))  # nothing had been used since
    watcher.ok("restore", "copy")
    assert [alarm["hash"] for alarm in alarms(watcher)] == [forgotten]
    rows = watcher.file("rows.csv", f"to,amount,token\n{CAROL},2,ETH\n")
    for command in (payment(CAROL, "2"), ["pay", rows, "--from", "cold", "--batch", "b"]):
        assert "nonce 1 since" in watcher.fails(3, "restored", *command, "--yes")
    watcher.fails(2, "no-terminal", "acknowledge")
    watcher.ok("backup", "barred")
    watcher.ok("restore", "barred")
    watcher.fails(3, "restored", *payment(CAROL, "2"))
    shown = watcher.ok("acknowledge", "--yes").text
    assert f"2 ETH to {CAROL}" in shown and forgotten in shown
    assert nonces(watcher.send(BOB, "3")) == [2]


def test_a_bad_backup_changes_nothing_and_a_good_one_replaces_a_wreck(watcher, net):
    database = watcher.home / "watch" / "watch.sqlite"
    synced(watcher, "--from-block", 0)
    watcher.ok("backup", "copy")
    watcher.fails(2, "exists", "backup", "copy")
    watcher.fails(2, "usage", "backup", database, "--force")
    whole = (watcher.folder / "copy").read_bytes()
    for bad in (
        b"",
        b"name,address\n",
        whole[: len(whole) // 2],
        whole[:68] + b"ours" + whole[72:],
    ):
        watcher.fails(2, "malformed", "restore", watcher.file("bad", bad))
    watcher.fails(
        2, "newer-version", "restore", watcher.file("bad", whole[:63] + b"\x09" + whole[64:])
    )
    assert amounts(watcher) == [net.balance(watcher.json("balance")["balances"][0]["address"])]
    database.write_bytes(b"wreck" * 1000)
    watcher.fails(1, "database", "history")
    previous = watcher.json("restore", "copy")["previous"]
    assert (watcher.folder / previous).read_bytes() == b"wreck" * 1000 and len(
        amounts(watcher)
    ) == 1


def test_a_node_that_lags_does_not_lift_the_bar(watcher, net):
    watcher.ok("backup", "copy")
    mine_draft(net, watcher.send(BOB, "1"))
    watcher.ok("wallet", "add", "later", CAROL)
    assert watcher.json("restore", "copy")["droppedWallets"] == ["later"]
    net.faults.results["eth_getTransactionCount"] = "0x0"
    watcher.send(BOB, "2")
    net.faults.results.clear()
    watcher.fails(3, "restored", *payment(BOB, "1"))


def test_payments_after_a_restore_need_no_acknowledging(watcher, net):
    watcher.ok("backup", "copy")
    watcher.ok("restore", "copy")
    mine_draft(net, watcher.send(BOB, "1"))
    assert watcher.json("acknowledge")["acknowledged"] == []
    assert nonces(watcher.send(BOB, "2")) == [1]


@pytest.mark.parametrize(
    "command",
    ["backup", "wallet export --out", "history --out", "statement --html", "show --unsigned --out"],
)
def test_no_output_replaces_a_database_or_a_vault(watcher, signer, command):
    watcher.send(BOB, "1")
    synced(watcher)
    for path in (watcher.home / "watch/watch.sqlite", signer.home / "sign/manifest.json"):
        before = path.read_bytes()
        watcher.fails(2, "usage", *command.split(), path, "--force")
        assert path.read_bytes() == before


def test_the_extension_does_not_replace_a_vaults_manifest(watcher, signer):
    before = digests(signer.home)
    watcher.fails(2, "usage", "extension", signer.home / "sign", "--force")
    assert digests(signer.home) == before
