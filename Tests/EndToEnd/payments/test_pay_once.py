"""Orders of commands that could pay twice, and senders that cannot be drafted for."""

import pytest

from devnet import ETHER, GWEI
from harness import ALICE, BOB, CAROL, account
from harness.payments import (
    finalise,
    nonces,
    only,
    pay_arguments,
    payment,
    requests_in,
    signed_elsewhere,
    state,
    states,
    status,
)
from harness.payouts import A, B, C, D, pay, placed, refusal, sheet


def mine(net, request, **changes):
    return net.rpc("eth_sendRawTransaction", signed_elsewhere(request, **changes))


def complete(watcher, net, path):
    for request in requests_in(path):
        mine(net, request)
    finalise(net)
    watcher.ok("status")
    return requests_in(path)[0]["id"][:8]


def cancelled_row(watcher, net, *row):
    mine(net, only(pay(watcher, row)), to=ALICE, value="0x0")
    finalise(net)
    watcher.ok("status")


def dropped(watcher, net, signer, path):
    """Returns the raw transaction, which anyone may still mine."""
    net.automine = False
    (sent,) = watcher.json("broadcast", signer.sign(path))["transactions"]
    net.evict(sent["hash"])
    assert state(watcher, only(path)) == "dropped"
    net.automine = True
    return signed_elsewhere(only(path))


@pytest.mark.parametrize("reference", [[], ["INV-1"]])
def test_a_discarded_row_that_was_paid_by_hand_at_another_nonce(watcher, net, reference):
    pay(watcher, (A, 1, *reference), (B, 2))
    watcher.ok("discard", "june")
    complete(watcher, net, watcher.send(D, "1"))
    by_hand = complete(watcher, net, watcher.send(A, "1"))
    assert by_hand in refusal(watcher, "may-pay-twice", (A, 1, *reference), (B, 2))
    assert placed(pay(watcher, (B, 2))) == {2: (B, 2)}


def test_a_cancelled_row_that_was_paid_by_hand(watcher, net):
    cancelled_row(watcher, net, A, 1)
    by_hand = complete(watcher, net, watcher.send(A, "1"))
    assert by_hand in refusal(watcher, "may-pay-twice", (A, 1))
    assert by_hand in refusal(watcher, "may-pay-twice", (A, "1.5"))
    again = watcher.draft(*pay_arguments(sheet(watcher, (A, 1)), "--allow", "may-pay-twice"))
    assert nonces(again) == [2]


def test_another_invoice_for_the_same_sum_does_not_stand_for_a_row(watcher, net):
    cancelled_row(watcher, net, A, 1, "INV-1")
    complete(watcher, net, pay(watcher, (A, 1, "INV-2"), batch="july"))
    assert nonces(pay(watcher, (A, 1, "INV-1"))) == [2]


def test_a_batch_remembers_a_row_whose_very_bytes_were_drafted_by_hand(watcher, net):
    row = only(pay(watcher, (A, 1)))
    watcher.ok("discard", "june")
    assert only(watcher.send(A, "1"))["id"] == row["id"]
    mine(net, row, to=ALICE, value="0x0")
    finalise(net)
    by_hand = complete(watcher, net, watcher.send(A, "1"))
    assert by_hand in refusal(watcher, "may-pay-twice", (A, 1))


def test_a_reused_reference_does_not_answer_for_another_payment(watcher, net, signer):
    dropped(watcher, net, signer, pay(watcher, (A, 1, 1)))
    watcher.ok("discard", "june")
    other = pay(watcher, (C, 7, 1))
    assert placed(other) == {0: (C, 7)}
    watcher.fails(3, "may-pay-twice", *payment(A, "1"))
    complete(watcher, net, other)
    assert nonces(watcher.send(A, "1")) == [1]


def test_a_reused_reference_does_not_hide_a_discarded_twin(watcher):
    pay(watcher, (C, 7, 1))
    watcher.ok("discard", only(watcher.send(A, "1"))["id"])
    watcher.ok("discard", "june")
    assert placed(pay(watcher, (A, 1, 1))) == {0: (ALICE, 0), 1: (A, 1)}


def test_a_corrected_row_is_not_paid_after_its_old_amount_was(watcher, net):
    old = only(pay(watcher, (A, 1)))
    watcher.ok("discard", "june")
    pay(watcher, (A, "1.5"))
    mine(net, old)
    finalise(net)
    refusal(watcher, "may-pay-twice", (A, "1.5"))
    assert "same recipient" in watcher.fails(3, "may-pay-twice", *payment(A, "1.5"))


def test_a_dropped_payment_that_is_mined_before_it_is_drafted_again(watcher, net, signer):
    net.rpc("eth_sendRawTransaction", dropped(watcher, net, signer, watcher.send(BOB, "1")))
    finalise(net)
    assert "has been paid" in watcher.fails(3, "may-pay-twice", *payment(BOB, "1"))
    assert net.balance(BOB) == ETHER


def test_a_signed_cancel_is_not_a_signed_payment(watcher, net, signer):
    net.set_base_fee(GWEI)
    first = requests_in(watcher.send(BOB, "1", "--ladder", 1))[0]
    cancel = watcher.draft("cancel", first["id"])
    response = signer.sign(cancel)
    watcher.ok("discard", first["id"])
    second = watcher.send(CAROL, "1", "--ladder", 1)
    assert only(cancel)["id"] == requests_in(second)[-1]["id"]

    assert states(watcher.json("broadcast", response)) == ["unsigned"]
    assert states(watcher.json("status", "--offline")) == ["unsigned"]
    assert [entry["state"] for entry in status(watcher)] == ["unsigned"]
    watcher.ok("broadcast", signer.sign(second, "--allow", "nonce-reuse"))
    assert (net.balance(BOB), net.balance(CAROL)) == (0, ETHER)


def test_a_restore_doubts_a_block_that_was_replaced_after_the_backup(watcher, net):
    first = only(watcher.send(BOB, "1"))
    mine(net, first)
    assert state(watcher, first) == "confirmed"
    watcher.ok("backup", "copy")
    net.reorg(1, requeue=False)
    mine(net, first, to=CAROL)
    watcher.ok("restore", "copy")
    assert "nonce 0" in watcher.fails(3, "restored", *payment(CAROL, "1"))
    assert f"1 ETH to {CAROL}" in watcher.ok("acknowledge", "--yes").text


def test_nothing_is_drafted_from_a_contract(watcher, net):
    token = net.deploy_token("standard", "USDX", 0, ALICE, 100)
    watcher.ok("wallet", "add", "safe", token)
    for command in (
        ["send", "--to", BOB, "--amount", "1"],
        ["pay", sheet(watcher, (A, 1)), "--batch", "june"],
    ):
        assert "is a contract" in watcher.fails(3, "not-ours", *command, "--from", "safe")
    assert status(watcher) == []


def test_a_delegated_account_is_no_contract(watcher, net):
    net.set_code(ALICE, bytes.fromhex("ef0100" + CAROL[2:]))
    assert nonces(watcher.send(BOB, "1")) == [0]


def test_a_draft_points_out_another_wallets_transaction_in_the_pool(watcher, net, signer):
    net.automine = False
    watcher.ok("broadcast", signer.sign(watcher.send(BOB, "1")))
    assert "Another wallet" not in watcher.ok(*payment(BOB, "2", "--dry-run")).text
    foreign = {"chainId": 1337, "nonce": 1, "to": CAROL, "gas": 21_000, "gasPrice": 5 * GWEI}
    raw = account().sign_transaction(foreign).raw_transaction.to_0x_hex()
    net.rpc("eth_sendRawTransaction", raw)
    text = watcher.ok(*payment(BOB, "2", "--dry-run")).text
    assert "Another wallet's transaction waits in the node's pool with nonce 1" in text


def test_a_corrected_amount_is_warned_of_if_the_discarded_draft_was_paid(watcher, net):
    old = only(watcher.send(A, "1"))
    watcher.ok("discard", old["id"])
    assert "was discarded" not in watcher.ok(*payment(A, "1.1", "--dry-run")).text
    mine(net, old)
    assert "it has been paid" in watcher.ok(*payment(A, "1.1", "--out", "new.json")).text
    assert "was discarded" not in watcher.ok(*payment(A, "2", "--dry-run")).text


def test_a_corrected_amount_is_warned_of_if_it_gets_another_nonce(watcher):
    for path in [watcher.send(B, "1"), watcher.send(A, "1")]:
        watcher.ok("discard", only(path)["id"])
    assert "may be paid too" in watcher.ok(*payment(A, "1.1", "--dry-run")).text


def test_a_discarded_payment_is_not_sent_from_another_address_unasked(watcher, net):
    net.fund(account(1).address, 5 * ETHER)
    watcher.ok("wallet", "scan", "cold")
    old = only(watcher.send(A, "1"))
    watcher.ok("discard", old["id"])
    again = ["send", "--from", "cold/1", "--to", A, "--amount", "1"]
    assert old["id"] in watcher.fails(3, "may-pay-twice", *again)
    watcher.ok(*again, "--dry-run", "--allow", "may-pay-twice")
    complete(watcher, net, watcher.send(D, "1"))
    watcher.draft(*again)
