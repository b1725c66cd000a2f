"""What looks like a theft and is none."""

import pytest

from devnet import ETHER, PROFILES, bytecode, calldata
from harness import ALICE, BOB, CAROL
from harness.tracking import USD, add_token, alarms, amounts, draft_safe_payment, mine_draft, synced


def pay(watcher, signer, *payment):
    watcher.ok("broadcast", signer.sign(watcher.send(*payment)))


@pytest.mark.parametrize("profile", ["geth", "publicnode", "alchemy-free"])
def test_a_token_that_rebases_where_logs_are_served(watcher, net, profile):
    token = add_token(watcher, net, "rebasing")
    synced(watcher)
    net.rebase(token, 90)
    net.mine(100)
    net.use_profile(profile)
    result = watcher.json("sync")
    assert [item["amount"] for item in result["unexplained"]] == [str(-100 * USD)]


def test_a_node_that_lags(watcher, net):
    add_token(watcher, net)
    net.fund(ALICE, ETHER)
    synced(watcher)
    net.faults.lag = 2
    watcher.fails(1, "node-slow", "sync")
    net.faults.lag = 0
    synced(watcher)


@pytest.mark.parametrize("mined_again", [True, False])
def test_our_own_payment_in_a_replaced_block(watcher, net, mined_again):
    add_token(watcher, net)
    mine_draft(net, watcher.send(BOB, "30", "--token", "USD"))
    synced(watcher)
    net.reorg(1, requeue=mined_again)
    net.mine()
    synced(watcher)
    assert amounts(watcher) == [1000 * USD, 30 * USD][: 1 + mined_again]


def test_income_in_a_replaced_block(watcher, net):
    token = add_token(watcher, net)
    net.token_transfer(token, ALICE, USD)
    synced(watcher)
    net.reorg(1, requeue=False)
    net.faults.serves_logs = False
    synced(watcher)


@pytest.mark.parametrize("profile", PROFILES)
def test_a_draft_that_was_signed_elsewhere_long_ago(watcher, net, profile):
    add_token(watcher, net)
    synced(watcher)
    mine_draft(net, watcher.send(BOB, "30", "--token", "USD"))
    net.mine(140)
    net.use_profile(profile)
    synced(watcher)
    assert amounts(watcher) == [1000 * USD, 30 * USD]


def test_our_payment_whose_receipt_cannot_be_read(watcher, signer, net):
    add_token(watcher, net)
    synced(watcher)
    pay(watcher, signer, BOB, "30", "--token", "USD")
    net.faults.http_status["eth_getTransactionReceipt"] = (504, "")
    watcher.fails(1, "node-unreachable", "sync")
    net.faults.http_status.clear()
    synced(watcher)


def test_a_payment_that_two_contracts_of_one_token_log(watcher, net):
    for token in net.deploy_forwarding_pair(("OLD", "NEW"), 6, ALICE, 1000 * USD):
        watcher.ok("token", "add", token)
    watcher.ok("sync")
    mine_draft(net, watcher.send(BOB, "30", "--token", "OLD"))
    assert "logged by both" in watcher.ok("sync").text


def test_a_taxed_payment(watcher, net):
    add_token(watcher, net, "taxed")
    mine_draft(net, watcher.send(BOB, "100", "--token", "USD"))
    synced(watcher)


@pytest.mark.parametrize("method", ["eth_getTransactionByHash", "eth_getTransactionReceipt"])
@pytest.mark.parametrize("is_broadcast_here", [True, False])
def test_our_old_payment_while_one_method_fails(watcher, signer, net, method, is_broadcast_here):
    add_token(watcher, net)
    synced(watcher)
    if is_broadcast_here:
        pay(watcher, signer, BOB, "30", "--token", "USD")
    else:
        mine_draft(net, watcher.send(BOB, "30", "--token", "USD"))
    net.mine(140)
    net.use_profile("geth")
    net.faults.http_status[method] = (504, "")
    assert watcher.run("sync").status != 3
    net.faults.http_status.clear()
    synced(watcher)


def test_a_rebase_beyond_the_bounded_search(watcher, net):
    token = add_token(watcher, net, "rebasing")
    synced(watcher)
    net.rebase(token, 90)
    net.mine(420)
    net.use_profile("alchemy-free")
    watcher.ok("sync")


def test_a_fork_between_two_checks(watcher, net):
    add_token(watcher, net)
    synced(watcher)
    mine_draft(net, watcher.send(BOB, "30", "--token", "USD"))
    net.mine(3)
    watcher.ok("wallet", "add", "other", CAROL)
    net.mine()
    net.faults.hidden_methods.add("eth_getLogs")
    synced(watcher)
    net.reorg(1)
    synced(watcher)


def test_a_safes_payment_beside_income_while_logs_fail(watcher, net):
    safe, forward = net.deploy(bytecode("forwarder")), "forward(address,uint256)"
    net.fund(safe, 100)
    watcher.ok("wallet", "add", "safe", safe)
    draft_safe_payment(watcher, safe, BOB, 50)
    net.fund(safe, 20)
    net.send(safe, calldata(forward, BOB, 50))
    net.faults.errors["eth_getLogs"] = "internal error"
    watcher.fails(1, "node-refused", "sync")
    net.faults.errors.clear()
    watcher.ok("sync")


def test_an_alarm_says_so_when_its_nonce_turns_out_harmless(watcher, net):
    bridged = net.deposit(ALICE, mint=ETHER, value=ETHER)
    net.mine(140)
    net.use_profile("geth")
    (alarm,) = alarms(watcher)
    assert alarm["hash"] == bridged and alarm["message"].endswith("which is no theft.")
