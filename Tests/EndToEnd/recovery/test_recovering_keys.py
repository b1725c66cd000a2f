"""One signer's payments and messages, after the watcher is lost."""

import shutil

import pytest

from devnet import ETHER, Devnet, calldata
from devnet.contracts import bytecode
from harness import ALICE, BOB, CAROL, account
from harness.payments import finalise, nonces, only, pay_arguments, payment, states, status
from harness.payouts import A, B, pay, placed, sheet
from harness.recovery import (
    assert_paid,
    books,
    delegate_and_call,
    export,
    lose,
    recover,
    recover_with_alarms,
    recovering,
    trip,
    trust_token,
)
from harness.tracking import PERMIT, PULL, USD, add_token, delegate, draft_permit, steal, synced

PAYING = ["pay", "rows.csv", "--from", "cold"]


def test_calls_permits_and_delegations_raise_no_alarm(net, watcher, signer):
    token, code = add_token(watcher, net, "lawless"), net.deploy(bytecode("forwarder"))
    trust_token(signer, token)
    euro = add_token(watcher, net, symbol="EUR")
    trip(watcher, signer, *payment(BOB, 1, "--token", "EUR"))
    approval = ["--function", "approve(address,uint256)", CAROL, USD]
    trip(watcher, signer, "call", "--from", "cold", "--to", euro, *approval)
    watcher.ok("broadcast", signer.sign(draft_permit(watcher, token, net.faucet, 9 * USD)))
    net.send(token, calldata(PERMIT, ALICE, net.faucet, 9 * USD))
    net.send(token, calldata(PULL, ALICE, BOB, 5 * USD))
    trip(watcher, signer, "message", "--from", "cold", "--text", "a private word")
    delegate_and_call(watcher, signer, code)
    trip(watcher, signer, *payment(BOB, 2))
    synced(watcher, "--from-block", 0)
    before, exported = books(watcher), export(signer)
    assert b"a private word".hex() not in exported.path.read_text()

    lose(watcher, net)
    recover(watcher, exported)
    assert books(watcher) == before
    watcher.fails(2, "not-found", "show", "--unsigned")
    assert nonces(watcher.send(BOB, 3)) == [5]


def test_a_sponsored_authorization_explains_its_nonce(net, watcher, signer):
    code = net.deploy(bytecode("forwarder"))
    allowed = ["--allow", "delegation"]
    request = watcher.draft("authorize", "--from", "cold", "--to", code, "--sponsored", *allowed)
    signer.sign(request, *allowed)
    delegate(net, code, nonce=0)
    lose(watcher, net)
    recover(watcher, export(signer))
    assert nonces(watcher.send(BOB, 3)) == [1]


def test_an_unsent_authorization_does_not_explain_a_thiefs_nonce(net, watcher, signer):
    code, allowed = net.deploy(bytecode("forwarder")), ["--allow", "delegation"]
    request = watcher.draft("authorize", "--from", "cold", "--to", code, "--sponsored", *allowed)
    signer.sign(request, *allowed)
    steal(net, CAROL, value=ETHER)
    trip(watcher, signer, *payment(BOB, 1))
    lose(watcher, net)
    result = recover_with_alarms(watcher, export(signer))
    assert result["networks"][0]["held"] == [{"address": ALICE, "firstNonce": 0}]


def test_a_token_that_was_taken_meanwhile_is_an_alarm(net, watcher, signer):
    token = add_token(watcher, net)
    trip(watcher, signer, *payment(BOB, 1, "--token", "USD"))
    approval = ["--function", "approve(address,uint256)", net.faucet, 9 * USD]
    trip(watcher, signer, "call", "--from", "cold", "--to", token, *approval)
    lose(watcher, net)
    net.send(token, calldata(PULL, ALICE, CAROL, 9 * USD))
    [alarm] = recover_with_alarms(watcher, export(signer))["alarms"]
    assert (alarm["kind"], alarm["to"]) == ("token-sent", CAROL)


@pytest.mark.parametrize("form", ["json", "ur"])
def test_what_was_never_sent_keeps_its_nonce_and_its_response(net, watcher, signer, form):
    rows = sheet(watcher, (A, 1, "a"), (B, 2, "b"))
    response = signer.sign(watcher.draft(*pay_arguments(rows, "--ladder", 1)), form=form)
    lose(watcher, net)
    assert len(recover(watcher, export(signer))["networks"][0]["open"]) == 2
    assert nonces(watcher.send(BOB, 3)) == [2]
    assert set(nonces(watcher.draft(*pay_arguments(rows)))) == {0, 1}
    assert states(watcher.json("broadcast", response, "--wait")) == ["confirmed"] * 2
    assert (net.balance(A), net.balance(B)) == (ETHER, 2 * ETHER)


def test_what_waits_in_the_pool_can_be_sped_up(net, watcher, signer):
    net.automine = False
    id = only(trip(watcher, signer, *payment(BOB, 1)))["id"]
    lose(watcher, net)
    recover(watcher, export(signer))
    assert [entry["state"] for entry in status(watcher)] == ["pending"]
    trip(watcher, signer, "speedup", id)
    net.mine()
    assert net.balance(BOB) == ETHER


def test_a_discarded_and_a_cancelled_payment_are_not_taken_for_paid(net, watcher, signer):
    first = pay(watcher, (A, 1, "a"))
    old_response = signer.sign(first)
    watcher.ok("discard", "june")
    signer.sign(watcher.send(BOB, 1), "--allow", "nonce-reuse")
    lose(watcher, net)
    recover(watcher, export(signer))
    watcher.fails(3, "discarded", "broadcast", old_response)

    [live] = status(watcher)
    trip(watcher, signer, "cancel", live["id"])
    finalise(net)
    lose(watcher, net)
    recover(watcher, export(signer))
    assert status(watcher, live["id"])[0]["state"] == "cancelled"
    assert placed(pay(watcher, (A, 1, "a"))) == {1: (A, 1)}


@pytest.mark.parametrize("state_depth", [None, 1])
def test_a_nonce_that_no_export_explains_is_an_alarm_and_a_hold(net, watcher, signer, state_depth):
    trip(watcher, signer, *payment(BOB, 1))
    theft = steal(net, CAROL, value=ETHER)
    trip(watcher, signer, *payment(BOB, 2))
    net.mine(3)
    net.faults.state_depth = state_depth
    lose(watcher, net)
    exported = export(signer)
    result = recover_with_alarms(watcher, exported)
    assert [(alarm["nonce"], alarm["hash"]) for alarm in result["alarms"]] == [(1, theft)]
    assert result["networks"][0]["held"] == [{"address": ALICE, "firstNonce": 1}]
    watcher.fails(3, "restored", *payment(BOB, 3))

    shown = watcher.ok("acknowledge", "--yes").text
    assert theft in shown and "Nonce 2" not in shown
    watcher.ok("alarm", "clear")
    recover(watcher, exported)
    assert nonces(watcher.send(BOB, 3)) == [3]


def test_a_theft_before_the_books_begin_is_an_alarm_too(net, watcher, signer):
    steal(net, CAROL, value=ETHER)
    net.mine(3)
    lose(watcher, net)
    options = ["--from-block", net.block_number()]
    [alarm] = recover_with_alarms(watcher, export(signer), options=options)["alarms"]
    assert (alarm["kind"], alarm["nonce"]) == ("nonce-used", 0)


def test_a_node_with_no_index_and_no_old_state_shows_it_in_its_blocks(net, watcher, signer):
    watcher.ok("broadcast", signer.sign(pay(watcher, (A, 1, "a"), (B, 2, "b"))))
    net.mine(5)
    finalise(net)
    net.faults.state_depth = net.faults.index_depth = 1
    lose(watcher, net)
    assert recover(watcher, export(signer))["networks"][0]["held"] == []
    assert_paid(watcher, PAYING, "june", 2)


def test_an_old_backup_is_brought_up_to_date(net, watcher, signer):
    watcher.ok("contact", "add", "carol", CAROL)
    trip(watcher, signer, *payment("carol", 1, "--memo", "before"))
    synced(watcher)
    drafted = pay(watcher, (A, 1, "a"))
    watcher.ok("backup", "old.sqlite")
    watcher.ok("broadcast", signer.sign(drafted))
    watcher.ok("broadcast", signer.sign(pay(watcher, (B, 2, "b"), batch="july")))
    finalise(net)
    synced(watcher)
    before = books(watcher), status(watcher, "june")

    shutil.rmtree(watcher.home)
    watcher.ok("restore", "old.sqlite")
    watcher.fails(3, "restored", *payment(BOB, 3))
    for _ in range(2):
        recover(watcher, export(signer))
        assert (books(watcher), status(watcher, "june")) == before
    assert_paid(watcher, PAYING, "july", 1)
    assert nonces(watcher.send("carol", 3)) == [3]


@pytest.mark.parametrize(
    "method", ["eth_getBlockByNumber", "eth_getTransactionReceipt", "eth_getLogs"]
)
def test_an_interrupted_recovery_pays_nothing_twice_and_goes_on(net, watcher, signer, method):
    add_token(watcher, net)
    trip(watcher, signer, *payment(BOB, 1, "--token", "USD"))
    watcher.ok("broadcast", signer.sign(pay(watcher, (A, 1, "a"))))
    synced(watcher, "--from-block", 0)
    before, exported = books(watcher), export(signer)
    lose(watcher, net)
    net.faults.http_status = {method: (500, b"")}
    assert watcher.run(*recovering(exported)).status == 1
    net.faults.http_status = {}
    if method != "eth_getLogs":
        assert exported.code in watcher.fails(3, "restored", *payment(BOB, 3))
    recover(watcher, exported)
    assert books(watcher) == before
    assert_paid(watcher, PAYING, "june", 1)


def test_a_network_that_is_added_later_is_held_until_it_is_recovered(net, watcher, signer):
    with Devnet(7) as other:
        other.fund(ALICE, 10 * ETHER)
        adding = ["network", "add", "other", "--rpc", other.url, "--symbol", "ETH"]
        there = ["--network", "other"]
        watcher.ok(*adding)
        trip(watcher, signer, *payment(BOB, 1, "--memo", "abroad", *there))
        signer.sign(watcher.draft(*payment(CAROL, 1, *there)))
        lose(watcher, net)
        exported = export(signer)
        assert "network add" in watcher.ok(*recovering(exported)).text
        assert recover(watcher, exported)["missingChainIds"] == [7]
        assert nonces(watcher.send(BOB, 3)) == [0]

        watcher.ok(*adding)
        assert "recover" in watcher.ok("sync", *there).text
        watcher.ok("acknowledge", "--yes", *there)
        assert "not finished" in watcher.fails(3, "restored", *payment(BOB, 3, *there))
        assert recover(watcher, exported)["missingChainIds"] == []
        assert nonces(watcher.send(BOB, 3, *there)) == [2]
        assert "abroad" in watcher.ok("history", *there).text


def test_a_further_address_that_has_only_signed_is_watched(net, watcher, signer, pairing):
    watcher.ok("wallet", "add", "cold", pairing, "--count", 31, "--force")
    net.fund(account(30).address, ETHER)
    signer.sign(watcher.draft("send", "--from", "cold/30", "--to", BOB, "--amount", "0.1"))
    lose(watcher, net)
    recover(watcher, export(signer))
    assert len(watcher.json("wallet", "list")["wallets"][0]["addresses"]) == 31


def test_a_later_export_lifts_the_hold(net, watcher, signer):
    earlier = export(signer)
    trip(watcher, signer, *payment(BOB, 1, "--memo", "late"))
    lose(watcher, net)
    recover_with_alarms(watcher, earlier)
    assert recover(watcher, export(signer))["networks"][0]["held"] == []
    assert "late" in watcher.ok("history").text
    assert nonces(watcher.send(BOB, 3)) == [1]


def test_of_a_token_list_only_what_is_held_is_watched(net, watcher, signer):
    held = net.deploy_token("standard", "USD", 6, ALICE, 1)
    others = [net.deploy_token("standard", f"T{n}", 6, BOB, 1) for n in range(20)]
    tokens = [
        {"chainId": 1337, "address": address, "symbol": f"T{n}", "decimals": 6, "name": "T"}
        for n, address in enumerate([*others, held])
    ]
    signer.ok(
        "token", "import", signer.file("list.json", {"tokens": tokens}), "--yes", *signer.unlock
    )
    recover(watcher, export(signer))
    assert [token["address"] for token in watcher.json("token", "list")["tokens"]] == [held]


def test_a_token_that_no_signer_knows_is_pointed_out(watcher, signer, net):
    add_token(watcher, net)
    lose(watcher, net)
    outcome = watcher.ok(*recovering(export(signer)), "--from-block", 0)
    assert "1 token that no signer knows" in outcome.text
