"""A transaction by a watched key is an alarm while it can still be outbid."""

import pytest

from harness import ALICE, BOB, CAROL
from harness.payments import only, other_wallet_sends, signed_elsewhere
from harness.tracking import alarms, mine_draft, running, synced, wait_until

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


@pytest.mark.parametrize("is_listed", [True, False])
def test_each_waiting_theft_is_named_so_that_all_can_be_outbid(watcher, net, signer, is_listed):
    synced(watcher)
    net.faults.hidden_methods = set() if is_listed else HIDDEN_POOL
    thefts = [other_wallet_sends(net, nonce=nonce) for nonce in range(3)]
    found = [(each["pendingNonce"], each["hash"]) for each in alarms(watcher)]
    assert found == list(enumerate(thefts if is_listed else [None] * 3))

    for theft in thefts:
        watcher.draft("cancel", theft)
    watcher.ok("broadcast", signer.sign(watcher.draft("show", "--unsigned")))
    net.mine()
    assert (net.pending(), net.balance(CAROL)) == ([], 0)


def test_a_theft_that_pushes_our_payment_out_is_found_and_outbid(watcher, net, signer):
    net.automine = False
    watcher.ok("broadcast", signer.sign(watcher.send(BOB, "1")))
    synced(watcher)
    theft = other_wallet_sends(net)
    assert [each["hash"] for each in alarms(watcher)] == [theft]

    watcher.ok("broadcast", signer.sign(watcher.draft("cancel", theft)))
    net.mine()
    assert (net.pending(), net.balance(CAROL)) == ([], 0)


def test_our_first_draft_in_the_pool_hides_no_theft_at_the_second(watcher, net):
    synced(watcher)
    net.automine = False
    first, _ = watcher.send(BOB, "1"), watcher.send(BOB, "2")
    mine_draft(net, first)
    theft = other_wallet_sends(net, nonce=1)
    assert [each["hash"] for each in alarms(watcher)] == [theft]


def test_a_node_that_forbids_its_pool_is_no_news_while_our_payment_waits(watcher, net, signer):
    net.automine = False
    watcher.ok("broadcast", signer.sign(watcher.send(BOB, "1")))
    net.faults.http_status = {"txpool_contentFrom": (403, "Forbidden")}
    assert "pool" not in watcher.ok("sync").text


def count_as_pending(net, count):
    net.faults.results = {
        "eth_getTransactionCount": lambda address, block: hex(
            count if (address.lower(), block) == (ALICE.lower(), "pending") else 0
        )
    }


def test_our_authorization_that_a_sponsor_carries_is_no_alarm(watcher, net):
    synced(watcher)
    watcher.draft("authorize", "--from", "cold", "--to", BOB, "--allow", "delegation", "--nonce", 0)
    # A node that answers from the block that it is building has applied the authorization.
    count_as_pending(net, 1)
    synced(watcher)


def test_a_wild_count_raises_a_bounded_number_of_alarms(watcher, net):
    synced(watcher)
    count_as_pending(net, 2**40)
    assert [each["pendingNonce"] for each in alarms(watcher)] == list(range(64))


def test_the_pool_is_checked_again_during_a_long_sync(watcher, net):
    synced(watcher)
    net.mine(3)
    other_wallet_sends(net)
    heard = watcher.folder / "heard"
    # The first alarm's command holds the sync up until its next look is due.
    hook = "if test -e heard; then cat >> heard; else cat > heard; sleep 31; fi"
    with running(watcher, "sync", "--on-alarm", hook) as process:
        wait_until(heard.exists)
        second = other_wallet_sends(net, nonce=1)
        assert process.wait() == 3
    assert second in heard.read_text()
