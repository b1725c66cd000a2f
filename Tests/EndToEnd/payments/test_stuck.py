"""Payments that a node does not pool or cannot find, and transactions that are in their way."""

import json

import pytest

from devnet import ETHER, GWEI
from harness import ALICE, BOB, CAROL, account
from harness.payments import (
    finalise,
    nonces,
    number,
    only,
    payee,
    payment,
    requests_in,
    state,
    states,
    status,
)
from harness.payouts import A, B, C, pay
from harness.tracking import USD, add_token, mine_draft, running, wait_until

CHEAP = ["--max-fee", "10gwei", "--tip", "1gwei"]
SEND, LOOKUP = "eth_sendRawTransaction", "eth_getTransactionByHash"


def hashes(response):
    return [item["hash"] for item in json.loads(response.read_text())["responses"]]


def briefly_null(net, method):
    """The next call of the method gets null, as from a node that lags behind the others."""
    net.reset_counts()
    net.faults.results[method] = None
    return net.before_each_request(lambda: method in net.methods() and net.faults.results.clear())


def other_wallet_sends(net, key=None, nonce=0):
    """A transaction that stays in the pool, and pays more than the going fee."""
    net.automine = False
    fees = {"maxFeePerGas": 90 * GWEI, "maxPriorityFeePerGas": 40 * GWEI}
    price = fees if net.london else {"gasPrice": 90 * GWEI}
    fields = {"to": CAROL, "value": ETHER, "nonce": nonce, "gas": 21000, "chainId": 1337}
    return net.rpc(
        SEND, (key or account()).sign_transaction(fields | price).raw_transaction.to_0x_hex()
    )


# Accepted, but not pooled


@pytest.mark.parametrize("wait", [[], ["--wait-seconds", 1]])
def test_a_payment_that_is_not_pooled_is_dropped_and_stops_its_batch(watcher, net, signer, wait):
    response = signer.sign(pay(watcher, (A, 1), (B, 2)))
    net.automine = False
    net.set_pool_limit(0)
    outcome = watcher.run("--json", "broadcast", response, *wait)
    assert (outcome.status, states(outcome.json)) == (1, ["dropped", "signed"])
    assert "drafting it again may pay twice" in outcome.text
    assert net.unpooled() == hashes(response)[:1]
    watcher.fails(3, "may-pay-twice", *payment(A, "1"))

    net.set_pool_limit(None)
    net.retry_unpooled()
    net.mine()
    assert states(watcher.json("status", "june")) == ["confirmed", "signed"]


def test_a_full_pool_is_met_with_a_higher_rung(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1", "--ladder", 2, *CHEAP))
    net.automine = False
    net.set_pool_limit(0)
    with net.before_each_request(lambda: net.unpooled() and net.set_pool_limit(None)):
        assert states(watcher.json("broadcast", response)) == ["pending"]
    assert net.pending() == [hashes(response)[1]]


def test_a_delegated_senders_second_payment_waits_and_does_not_climb(watcher, net, signer):
    net.set_code(ALICE, bytes.fromhex("ef0100" + "11" * 20))
    first = signer.sign(watcher.send(BOB, "1"))
    second = signer.sign(watcher.send(CAROL, "1", "--ladder", 2, *CHEAP))
    net.automine = False
    outcome = watcher.run("--json", "broadcast", first, second)
    assert (outcome.status, states(outcome.json)) == (1, ["pending", "dropped"])
    assert "one transaction at a time" in outcome.text and net.unpooled() == hashes(second)[:1]
    with net.before_each_request(lambda: net.pending() and net.mine()):
        paid = watcher.json("broadcast", first, second, "--wait")["transactions"]
    assert [entry["hash"] for entry in paid] == [hashes(first)[0], hashes(second)[0]]


def test_nodes_that_disagree_for_a_moment_drop_nothing(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1", "--ladder", 1, *CHEAP))
    net.automine = False
    net.faults.results[LOOKUP] = None

    def catch_up():
        if net.methods().count("eth_getCode") > 0 and net.pending():
            net.faults.results.clear()

    net.reset_counts()
    with net.before_each_request(catch_up):
        assert states(watcher.json("broadcast", response)) == ["pending"]
    assert net.pending() == hashes(response)[:1]
    with briefly_null(net, LOOKUP):
        assert states(watcher.json("status")) == ["pending"]


def test_a_node_that_shows_only_mined_transactions_is_not_called_full(watcher, net, signer):
    response = signer.sign(pay(watcher, (A, 1), (B, 2), (C, 3)))
    net.faults.results[LOOKUP] = None
    assert states(watcher.json("broadcast", response)) == ["confirmed"] * 3


# Waiting


def calls_to_wait_for(watcher, net, signer, rows):
    """The pool takes four payments, and a block comes each time that the watcher has looked."""
    payees = [(payee(rows + n), "0.01") for n in range(rows)]
    response = signer.sign(pay(watcher, *payees, batch=f"of-{rows}"))
    net.reset_counts()
    looks = 0

    def mine_once_for_each_look():
        nonlocal looks
        now = net.methods().count("eth_feeHistory")
        if now > looks and len(net.pending()) == 4:
            looks = now
            net.mine()

    with net.before_each_request(mine_once_for_each_look):
        assert states(watcher.json("broadcast", response, "--wait")) == ["confirmed"] * rows
    return len(net.methods())


def test_waiting_costs_the_same_for_each_row(watcher, net, signer):
    net.automine = False
    net.set_pool_limit(4)
    few, many = (calls_to_wait_for(watcher, net, signer, rows) for rows in (20, 80))
    assert many <= 6 * few


def test_waiting_sends_again_all_that_the_pool_loses(watcher, net, signer):
    response = signer.sign(pay(watcher, (A, 1), (B, 2), (C, 3)))
    net.automine = False
    lost = []

    def lose_them_once_and_then_mine():
        if len(net.pending()) < 3:
            return
        if lost:
            net.mine()
            return
        lost.extend(net.pending())
        for tx_hash in lost:
            net.evict(tx_hash)

    with net.before_each_request(lose_them_once_and_then_mine):
        result = watcher.json("broadcast", response, "--wait-seconds", 60)
    assert states(result) == ["confirmed"] * 3 and lost == hashes(response)


def test_waiting_outlasts_a_relay_that_hides_its_transactions(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1", "--ladder", 3, *CHEAP))
    net.automine = False
    net.faults.results[LOOKUP] = None
    net.reset_counts()
    with net.before_each_request(
        lambda: net.methods().count(SEND) >= 4 and net.pending() and net.mine()
    ):
        (entry,) = watcher.json("broadcast", response, "--wait-seconds", 60)["transactions"]
    assert (entry["state"], entry["hash"]) == ("confirmed", hashes(response)[0])


def test_waiting_climbs_and_gives_up_only_as_blocks_pass(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1", "--ladder", 1, *CHEAP))
    net.automine = False
    net.set_pool_limit(0)
    first_seen = {}

    def mine_and_note_what_was_sent():
        head = int(net.rpc("eth_blockNumber"), 16)
        for tx_hash in net.unpooled():
            first_seen.setdefault(tx_hash, head)
        if first_seen and net.methods().count(SEND) >= 2:
            net.reset_counts()
            net.mine(25)

    net.reset_counts()
    with net.before_each_request(mine_and_note_what_was_sent):
        watcher.fails(1, "node-refused", "broadcast", response, "--wait-seconds", 60)
    low, high = (first_seen[tx_hash] for tx_hash in hashes(response)[:2])
    assert high - low >= 25


# What a payment came to


def test_a_response_that_the_node_refused_is_not_called_old(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1"))
    watcher.send(CAROL, "1")
    net.faults.errors[SEND] = "not today"
    watcher.fails(1, "node-refused", "broadcast", response)
    net.faults.errors.clear()
    assert "old one" not in watcher.ok("broadcast", response).text
    assert net.balance(BOB) == ETHER


def test_a_lost_answer_is_not_taken_for_a_refusal(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1"))
    net.faults.http_status[SEND] = (504, "timeout")
    assert watcher.run("broadcast", response).status == 1
    net.faults.http_status.clear()
    assert "A node may have it" in status(watcher)[0]["advice"]


def test_an_old_response_says_what_still_waits(watcher, net, signer):
    old = signer.sign(watcher.send(BOB, "1"))
    watcher.ok("broadcast", old)
    assert "old one" not in watcher.ok("broadcast", old).text
    new = watcher.send(BOB, "1")
    said = watcher.ok("broadcast", old).text
    assert "old one" in said and only(new)["id"] in said
    assert watcher.json("broadcast", old)["stillWaiting"] == [only(new)["id"]]
    assert net.balance(BOB) == ETHER

    watcher.send(CAROL, "1")
    assert "stillWaiting" not in watcher.json("broadcast", signer.sign(new))


def test_a_taxed_transfer_is_confirmed_with_what_arrived(watcher, net, signer):
    token = add_token(watcher, net, "taxed")
    path = watcher.send(BOB, "100", "--token", "USD")
    (entry,) = watcher.json("broadcast", signer.sign(path), "--wait")["transactions"]
    assert (entry["state"], int(entry["received"])) == ("confirmed", 99 * USD)
    assert net.token_balance(token, BOB) == 99 * USD
    finalise(net)
    assert state(watcher, only(path)) == "final"
    assert "of which 99 USD arrived" in watcher.ok("status", only(path)["id"], "--offline").text


@pytest.mark.parametrize("index_depth", [None, 3])
def test_status_knows_the_transaction_that_sync_has_booked(watcher, net, index_depth):
    watcher.ok("sync")
    path = watcher.send(BOB, "1")
    mined = mine_draft(net, path)
    watcher.ok("sync")
    net.mine(10)
    net.faults.state_depth, net.faults.index_depth = 3, index_depth
    (entry,) = status(watcher)
    assert (entry["state"], entry["hash"]) == ("confirmed", mined)


@pytest.mark.parametrize("indexing", [False, True])
def test_a_payment_beyond_the_nodes_index_is_found_in_its_block(watcher, net, signer, indexing):
    net.automine = False
    path = watcher.send(BOB, "1")
    watcher.ok("broadcast", signer.sign(path))
    net.mine(10)
    net.faults.index_depth, net.faults.indexing = 3, indexing
    assert state(watcher, only(path)) == "confirmed"
    finalise(net)
    net.faults.state_depth = 3
    assert state(watcher, only(path)) == "final"


def test_a_used_nonce_with_no_receipt_is_never_called_unpaid(watcher, net):
    mine_draft(net, watcher.send(BOB, "1"))
    net.mine(10)
    net.faults.index_depth, net.faults.hidden_methods = 3, {"eth_getBlockReceipts"}
    assert "It may be paid" in status(watcher)[0]["advice"]


# Another wallet's transaction


@pytest.mark.parametrize("net", [{}, {"london": False}], indirect=True)
def test_another_wallets_transaction_is_pointed_out_and_outbid(watcher, net, signer):
    stuck = other_wallet_sends(net)
    said = watcher.ok("status").text
    assert f"cancel {stuck}" in said and "Nothing is open" not in said

    cancel = watcher.draft("cancel", stuck)
    assert nonces(cancel) == [0]
    assert states(watcher.json("broadcast", signer.sign(cancel))) == ["pending"]
    assert stuck not in net.pending() and "foreign" not in watcher.json("status")
    net.mine()
    assert (state(watcher, only(cancel)), net.balance(CAROL)) == ("confirmed", 0)


def test_a_node_that_hides_its_pool_still_shows_the_nonce(watcher, net):
    stuck = other_wallet_sends(net)
    net.faults.hidden_methods = {"txpool_contentFrom"}
    (foreign,) = watcher.json("status")["foreign"]
    assert (foreign["from"], foreign["nonce"], foreign["hash"]) == (ALICE, 0, None)
    assert nonces(watcher.draft("cancel", stuck)) == [0]


def test_cancel_outbids_a_transaction_that_pushed_our_own_out(watcher, net, signer):
    net.automine = False
    path = watcher.send(BOB, "1", "--ladder", 1, *CHEAP)
    watcher.ok("broadcast", signer.sign(path))
    rival = other_wallet_sends(net)
    assert [entry["hash"] for entry in watcher.json("status")["foreign"]] == [rival]
    watcher.ok("broadcast", signer.sign(watcher.draft("cancel", rival)))
    net.mine()
    assert state(watcher, requests_in(path)[0]) == "cancelled"
    assert (net.balance(BOB), net.balance(CAROL)) == (0, 0)


def test_a_cancel_that_comes_too_late_does_not_excuse_the_transaction(watcher, net):
    watcher.ok("sync")
    stuck = other_wallet_sends(net)
    cancel = only(watcher.draft("cancel", stuck))
    net.mine()
    assert state(watcher, cancel) == "replaced"
    watcher.run("sync")
    assert stuck in [
        alarm["hash"] for alarm in watcher.run("--json", "alarm", "list").json["alarms"]
    ]


def test_cancel_refuses_a_hash_that_it_cannot_outbid(watcher, net):
    stranger = account(7)
    net.fund(stranger.address, 2 * ETHER)
    theirs, ours = other_wallet_sends(net, stranger), other_wallet_sends(net)
    assert "does not know it" in watcher.fails(2, "not-found", "cancel", "0x" + "12" * 32)
    assert "not a watched address" in watcher.fails(2, "not-found", "cancel", theirs)
    watcher.fails(2, "usage", "cancel", ours, "--max-fee", "91gwei")
    net.mine()
    watcher.fails(3, "nonce-used", "cancel", ours)
    assert status(watcher) == []


def test_status_with_nothing_open_works_without_its_node(watcher, net):
    net.faults.raw_reply = (502, b"Bad Gateway")
    said = watcher.ok("status").text
    assert "Nothing is open" in said and "was not checked" in said


# A fork during the trip


@pytest.mark.parametrize("ladder", [[], ["--ladder", 1]])
def test_a_payment_short_of_gas_is_warned_of_and_sped_up_with_more(watcher, net, signer, ladder):
    path = watcher.send(BOB, "1", *CHEAP, *ladder)
    first = requests_in(path)[0]
    assert number(first, "gas") == 21_000
    net.activate_amsterdam()
    net.automine = False
    assert "would now fail with too little gas" in watcher.ok("broadcast", signer.sign(path)).text

    faster = watcher.draft("speedup", first["id"])
    assert number(only(faster), "gas") >= 204_600
    assert "would now fail" not in watcher.ok("broadcast", signer.sign(faster)).text
    net.mine()
    assert [(entry["id"], entry["state"]) for entry in status(watcher)] == [
        (first["id"], "confirmed")
    ]
    assert net.balance(BOB) == ETHER


@pytest.mark.parametrize("is_waiting", [False, True])
def test_a_ladder_does_not_climb_to_a_level_that_is_short_of_gas(watcher, net, signer, is_waiting):
    response = signer.sign(watcher.send(BOB, "1", "--ladder", 1, *CHEAP))
    net.automine = False

    def fork_once_it_is_out():
        if net.pending() and not forked:
            forked.append(True)
            net.activate_amsterdam()
            net.set_base_fee(12 * GWEI)

    forked = []
    if is_waiting:
        net.reset_counts()
        with (
            net.before_each_request(fork_once_it_is_out),
            running(watcher, "broadcast", response, "--wait"),
        ):
            wait_until(lambda: net.methods().count("eth_feeHistory") >= 6)  # one for each look
        said = " ".join((watcher.folder / "notes.txt").read_text().split())
    else:
        watcher.ok("broadcast", response)
        fork_once_it_is_out()
        said = watcher.ok("broadcast", response).text
    assert said.count("would now fail with too little gas") == 1
    assert net.pending() == hashes(response)[:1]


def test_max_that_is_short_of_gas_is_pointed_to_cancel(watcher, net, signer):
    path = watcher.send(BOB, "max", *CHEAP)
    net.activate_amsterdam()
    net.automine = False
    said = watcher.ok("broadcast", signer.sign(path)).text
    assert "too little to pay for more gas" in said and "fresh gas limit" not in said
    assert "cancel" in watcher.run("speedup", only(path)["id"]).text
    watcher.ok("broadcast", signer.sign(watcher.draft("cancel", only(path)["id"])))
    net.mine()
    assert state(watcher, only(path)) == "cancelled"


def test_running_out_of_gas_is_not_called_a_revert(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1"))
    net.activate_amsterdam()
    watcher.run("broadcast", response)
    assert "It ran out of gas" in watcher.ok("status", "--offline").text


def test_a_call_that_would_now_revert_is_warned_of(watcher, net, signer):
    token = add_token(watcher, net)
    response = signer.sign(watcher.send(BOB, "1", "--token", "USD"))
    net.freeze_token(token)
    assert "would now fail" in watcher.ok("broadcast", response).text
    assert "It reverted" in watcher.ok("status").text


def test_a_node_that_will_not_simulate_still_gets_the_payment(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1"))
    net.faults.hidden_methods = {"eth_estimateGas"}
    assert "could not say" in watcher.ok("broadcast", response).text
    assert net.balance(BOB) == ETHER
