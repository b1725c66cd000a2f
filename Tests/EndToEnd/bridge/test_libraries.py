"""What viem and wagmi expect of a wallet."""

import json

import pytest

from devnet import Devnet
from harness import ALICE
from harness.bridge import PAYMENT

SITE = "https://app.example.org"
ACCOUNTS = {"eth_accounts": {}}
GRANTED = [
    {
        "invoker": SITE,
        "parentCapability": "eth_accounts",
        "caveats": [{"type": "restrictReturnedAccounts", "value": [ALICE]}],
    }
]


@pytest.fixture
def relay(bridge, watcher):
    """Speaks as the extension does for SITE."""
    watcher.ok("extension", "extension")
    key = json.loads((watcher.folder / "extension" / "coldpair.json").read_text())["key"]

    def ask(**question):
        _, content = bridge.http("POST", "/relay", {"origin": SITE} | question, Coldpair_Key=key)
        return json.loads(content)

    return ask


def test_permissions_are_asked_for_read_and_given_up(bridge):
    def call(method, *params):
        return bridge.call(method, *params, Origin=SITE)

    assert call("wallet_getPermissions")["result"] == []
    assert call("wallet_requestPermissions", {"snap_dialog": {}})["error"]["code"] == -32602
    assert bridge.page("state")["knocks"] == []
    assert call("wallet_requestPermissions", ACCOUNTS)["error"]["code"] == 4100
    bridge.page("allow", {"origin": bridge.next("knocks"), "wallet": "cold"})
    assert call("wallet_requestPermissions", ACCOUNTS)["result"] == GRANTED
    assert call("wallet_getPermissions")["result"] == GRANTED

    assert bridge.call("wallet_revokePermissions", ACCOUNTS)["result"] is None
    assert call("eth_accounts")["result"] == [ALICE], "another origin has disconnected it"
    assert call("wallet_revokePermissions", ACCOUNTS)["result"] is None
    assert call("eth_accounts")["result"] == call("wallet_getPermissions")["result"] == []


def test_in_a_browser_a_request_for_permission_waits_for_the_person(bridge, relay):
    call = {"method": "wallet_requestPermissions", "params": [ACCOUNTS]}
    ticket = relay(call=call)["ticket"]
    assert relay(ticket=ticket)["ticket"] == ticket
    bridge.page("turn-away", {"origin": SITE})
    assert relay(ticket=ticket)["error"]["code"] == 4001
    ticket = relay(call=call)["ticket"]
    bridge.page("allow", {"origin": SITE, "wallet": "cold"})
    assert relay(ticket=ticket)["result"] == GRANTED


def test_other_ways_to_send_are_not_found_so_that_viem_falls_back(bridge, watcher):
    watcher.ok("site", "allow", "local", "--wallet", "cold")
    for method in ("wallet_sendTransaction", "wallet_sendCalls", "wallet_getCapabilities"):
        assert bridge.call(method, PAYMENT)["error"]["code"] == -32601
    assert bridge.is_idle()


def test_adding_a_chain_switches_to_ours_and_never_dials_the_sites_node(bridge, watcher):
    with Devnet(chain_id=5) as ours, Devnet(chain_id=5) as theirs:
        add = ["wallet_addEthereumChain", {"chainId": "0x5", "rpcUrls": [theirs.url]}]
        assert bridge.call(*add)["error"]["code"] == 4100
        watcher.ok("site", "allow", "local", "--wallet", "cold")
        assert bridge.call(*add)["error"]["code"] == 4902
        ours.fund(ALICE, 3)
        watcher.ok("network", "add", "other", "--rpc", ours.url)
        assert bridge.call(*add)["result"] is None
        assert bridge.call("eth_getBalance", ALICE, "latest")["result"] == "0x3"
        assert theirs.methods() == []


def test_in_a_browser_an_unknown_chain_waits_for_the_person(bridge, watcher, relay):
    watcher.ok("site", "allow", SITE, "--wallet", "cold")
    call = {"method": "wallet_addEthereumChain", "params": [{"chainId": "0x5"}]}
    ticket = relay(call=call)["ticket"]
    assert bridge.next("chainRequests") == {"origin": SITE, "chainId": 5}
    bridge.page("reject-chain", {"origin": SITE})
    assert relay(ticket=ticket)["error"]["code"] == 4001

    ticket = relay(call=call)["ticket"]
    assert relay(ticket=ticket)["ticket"] == ticket
    with Devnet(chain_id=5) as other:
        watcher.ok("network", "add", "other", "--rpc", other.url)
    assert relay(ticket=ticket) == {
        "result": None,
        "state": {"accounts": [ALICE], "chainId": "0x5"},
    }
    assert bridge.page("state")["chainRequests"] == []
