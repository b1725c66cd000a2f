"""Each provider's limits and wording."""

from __future__ import annotations

import json
from typing import Any

import pytest

from devnet import PROFILES, Devnet
from devnet_helpers import ALICE, CAROL, error, exchange, post, request, result, signed, submit

OLD_BALANCE = request("eth_getBalance", CAROL, "0x0")
NEEDS_TOKEN = (403, -32602, "Archive requests require a personal token")


def logs(first: int, last: int, address: str | None = CAROL) -> Any:
    return request(
        "eth_getLogs", {"fromBlock": hex(first), "toBlock": hex(last), "address": address}
    )


def batch(size: int) -> list[Any]:
    return [request("eth_chainId", id=number) for number in range(size)]


@pytest.mark.parametrize(
    ("profile", "body", "status", "code", "text"),
    [
        ("geth", OLD_BALANCE, 200, -32000, "historical state"),
        ("publicnode", logs(130, 130, None), 200, -32701, "Please specify an address"),
        ("publicnode", logs(0, 1), *NEEDS_TOKEN),
        ("publicnode", OLD_BALANCE, *NEEDS_TOKEN),
        ("infura", logs(0, 10**6), 200, -32602, "range 1000000 exceeds limit of 10000"),
        ("alchemy-free", logs(0, 10), 400, -32600, "up to a 10 block range"),
        ("bsc-dataseed", logs(1, 1), 200, -32005, "limit exceeded"),
        ("base", batch(11), 200, -32014, "maximum 10 calls in 1 batch"),
        ("base", logs(0, 10**6), 200, -32000, "block range too large"),
        ("optimism", batch(11), 413, -32600, "batch too large"),
        ("erigon", batch(101), 200, -32000, "batch limit 100 exceeded"),
        ("besu", batch(1025), 200, -32005, "Number of requests exceeds max batch size"),
        (
            "besu",
            request("eth_sendRawTransaction", signed(chainId=1)),
            200,
            -32000,
            "Wrong chainId",
        ),
        ("gnosis", OLD_BALANCE, 200, -32000, "No state available for block 0"),
    ],
)
def test_refusals(net: Devnet, profile: str, body: Any, status: int, code: int, text: str) -> None:
    net.mine(130)
    net.use_profile(profile)
    found_status, reply = exchange(net, body)
    found = json.loads(reply)["error"]
    assert (found_status, found["code"]) == (status, code)
    assert text in found["message"]


@pytest.mark.parametrize("profile", PROFILES)
def test_a_payment_passes(net: Devnet, profile: str) -> None:
    net.use_profile(profile)
    assert result(net, "eth_getTransactionReceipt", submit(net))["status"] == "0x1"
    assert len(post(net, batch(10))) == 10


def test_bsc_refuses_a_whole_batch_for_its_logs(net: Devnet) -> None:
    net.use_profile("bsc-dataseed")
    (reply,) = post(net, [request("eth_chainId"), logs(1, 1)])
    assert reply["id"] is None
    assert reply["error"]["message"] == "method eth_getLogs in batch triggered rate limit"


def test_throttling(net: Devnet) -> None:
    net.use_profile("infura")
    last_replies = [post(net, batch(2))[-1] for _ in range(10)]
    assert ["result" in reply for reply in last_replies] == [True] * 9 + [False]
    assert last_replies[-1] == {"code": -32005, "message": "Too Many Requests"}
    net.use_profile("chainstack")
    net.faults.throttle_every = 1
    assert "exceeded the RPS limit" in error(net, "eth_chainId")["message"]
    assert PROFILES["chainstack"].throttle_every == 10


def test_too_many_logs(net: Devnet) -> None:
    net.deploy_token("standard", "USD", 6, ALICE.address, 100)
    net.faults.max_log_results = 1
    assert error(net, "eth_getLogs", {})["message"] == "query returned more than 1 results"
