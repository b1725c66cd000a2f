"""Adding and creating Safes, and what is said of them."""

import pytest

from devnet import ETHER, Devnet
from devnet.safe import ADDRESSES, install
from harness import ALICE, BOB, CAROL, account
from harness.payments import only, payment
from harness.safes import Safe, create_safe
from harness.treasury import open_treasury

CREATE = ["safe", "create", "treasury", "--from", "cold", "--threshold", 2]
OWNERS = ["--owner", "cold", "--owner", BOB, "--owner", CAROL]


@pytest.mark.parametrize("version", ["1.3.0", "1.4.1", "1.5.0"])
def test_each_version_is_read_and_pays_a_batch(net, watcher, signer, pairing, version):
    install(net, "1.4.1")
    treasury = open_treasury(net, watcher, signer, pairing, version=version)
    shown, state = watcher.json("safe", "show", "treasury"), treasury.safe.state()
    assert (shown["version"], shown["owners"], shown["threshold"]) == (version, state.owners, 2)
    assert (shown["nonce"], shown["modules"], shown["guard"]) == (0, [], None)
    assert watcher.json("safe", "list")["safes"] == [shown]

    request = treasury.pay([(BOB, 1, "ETH"), (CAROL, 2, "ETH")])
    expected = treasury.transaction(request).safe_tx_hash.to_0x_hex()
    (entry,) = treasury.complete(request)["safeTransactions"]
    assert (entry["safeTxHash"], entry["state"]) == (expected, "confirmed")
    assert (net.balance(BOB), net.balance(CAROL)) == (ETHER, 2 * ETHER)


def test_what_else_can_spend_or_block_is_named(treasury, watcher):
    module, guard = treasury.safe.enable_module(), treasury.safe.set_guard()
    shown = watcher.json("safe", "show", "treasury")
    assert (shown["modules"], shown["guard"], shown["nonce"]) == ([module], guard, 2)
    text = watcher.ok("safe", "show", "treasury").text
    assert f"module {module} can spend" in text
    assert f"guard {guard} can block" in text


def test_only_safes_own_code_is_taken_for_a_safe(net, watcher):
    assert "no contract" in watcher.fails(2, "not-found", "safe", "add", "treasury", BOB)
    token = net.deploy_token("standard", "USD", 6, ALICE, 1)
    assert "proxy" in watcher.fails(2, "unsupported", "safe", "add", "treasury", token)
    safe = create_safe(net, [ALICE], 1)
    watcher.fails(3, "wrong-chain", "safe", "add", "treasury", f"eth:{safe.address}")
    net.set_code(ADDRESSES["1.4.1"]["singletonL2"], net.code(token))
    assert "not Safe's" in watcher.fails(2, "unsupported", "safe", "add", "treasury", safe.address)
    assert [wallet["name"] for wallet in watcher.json("wallet", "list")["wallets"]] == ["cold"]


def test_a_watched_address_becomes_a_safe_under_its_own_name(net, watcher):
    safe = create_safe(net, [ALICE], 1)
    watcher.ok("wallet", "add", "old", safe.address)
    assert "safe add" in watcher.fails(
        3, "not-ours", "send", "--from", "old", "--to", BOB, "--amount", 0
    )
    assert "old" in watcher.fails(2, "exists", "safe", "add", "treasury", safe.address)
    assert watcher.json("safe", "add", "old", safe.address)["owners"] == [ALICE]


def test_a_new_safe_is_where_it_was_said_to_be(net, watcher, signer):
    install(net, "1.4.1")
    watcher.ok(*CREATE, *OWNERS, "--dry-run")
    assert watcher.json("safe", "list")["safes"] == []
    request = watcher.draft(*CREATE, *OWNERS)
    assert only(watcher.draft(*CREATE, *OWNERS)) == only(request)
    planned = watcher.json("safe", "show", "treasury")
    assert (planned["deployed"], planned["owners"]) == (False, [ALICE, BOB, CAROL])
    assert "not on dev yet" in watcher.fails(
        2, "not-found", "send", "--from", "treasury", "--to", BOB, "--amount", 0
    )

    watcher.ok("broadcast", signer.sign(request))
    state = Safe(net, planned["address"]).state()
    assert (state.owners, state.threshold) == ([ALICE, BOB, CAROL], 2)
    assert state.singleton == ADDRESSES["1.4.1"]["singletonL2"]
    assert watcher.json("safe", "show", "treasury") == planned | {"deployed": True}
    watcher.fails(2, "exists", *CREATE, *OWNERS)
    second = ["safe", "create", "second", *CREATE[3:], *OWNERS]
    watcher.fails(2, "exists", *second, "--salt", 0)
    watcher.draft(*second)
    watcher.draft("safe", "create", "third", *second[3:], "--salt", 7)
    assert watcher.json("safe", "show", "second")["address"] != planned["address"]


def test_a_dry_run_of_a_drafted_creation_watches_nothing(net, watcher):
    install(net, "1.4.1")
    watcher.draft(*CREATE, *OWNERS)
    watcher.ok("wallet", "remove", "treasury")
    watcher.ok(*CREATE, *OWNERS, "--dry-run")
    assert watcher.json("safe", "list")["safes"] == []


def test_a_safe_that_could_not_work_is_not_drafted(net, watcher):
    install(net, "1.4.1", without=["fallbackHandler"])
    assert "FallbackHandler" in watcher.fails(2, "unsupported", *CREATE, *OWNERS)
    assert "threshold of 2" in watcher.fails(2, "usage", *CREATE, "--owner", "cold")
    assert "twice" in watcher.fails(2, "usage", *CREATE, "--owner", "cold", "--owner", ALICE)
    contract = ADDRESSES["1.4.1"]["proxyFactory"]
    assert "is a contract" in watcher.fails(2, "unsupported", *CREATE, *OWNERS, "--owner", contract)
    assert watcher.json("status")["transactions"] == []


def test_a_card_holds_the_creation_where_that_can_be_found(net, treasury, watcher):
    net.faults.max_log_range = 1
    blind = watcher.ok("--json", "safe", "export", "treasury")
    assert "creation" not in blind.json
    assert "cannot prove" in blind.text
    net.faults.max_log_range = None
    setup_log, *_ = net.rpc("eth_getLogs", {"fromBlock": "0x0", "address": treasury.safe.address})
    other = net.fund(BOB, 1)
    watcher.fails(2, "not-found", "safe", "export", "treasury", "--created-by", other)
    card = watcher.json("safe", "export", "treasury")
    assert card["creation"]["factory"] == ADDRESSES["1.4.1"]["proxyFactory"]
    assert card == watcher.json(
        "safe", "export", "treasury", "--created-by", setup_log["transactionHash"]
    )


def test_a_safe_is_not_ours_on_another_chain(treasury, watcher):
    with Devnet(chain_id=1338) as other:
        other.fund(ALICE, ETHER)
        watcher.ok("network", "add", "other", "--rpc", other.url, "--symbol", "ETH")
        elsewhere = ["--network", "other"]
        assert "treasury" in watcher.fails(
            3, "wrong-chain", *payment("treasury", "0.1", *elsewhere)
        )
        watcher.fails(3, "wrong-chain", *treasury.sending(BOB, 1, *elsewhere))
        watcher.fails(3, "wrong-chain", "receive", "treasury", *elsewhere)


def test_an_owner_that_is_a_contract_is_named_as_unsupported(net, watcher):
    inner = create_safe(net, [account(3)], 1)
    outer = create_safe(net, [ALICE, inner.address], 1)
    assert (
        f"{inner.address} is a contract" in watcher.ok("safe", "add", "outer", outer.address).text
    )
    send = ["send", "--from", "outer", "--to", BOB, "--amount", 0]
    watcher.fails(2, "unsupported", *send, "--owner", inner.address)
    watcher.fails(
        2, "unsupported", "show", only(watcher.draft(*send))["id"], "--owner", inner.address
    )
