"""Balances, the gap scan, token lists, NFTs and approvals."""

import pytest

from devnet import ETHER, MULTICALL, PERMIT2, Devnet, bytecode, calldata
from harness import ALICE, BOB, CAROL, account
from harness.payments import payee, requests_in, signed_elsewhere
from harness.tracking import USD, add_token, steal, synced


def held(result):
    return {(row["address"], row["symbol"]): int(row["amount"]) for row in result["balances"]}


@pytest.mark.parametrize("multicall", [True, False])
def test_10000_balances_take_at_most_30_requests(blank_watcher, net, multicall):
    if multicall:
        net.install("multicall", MULTICALL)
    funded = {payee(index): index + 1 for index in (0, 499, 500, 9999)}
    net.fund_many(funded)
    rows = "".join(f"customer {index},{payee(index)}\n" for index in range(10_000))
    blank_watcher.ok("network", "add", "dev", "--rpc", net.url)
    net.faults.raw_reply = (503, b"")  # the import works without a node
    blank_watcher.ok("wallet", "import", blank_watcher.file("all.csv", "name,address\n" + rows))
    net.faults.raw_reply = None
    net.calls.clear()
    result = blank_watcher.json("balance")
    assert len(net.calls) <= 30 and ("eth_getBalance" in net.methods()) != multicall
    assert len(result["balances"]) == 10_000
    assert {address: wei for (address, _), wei in held(result).items() if wei} == funded
    assert [int(total["amount"]) for total in result["totals"]] == [sum(funded.values())]


@pytest.mark.parametrize("multicall", [True, False])
def test_a_balance_that_cannot_be_read_is_never_zero(watcher, net, multicall):
    if multicall:
        net.install("multicall", MULTICALL)
    before = net.block_number()
    token = add_token(watcher, net)
    net.faults.max_batch = 2
    assert held(watcher.json("balance")) == {(ALICE, "ETH"): 10 * ETHER, (ALICE, "USD"): 1000 * USD}
    assert held(watcher.json("balance", "--block", before))[ALICE, "USD"] == 0
    watcher.fails(2, "not-found", "balance", "--block", 999)
    net.faults.state_depth = 0
    watcher.fails(1, "node-refused", "balance", "--block", before)
    for code in (bytes.fromhex("60006000fd"), b"\0", b""):  # reverts, returns nothing, is gone
        net.set_code(token, code)
        assert token in watcher.fails(1, "node-refused", "balance")


def test_all_networks_totals_and_last_known_figures(watcher, net):
    watcher.ok("wallet", "add", "twin", ALICE)
    with Devnet(chain_id=5) as other:
        other.fund(ALICE, 3)
        watcher.ok("network", "add", "other", "--rpc", other.url)
        fresh = watcher.json("balance", "--all-networks")
    totals = [(total["chainId"], int(total["amount"])) for total in fresh["totals"]]
    assert totals == [(1337, 10 * ETHER), (5, 3)]
    assert [total["wallet"] for total in fresh["walletTotals"]] == ["cold", "twin"] * 2
    stale = watcher.json("balance", "--all-networks")
    assert stale["balances"] == fresh["balances"]
    assert [network["ageSeconds"] is None for network in stale["networks"]] == [True, False]
    assert "as last known" in watcher.ok("--network", "other", "balance").stdout
    watcher.ok("wallet", "add", "unread", BOB)
    partial = watcher.run("--json", "balance", "--all-networks")
    assert (partial.status, partial.json["error"]["code"]) == (1, "node-unreachable")
    assert {row["chainId"] for row in partial.json["balances"]} == {1337}


def test_the_gap_scan_finds_used_addresses(watcher, net, pairing):
    def count():
        return len(watcher.json("wallet", "list")["wallets"][0]["addresses"])

    net.fund(account(20).address, 5)
    net.token_transfer(add_token(watcher, net), account(40).address, 1)
    net.fund(account(61).address, 1)
    synced(watcher)
    assert count() == 41
    assert watcher.json("history", "cold/20")["entries"][0]["amount"] == "5"
    watcher.ok("wallet", "scan", "cold", "--gap", 21)
    assert count() == 62
    watcher.ok("wallet", "add", "cold", pairing, "--force")
    assert count() == 41


def test_token_lists_are_searched_and_strangers_stay_hidden(watcher, net):
    real = net.deploy_token("standard", "USDX", 6, BOB, 1)
    entry = {"chainId": 1337, "address": real, "symbol": "USDX", "decimals": 6, "name": "X Dollar"}
    listed = watcher.file("list.json", {"tokens": [entry, entry | {"chainId": 1}, {"chainId": 9}]})
    assert watcher.json("token", "import", listed)["imported"] == 2
    assert [token["address"] for token in watcher.json("token", "search", "dollar")["tokens"]] == [
        real
    ]
    fake = net.deploy_token("standard", "U\u0405DX", 6, ALICE, 7)
    plain = net.deploy_token("bytes32-symbol", "MKR", 18, ALICE, 8)
    synced(watcher)
    assert watcher.json("token", "list")["tokens"] == watcher.json("history")["entries"] == []
    arrived = watcher.json("token", "list", "--all")["tokens"]
    assert {t["address"]: t["flags"] for t in arrived} == {fake: ["borrowed-symbol"], plain: []}
    assert "may be a fake" in watcher.ok("token", "add", fake).text
    watcher.ok("token", "import", listed, "--add")
    synced(watcher)
    assert [entry["token"] for entry in watcher.json("history")["entries"]] == [fake]
    assert held(watcher.json("balance"))[ALICE, "USDX"] == 0


def test_nfts_are_those_still_held(watcher, net):
    kept, gone, items = (
        net.deploy_nft(ALICE, 7),
        net.deploy_nft(ALICE, 8),
        net.deploy(bytecode("items")),
    )
    net.send(items, calldata("mint(address,uint256[],uint256[])", ALICE, [1, 2], [5, 6]))
    net.faults.max_log_range = 1
    assert len(watcher.json("nfts")["nfts"]) == 4
    steal(net, gone, calldata("transferFrom(address,address,uint256)", ALICE, BOB, 8))
    net.send(items, calldata("burn(address,uint256,uint256)", ALICE, 1, 5))
    found = [
        (n["token"], n["standard"], n["tokenId"], n["amount"]) for n in watcher.json("nfts")["nfts"]
    ]
    assert found == [(kept, "ERC-721", "7", "1"), (items, "ERC-1155", "2", "6")]
    assert "ITEM" in watcher.ok("nfts").stdout


def test_live_approvals_are_listed_and_revoked(watcher, net):
    token, nft = add_token(watcher, net), net.deploy_nft(ALICE, 7)
    net.install("permit2", PERMIT2)
    for spender, amount in ((BOB, 2**256 - 1), (CAROL, 5), (CAROL, 0)):
        steal(net, token, calldata("approve(address,uint256)", spender, amount))
    for spender, end in ((BOB, 2**48 - 1), (CAROL, 1)):
        steal(
            net,
            PERMIT2,
            calldata("approve(address,address,uint160,uint48)", token, spender, 9, end),
        )
    steal(net, nft, calldata("setApprovalForAll(address,bool)", CAROL, True))
    steal(net, nft, calldata("approve(address,uint256)", BOB, 7))
    live = [(a["kind"], a["spender"], a["amount"]) for a in watcher.json("approvals")["approvals"]]
    assert live == [
        ("allowance", BOB, str(2**256 - 1)),
        ("permit2", BOB, "9"),
        ("operator", CAROL, None),
        ("nft", BOB, None),
    ]
    assert "unlimited USD" in watcher.ok("approvals").stdout
    for options, count in ((["--spender", BOB, "--token", "USD"], 2), ([], 2)):
        requests = requests_in(watcher.draft("revoke", "--from", "cold", *options))
        assert len(requests) == count
        for request in requests:
            net.rpc("eth_sendRawTransaction", signed_elsewhere(request))
    assert watcher.json("approvals")["approvals"] == []
    watcher.fails(2, "not-found", "revoke", "--from", "cold")


def test_a_strangers_contract_cannot_spoil_a_revocation(watcher, net):
    token, bait = add_token(watcher, net), net.deploy_token("lawless", "USD", 6, BOB, 1)
    steal(net, token, calldata("approve(address,uint256)", BOB, 5))
    net.send(bait, calldata("permit(address,address,uint256)", ALICE, BOB, 5))
    outcome = watcher.ok("--json", "revoke", "--from", "cold")
    assert [request["transaction"]["to"] for request in outcome.json["requests"]] == [token]
    assert bait in outcome.text
    refusal = watcher.fails(3, "simulation-failed", "revoke", "--from", "cold", "--token", bait)
    assert bait in refusal
