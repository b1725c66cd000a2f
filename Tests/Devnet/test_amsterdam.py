"""The model of the Amsterdam fork."""

from __future__ import annotations

from typing import Any

import pytest

import devnet
from devnet import COIN_LOG_ADDRESS, ETHER, Devnet
from devnet_helpers import (
    ALICE,
    BOB,
    CAROL,
    authorization,
    deploy_runtime,
    refusal,
    result,
    signed,
    submit,
    transfer,
)

TWO_BYTES_OF_CODE = "0x60026000f3"
ITS_COST = 4 * 16 + 4 + 2 + 9  # calldata, one word of initcode, and its execution


def receipt(net: Devnet, **changes: Any) -> Any:
    nonce = int(net.rpc("eth_getTransactionCount", ALICE.address, "latest"), 16)
    return result(net, "eth_getTransactionReceipt", submit(net, nonce=nonce, **changes))


def outcome(net: Devnet, **changes: Any) -> tuple[bool, int]:
    found = receipt(net, **changes)
    return found["status"] == "0x1", int(found["gasUsed"], 16)


def estimate(net: Devnet, **call: Any) -> int:
    return int(result(net, "eth_estimateGas", {"from": ALICE.address, **call}), 16)


def coin_logs(logs: list[Any]) -> list[tuple[str, str, int]]:
    assert {log["address"] for log in logs} <= {COIN_LOG_ADDRESS}
    return [(log["topics"][1][26:], log["topics"][2][26:], int(log["data"], 16)) for log in logs]


def bare(address: str) -> str:
    return address[2:].lower()


@pytest.mark.parametrize(
    ("to", "value", "gas"),
    [(ALICE.address, 5, 12_000), (CAROL, 0, 15_000), (BOB.address, 1, 21_000), (CAROL, 1, 204_600)],
)
def test_plain_prices(net: Devnet, to: str, value: int, gas: int) -> None:
    net.activate_amsterdam()
    net.fund_many({BOB.address: 1})
    assert estimate(net, to=to, value=hex(value)) == gas
    assert outcome(net, to=to, value=value, gas=gas) == (True, gas)


def test_a_draft_from_before_the_fork_is_mined_fails_and_pays(net: Devnet) -> None:
    net.activate_amsterdam(at_block=2)
    assert estimate(net, to=CAROL, value="0x1") == 21_000
    failed = receipt(net)
    assert (failed["status"], failed["gasUsed"], failed["logs"]) == ("0x0", hex(21_000), [])
    fee = 21_000 * int(failed["effectiveGasPrice"], 16)
    assert (net.balance(ALICE.address), net.balance(CAROL)) == (10 * ETHER - fee, 0)
    assert outcome(net, gas=300_000) == (True, 204_600)
    headers = [result(net, "eth_getBlockByNumber", number, False) for number in ("0x1", "0x2")]
    assert ["blockAccessListHash" in header for header in headers] == [False, True]


def test_a_new_storage_slot(net: Devnet) -> None:
    net.activate_amsterdam(at_block=2)
    token = net.deploy_token("standard", "USD", 6, ALICE.address, 100)
    payment = {"to": token, "value": 0, "data": transfer(CAROL, 1)}
    estimated = estimate(net, to=token, data=payment["data"])
    assert outcome(net, gas=100_000, **payment) == (False, 100_000)
    _, first = outcome(net, gas=estimated, **payment)
    _, second = outcome(net, gas=100_000, **payment)
    assert (first - second, net.token_balance(token, CAROL)) == (97_920, 2)


def test_creation(net: Devnet) -> None:
    net.activate_amsterdam()
    creation = {"to": None, "value": 0, "data": TWO_BYTES_OF_CODE}
    gas = 24_000 + 183_600 + 2 * 1_530 + ITS_COST
    assert outcome(net, gas=gas - 1, **creation) == (False, gas - 1)
    assert outcome(net, gas=gas, **creation) == (True, gas)
    assert outcome(net, to=None, data=bytes(60_000), gas=2**24 + 1) == (True, 24_000 + 64 * 60_000)


def test_authorizations(net: Devnet) -> None:
    net.activate_amsterdam()

    def cost(account: Any, nonce: int) -> int:
        grants = [authorization(account, nonce)]
        gas = estimate(net, to=CAROL, authorizationList=grants)
        succeeded, used = outcome(net, value=0, gas=gas, authorizationList=grants)
        assert succeeded
        return used - 15_000

    short = outcome(net, value=0, gas=50_000, authorizationList=[authorization(BOB, 0)])
    assert (short, net.rpc("eth_getCode", BOB.address, "latest")) == ((False, 50_000), "0x")
    assert cost(BOB, 0) == 7_816 + 35_190 + 9_000 + 183_600
    assert cost(BOB, 1) == 7_816 + 9_000
    assert cost(ALICE, 4) == 7_816 + 35_190
    assert estimate(net, to=ALICE.address) == 15_000


def test_limits(net: Devnet) -> None:
    net.activate_amsterdam()
    assert refusal(net, signed(to=ALICE.address, gas=11_999)).endswith("minimum needed 12000")
    assert refusal(net, signed(data=bytes(10), gas=21_639)).endswith("minimum needed 21640")
    memory_hog = deploy_runtime(net, "6001622fffff52")
    assert outcome(net, to=memory_hog, gas=25_000_000) == (False, 25_000_000)


@pytest.mark.filterwarnings("ignore:SELFDESTRUCT")
def test_every_coin_transfer_is_logged(net: Devnet) -> None:
    forwarder = net.deploy(devnet.bytecode("forwarder"))
    bequest = deploy_runtime(net, f"73{bare(BOB.address)}ff")
    reverter = net.deploy_reverter("no")
    assert receipt(net)["logs"] == []
    net.activate_amsterdam()
    data = devnet.calldata("forward(address,uint256)", CAROL, 3)
    forwarded = receipt(net, to=forwarder, value=5, data=data, gas=100_000)
    alice, contract = bare(ALICE.address), bare(forwarder)
    assert coin_logs(forwarded["logs"]) == [(alice, contract, 5), (contract, bare(CAROL), 3)]
    assert result(net, "eth_getLogs", {"address": COIN_LOG_ADDRESS}) == forwarded["logs"]
    inherited = receipt(net, to=bequest, value=2, gas=300_000)["logs"]
    assert coin_logs(inherited) == [
        (alice, bare(bequest), 2),
        (bare(bequest), bare(BOB.address), 2),
    ]
    for to in (ALICE.address, reverter):
        assert receipt(net, to=to, gas=100_000)["logs"] == []
