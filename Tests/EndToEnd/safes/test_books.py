"""A Safe's payments in the books, row by row."""

import csv
import io
import sqlite3
from contextlib import closing

import pytest

from devnet import ETHER, Explorer, bytecode, calldata
from devnet.safe import install
from harness import ALICE, BOB, CAROL, account
from harness.payments import payee
from harness.safes import create_safe, token_row
from harness.tracking import alarms, entries, fee_of, synced, use_explorer
from harness.treasury import OWNERS, USD, Treasury, coin_rows, relay


def booked(watcher, wallet="treasury"):
    return [(e["to"], int(e["amount"]), e["reference"]) for e in entries(watcher, wallet)]


def test_a_payroll_is_booked_row_by_row(net, treasury, watcher):
    treasury.add_token()
    rows = [(BOB, 1, "ETH", "a"), (CAROL, 5, "USD", "b"), (ALICE, 2, "ETH", "c")]
    request = treasury.pay(rows)
    (done,) = treasury.complete(request)["safeTransactions"]
    synced(watcher)
    found = [e for e in entries(watcher, "treasury") if e["from"] == treasury.safe.address]
    assert [(e["to"], int(e["amount"]), e["reference"]) for e in found] == [
        (BOB, ETHER, "a"),
        (ALICE, 2 * ETHER, "c"),
        (CAROL, 5 * USD, "b"),
    ]
    assert {(e["batch"], e["safeTxHash"], int(e["fee"]), *e["flags"]) for e in found} == {
        ("june", done["safeTxHash"], 0)
    }
    assert len(entries(watcher, "treasury")) == 4, "only the token's minting is beside them"

    paid = {e["address"]: e for e in entries(watcher, "cold")}
    assert (int(paid[ALICE]["amount"]), paid[ALICE]["reference"]) == (2 * ETHER, "c")
    assert int(paid[account(1).address]["fee"]) == fee_of(net, found[0]["hash"])
    for command in ("history", "statement"):
        sheet = csv.DictReader(io.StringIO(watcher.ok(command, "treasury", "--csv").stdout))
        assert [(r["reference"], r["batch"]) for r in sheet if r["safe_tx_hash"]] == [
            (reference, "june") for reference in "acb"
        ]
    assert "b; batch june" in watcher.ok("history", "treasury").text
    before = entries(watcher)
    synced(watcher, "--from-block", found[0]["block"])
    assert entries(watcher) == before


@pytest.mark.parametrize("source", ["node", "amsterdam", "explorer"])
def test_coin_is_counted_once_whoever_tells_of_it(net, treasury, watcher, source):
    other = create_safe(net, [ALICE], 1, salt=1)
    watcher.ok("safe", "add", "reserve", other.address)
    forwarder = net.deploy(bytecode("forwarder"))
    if source == "amsterdam":
        net.activate_amsterdam()
    request = treasury.pay([(other.address, 1, "ETH", "a"), (BOB, 1, "ETH", "b")])
    treasury.execute_elsewhere(request)
    net.fund(other.address, 3)
    net.send(forwarder, calldata("forward(address,uint256)", other.address, 4), value=4)
    with Explorer(net) as explorer:
        if source == "explorer":
            use_explorer(watcher, net, explorer)
            net.faults.serves_logs = False
        synced(watcher)
    assert booked(watcher) == [(other.address, ETHER, "a"), (BOB, ETHER, "b")]
    assert [row[1:] for row in booked(watcher, "reserve")] == [(ETHER, "a"), (3, None), (4, None)]


def test_a_relayed_payment_needs_no_old_state_and_no_block(net, treasury, watcher):
    request = treasury.send(BOB, 1, "--memo", "rent")
    relay(net, [(treasury.safe.address, treasury.safe.execution(treasury.transaction(request)))])
    net.mine(5)
    net.faults.state_depth = 1
    net.reset_counts()
    synced(watcher)
    assert [(e["to"], e["memo"]) for e in entries(watcher, "treasury")] == [(BOB, "rent")]
    assert net.full_blocks() == 0


def test_a_row_that_its_token_refused_is_not_booked(net, treasury, watcher):
    token = treasury.add_token("returns-false")
    synced(watcher)
    request = treasury.pay([(BOB, 5, "USD", "a"), (CAROL, 1, "ETH", "b")])
    net.freeze_token(token)
    treasury.execute_elsewhere(request)
    synced(watcher)
    assert booked(watcher)[1:] == [(CAROL, ETHER, "b")]


def test_a_reorganisation_takes_the_rows_out_again(net, treasury, watcher):
    request = treasury.pay(coin_rows(2))
    treasury.execute_elsewhere(request)
    synced(watcher)
    assert len(booked(watcher)) == 2
    net.reorg(1)
    synced(watcher)
    assert (booked(watcher), treasury.entry(request)["state"]) == ([], "collecting")
    treasury.safe.execute(treasury.safe.rejection())
    assert [alarm["safeNonce"] for alarm in alarms(watcher)] == [0]


@pytest.mark.parametrize("singleton", ["singleton", "singletonL2"])
def test_an_unknown_transaction_is_booked_as_far_as_it_is_proven(net, watcher, signer, singleton):
    install(net, "1.3.0", "1.4.1")
    safe = create_safe(net, [account(index) for index in OWNERS], 2, "1.3.0", singleton=singleton)
    net.fund(safe.address, ETHER)
    watcher.ok("safe", "add", "treasury", safe.address)
    token = Treasury(net, watcher, signer, safe).add_token()
    safe.execute(safe.batch([(BOB, 1, b""), token_row(token, BOB, 2)]))
    decoy = safe.execution(safe.transaction(CAROL, 99))
    relay(net, [(BOB, decoy), (safe.address, safe.execution(safe.transaction(CAROL, 3)))])
    refunding = safe.transaction(BOB, 4, gas_price=1, safe_tx_gas=100_000, refund_receiver=CAROL)
    net.send(safe.address, safe.execution(refunding), gas=500_000)
    found = alarms(watcher)
    assert [a["safeNonce"] for a in found if a["kind"] == "safe-transaction"] == [0, 1, 2]
    synced(watcher)
    assert [row[:2] for row in booked(watcher)[1:]] == [
        (BOB, 1),
        (BOB, 2),
        (CAROL, 3),
        (BOB, 4),
        (CAROL, net.balance(CAROL) - 3),
    ]


def test_a_transaction_that_was_asked_for_as_a_message_is_booked(treasury, watcher):
    transaction = treasury.safe.transaction(BOB, 5)
    typed = transaction.eip712_structured_data
    typed["message"]["data"] = "0x"
    path = watcher.file("order.json", typed)
    watcher.draft("message", "--from", "cold", "--typed-data", path, "--memo", "from the app")
    treasury.safe.execute(transaction)
    synced(watcher)
    assert [(e["to"], e["memo"]) for e in entries(watcher, "treasury")] == [(BOB, "from the app")]


def test_only_those_whom_our_owner_paid_become_payees(treasury, watcher):
    treasury.execute_elsewhere(treasury.send(payee(0), 1))
    treasury.safe.execute(treasury.safe.transaction(CAROL, 1))
    alarms(watcher)
    with closing(sqlite3.connect(watcher.home / "watch" / "watch.sqlite")) as database:
        assert database.execute("SELECT address FROM payees").fetchall() == [(payee(0).lower(),)]
