"""What a payment came to, also where the node makes that hard to tell."""

import pytest

from devnet import ETHER
from harness import BOB, CAROL
from harness.payments import (
    SEND,
    finalise,
    only,
    state,
    status,
)
from harness.tracking import USD, add_token, mine_draft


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
