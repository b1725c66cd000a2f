"""A discarded draft may have been signed, and must never lead to paying twice."""

from devnet import ETHER, GWEI
from harness import BOB, CAROL
from harness.payments import (
    finalise,
    nonces,
    only,
    payment,
    signed_elsewhere,
    state,
    states,
    status,
)


def discarded(watcher, to, amount):
    path = watcher.send(to, amount)
    assert states(watcher.json("discard", only(path)["id"][:8])) == ["discarded"]
    return path


def test_its_nonce_goes_to_the_next_draft(watcher):
    first = only(watcher.send(BOB, "1"))
    watcher.send(BOB, "2")
    watcher.ok("discard", first["id"])
    assert [entry["nonce"] for entry in status(watcher)] == [1]
    assert nonces(watcher.send(CAROL, "1")) + nonces(watcher.send(CAROL, "2")) == [0, 2]


def test_the_same_payment_takes_its_old_nonce(watcher, net):
    drafts = [only(watcher.send(BOB, amount)) for amount in ("1", "2")]
    for draft in drafts:
        watcher.ok("discard", draft["id"])
    net.set_base_fee(5 * GWEI)
    assert nonces(watcher.send(BOB, "2")) == [1]


def test_it_is_refused_until_the_draft_that_took_its_nonce_is_final(watcher, net, signer):
    discarded(watcher, BOB, "1")
    other = watcher.send(CAROL, "1")
    watcher.fails(3, "may-pay-twice", *payment(BOB, "1"))
    watcher.ok("broadcast", signer.sign(other))
    watcher.fails(3, "may-pay-twice", *payment(BOB, "1"))
    watcher.fails(3, "may-pay-twice", *payment(BOB, "1", "--nonce", 1))
    finalise(net)
    assert nonces(watcher.send(BOB, "1")) == [1]


def test_one_that_lands_after_all_is_noticed(watcher, net):
    old = only(discarded(watcher, BOB, "1"))
    net.rpc("eth_sendRawTransaction", signed_elsewhere(old))
    finalise(net)
    assert "has been paid" in watcher.fails(3, "may-pay-twice", *payment(BOB, "1"))
    assert state(watcher, old) == "final"
    watcher.send(BOB, "1", "--allow", "may-pay-twice")
    assert nonces(watcher.send(BOB, "1")) == [2]


def test_its_second_draft_counts_as_paid_when_the_first_lands(watcher, net):
    old = only(discarded(watcher, BOB, "1"))
    net.set_base_fee(GWEI // 2)
    new = only(watcher.send(BOB, "1"))
    assert new["id"] != old["id"]
    net.rpc("eth_sendRawTransaction", signed_elsewhere(old))
    assert state(watcher, new) == "confirmed"


def test_its_response_is_sent_only_when_allowed(watcher, net, signer):
    response = signer.sign(discarded(watcher, BOB, "1"))
    watcher.fails(3, "discarded", "broadcast", response, "--yes")
    assert net.balance(BOB) == 0
    assert states(watcher.json("broadcast", response, "--allow", "discarded")) == ["confirmed"]
    assert net.balance(BOB) == ETHER


def test_a_payment_in_the_pool_cannot_be_discarded(watcher, net, signer):
    net.automine = False
    path = watcher.send(BOB, "1")
    (sent,) = watcher.json("broadcast", signer.sign(path))["transactions"]
    assert "cancel" in watcher.fails(3, "already-sent", "discard", sent["hash"])
    net.evict(sent["hash"])
    assert states(watcher.json("discard", sent["hash"])) == ["discarded"]


def test_cancel_voids_it(watcher, net, signer):
    old = only(discarded(watcher, BOB, "1"))
    void = watcher.draft("cancel", old["id"])
    assert nonces(void) == [0]
    watcher.ok("broadcast", signer.sign(void))
    assert state(watcher, old) == "discarded" and net.balance(BOB) == 0
