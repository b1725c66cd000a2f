"""Whatever happens to a Safe transaction, each row is paid once or is plainly unpaid."""

import pytest

from devnet import ETHER, Faults
from harness import BOB, CAROL, account
from harness.payments import finalise, nonces, only, payee, payment
from harness.treasury import USD, coin_rows, references, row_states, safe_nonces

# A signer that has signed a row cannot know that it went unpaid.
AGAIN = ["--allow", "paid-before"]


def balances(net, count):
    return [net.balance(payee(index)) // ETHER for index in range(count)]


def test_a_rerun_gives_the_same_request_and_then_nothing_new(net, treasury, watcher):
    request = treasury.pay(coin_rows(3))
    assert only(treasury.pay(coin_rows(3)[::-1])) == only(request)
    watcher.fails(3, "batch-changed", *treasury.paying(coin_rows(3, amount=2)))
    watcher.fails(3, "batch-changed", *treasury.paying(coin_rows(4)))
    watcher.fails(3, "batch-changed", "pay", "rows.csv", "--from", "cold", "--batch", "june")
    treasury.complete(request)
    assert safe_nonces(treasury.pay(coin_rows(3))) == [0]
    assert "paid-before" in watcher.fails(3, "danger", *treasury.paying(coin_rows(3), batch="july"))
    assert (balances(net, 3), len(treasury.queue("june"))) == ([1, 1, 1], 1)


def test_a_rejection_frees_the_rows_once_it_is_final(net, treasury, watcher):
    request = treasury.pay(coin_rows(2))
    treasury.answer(request)
    rejection = watcher.draft("cancel", "june")
    assert treasury.transaction(rejection).safe_tx_hash == treasury.safe.rejection().safe_tx_hash
    assert treasury.entry(request)["state"] == "collecting"
    treasury.complete(rejection)
    assert (treasury.entry(request)["state"], row_states(treasury.entry(request))) == (
        "replaced",
        ["unpaid"] * 2,
    )
    watcher.fails(3, "nonce-used", "cancel", "june")
    assert safe_nonces(treasury.pay(coin_rows(2))) == [0]
    watcher.fails(3, "may-pay-twice", *treasury.sending(payee(0), 1))
    finalise(net)
    treasury.complete(treasury.pay(coin_rows(2)), *AGAIN)
    assert balances(net, 2) == [1, 1]


def test_a_corrected_batch_takes_the_nonce_of_the_old_one(net, treasury, watcher, signer):
    old = treasury.pay(coin_rows(3))
    response = signer.sign(old)
    watcher.ok("discard", "june")
    new = treasury.pay(coin_rows(4)[1:])
    assert safe_nonces(new) == [0]
    watcher.fails(3, "discarded", "broadcast", response)

    treasury.execute_elsewhere(old)
    finalise(net)
    assert [entry["state"] for entry in map(treasury.entry, (old, new))] == ["final", "replaced"]
    rest = treasury.pay(coin_rows(4))
    assert (safe_nonces(rest), references(rest)) == ([1], [["r3"]])


def test_a_discarded_row_is_tied_to_its_nonce_from_any_sender(treasury, watcher):
    treasury.pay(coin_rows(2))
    watcher.ok("discard", "june")
    watcher.fails(3, "may-pay-twice", *payment(payee(0), 1))
    assert safe_nonces(treasury.send(payee(0), 1)) == [0]
    watcher.fails(3, "may-pay-twice", *treasury.sending(payee(1), 1))
    watcher.fails(3, "may-pay-twice", *treasury.paying(coin_rows(2)))
    assert safe_nonces(treasury.send(payee(1), 1, "--allow", "may-pay-twice")) == [1]

    watcher.ok("discard", only(watcher.send(BOB, "1"))["id"])
    watcher.fails(3, "may-pay-twice", *treasury.sending(BOB, 1))


def test_an_old_batch_that_wins_over_its_row_paid_alone_is_noticed(net, treasury, watcher):
    old = treasury.pay(coin_rows(2))
    watcher.ok("discard", "june")
    alone = treasury.send(payee(0), 1)
    treasury.execute_elsewhere(old)
    finalise(net)
    entry = treasury.entry(alone)
    assert (entry["state"], row_states(entry)) == ("replaced", ["paid"])
    assert "has been paid" in watcher.fails(3, "may-pay-twice", *treasury.sending(payee(1), 1))


def test_a_co_owners_version_of_a_payroll_is_not_paid_again(net, treasury):
    request = treasury.pay(coin_rows(3))
    treasury.safe.execute(treasury.safe.batch([(payee(1), 2 * ETHER, b""), (payee(0), ETHER, b"")]))
    finalise(net)
    entry = treasury.entry(request)
    assert (entry["state"], row_states(entry)) == ("replaced", ["paid", "unknown", "unpaid"])
    assert references(treasury.pay(coin_rows(3))) == [["r2"]]


def test_a_rejected_row_stays_tied_to_the_nonce_of_an_execution_that_stood_for_a_signature(
    net, treasury, watcher
):
    treasury.answer(treasury.pay(coin_rows(2)))
    # This owner's address is the lower, so at a threshold of 1 the Safe reads only their approval.
    execution = only(watcher.draft("safe", "execute", "june", "--from", "cold/1"))["id"]
    treasury.safe.execute(treasury.safe.rejection())
    finalise(net)
    assert f"cancel {execution[:8]}" in treasury.queue("june")[0]["advice"]
    watcher.fails(3, "may-pay-twice", *treasury.paying(coin_rows(2)))
    watcher.fails(3, "may-pay-twice", "safe", "change", "treasury", "--threshold", 1)
    treasury.answer(watcher.draft("cancel", execution))
    finalise(net)
    assert safe_nonces(treasury.pay(coin_rows(2))) == [1]


def test_the_execution_of_a_rejection_takes_the_nonce_of_the_one_that_it_stops(
    net, treasury, watcher
):
    treasury.answer(treasury.pay(coin_rows(2)))
    watcher.draft("safe", "execute", "june", "--from", "cold/1")
    (sent,) = treasury.complete(watcher.draft("cancel", "june"))["transactions"]
    assert (sent["nonce"], sent["state"]) == (0, "confirmed")
    finalise(net)
    assert safe_nonces(treasury.pay(coin_rows(2))) == [1]


def test_a_stranger_executes_first(net, treasury, watcher, signer):
    request = treasury.pay(coin_rows(2))
    treasury.answer(request)
    response = signer.sign(watcher.draft("safe", "execute", "june", "--from", "cold/1"))
    theirs = treasury.execute_elsewhere(request)
    assert theirs in watcher.fails(3, "nonce-used", "broadcast", response)
    assert (treasury.entry(request)["state"], balances(net, 2)) == ("confirmed", [1, 1])
    assert net.balance(account(1).address) == ETHER
    assert nonces(watcher.draft("send", "--from", "cold/1", "--to", BOB, "--amount", "0.1")) == [0]


def test_discarding_gives_up_the_execution_too_but_not_one_that_is_sent(net, treasury, watcher):
    request = treasury.send(BOB, 1)
    id = only(request)["id"]
    treasury.answer(request)
    watcher.draft("safe", "execute", id, "--from", "cold/1")
    discarded = watcher.json("discard", id)
    assert [
        entry["state"] for entry in discarded["transactions"] + discarded["safeTransactions"]
    ] == ["discarded"] * 2
    watcher.fails(3, "discarded", "safe", "execute", id, "--from", "cold/1")

    assert only(treasury.send(BOB, 1, "--owner", "cold"))["id"] == id
    net.automine = False
    assert treasury.execute(id)["safeTransactions"][0]["state"] == "pending"
    watcher.fails(3, "already-sent", "discard", id)


def test_a_failed_execution_leaves_the_signatures_valid(net, treasury, watcher, signer):
    token = treasury.add_token()
    rows = [(BOB, 1, "ETH"), (CAROL, 5, "USD")]
    request = treasury.pay(rows)
    treasury.answer(request)
    response = signer.sign(watcher.draft("safe", "execute", "june", "--from", "cold/1"))
    net.freeze_token(token)
    watcher.fails(1, "not-paid", "broadcast", response, "--wait")
    finalise(net)
    assert "valid still" in treasury.entry(request)["advice"]
    assert safe_nonces(treasury.pay(rows)) == [0]
    net.freeze_token(token, False)
    treasury.execute("june")
    assert (net.balance(BOB), net.token_balance(token, CAROL)) == (ETHER, 5 * USD)


def test_a_token_that_returns_false_leaves_its_row_unpaid(net, treasury, watcher, signer):
    token = treasury.add_token("returns-false")
    rows = [(BOB, 1, "ETH", "coin"), (CAROL, 5, "USD", "token")]
    request = treasury.pay(rows)
    treasury.answer(request)
    net.freeze_token(token)
    execution = watcher.unused_path("execution", "json")
    assert (
        "returns false"
        in watcher.ok("safe", "execute", "june", "--from", "cold/1", "--out", execution).text
    )
    assert "1 of 2 rows" in watcher.fails(
        1, "not-paid", "broadcast", signer.sign(execution), "--wait"
    )
    assert (treasury.entry(request)["state"], row_states(treasury.entry(request))) == (
        "failed",
        ["paid", "unpaid"],
    )

    net.freeze_token(token, False)
    finalise(net)
    net.faults.state_depth = 1
    rest = treasury.pay(rows)
    assert references(rest) == [["token"]]
    treasury.complete(rest, *AGAIN)
    assert (net.balance(BOB), net.token_balance(token, CAROL)) == (ETHER, 5 * USD)


def test_a_row_with_no_log_and_no_old_balances_is_unknown(net, treasury):
    token = treasury.add_token("returns-false")
    rows = [(BOB, 1, "ETH"), (CAROL, 5, "USD")]
    request = treasury.pay(rows)
    net.freeze_token(token)
    treasury.execute_elsewhere(request)
    net.freeze_token(token, False)
    finalise(net)
    net.faults.state_depth = 1
    assert (treasury.entry(request)["state"], row_states(treasury.entry(request))) == (
        "unknown",
        ["paid", "unknown"],
    )
    assert safe_nonces(treasury.pay(rows)) == [0]


def test_a_reorganisation_reopens_the_transaction(net, treasury):
    request = treasury.pay(coin_rows(2))
    treasury.execute_elsewhere(request)
    assert treasury.entry(request)["state"] == "confirmed"
    net.reorg(1, requeue=False)
    assert (treasury.entry(request)["state"], balances(net, 2)) == ("collecting", [0, 0])
    assert only(treasury.pay(coin_rows(2))) == only(request)
    treasury.complete(request)
    assert balances(net, 2) == [1, 1]


@pytest.mark.parametrize(
    "faults", [{}, {"serves_logs": False}, {"max_log_range": 4, "state_depth": 2}]
)
def test_a_transaction_that_we_never_saw_is_proven_to_have_used_the_nonce(net, treasury, faults):
    request = treasury.send(BOB, 1)
    theirs = treasury.safe.execute(treasury.safe.transaction(CAROL, 1))
    treasury.safe.execute(treasury.safe.transaction(CAROL, 2))
    net.mine(8)
    net.faults = Faults(**faults)
    entry = treasury.entry(request)
    assert (entry["state"], entry["replacedBy"]) == ("replaced", theirs)


def test_a_nonce_that_the_node_cannot_explain_is_not_paid_again(net, treasury, watcher):
    request = treasury.send(BOB, 1)
    theirs = treasury.execute_elsewhere(request)
    net.mine(4)
    net.faults = Faults(serves_logs=False, state_depth=1)
    assert treasury.entry(request)["state"] == "unknown"
    watcher.fails(3, "may-pay-twice", *treasury.sending(BOB, 1))
    assert treasury.queue(only(request)["id"], "--used-by", theirs)[0]["state"] == "confirmed"


def test_a_restored_backup_holds_a_safe_that_has_paid_since(treasury, watcher):
    watcher.ok("backup", "backup.sqlite")
    sent = treasury.execute_elsewhere(treasury.send(BOB, 1))
    watcher.ok("restore", "backup.sqlite", "--yes")
    watcher.fails(3, "restored", *treasury.sending(BOB, 1))
    assert sent in watcher.ok("acknowledge", "treasury", "--yes").text
    assert safe_nonces(treasury.send(CAROL, 1)) == [1]
