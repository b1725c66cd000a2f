"""`revoke` with tokens that refuse `approve(spender, 0)`."""

import pytest

from devnet import calldata
from harness import BOB
from harness.payments import requests_in, signed_elsewhere
from harness.tracking import add_token, steal


@pytest.fixture
def tokens(watcher, net):
    """One usual token and one that reverts an approval of zero, both approved to BOB."""
    pair = add_token(watcher, net), add_token(watcher, net, "no-zero-approve", "ODD")
    for token in pair:
        steal(net, token, calldata("approve(address,uint256)", BOB, 77))
    return pair


def approved(watcher):
    return [approval["token"] for approval in watcher.json("approvals")["approvals"]]


@pytest.mark.parametrize("naming", [[], ["--token", "ODD"]])
def test_an_allowance_that_cannot_be_set_to_zero_is_decreased(watcher, net, tokens, naming):
    for request in requests_in(watcher.draft("revoke", "--from", "cold", *naming)):
        net.rpc("eth_sendRawTransaction", signed_elsewhere(request))
    assert approved(watcher) == ([tokens[0]] if naming else [])


def test_an_allowance_that_nothing_removes_is_named_and_the_rest_are_drafted(watcher, net, tokens):
    usual, odd = tokens
    net.set_decrease_allowance(odd, False)
    outcome = watcher.ok("--json", "revoke", "--from", "cold")
    (request,) = outcome.json["requests"]
    assert request["transaction"]["to"] == usual
    assert f"ODD at {odd}" in outcome.text and f"{BOB} can still take it" in outcome.text
    net.rpc("eth_sendRawTransaction", signed_elsewhere(request))
    assert approved(watcher) == [odd]
    assert odd in watcher.fails(3, "simulation-failed", "revoke", "--from", "cold")
