"""`approvals` and `revoke` go as far as a node allows, and say where that ends."""

import pytest

from devnet import PERMIT2, PROFILES, calldata
from harness import BOB, CAROL
from harness.payments import only
from harness.tracking import add_token, mine_draft, steal

WITHHOLDING = {"publicnode", "bsc-dataseed"}


@pytest.fixture
def token(watcher, net):
    """Long ago we drafted an approval of it to BOB, and another wallet made one to CAROL."""
    token = add_token(watcher, net)
    call = ["call", "--from", "cold", "--to", token, "--function", "approve(address,uint256)"]
    mine_draft(net, watcher.draft(*call, BOB, 5))
    steal(net, token, calldata("approve(address,uint256)", CAROL, 7))
    net.mine(200)
    return token


@pytest.mark.parametrize("profile", PROFILES)
def test_approvals_behind_each_provider(watcher, net, token, profile):
    net.use_profile(profile)
    outcome = watcher.ok("--json", "approvals")
    is_complete = profile not in WITHHOLDING
    spenders = [approval["spender"] for approval in outcome.json["approvals"]]
    assert spenders == ([BOB, CAROL] if is_complete else [BOB])
    assert outcome.json["complete"] == is_complete
    assert ("logs" in outcome.stderr) != is_complete
    assert ("other approvals may stand" in watcher.ok("approvals").text) != is_complete


@pytest.mark.parametrize("profile", sorted(WITHHOLDING))
def test_a_named_spender_is_revoked_without_logs(watcher, net, token, profile):
    net.install("permit2", PERMIT2)
    net.use_profile(profile)
    assert "other approvals may stand" in watcher.ok("revoke", "--from", "cold", "--dry-run").text
    request = only(watcher.draft("revoke", "--from", "cold", "--spender", CAROL))
    removal = calldata("approve(address,uint256)", CAROL, 0)
    assert request["transaction"]["data"] == "0x" + removal.hex()


def test_an_empty_list_is_no_comfort_unless_all_was_searched(watcher, net):
    net.mine(200)
    assert "Nothing is approved" not in watcher.ok("approvals", "--from-block", 100).text
    net.use_profile("bsc-dataseed")
    assert "logs" in watcher.fails(1, "node-refused", "approvals", "--from-block", 0)
    net.use_profile("geth")
    assert "Nothing is approved" in watcher.ok("approvals", "--from-block", 0).text
