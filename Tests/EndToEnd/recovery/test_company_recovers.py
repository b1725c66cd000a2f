"""A company with two signers, a key wallet and a 2-of-3 Safe loses its watcher."""

import pytest

from devnet import ETHER
from harness import BOB, CAROL
from harness.company import Company, payroll
from harness.payments import finalise, only
from harness.recovery import assert_paid, books, export, lose, recover, recover_with_alarms, trip
from harness.tracking import synced
from harness.treasury import safe_nonces

WAGES = f"to,amount,token,reference,memo\nbob,0.1,ETH,w-1,Café\n{CAROL},0.2,ETH,w-2,Rent\n"


def pay_from_safe(company, request, name):
    watcher = company.cfo.watcher
    watcher.ok("broadcast", company.cfo.signer.sign(request))
    execution = watcher.draft("safe", "execute", name, "--from", "ceo")
    watcher.ok("broadcast", company.ceo.signer.sign(execution), "--wait")


@pytest.fixture
def company(tmp_path, net):
    """The CFO's watcher watches both officers, and has paid a month."""
    company = Company(tmp_path, net)
    cfo, watcher = company.cfo, company.cfo.watcher
    watcher.ok("contact", "remove", "ceo")
    watcher.ok("wallet", "add", "ceo", company.ceo.signer.pair("ceo"))
    watcher.ok("contact", "add", "bob", BOB)
    cfo.trust("contact", "add", "bob", BOB)
    cfo.trust("safe", "add", "treasury", watcher.draft("safe", "export", "treasury"))
    wages = ["pay", watcher.file("wages.csv", WAGES), "--from", "cfo", "--batch", "wages"]
    trip(watcher, cfo.signer, *wages, "--ladder", 2)
    pay_from_safe(company, watcher.draft(*company.paying(payroll(4), cfo)), "june")
    rent = ["send", "--from", "treasury", "--to", "bob", "--amount", 2, "--memo", "Office"]
    request = watcher.draft(*rent)
    pay_from_safe(company, request, only(request)["id"])
    finalise(net)
    return company


def exports(company):
    return export(company.cfo.signer), export(company.ceo.signer)


@pytest.mark.parametrize("state_depth", [None, 1])
def test_the_books_are_the_same_and_no_row_is_paid_again(company, net, state_depth):
    watcher = company.cfo.watcher
    net.faults.state_depth = state_depth
    synced(watcher, "--from-block", 0)
    before = books(watcher)
    notes = {(e["reference"], e["memo"], e["batch"]) for e in before[0]["entries"]}
    assert {("w-1", "Café", "wages"), ("2026-06-003", None, "june"), (None, "Office", None)} < notes

    lose(watcher, net)
    [network] = recover(watcher, *exports(company))["networks"]
    assert (network["payments"], network["safeTransactions"], network["held"]) == (5, 2, [])
    assert books(watcher) == before
    synced(watcher)
    status = watcher.json("status")
    assert status["transactions"] == status["safeTransactions"] == []
    watcher.fails(2, "not-found", "show", "--unsigned")

    assert_paid(watcher, ["pay", "wages.csv", "--from", "cfo"], "wages", 2)
    assert_paid(watcher, ["pay", "june.csv", "--from", "treasury"], "june", 4)


def test_exports_can_be_given_one_after_another(company, net):
    watcher, (cfo, ceo) = company.cfo.watcher, exports(company)
    lose(watcher, net)
    # The CEO has signed only executions, and they name the Safe's transactions too.
    recover(watcher, ceo)
    assert len(watcher.json("status", "june")["safeTransactions"][0]["rows"]) == 4
    recover(watcher, cfo)
    assert {w["name"] for w in watcher.json("wallet", "list")["wallets"]} == {
        "cfo",
        "ceo",
        "treasury",
    }
    assert {"wages", "june"} < {entry["batch"] for entry in books(watcher)[0]["entries"]}


def test_what_waits_for_its_execution_keeps_its_safe_nonce(company, net):
    watcher = company.cfo.watcher
    paying = ["send", "--from", "treasury", "--to", CAROL, "--amount"]
    request = watcher.draft(*paying, 7)
    watcher.ok("broadcast", company.cfo.signer.sign(request))
    id = only(request)["id"]
    execution = company.ceo.signer.sign(watcher.draft("safe", "execute", id, "--from", "ceo"))
    lose(watcher, net)
    assert len(recover(watcher, *exports(company))["networks"][0]["open"]) == 2

    assert safe_nonces(watcher.draft(*paying, 8)) == [3]
    assert "broadcast" in watcher.fails(3, "restored", "safe", "execute", id, "--from", "ceo")
    before = net.balance(CAROL)
    [executed] = watcher.json("broadcast", execution, "--wait")["safeTransactions"]
    assert (executed["id"], net.balance(CAROL) - before) == (id, 7 * ETHER)
    synced(watcher)


def test_a_safe_nonce_that_no_export_explains_holds_the_safe(company, net):
    watcher, earlier = company.cfo.watcher, exports(company)
    paying = ["send", "--from", "treasury", "--to", CAROL, "--amount"]
    request = watcher.draft(*paying, 7)
    pay_from_safe(company, request, only(request)["id"])
    lose(watcher, net)
    result = recover_with_alarms(watcher, *earlier)
    assert [a["safeNonce"] for a in result["alarms"] if a["kind"] == "safe-transaction"] == [2]
    assert "exports" in watcher.fails(3, "restored", *paying, 8)

    shown = watcher.ok("acknowledge", "treasury", "--yes").text
    assert "Nonce 2" in shown
    assert safe_nonces(watcher.draft(*paying, 8)) == [3]
