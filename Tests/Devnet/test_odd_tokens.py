"""Tokens that do not log one exact amount from one contract."""

from __future__ import annotations

import pytest

from devnet import Devnet, RpcError, calldata
from devnet_helpers import ALICE, CAROL, result


def logged(net: Devnet) -> list[tuple[str, int]]:
    """The contract and the amount of each log in the newest block."""
    return [(log["address"], int(log["data"], 16)) for log in result(net, "eth_getLogs", {})]


def test_taxed(net: Devnet) -> None:
    token = net.deploy_token("taxed", "TAX", 0, ALICE.address, 150)
    net.token_transfer(token, CAROL, 100, ALICE.key)
    assert logged(net) == [(token.lower(), 99), (token.lower(), 1)]
    assert (net.token_balance(token, ALICE.address), net.token_balance(token, CAROL)) == (50, 99)


def test_no_zero_approve(net: Devnet) -> None:
    token = net.deploy_token("no-zero-approve", "BNB", 0, ALICE.address, 150)
    net.send(token, calldata("approve(address,uint256)", CAROL, 9))
    with pytest.raises(RpcError, match="approval of zero"):
        net.send(token, calldata("approve(address,uint256)", CAROL, 0))
    decrease = calldata("decreaseAllowance(address,uint256)", CAROL, 9)
    net.set_decrease_allowance(token, False)
    with pytest.raises(RpcError, match="execution reverted"):
        net.send(token, decrease)
    net.set_decrease_allowance(token, True)
    net.send(token, decrease)
    assert logged(net) == [(token.lower(), 0)]


def test_rebasing(net: Devnet) -> None:
    token = net.deploy_token("rebasing", "REB", 0, ALICE.address, 200)
    net.rebase(token, 50)
    assert (net.token_balance(token, ALICE.address), logged(net)) == (100, [])
    net.token_transfer(token, CAROL, 30, ALICE.key)
    assert (net.token_balance(token, CAROL), logged(net)) == (30, [(token.lower(), 30)])


def test_forwarding_pair(net: Devnet) -> None:
    old, new = net.deploy_forwarding_pair(("OLD", "NEW"), 6, ALICE.address, 100)
    for token in (old, new):
        net.token_transfer(token, CAROL, 5, ALICE.key)
        assert logged(net) == [(new.lower(), 5), (old.lower(), 5)]
    assert net.token_balance(old, ALICE.address) == net.token_balance(new, ALICE.address) == 90
