"""Reruns after the file, the contacts or the node's story have changed."""

import pytest

from devnet import ETHER
from harness import ALICE, account
from harness.payments import (
    finalise,
    nonces,
    only,
    pay_arguments,
    requests_in,
    signed_elsewhere,
    states,
    status,
)
from harness.payouts import A, B, C, D, pay, placed, refusal


def test_a_paid_contact_who_has_moved_is_not_paid_again(watcher, net):
    watcher.ok("contact", "add", "alice", A)
    first = pay(watcher, ("alice", 1), (B, 2))
    net.rpc("eth_sendRawTransaction", signed_elsewhere(requests_in(first)[0]))
    watcher.ok("discard", "june")
    watcher.ok("contact", "add", "alice", D, "--force")
    assert A in refusal(watcher, "may-pay-twice", ("alice", 1), (B, 2))
    assert placed(pay(watcher, (B, 2))) == {1: (B, 2)}


def test_renumbered_rows_keep_their_nonces_and_a_signed_one_that_left_is_voided(
    watcher, net, signer
):
    net.automine = False
    first = pay(watcher, (A, 1, 1), (B, 2, 2), (C, 3, 3), (D, 1, 4))
    watcher.ok("broadcast", signer.sign(first))
    for pending in net.pending():
        net.evict(pending)
    watcher.ok("discard", "june")
    again = pay(watcher, (B, 2, 1), (C, 3, 2))
    assert placed(again) == {0: (ALICE, 0), 1: (B, 2), 2: (C, 3), 3: (ALICE, 0)}


@pytest.mark.parametrize("fees", [[], ["--tip", "3gwei"]])
def test_a_row_that_was_paid_outside_its_batch_is_not_paid_again(watcher, net, signer, fees):
    pay(watcher, (A, 1))
    watcher.ok("discard", "june")
    elsewhere = watcher.send(A, "1", *fees)
    refusal(watcher, "may-pay-twice", (A, 1))
    watcher.ok("broadcast", signer.sign(elsewhere))
    finalise(net)
    assert "final" in refusal(watcher, "may-pay-twice", (A, 1))


def test_other_invoices_for_the_same_sums_are_not_taken_for_paid(watcher, signer):
    first = pay(watcher, (A, 1, "INV-1"))
    watcher.ok("broadcast", signer.sign(first))
    assert "INV-2" in refusal(watcher, "batch-changed", (A, 1, "INV-2"))
    assert pay(watcher, (A, 1)).read_text() == first.read_text()


def test_a_cancelled_invoice_is_not_taken_for_its_paid_twin(watcher, net, signer):
    first = requests_in(pay(watcher, (A, 1, "INV-1"), (A, 1, "INV-2")))
    net.rpc("eth_sendRawTransaction", signed_elsewhere(first[0], to=ALICE, value="0x0"))
    net.rpc("eth_sendRawTransaction", signed_elsewhere(first[1]))
    finalise(net)
    (again,) = requests_in(pay(watcher, (A, 1, "INV-1")))
    assert (again["claims"]["reference"], again["transaction"]["nonce"]) == ("INV-1", "0x2")


def test_one_false_receipt_does_not_pay_twice(watcher, net, signer):
    first = pay(watcher, (A, 1))
    (entry,) = watcher.json("broadcast", signer.sign(first))["transactions"]
    finalise(net)
    receipt = net.rpc("eth_getTransactionReceipt", entry["hash"])
    net.faults.results["eth_getTransactionReceipt"] = receipt | {"status": "0x0"}
    assert states(watcher.json("status", "june")) == ["failed"]

    net.faults.results.clear()
    assert pay(watcher, (A, 1)).read_text() == first.read_text()
    assert states(watcher.json("status", "june")) == ["final"]
    assert net.balance(A) == ETHER


def test_a_log_of_less_than_the_amount_is_no_payment(watcher, net, signer):
    token = net.deploy_token("standard", "USDX", 0, ALICE, 100)
    request = watcher.draft(*pay_arguments(watcher.file("rows.csv", f"{A},100,{token}")))
    (entry,) = watcher.json("broadcast", signer.sign(request))["transactions"]
    receipt = net.rpc("eth_getTransactionReceipt", entry["hash"])
    short = [receipt["logs"][0] | {"data": f"0x{1:064x}"}]
    net.faults.results["eth_getTransactionReceipt"] = receipt | {"logs": short}
    assert [entry["state"] for entry in status(watcher, "june")] == ["unknown"]


@pytest.mark.parametrize("amount", ["1", "1.1"])
def test_a_row_paid_by_hand_at_a_freed_nonce_is_not_paid_again(watcher, net, signer, amount):
    ahead = watcher.send(D, "0.1")
    pay(watcher, (A, 1, "r1"))
    watcher.ok("discard", only(ahead)["id"])
    by_hand = watcher.send(A, amount)
    assert nonces(by_hand) == [0]
    watcher.ok("broadcast", signer.sign(by_hand), "--wait")
    watcher.ok("discard", "june")
    finalise(net)
    assert only(by_hand)["id"][:8] in refusal(watcher, "may-pay-twice", (A, amount, "r1"))


def send_from_second_address(watcher, net, signer):
    watcher.ok("wallet", "add", "cold", signer.pair(), "--count", 2, "--force")
    net.fund(account(1).address, 5 * ETHER)
    send = ["send", "--from", "cold/1", "--to", A, "--amount", "1"]
    return watcher.draft(*send, "--allow", "may-pay-twice")


def test_a_row_paid_from_another_address_is_not_paid_again(watcher, net, signer):
    pay(watcher, (A, 1))
    watcher.ok("discard", "june")
    watcher.ok("broadcast", signer.sign(send_from_second_address(watcher, net, signer)), "--wait")
    finalise(net)
    assert "final" in refusal(watcher, "may-pay-twice", (A, 1))


def test_another_addresss_discarded_draft_holds_a_row_until_it_is_void(watcher, net, signer):
    pay(watcher, (A, 1))
    watcher.ok("discard", "june")
    by_hand = only(send_from_second_address(watcher, net, signer))["id"]
    watcher.ok("discard", by_hand)
    assert "may have been signed" in refusal(watcher, "may-pay-twice", (A, 1))
    watcher.ok("broadcast", signer.sign(watcher.draft("cancel", by_hand)), "--wait")
    finalise(net)
    assert placed(pay(watcher, (A, 1))) == {0: (A, 1)}


def test_another_addresss_earlier_payment_is_not_taken_for_a_row(watcher, net, signer):
    watcher.ok("broadcast", signer.sign(send_from_second_address(watcher, net, signer)), "--wait")
    pay(watcher, (A, 1))
    watcher.ok("discard", "june")
    finalise(net)
    assert placed(pay(watcher, (A, 1))) == {0: (A, 1)}
