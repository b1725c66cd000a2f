"""`network check` behind each provider, and replies that only real nodes and explorers give."""

import pytest

from devnet import FOREVER, Devnet
from devnet.errors import Refusal
from devnet.explorer import Explorer
from devnet.profiles import PROFILES
from harness import ALICE, BOB
from harness.payments import only, pay_arguments, payee, requests_in, state
from harness.tracking import mine_draft

LIMITS = {
    "geth": {"no-old-state"},
    "publicnode": {"logs-by-contract", "no-old-logs", "no-old-state"},
    "infura": set(),
    "alchemy-free": {"narrow-logs"},
    "bsc-dataseed": {"no-logs", "no-old-state"},
    "base": {"small-batches"},
    "optimism": {"small-batches"},
    "erigon": set(),
    "besu": {"no-old-state"},
    "gnosis": {"no-old-state"},
    "chainstack": set(),
}


def checked(watcher, *options):
    (node,) = watcher.json("network", "check", *options)["nodes"]
    return node


def limits(node):
    return {limit["code"] for limit in node["limits"]}


@pytest.mark.parametrize("profile", PROFILES)
def test_each_provider_is_told_apart(watcher, net, profile):
    net.mine(1200)
    net.use_profile(profile)
    node = checked(watcher)
    assert limits(node) == LIMITS[profile]
    text = watcher.ok("network", "check").text
    assert all(limit["effect"] in text and limit["next"] in text for limit in node["limits"])


def test_the_figures_are_what_the_node_served(watcher, net):
    net.mine(1200)
    net.faults.max_log_range, net.faults.state_depth, net.faults.max_batch = 500, 20, 3
    node = checked(watcher)
    assert (node["logRange"]["blocks"], node["stateDepth"]["blocks"]) == (100, 10)
    assert "exceed maximum block range" in node["logRange"]["refusal"]
    assert node["logDepth"] == {"blocks": node["head"] - 1, "refusal": None}
    assert (node["batchSize"], node["finalized"]) == (2, node["head"] - 64)


def test_a_timeout_a_missing_method_and_a_lag_are_findings(watcher, net):
    net.mine(200)
    net.faults.slow_log_range, net.faults.slow_log_seconds = 50, FOREVER
    net.faults.hidden_methods.add("eth_getBlockReceipts")
    net.faults.syncing = True
    found = limits(checked(watcher, "--timeout", 2))
    assert found == {"narrow-logs", "no-block-receipts", "catching-up"}


def test_each_node_is_asked_alone_and_learns_no_address(watcher, net):
    with Devnet() as first:
        watcher.ok("network", "add", "dev", "--rpc", first.url, "--rpc", net.url, "--force")
    net.calls.clear()
    down, up = watcher.json("network", "check")["nodes"]
    assert (down["error"]["code"], up["error"]) == ("node-unreachable", None)
    assert net.calls and ALICE[2:].lower() not in str(net.calls).lower()
    net.faults.wrong_chain_id = 5
    watcher.fails(1, "node-unreachable", "network", "check")


def test_built_in_networks_have_a_spare_and_your_own_gets_none(watcher, net):
    listed = {n["name"]: n for n in watcher.json("network", "list")["networks"]}
    assert listed.pop("dev")["rpc"] == [net.url]
    assert {len(set(n["rpc"])) for n in listed.values() if not n["looksDead"]} == {2}


@pytest.mark.parametrize("net", [{"london": False}], indirect=True)
def test_an_error_about_the_finalized_block_makes_nothing_final(watcher, signer, net):
    path = watcher.send(BOB, "1")
    watcher.ok("broadcast", signer.sign(path))
    net.mine(70)
    net.faults.wording["finalized block not found"] = Refusal("internal error")
    assert state(watcher, only(path)) == "confirmed"
    assert "finality-unknown" in limits(checked(watcher))
    net.faults.wording.clear()
    assert "no-finality" in limits(checked(watcher))
    assert state(watcher, only(path)) == "final"


def test_an_explorer_gets_the_chain_both_ways_and_its_gaps_are_told(watcher, net):
    class Unfinished(Explorer):
        def answer(self, query):
            status, reply = super().answer(query)
            if query["action"] == "txlistinternal":
                reply |= {"status": "2", "message": "Some have not yet been processed"}
            return status, reply

    with Unfinished(net, blockscout=True) as explorer:
        options = ["--rpc", net.url, "--explorer-api", explorer.url, "--force"]
        watcher.ok("network", "add", "dev", *options)
        assert "has not yet processed" in watcher.ok("sync", "--from-block", 0).text
    assert {(query["chainid"], query["chain_id"]) for query in explorer.queries} == {("1337",) * 2}


def test_a_batch_over_the_rate_limit_shrinks_until_it_passes(watcher, net):
    net.faults.max_batch, net.faults.batch_error_as_object = 15, True
    net.faults.wording["batch too large"] = Refusal("You've exceeded the RPS limit", -32005)
    rows = "".join(f"{payee(index)},0.1\n" for index in range(25))
    path = watcher.file("june.csv", "address,amount\n" + rows)
    assert len(requests_in(watcher.draft(*pay_arguments(path, "--token", "ETH")))) == 25


def test_a_receipt_from_before_byzantium_confirms_a_payment(watcher, net):
    path = watcher.send(BOB, "1")
    receipt = net.rpc("eth_getTransactionReceipt", mine_draft(net, path))
    old_form = {"status": None, "root": "0x" + "11" * 32}
    net.faults.results["eth_getTransactionReceipt"] = receipt | old_form
    assert state(watcher, only(path)) == "confirmed"
