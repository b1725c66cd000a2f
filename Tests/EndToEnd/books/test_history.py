"""Sync, and books that add up whatever the node and the explorer do."""

import pytest

from devnet import ETHER, FOREVER, Explorer, bytecode, calldata
from harness import ALICE, BOB, CAROL
from harness.payments import payment
from harness.tracking import (
    USD,
    add_token,
    amounts,
    entries,
    fee_of,
    lookalike,
    mine_draft,
    running,
    synced,
    use_explorer,
    wait_until,
)


def pay_by_contract(net, wei):
    data = calldata("forward(address,uint256)", ALICE, wei)
    return net.send(net.deploy(bytecode("forwarder")), data, wei)


def line(watcher, symbol="ETH"):
    (found,) = [s for s in watcher.json("statement")["statements"] if s["symbol"] == symbol]
    return found


def test_movements_and_fees_add_up_to_the_balance(watcher, net):
    token = add_token(watcher, net)
    net.fund(ALICE, 3)
    paid = mine_draft(net, watcher.send(BOB, "1", "--memo", "rent"))
    in_token = mine_draft(net, watcher.send(BOB, "2", "--token", "USD"))
    doomed = watcher.send(BOB, "3", "--token", "USD")
    net.freeze_token(token)
    failed = mine_draft(net, doomed)
    to_self = mine_draft(net, watcher.send(ALICE, "4"))
    watcher.ok("contact", "add", "bob", BOB)
    synced(watcher)
    found = entries(watcher)
    assert [(e["symbol"], int(e["amount"]), int(e["fee"]), e["flags"]) for e in found] == [
        ("USD", 1000 * USD, 0, []),
        ("ETH", 3, 0, []),
        ("ETH", ETHER, fee_of(net, paid), []),
        ("USD", 2 * USD, fee_of(net, in_token), []),
        ("ETH", 0, fee_of(net, failed), ["failed"]),
        ("ETH", 4 * ETHER, fee_of(net, to_self), []),
    ]
    assert (found[2]["memo"], found[2]["contact"], found[2]["hash"]) == ("rent", "bob", paid)
    coin = line(watcher)
    assert (int(coin["opening"]), int(coin["closing"])) == (10 * ETHER, net.balance(ALICE))
    assert int(line(watcher, "USD")["closing"]) == net.token_balance(token, ALICE)
    synced(watcher, "--from-block", 0)
    assert entries(watcher)[1:] == found and line(watcher)["opening"] == "0"


def test_one_transaction_holds_many_movements(watcher, net):
    items = net.deploy(bytecode("items"))
    net.send(items, calldata("mint(address,uint256[],uint256[])", ALICE, [1, 2], [5, 6]))
    wrapped = add_token(watcher, net, "lawless", "WETH", amount=0)
    deposit = ["--to", wrapped, "--function", "deposit()", "--amount", "1"]
    mine_draft(net, watcher.draft("call", "--from", "cold", *deposit))
    synced(watcher)
    found = [(e["tokenId"], e["symbol"], int(e["amount"])) for e in entries(watcher, "--all")]
    assert found == [("1", "?", 5), ("2", "?", 6), (None, "ETH", ETHER), (None, "WETH", ETHER)]


def test_coin_sent_by_a_contract_is_unexplained_until_an_explorer_finds_it(watcher, net):
    pay_by_contract(net, 2 * ETHER)
    net.mine(140)
    net.faults.state_depth = 128
    (remainder,) = watcher.json("sync")["unexplained"]
    assert (remainder["address"], remainder["token"], remainder["amount"]) == (
        ALICE,
        None,
        str(2 * ETHER),
    )
    assert watcher.json("history")["unexplained"] == [remainder] and entries(watcher) == []
    assert (line(watcher)["unexplained"], line(watcher)["closing"]) == (
        str(2 * ETHER),
        str(12 * ETHER),
    )
    with Explorer(net) as explorer:
        use_explorer(watcher, net, explorer)
        synced(watcher)
    assert [(e["amount"], e["flags"]) for e in entries(watcher)] == [(str(2 * ETHER), ["internal"])]


def test_an_opening_balance_that_the_node_forgot_is_marked(blank_watcher, net):
    net.fund(ALICE, 5)
    net.mine(2)
    net.fund(ALICE, 6)
    net.mine(130)
    net.faults.state_depth = 128
    blank_watcher.ok("network", "add", "dev", "--rpc", net.url)
    blank_watcher.ok("wallet", "add", "cold", ALICE)
    synced(blank_watcher, "--from-block", 3)
    assert [line(blank_watcher)[key] for key in ("opening", "openingDerived", "in")] == [
        "5",
        True,
        "6",
    ]


@pytest.mark.parametrize("ending", ["outage", "kill"])
def test_a_capped_range_is_split_and_a_broken_sync_resumes(watcher, net, ending):
    token = add_token(watcher, net)
    for amount in range(1, 9):
        net.token_transfer(token, ALICE, amount)
        net.fund(ALICE, amount)
        net.mine(20)
    net.faults.max_log_range, net.faults.state_depth = 9, 128

    def starts():
        bodies = [call.body for call in list(net.calls) if "eth_getLogs" in call.methods]
        return [int(body[0]["params"][0]["fromBlock"], 16) for body in bodies]

    def is_under_way():
        return max(starts(), default=0) > 60

    def break_off():
        if is_under_way() and ending == "outage":
            net.faults.errors["eth_getLogs"] = "internal error"
        elif is_under_way():
            net.faults.delay = FOREVER

    with (
        net.before_each_request(break_off),
        running(watcher, "sync", "--from-block", 0) as process,
    ):
        wait_until(is_under_way)
        if ending == "outage":
            assert process.wait() == 1
    expected = [10 * ETHER, 1000 * USD, *sorted(2 * list(range(1, 9)))]
    assert 0 < len(amounts(watcher)) < len(expected)
    net.faults.errors, net.faults.delay = {}, 0
    net.calls.clear()
    synced(watcher, "--from-block", 0)
    assert amounts(watcher) == expected and starts()[-1] > 150
    assert sum(start < 50 for start in starts()) == 0


def test_a_long_quiet_stretch_costs_no_blocks(watcher, net):
    token = add_token(watcher, net)
    net.mine(1100)
    net.token_transfer(token, ALICE, 4)
    net.calls.clear()
    synced(watcher)
    assert amounts(watcher) == [1000 * USD, 4] and net.methods().count("eth_getBlockByNumber") < 20


@pytest.mark.parametrize("blockscout", [False, True])
def test_an_explorer_that_pages_throttles_lags_and_fails(watcher, net, blockscout):
    with Explorer(net, blockscout) as explorer:
        use_explorer(watcher, net, explorer)
        explorer.page_limit, explorer.window, explorer.throttle = 2, 6, 2
        net.automine = False
        for amount in ("1", "2", "3"):  # more in one block than a page holds
            mine_draft(net, watcher.send(BOB, f"0.{amount:0>18}"))
        net.mine()
        for amount in range(4, 10):
            net.fund(ALICE, amount)
        synced(watcher)
        assert amounts(watcher) == list(range(1, 10)) and explorer.throttle == 0

        explorer.last_block = net.block_number()
        pay_by_contract(net, 10)
        mine_draft(net, watcher.send(BOB, f"0.{11:018}"))
        net.mine()
        assert [item["amount"] for item in watcher.json("sync")["unexplained"]] == ["10"]
        explorer.last_block, explorer.error = None, "Invalid API Key SECRETKEY"
        message = watcher.fails(1, "node-refused", "sync")
        assert "Invalid API Key" in message and "SECRETKEY" not in message
        explorer.error = None
        synced(watcher)
        assert amounts(watcher) == list(range(1, 12))


@pytest.mark.parametrize("depth", [2, 4])
def test_a_reorganisation_is_undone(watcher, net, depth):
    net.mine(2)
    watcher.ok("wallet", "add", "late", CAROL)
    net.fund(ALICE, 1)
    net.fund(CAROL, 2)
    synced(watcher)
    assert amounts(watcher) == [1, 2]
    net.reorg(depth)
    net.fund(CAROL, 3)
    synced(watcher)
    assert amounts(watcher) == [3]
    assert [s["closing"] for s in watcher.json("statement")["statements"]] == [str(10 * ETHER), "3"]


def test_poisoning_is_flagged_hidden_and_never_makes_a_payee(blank_watcher, net):
    watcher, forger = blank_watcher, lookalike(BOB)
    net.fund(ALICE, ETHER)
    watcher.ok("network", "add", "dev", "--rpc", net.url)
    watcher.ok("wallet", "add", "cold", ALICE)
    token = add_token(watcher, net)
    mine_draft(net, watcher.send(BOB, "5", "--token", "USD"))
    net.send(token, calldata("transferFrom(address,address,uint256)", ALICE, forger, 0))
    fake = net.deploy_token("lawless", "USD", 6, forger, 1)
    net.send(fake, calldata("forge(address,address,uint256)", ALICE, forger, 5 * USD))
    other = add_token(watcher, net, "lawless", "EUR", amount=0)
    net.send(other, calldata("permit(address,address,uint256)", net.faucet, net.faucet, 9))
    net.send(other, calldata("transferFrom(address,address,uint256)", net.faucet, forger, 1))
    net.send(other, calldata("permit(address,address,uint256)", forger, net.faucet, 1))
    net.send(other, calldata("transferFrom(address,address,uint256)", forger, ALICE, 1))
    synced(watcher)
    assert amounts(watcher) == [1000 * USD, 5 * USD]
    assert [entry["flags"] for entry in entries(watcher, "--all")[2:]] == [
        ["zero-value", "lookalike", "poisoning"],
        ["unverified", "borrowed-symbol", "lookalike", "poisoning"],
        ["dust", "lookalike", "poisoning"],
    ]
    assert line(watcher, "USD")["out"] == str(5 * USD)
    assert forger.lower() not in watcher.ok("statement", "--csv").stdout.lower()
    assert "lookalike-address" in watcher.fails(3, "danger", *payment(forger, "0.1"))

    # A watcher that knows the payee only from the chain refuses too.
    watcher.env["COLDPAIR_HOME"] += "-second"
    watcher.ok("network", "add", "dev", "--rpc", net.url)
    watcher.ok("wallet", "add", "cold", ALICE)
    synced(watcher, "--from-block", 0)
    assert "lookalike-address" in watcher.fails(3, "danger", *payment(forger, "0.1"))
    watcher.ok(*payment(BOB, "0.1"), "--json")
