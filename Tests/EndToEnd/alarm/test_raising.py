"""What is an alarm, what is none, and how the news gets out."""

import json
import time

import pytest

from devnet import ETHER, GWEI, PERMIT2, Explorer, bytecode, calldata
from harness import ALICE, BOB, CAROL
from harness.payments import only, requests_in, signed_elsewhere
from harness.tracking import (
    PERMIT,
    PULL,
    USD,
    add_token,
    alarms,
    delegate,
    draft_permit,
    mine_draft,
    running,
    steal,
    synced,
    use_explorer,
    wait_until,
)


def kinds(found):
    return [alarm["kind"] for alarm in found]


def test_an_alarm_stands_until_it_is_cleared(watcher, net):
    stolen = steal(net, BOB, value=ETHER)
    (alarm,) = alarms(watcher)
    assert [alarm[key] for key in ("kind", "wallet", "hash", "nonce")] == [
        "nonce-used",
        "cold",
        stolen,
        0,
    ]
    net.reorg(1)  # the key was used all the same
    synced(watcher)
    assert watcher.json("alarm", "list")["alarms"] == watcher.json("balance")["alarms"] == [alarm]
    for command in ("status", "balance"):
        assert watcher.ok(command).stdout.startswith("ALARM 1: cold used its nonce 0 to send 1 ETH")
    steal(net, CAROL)
    assert len(alarms(watcher)) == 1
    watcher.fails(2, "not-found", "alarm", "clear", 9)
    assert len(watcher.json("alarm", "clear")["cleared"]) == 2
    synced(watcher, "--from-block", 0)
    assert "ALARM" not in watcher.ok("status").text


def test_whatever_was_drafted_is_no_alarm_but_another_fee_is(watcher, net):
    discarded = watcher.send(BOB, "1")
    watcher.ok("discard", only(discarded)["id"])
    mine_draft(net, discarded)
    for place in (1, -1):  # a rung, then a cancel
        request = requests_in(watcher.send(CAROL, "2", "--ladder", 1))[place]
        net.rpc("eth_sendRawTransaction", signed_elsewhere(request))
    mine_draft(net, watcher.send(BOB, "3", "--legacy"))
    synced(watcher)
    fees = dict.fromkeys(("maxFeePerGas", "maxPriorityFeePerGas"), hex(900 * GWEI))
    net.rpc("eth_sendRawTransaction", signed_elsewhere(only(watcher.send(BOB, "0.5")), **fees))
    assert kinds(alarms(watcher)) == ["nonce-used"]


@pytest.mark.parametrize("node", ["up", "down", "added later"])
def test_the_watch_starts_when_the_address_is_added(blank_watcher, net, node):
    def let_the_clock_pass_the_head():
        wait_until(lambda: time.time() > net.blocks()[-1].header.timestamp + 1)

    net.fund(ALICE, ETHER)
    steal(net, BOB)
    if node != "added later":
        blank_watcher.ok("network", "add", "dev", "--rpc", net.url)
    if node == "down":
        let_the_clock_pass_the_head()
        net.faults.raw_reply = (503, b"")
    blank_watcher.ok("wallet", "add", "cold", ALICE)
    net.faults.raw_reply = None
    if node == "added later":
        blank_watcher.ok("network", "add", "dev", "--rpc", net.url)
    steal(net, CAROL)
    assert [alarm["nonce"] for alarm in alarms(blank_watcher, "--from-block", 0)] == [1]
    blank_watcher.ok("wallet", "remove", "cold")
    steal(net, CAROL)
    blank_watcher.ok("wallet", "add", "cold", ALICE)
    synced(blank_watcher)


def test_tokens_that_leave_or_are_promised_without_our_nonce(watcher, net):
    token = add_token(watcher, net, "lawless")
    net.install("permit2", PERMIT2)
    net.send(token, calldata(PERMIT, ALICE, BOB, 0))
    synced(watcher)
    net.send(token, calldata(PERMIT, ALICE, net.faucet, 9 * USD))
    net.send(token, calldata(PULL, ALICE, BOB, 2 * USD))
    net.send(token, calldata(PULL, ALICE, BOB, 0))
    net.send(
        PERMIT2, calldata("permit(address,address,address,uint160,uint48)", ALICE, token, BOB, 1, 0)
    )
    found = [(alarm["kind"], int(alarm["amount"])) for alarm in alarms(watcher)]
    assert found == [("token-approved", 9 * USD), ("token-sent", 2 * USD), ("token-approved", 1)]


def test_a_permit_that_we_drafted_explains_one_use(watcher, net):
    token = add_token(watcher, net, "lawless")
    draft_permit(watcher, token, net.faucet, 9 * USD)
    net.send(token, calldata(PERMIT, ALICE, net.faucet, 9 * USD))
    net.send(token, calldata(PULL, ALICE, BOB, 5 * USD))
    synced(watcher)
    synced(watcher, "--from-block", 0)
    net.send(token, calldata(PULL, ALICE, BOB, USD))
    net.send(token, calldata(PERMIT, ALICE, net.faucet, 9 * USD))
    assert kinds(alarms(watcher)) == ["token-sent", "token-approved"]


@pytest.mark.parametrize("is_ours", [True, False])
def test_a_delegation_is_ours_only_to_the_code_that_we_drafted(watcher, net, is_ours):
    code = net.deploy(bytecode("forwarder"))
    target = ["--to", code if is_ours else CAROL, "--sponsored", "--allow", "delegation"]
    watcher.draft("authorize", "--from", "cold", *target)
    delegate(net, code, nonce=0)
    if is_ours:
        synced(watcher)
    else:
        assert [(alarm["kind"], alarm["to"]) for alarm in alarms(watcher)] == [("delegation", code)]
    net.send(ALICE, calldata("forward(address,uint256)", BOB, ETHER))
    assert [(alarm["kind"], alarm["amount"]) for alarm in alarms(watcher)] == [
        ("coin-sent", str(ETHER))
    ]


def test_neither_an_explorer_nor_a_broken_token_hides_a_theft(watcher, net):
    token = add_token(watcher, net)
    with Explorer(net) as explorer:
        use_explorer(watcher, net, explorer)
        explorer.last_block = 0
        stolen = steal(net, BOB, value=1)
        assert [alarm["hash"] for alarm in alarms(watcher)] == [stolen]
        steal(net, BOB, value=2)
        net.mine(130)
        net.faults.state_depth = 128
        assert [alarm["nonce"] for alarm in alarms(watcher)] == [1]
        explorer.error = "Invalid API Key"
        steal(net, BOB, value=3)
        net.set_code(token, b"\0")
        assert [alarm["nonce"] for alarm in alarms(watcher)] == [2]


def test_the_command_is_run_again_by_later_syncs(watcher, net):
    steal(net, BOB)
    (alarm,) = alarms(watcher, "--on-alarm", "echo noise; exit 1")
    for _ in range(2):
        synced(watcher, "--on-alarm", 'cat >> events; echo "$#" > arguments')
    assert json.loads((watcher.folder / "events").read_text()) == alarm
    assert (watcher.folder / "arguments").read_text() == "0\n"


def test_follow_outlives_an_outage_and_a_failing_command(watcher, net):
    notes, events = watcher.folder / "notes.txt", watcher.folder / "events"
    hook = "test -e tried && cat >> events; status=$?; touch tried; exit $status"
    with running(watcher, "sync", "--follow", "--interval", 1, "--on-alarm", hook) as process:
        wait_until(lambda: "Watching" in notes.read_text())
        mine_draft(net, watcher.send(BOB, "1"))
        net.faults.raw_reply = (502, b"")
        wait_until(lambda: "502" in notes.read_text())
        stolen = steal(net, BOB, value=1)
        net.faults.raw_reply = None
        wait_until(lambda: events.exists() and events.read_text())
        assert json.loads(events.read_text())["hash"] == stolen and process.poll() is None


def test_a_node_that_refuses_logs_hides_no_nonce(watcher, net):
    mine_draft(net, watcher.send(BOB, "1"))
    net.faults.errors["eth_getLogs"] = "query returned more than 10000 results"
    watcher.fails(1, "node-refused", "sync")
    steal(net, BOB)
    assert [alarm["nonce"] for alarm in alarms(watcher)] == [1]
    net.faults.errors = {}
    synced(watcher)
    watcher.fails(2, "usage", "sync", "--on-alarm", " ")
