"""A transaction by a watched key is an alarm while it can still be outbid."""

import pytest

from harness import ALICE, BOB
from harness.payments import only, other_wallet_sends, signed_elsewhere
from harness.tracking import alarms, mine_draft, synced

HIDDEN_POOL = {"txpool_contentFrom"}


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_waiting_theft_is_an_alarm_once_and_another_when_mined(watcher, net, is_listed):
    synced(watcher)
    net.faults.hidden_methods = set() if is_listed else HIDDEN_POOL
    theft = other_wallet_sends(net)
    [waiting] = alarms(watcher, "--on-alarm", "cat >> heard")
    assert (waiting["kind"], waiting["address"]) == ("nonce-pending", ALICE)
    assert (waiting["pendingNonce"], waiting["hash"]) == (0, theft if is_listed else None)
    assert "nonce-pending" in (watcher.folder / "heard").read_text()
    watcher.ok("alarm", "clear")
    synced(watcher)

    net.mine()
    assert [(each["kind"], each["hash"]) for each in alarms(watcher)] == [("nonce-used", theft)]


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize("is_discarded", [False, True])
def test_our_draft_that_another_has_broadcast_is_no_alarm(watcher, net, is_listed, is_discarded):
    synced(watcher)
    net.faults.hidden_methods = set() if is_listed else HIDDEN_POOL
    net.automine = False
    draft = watcher.send(BOB, "1")
    if is_discarded:
        watcher.ok("discard", only(draft)["id"])
    mine_draft(net, draft)
    synced(watcher)


def test_a_draft_excuses_no_other_transaction_that_the_node_lists(watcher, net):
    synced(watcher)
    net.automine = False
    altered = signed_elsewhere(only(watcher.send(BOB, "1")), value="0x1")
    theft = net.rpc("eth_sendRawTransaction", altered)
    assert [each["hash"] for each in alarms(watcher)] == [theft]


def test_a_theft_behind_our_own_payment_is_found(watcher, net, signer):
    synced(watcher)
    net.automine = False
    watcher.ok("broadcast", signer.sign(watcher.send(BOB, "1")))
    synced(watcher)
    other_wallet_sends(net, nonce=1)
    assert [each["pendingNonce"] for each in alarms(watcher)] == [1]


def test_having_no_alarm_comes_with_the_time_of_the_last_look(watcher):
    assert "has never looked at dev" in watcher.ok("alarm", "list").text
    synced(watcher)
    assert "last looked at dev" in watcher.ok("alarm", "list").text
