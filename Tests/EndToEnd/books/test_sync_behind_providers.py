"""What a sync reads from each kind of node, what that costs, and what it says of the rest."""

import pytest

from devnet import ETHER, FOREVER, GWEI, PROFILES, Devnet, bytecode, calldata
from harness import ALICE, BOB, CAROL, Watcher
from harness.tracking import (
    PERMIT,
    USD,
    add_token,
    alarms,
    amounts,
    entries,
    losses,
    mine_draft,
    synced,
)

FORWARD = "forward(address,uint256)"


def not_read(watcher, *options):
    return [gap["code"] for gap in watcher.json("sync", *options)["notRead"]]


@pytest.mark.parametrize("profile", PROFILES)
def test_the_first_payment_with_sync_and_history(tmp_path, pairing, signer, net, profile):
    net.mine(140)
    net.use_profile(profile)
    watcher = Watcher(tmp_path)
    watcher.ok("network", "add", "dev", "--rpc", net.url)
    watcher.ok("wallet", "add", "cold", pairing)
    assert ALICE in watcher.ok("receive", "cold").stdout
    net.fund(ALICE, ETHER)
    assert watcher.json("balance")["totals"][0]["amount"] == str(ETHER)
    watcher.ok("broadcast", signer.sign(watcher.send(BOB, "0.01")), "--wait")
    net.mine(140)
    synced(watcher)
    assert amounts(watcher) == [ETHER, ETHER // 100]


@pytest.mark.parametrize("profile", PROFILES)
def test_a_theft_behind_each_provider(watcher, net, profile):
    token = add_token(watcher, net, "lawless", "WETH")
    synced(watcher)
    net.use_profile(profile)
    net.send(token, calldata("unwrap(address,uint256)", ALICE, 5))
    net.mine(140)
    assert losses(alarms(watcher)) == [("token-sent", 5)]


@pytest.mark.parametrize("state_depth", [None, 128])
def test_a_day_with_one_payment_of_ours_is_cheap(watcher, signer, net, state_depth):
    add_token(watcher, net)
    synced(watcher)
    watcher.ok("broadcast", signer.sign(watcher.send(BOB, "1", "--token", "USD")))
    net.mine(7200)
    net.faults.state_depth = state_depth
    net.reset_counts()
    synced(watcher)
    assert net.http_requests() <= 20 and net.full_blocks() == 0
    assert amounts(watcher) == [1000 * USD, USD]


def test_income_is_found_by_bisection(watcher, net):
    net.mine(700)
    net.fund(ALICE, 3)
    net.mine(700)
    net.reset_counts()
    synced(watcher)
    assert amounts(watcher) == [3] and net.full_blocks() == 1


def test_a_scan_says_what_it_costs_and_can_be_skipped(watcher, net):
    first = net.block_number() + 1
    net.fund(ALICE, 3)
    net.mine(500)
    net.use_profile("geth")
    net.reset_counts()
    assert not_read(watcher, "--skip-scan") == ["blocks-skipped"] and net.full_blocks() == 0
    assert [item["amount"] for item in watcher.json("history")["unexplained"]] == ["3"]
    assert "blocks will be read in full" in watcher.ok("sync", "--from-block", first).text
    assert amounts(watcher) == [3] and net.full_blocks() <= 50


def test_equal_balances_prove_nothing_of_an_account_with_code(watcher, net):
    safe = net.deploy(bytecode("forwarder"))
    watcher.ok("wallet", "add", "safe", safe)
    first = net.block_number() + 1
    net.send(safe, calldata(FORWARD, BOB, 6), value=6)
    net.mine(300)
    assert not_read(watcher) == ["account-with-code"]
    assert losses(alarms(watcher, "--from-block", first, "--full-scan")) == [("coin-sent", 6)]


def test_a_node_that_demands_contracts_still_shows_added_tokens(watcher, net):
    add_token(watcher, net)
    net.deploy_token("standard", "SPAM", 6, ALICE, 5)
    net.use_profile("publicnode")
    assert not_read(watcher) == ["logs-by-contract"]
    assert amounts(watcher, "--all") == [1000 * USD]


@pytest.mark.parametrize("profile", ["publicnode", "bsc-dataseed"])
def test_withheld_logs_are_read_once_a_node_serves_them(watcher, net, profile):
    token = add_token(watcher, net, "lawless")
    net.send(token, calldata(PERMIT, ALICE, BOB, USD))
    net.mine(200)
    net.use_profile(profile)
    result = watcher.json("sync")
    assert result["notRead"][0]["code"] == "logs-withheld"
    assert [item["amount"] for item in result["unexplained"]] == [str(1000 * USD)]
    net.use_profile("geth")
    assert losses(alarms(watcher)) == [("token-approved", USD)]
    synced(watcher)


def test_a_range_that_times_out_is_halved(watcher, net):
    add_token(watcher, net)
    net.mine(40)
    net.faults.slow_log_range, net.faults.slow_log_seconds = 30, FOREVER
    synced(watcher, "--timeout", 2)
    assert amounts(watcher) == [1000 * USD]


@pytest.mark.parametrize("refusal", ["no logs", "403"])
def test_a_spare_node_gives_the_logs(blank_watcher, net, refusal):
    with Devnet() as first:
        first._node.chain, first._lock = net._node.chain, net._lock
        blank_watcher.ok("network", "add", "dev", "--rpc", first.url, "--rpc", net.url)
        blank_watcher.ok("wallet", "add", "cold", ALICE)
        add_token(blank_watcher, net)
        first.faults.serves_logs = False
        if refusal == "403":
            first.faults.http_status["eth_getLogs"] = (403, "Forbidden")
        assert not_read(blank_watcher) == []
    assert amounts(blank_watcher) == [1000 * USD]


def test_transactions_beyond_the_nodes_index(watcher, net):
    add_token(watcher, net)
    mine_draft(net, watcher.send(BOB, "2", "--token", "USD"))
    net.fund(ALICE, 3)
    net.mine(10)
    net.faults.index_depth = 5
    synced(watcher)
    assert amounts(watcher) == [1000 * USD, 2 * USD, 3]


def test_a_deposit_from_the_parent_chain_is_income_unless_it_takes(watcher, net):
    net.deposit(ALICE, mint=2 * ETHER, value=2 * ETHER)
    synced(watcher)
    (statement,) = watcher.json("statement")["statements"]
    assert int(statement["closing"]) == net.balance(ALICE) == 12 * ETHER
    net.deposit(ALICE, mint=0, to=CAROL, value=ETHER)
    assert losses(alarms(watcher)) == [("nonce-used", ETHER)]


@pytest.mark.parametrize(
    ("net", "paid"), [({}, [5 * GWEI]), ({"chain_id": 100}, [])], indirect=["net"]
)
def test_a_withdrawal_pays_the_coin_except_on_gnosis(watcher, net, paid):
    net.withdraw(ALICE, 5, pays_coin=bool(paid))
    synced(watcher, "--full-scan")
    assert amounts(watcher) == paid


def test_after_amsterdam_logs_show_what_contracts_pay(watcher, net):
    net.activate_amsterdam()
    safe = net.deploy(bytecode("forwarder"))
    net.send(safe, calldata(FORWARD, ALICE, 7), value=7)
    net.fund(ALICE, 8)
    mine_draft(net, watcher.send(BOB, "1"))
    net.mine(200)
    net.use_profile("geth")
    net.reset_counts()
    synced(watcher)
    found = [(int(entry["amount"]), entry["flags"]) for entry in entries(watcher)]
    assert found == [(7, ["internal"]), (8, []), (ETHER, [])] and net.full_blocks() == 0

    watcher.ok("wallet", "add", "safe", safe)
    stolen = net.send(safe, calldata(FORWARD, CAROL, 9), value=9)
    net.mine(300)
    assert [(alarm["hash"], alarm["to"]) for alarm in alarms(watcher)] == [(stolen, CAROL)]


def test_a_remainder_is_dated_at_its_block(watcher, net):
    net.send(net.deploy(bytecode("forwarder")), calldata(FORWARD, ALICE, 7), value=7)
    paid = net.block_number()
    net.mine(50)
    assert [item["block"] for item in watcher.json("sync")["unexplained"]] == [paid]


def test_a_token_that_everyone_holds_does_not_prolong_the_address_scan(watcher, net):
    token = add_token(watcher, net)
    net.set_code(token, bytes.fromhex("600160005260206000f3"))  # answers 1 to every call
    watcher.ok("sync")
    assert {balance["address"] for balance in watcher.json("balance")["balances"]} == {ALICE}
