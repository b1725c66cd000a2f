"""Payments that a node accepts, but does not pool or cannot find."""

import pytest

from harness import ALICE, BOB, CAROL
from harness.payments import (
    CHEAP,
    LOOKUP,
    hashes,
    payment,
    states,
)
from harness.payouts import A, B, C, pay


def briefly_null(net, method):
    """The next call of the method gets null, as from a node that lags behind the others."""
    net.reset_counts()
    net.faults.results[method] = None
    return net.before_each_request(lambda: method in net.methods() and net.faults.results.clear())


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


def test_a_full_pool_is_met_with_a_higher_level(watcher, net, signer):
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
