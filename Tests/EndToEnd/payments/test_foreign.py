"""Another wallet's transaction that is in the way of our payments."""

import pytest

from devnet import ETHER, GWEI
from harness import ALICE, BOB, CAROL, account
from harness.payments import (
    CHEAP,
    nonces,
    only,
    other_wallet_sends,
    payment,
    requests_in,
    state,
    states,
    status,
)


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


def test_a_rescue_is_told_what_waits_ahead_of_it_and_what_it_leaves(watcher, net, signer):
    rescue = payment(CAROL, "max", "--dry-run")
    said = watcher.ok(*rescue).text
    assert "offers less" not in said and "leaves" not in said
    net.automine = False
    stuck = watcher.send(BOB, "4", "--max-fee", "100wei", "--tip", "1wei")
    watcher.ok("broadcast", signer.sign(stuck))
    said = " ".join(watcher.ok(*rescue).text.split())
    assert f"The payment {only(stuck)['id'][:8]} offers less than a block takes" in said
    assert "`max` leaves 4.0" in said and "clears the way" in said
    watcher.ok("cancel", only(stuck)["id"])
    said = " ".join(watcher.ok(*rescue).text.split())
    assert "Its cancel waits for the signer" in said and "clears the way" not in said


def test_a_draft_is_not_pointed_to_a_speedup_that_a_cancel_has_overtaken(watcher, net, signer):
    net.automine = False
    stuck = watcher.send(BOB, "4", "--max-fee", "100wei", "--tip", "1wei")
    watcher.ok("broadcast", signer.sign(stuck))
    watcher.ok("speedup", only(stuck)["id"], "--max-fee", "200gwei")
    watcher.ok("broadcast", signer.sign(watcher.draft("cancel", only(stuck)["id"])))
    net.set_base_fee(150 * GWEI)
    said = " ".join(watcher.ok(*payment(CAROL, "1", "--dry-run")).text.split())
    assert "clears the way" in said and "waits for the signer" not in said
