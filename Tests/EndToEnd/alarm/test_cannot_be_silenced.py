"""No refusal, timeout, unreadable reply, unsigned draft or full disk hides a theft."""

import json
import resource

import pytest
from eth_account import Account

from devnet import ETHER, FOREVER, bytecode, calldata
from harness import ALICE, BOB, CAROL, account
from harness.payments import only, signed_elsewhere
from harness.tracking import (
    PERMIT,
    PULL,
    USD,
    add_token,
    alarms,
    approve,
    draft_permit,
    draft_safe_payment,
    losses,
    mine_draft,
    running,
    steal,
    synced,
    wait_until,
)

OUTAGES = {
    "403": lambda faults, method: faults.http_status.update({method: (403, "Forbidden")}),
    "504": lambda faults, method: faults.http_status.update({method: (504, "Gateway Timeout")}),
    "refusal": lambda faults, method: faults.errors.update({method: "internal error"}),
    "nonsense": lambda faults, method: faults.results.update({method: "nonsense"}),
    "timeout": lambda faults, method: faults.slow_methods.update({method: FOREVER}),
}
QUICKLY = ("--timeout", 2)


def standing(watcher):
    return watcher.json("alarm", "list")["alarms"]


def token_with_old_allowance(watcher, net, kind="standard"):
    token = add_token(watcher, net, kind)
    approve(watcher, net, token, net.faucet)
    synced(watcher)
    return token


@pytest.mark.parametrize("outage", OUTAGES)
@pytest.mark.parametrize("method", ["eth_getLogs", "eth_getTransactionReceipt", "eth_call"])
def test_an_undrafted_nonce_is_an_alarm_whatever_else_fails(watcher, net, method, outage):
    add_token(watcher, net)
    stolen = steal(net, BOB, value=ETHER)
    OUTAGES[outage](net.faults, method)
    (alarm,) = alarms(watcher, *QUICKLY)
    assert (alarm["kind"], alarm["nonce"]) == ("nonce-used", 0)
    net.faults = type(net.faults)()
    synced(watcher)
    assert [(a["id"], a["hash"]) for a in standing(watcher)] == [(alarm["id"], stolen)]


def test_throttled_logs_hide_no_nonce(watcher, net):
    steal(net, BOB)
    net.faults.http_status["eth_getLogs"] = (429, "Too Many Requests")
    assert [alarm["nonce"] for alarm in alarms(watcher)] == [0]


@pytest.mark.parametrize("outage", ["403", "refusal"])
def test_tokens_that_arrive_and_are_taken_while_logs_are_refused(watcher, net, outage):
    token = add_token(watcher, net, amount=0)
    approve(watcher, net, token, net.faucet)
    OUTAGES[outage](net.faults, "eth_getLogs")
    net.token_transfer(token, ALICE, 500 * USD)
    assert watcher.run("sync").status == 1
    taken = net.send(token, calldata(PULL, ALICE, CAROL, 500 * USD))
    (alarm,) = alarms(watcher)
    assert (losses([alarm]), alarm["hash"]) == ([("token-sent", 500 * USD)], None)
    net.faults = type(net.faults)()
    synced(watcher)
    assert [(a["id"], a["hash"], a["to"]) for a in standing(watcher)] == [(1, taken, CAROL)]


def test_a_token_is_guarded_from_the_moment_that_it_is_added(watcher, net):
    token = net.deploy_token("lawless", "USD", 6, ALICE, 1000 * USD)
    net.send(token, calldata(PERMIT, ALICE, net.faucet, 1000 * USD))
    net.use_profile("bsc-dataseed")
    watcher.ok("token", "add", token)
    net.send(token, calldata(PULL, ALICE, CAROL, 900 * USD))
    net.mine(200)
    assert losses(alarms(watcher)) == [("token-sent", 900 * USD)]


def test_an_approval_by_permit_is_an_alarm_when_receipts_fail(watcher, net):
    token = add_token(watcher, net, "lawless")
    synced(watcher)
    net.send(token, calldata(PERMIT, ALICE, BOB, USD))
    OUTAGES["504"](net.faults, "eth_getTransactionReceipt")
    assert losses(alarms(watcher)) == [("token-approved", USD)]
    net.faults.http_status.clear()
    synced(watcher)


def test_the_command_runs_before_the_catch_up(watcher, net):
    stolen = steal(net, BOB, value=ETHER)
    net.mine(400)
    net.use_profile("geth")
    net.reset_counts()
    events, go_on = watcher.folder / "events", watcher.folder / "go-on"
    hook = "cat >> events; until test -e go-on; do sleep 0.05; done"
    with running(watcher, "sync", "--on-alarm", hook) as process:
        wait_until(lambda: events.exists() and events.read_text())
        assert net.http_requests() <= 10 and net.full_blocks() == 0
        go_on.touch()
        assert process.wait() == 3
    assert json.loads(events.read_text())["hash"] is None
    assert [alarm["hash"] for alarm in standing(watcher)] == [stolen]


@pytest.mark.parametrize("blocks", [0, 200])
def test_a_thief_cannot_hide_at_the_nonce_of_a_draft(watcher, net, blocks):
    request = only(watcher.send(BOB, "1"))
    stolen = net.rpc("eth_sendRawTransaction", signed_elsewhere(request, to=CAROL))
    net.mine(blocks)
    net.use_profile("geth")
    assert [(alarm["hash"], alarm["to"]) for alarm in alarms(watcher)] == [(stolen, CAROL)]


def test_a_draft_that_cannot_be_shown_to_be_ours_excuses_nothing(watcher, net):
    net.rpc("eth_sendRawTransaction", signed_elsewhere(only(watcher.send(BOB, "1")), to=CAROL))
    net.mine(200)
    net.use_profile("geth")
    assert [(a["nonce"], a["hash"]) for a in alarms(watcher, "--skip-scan")] == [(0, None)]


def test_new_code_is_an_alarm(watcher, net):
    net.set_code(ALICE, b"\0")
    assert [alarm["kind"] for alarm in alarms(watcher)] == ["code-changed"]
    synced(watcher)


@pytest.mark.parametrize("discarded", [True, False])
def test_a_permit_that_was_never_used_excuses_no_old_allowance(watcher, net, discarded):
    token = token_with_old_allowance(watcher, net)
    request = only(draft_permit(watcher, token, net.faucet, 900 * USD))
    if discarded:
        watcher.ok("discard", request["id"])
    net.send(token, calldata(PULL, ALICE, CAROL, 900 * USD))
    assert losses(alarms(watcher)) == [("token-sent", 900 * USD)]


def test_a_discarded_permit_counts_where_a_transaction_carries_its_signature(watcher, net):
    token = add_token(watcher, net, "lawless")
    request = only(draft_permit(watcher, token, net.faucet, 9 * USD))
    watcher.ok("discard", request["id"])
    typed_data = json.loads((watcher.folder / "permit.json").read_text())
    signature = Account.sign_typed_data(account().key, full_message=typed_data).signature
    net.send(token, calldata(PERMIT, ALICE, net.faucet, 9 * USD) + signature)
    synced(watcher)


@pytest.mark.parametrize("discarded", [True, False])
def test_a_safe_transaction_that_names_a_plain_address_excuses_nothing(watcher, net, discarded):
    token = token_with_old_allowance(watcher, net)
    data = calldata("transfer(address,uint256)", CAROL, 900 * USD)
    request = only(draft_safe_payment(watcher, ALICE, token, data=data))
    if discarded:
        watcher.ok("discard", request["id"])
    net.send(token, calldata(PULL, ALICE, CAROL, 900 * USD))
    assert losses(alarms(watcher)) == [("token-sent", 900 * USD)]


def test_a_reviewed_call_excuses_only_what_its_review_showed(watcher, net):
    token, collector = add_token(watcher, net), net.deploy(bytecode("collector"))
    net.send(collector, calldata("aim(address)", token))
    approve(watcher, net, token, collector)
    function = ["--function", "safeTransferFrom(address,address,uint256)", ALICE, BOB, 1]
    mine_draft(net, watcher.draft("call", "--from", "cold", "--to", collector, *function))
    assert losses(alarms(watcher)) == [("token-sent", 7)]


def test_balances_that_agree_hide_no_theft(watcher, net):
    token = token_with_old_allowance(watcher, net)
    safe = net.deploy(bytecode("forwarder"))
    watcher.ok("wallet", "add", "safe", safe)
    net.token_transfer(token, ALICE, 5)
    net.send(token, calldata(PULL, ALICE, CAROL, 5))
    net.send(safe, calldata("forward(address,uint256)", BOB, 6), value=6)
    assert losses(alarms(watcher)) == [("token-sent", 5), ("coin-sent", 6)]


def fill_the_disk(process, is_full=True):
    limit = 0 if is_full else resource.RLIM_INFINITY
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))


HOOK_BEYOND_THE_LIMIT = "ulimit -S -f unlimited; cat >> events"


def test_the_follower_tells_of_a_theft_on_a_full_disk_and_goes_on(watcher, net):
    notes, events = watcher.folder / "notes.txt", watcher.folder / "events"
    follow = ["sync", "--follow", "--interval", 1, "--on-alarm", HOOK_BEYOND_THE_LIMIT]
    with running(watcher, *follow) as process:
        wait_until(lambda: "Watching" in notes.read_text())
        fill_the_disk(process)
        stolen = steal(net, BOB, value=1)
        wait_until(lambda: events.exists() and events.read_text())
        net.mine()
        net.reset_counts()
        wait_until(lambda: net.methods().count("eth_getLogs") > 6)
        assert standing(watcher) == [] and process.poll() is None
        fill_the_disk(process, is_full=False)
        wait_until(lambda: notes.read_text().count("Watching") == 2)
    event = json.loads(events.read_text())
    assert (event["id"], event["hash"]) == (None, stolen)
    assert [alarm["hash"] for alarm in standing(watcher)] == [stolen]


def test_a_sync_that_starts_on_a_full_disk_tells_of_a_theft(watcher, net):
    stolen = steal(net, BOB, value=1)
    command = watcher.command
    watcher.command = lambda *arguments: ["prlimit", "--fsize=0:unlimited", *command(*arguments)]
    (alarm,) = alarms(watcher, "--on-alarm", HOOK_BEYOND_THE_LIMIT)
    assert json.loads((watcher.folder / "events").read_text()) == alarm
    watcher.command = command
    assert [alarm["hash"] for alarm in alarms(watcher)] == [stolen]


@pytest.mark.parametrize("trouble", ["down", "stalled"])
def test_a_blind_follower_says_so_by_a_command_of_its_own(watcher, net, trouble):
    notes, outages = watcher.folder / "notes.txt", watcher.folder / "outages"
    hooks = ["--on-outage", "cat >> outages", "--on-alarm", "touch alarmed"]

    def go_down():
        if trouble == "down" and "Watching" in notes.read_text():
            net.faults.raw_reply = (502, b"")

    with (
        net.before_each_request(go_down),
        running(watcher, "sync", "--follow", "--interval", 1, "--outage-after", 3, *hooks),
    ):
        wait_until(lambda: outages.exists() and outages.read_text())
    event = json.loads(outages.read_text())
    assert (event["kind"], event["block"]) == ("outage", net.block_number())
    assert ("502" if trouble == "down" else "no new block") in event["message"]
    assert not (watcher.folder / "alarmed").exists()
    watcher.fails(2, "usage", "sync", "--on-outage", "true")


@pytest.mark.parametrize("command", ["status", "balance"])
def test_status_and_balance_say_when_the_alarm_last_looked(watcher, net, command):
    assert watcher.json(command)["alarmCheck"] is None
    assert "never looked at dev" in watcher.ok(command).text
    synced(watcher)
    looked = net.block_number()
    net.mine()
    net.faults.errors["eth_getTransactionCount"] = "internal error"
    watcher.fails(1, "node-refused", "sync")
    net.faults.errors.clear()
    assert watcher.json(command)["alarmCheck"]["block"] == looked
    assert f"ago, at block {looked}." in watcher.ok(command).text


@pytest.mark.parametrize("trouble", ["forgotten", "no receipt"])
def test_a_call_whose_receipt_is_read_late_excuses_only_what_it_took(watcher, net, trouble):
    token, contract = token_with_old_allowance(watcher, net), net.deploy(bytecode("forwarder"))
    call = ["--to", contract, "--function", "forward(address,uint256)", BOB, 0]
    mine_draft(net, watcher.draft("call", "--from", "cold", *call))
    net.send(token, calldata(PULL, ALICE, CAROL, 900 * USD))
    net.mine(140 if trouble == "forgotten" else 0)
    net.use_profile("publicnode")
    if trouble == "no receipt":
        net.faults.hidden_methods.add("eth_getLogs")
        OUTAGES["504"](net.faults, "eth_getTransactionReceipt")
        watcher.fails(1, "node-unreachable", "sync")
        net.faults.http_status.clear()
    assert losses(alarms(watcher)) == [("token-sent", 900 * USD)]


def test_a_thief_at_a_drafts_nonce_is_found_without_receipts(watcher, net):
    net.rpc("eth_sendRawTransaction", signed_elsewhere(only(watcher.send(BOB, "1")), to=CAROL))
    net.mine(140)
    net.use_profile("geth")
    OUTAGES["504"](net.faults, "eth_getTransactionReceipt")
    assert [alarm["nonce"] for alarm in alarms(watcher)] == [0]


@pytest.mark.parametrize("was_removed", [True, False])
def test_adding_a_token_again_hides_no_theft(watcher, net, was_removed):
    token = add_token(watcher, net, amount=0)
    approve(watcher, net, token, net.faucet)
    synced(watcher)
    if was_removed:
        watcher.ok("token", "remove", token)
    net.token_transfer(token, ALICE, 1000 * USD)
    synced(watcher)
    net.faults.hidden_methods.add("eth_getLogs")
    watcher.ok("token", "add", token)
    net.send(token, calldata(PULL, ALICE, CAROL, 900 * USD))
    watcher.ok("token", "add", token)
    assert losses(alarms(watcher)) == [("token-sent", 900 * USD)]


@pytest.mark.parametrize("is_skipped", [True, False])
def test_a_theft_beyond_the_bounded_search(watcher, net, is_skipped):
    token = token_with_old_allowance(watcher, net)
    net.mine(420)
    net.send(token, calldata(PULL, ALICE, CAROL, 900 * USD))
    net.mine()
    net.use_profile("alchemy-free")
    options = ["--from-block", net.block_number()] if is_skipped else []
    assert losses(alarms(watcher, *options)) == [("token-sent", 900 * USD)]


def test_one_theft_ends_as_one_alarm(watcher, net):
    token = add_token(watcher, net)
    synced(watcher)
    stolen = steal(net, token, calldata("transfer(address,uint256)", CAROL, 5 * USD))
    net.mine(140)
    net.use_profile("publicnode")
    assert [alarm["hash"] for alarm in alarms(watcher)] == [stolen]
    assert "new wallet" in watcher.ok("alarm", "list").text
    assert "withheld logs" in watcher.ok("history").text
