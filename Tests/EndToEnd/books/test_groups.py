"""A group stands for its wallets wherever they are read, and nowhere that money moves."""

import pytest

from devnet import ETHER
from harness import ALICE, BOB
from harness.payments import payee
from harness.tracking import alarms, steal, synced

PAYROLL, PRIVATE = payee(1), payee(2)


@pytest.fixture
def grouped(watcher, net):
    for name, address in ("payroll", PAYROLL), ("private", PRIVATE):
        net.fund(address, ETHER)
        watcher.ok("wallet", "add", name, address)
    watcher.ok("group", "add", "company", "cold", "PAYROLL")
    return watcher


def groups(watcher):
    return {group["name"]: group["wallets"] for group in watcher.json("group", "list")["groups"]}


def test_a_group_reads_its_wallets_and_counts_an_address_once(grouped):
    grouped.ok("wallet", "add", "twin", PAYROLL)
    grouped.ok("group", "add", "Company", "twin", "cold")
    assert groups(grouped) == {"company": ["cold", "payroll", "twin"]}
    report = grouped.json("balance", "company")
    assert {balance["address"] for balance in report["balances"]} == {ALICE, PAYROLL}
    assert "11 ETH" in " ".join(grouped.ok("balance", "company").text.split())
    grouped.ok("sync", "--from-block", 0)
    history = grouped.ok("history", "company", "--json").text
    assert PAYROLL in history
    assert PRIVATE not in history
    for command in "statement", "approvals", "nfts", "acknowledge":
        grouped.ok(command, "company")
    exported = grouped.json("wallet", "export", "company")["wallets"]
    assert [wallet["name"] for wallet in exported] == ["cold", "payroll", "twin"]


def test_status_and_alarms_of_a_group(grouped, net):
    grouped.ok("group", "add", "home", "private")
    synced(grouped)
    grouped.send(BOB, "1")
    assert len(grouped.json("status", "--wallet", "company")["transactions"]) == 1
    assert grouped.json("status", "--wallet", "home")["transactions"] == []
    grouped.fails(2, "usage", "status", "12345678", "--wallet", "home")
    steal(net, BOB, value=ETHER)
    assert alarms(grouped)
    assert grouped.json("alarm", "list", "company")["alarms"]
    assert grouped.json("alarm", "list", "home")["alarms"] == []
    assert "for other wallets" in grouped.ok("alarm", "list", "home").text


def test_a_group_neither_pays_nor_is_paid(grouped):
    for command in [
        ("send", "--from", "company", "--to", BOB, "--amount", "1"),
        ("send", "--from", "cold", "--to", "company", "--amount", "1"),
        ("message", "--from", "company", "--text", "hello"),
        ("receive", "company"),
        ("wallet", "remove", "company"),
        ("group", "add", "all", "company"),
    ]:
        assert "is a group" in grouped.fails(2, "wrong-kind", *command)


def test_wallets_contacts_and_groups_share_their_names(grouped):
    grouped.ok("contact", "add", "bob", BOB)
    for command in [
        ("group", "add", "COLD", "payroll"),
        ("group", "add", "bob", "payroll"),
        ("wallet", "add", "Company", BOB, "--force"),
        ("wallet", "rename", "private", "company"),
        ("contact", "add", "company", BOB),
    ]:
        grouped.fails(2, "exists", *command)
    grouped.fails(2, "usage", "group", "add", "cold/1", "payroll")
    grouped.fails(2, "not-found", "group", "add", "company", "private", "nobody")
    grouped.fails(2, "not-found", "group", "remove", "company", "cold", "private")
    grouped.fails(2, "not-found", "group", "remove", "nothing")
    assert groups(grouped) == {"company": ["cold", "payroll"]}


def test_a_group_follows_its_wallets_and_is_in_a_backup(grouped, pairing):
    grouped.ok("wallet", "rename", "payroll", "wages")
    grouped.ok("wallet", "add", "cold", pairing, "--count", 3, "--force")
    assert groups(grouped) == {"company": ["cold", "wages"]}
    grouped.ok("backup", "backup.sqlite")
    grouped.ok("group", "remove", "company", "cold")
    assert groups(grouped) == {"company": ["wages"]}
    grouped.ok("wallet", "remove", "wages")
    assert groups(grouped) == {}
    grouped.fails(2, "not-found", "balance", "company")
    grouped.ok("restore", "backup.sqlite")
    assert groups(grouped) == {"company": ["cold", "wages"]}
    grouped.ok("group", "remove", "company")
    assert groups(grouped) == {}
    assert len(grouped.json("wallet", "list")["wallets"]) == 3
