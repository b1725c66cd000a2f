"""Thefts that are hard to see, and payments of ours that look like thefts."""

import pytest

from devnet import ETHER, bytecode, calldata
from harness import ALICE, BOB, CAROL, account
from harness.tracking import (
    PULL,
    USD,
    add_token,
    alarms,
    approve,
    delegate,
    draft_safe_payment,
    entries,
    losses,
    mine_draft,
    steal,
    synced,
)


def test_unwrapping_with_no_draft_is_a_loss(watcher, net):
    wrapped = add_token(watcher, net, "lawless", "WETH")
    net.send(wrapped, calldata("unwrap(address,uint256)", ALICE, 5))
    assert losses(alarms(watcher)) == [("token-sent", 5)]


def test_a_payment_does_not_excuse_what_its_recipient_takes_besides(watcher, net):
    token, collector = add_token(watcher, net), net.deploy(bytecode("collector"))
    net.send(collector, calldata("aim(address)", token))
    approve(watcher, net, token, collector)
    mine_draft(net, watcher.send(collector, "0.01"))
    assert losses(alarms(watcher)) == [("token-sent", 7)]


@pytest.mark.parametrize("finder", [["sync"], ["wallet", "scan", "cold"]])
def test_an_address_that_the_gap_scan_finds_was_watched_all_along(watcher, net, finder):
    synced(watcher)
    net.fund(account(1).address, 5 * ETHER)
    net.send(CAROL, value=4 * ETHER, key=account(1).key)
    for command in (finder, ["sync"]):
        watcher.run(*command)
    assert losses(watcher.json("alarm", "list")["alarms"]) == [("nonce-used", 4 * ETHER)]
    assert [int(entry["amount"]) for entry in entries(watcher, "cold/1")] == [5 * ETHER, 4 * ETHER]


@pytest.mark.parametrize("unread", ["skipped", "refused"])
def test_a_token_that_falls_in_blocks_whose_logs_go_unread(watcher, net, unread):
    token = add_token(watcher, net)
    approve(watcher, net, token, net.faucet)
    synced(watcher)
    mine_draft(net, watcher.send(BOB, "30", "--token", "USD"))
    net.send(token, calldata(PULL, ALICE, CAROL, 900 * USD))
    net.mine(3)
    options = ["--from-block", net.block_number()] if unread == "skipped" else []
    if unread == "refused":
        net.faults.errors["eth_getLogs"] = "query returned more than 10000 results"
    assert losses(alarms(watcher, *options)) == [("token-sent", 900 * USD)]


def test_a_token_whose_logs_overflow_holds_up_nothing(watcher, net):
    token = add_token(watcher, net, "lawless")
    for _ in range(2):
        net.send(token, calldata("forge(address,address,uint256)", BOB, ALICE, 2**256 - 1))
    assert f"token remove {token}" in watcher.fails(1, "node-bad-reply", "sync")
    steal(net, BOB)
    assert len(alarms(watcher)) == 1
    watcher.ok("token", "remove", token)
    synced(watcher)


def test_a_false_head_does_not_put_the_watch_off(watcher, net):
    synced(watcher)
    head = net.rpc("eth_getBlockByNumber", "latest", False)
    net.faults.results["eth_getBlockByNumber"] = head | {"number": hex(2**24)}
    watcher.ok("wallet", "add", "other", account(30).address)
    net.faults.results.clear()
    net.mine_at(int(head["timestamp"], 16) + 3600)
    net.fund(account(30).address, ETHER)
    net.send(BOB, key=account(30).key)
    assert [alarm["wallet"] for alarm in alarms(watcher)] == ["other"]


def test_a_false_head_that_was_remembered_is_forgotten_on_request(blank_watcher, net):
    head = net.rpc("eth_getBlockByNumber", "latest", False)
    blank_watcher.ok("network", "add", "dev", "--rpc", net.url)
    net.faults.results["eth_getBlockByNumber"] = head | {"number": hex(2**24)}
    blank_watcher.ok("wallet", "add", "cold", ALICE)
    net.faults.results.clear()
    assert "--from-block" in blank_watcher.fails(1, "node-slow", "sync")
    synced(blank_watcher, "--from-block", 0)


def test_a_safes_drafted_payment_in_coin_is_excused_once(watcher, net):
    safe = net.deploy(bytecode("forwarder"))
    net.fund(safe, 5 * ETHER)
    watcher.ok("wallet", "add", "safe", safe)
    draft_safe_payment(watcher, safe, BOB, ETHER)
    net.send(safe, calldata("forward(address,uint256)", BOB, ETHER))
    for _ in range(2):
        assert watcher.json("sync")["alarms"] == []
    net.send(safe, calldata("forward(address,uint256)", BOB, ETHER))
    assert losses(alarms(watcher)) == [("coin-sent", ETHER)]


def test_an_nft_that_an_operator_takes_is_in_the_history(watcher, net):
    nft = net.deploy_nft(ALICE, 7)
    call = ["--to", nft, "--function", "approve(address,uint256)", net.faucet, 7]
    mine_draft(net, watcher.draft("call", "--from", "cold", *call))
    net.send(nft, calldata(PULL, ALICE, CAROL, 7))
    synced(watcher)
    assert [(e["to"], e["flags"]) for e in entries(watcher) if e["tokenId"]] == [(CAROL, ["nft"])]


@pytest.mark.parametrize("was_code_seen", [True, False])
@pytest.mark.parametrize(("income", "taken"), [(0, ETHER), (ETHER, ETHER), (ETHER, 0)])
def test_coin_that_left_under_a_delegation_that_we_have_since_removed(
    watcher, net, was_code_seen, income, taken
):
    def delegate_to(code, nonce):
        order = ["--from", "cold", "--to", code, "--sponsored", "--allow", "delegation"]
        watcher.draft("authorize", *order)
        delegate(net, code, nonce)

    synced(watcher)
    delegate_to(net.deploy(bytecode("forwarder")), nonce=0)
    if was_code_seen:
        synced(watcher)
    net.send(ALICE, calldata("forward(address,uint256)", BOB, taken))
    delegate_to("0x" + "00" * 20, nonce=1)
    net.fund(ALICE, income)
    if taken:
        assert losses(alarms(watcher)) == [("coin-sent", taken)]
    else:
        synced(watcher)
