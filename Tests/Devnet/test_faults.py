"""The switches that make the node misbehave."""

from __future__ import annotations

import http.client
import json
from typing import Any

import pytest

from devnet import Devnet, Faults
from devnet_helpers import (
    CAROL,
    JSON_TYPE,
    connect,
    error,
    exchange,
    post,
    refusal,
    request,
    result,
    signed,
    submit,
)


def test_batch_faults(net: Devnet) -> None:
    three = [request("eth_chainId", id=n) for n in (7, 8, 9)]
    net.faults.shuffle_batches = True
    for _ in range(20):
        ids = [item["id"] for item in post(net, three)]
        assert ids != sorted(ids) == [7, 8, 9]
    net.faults = Faults(max_batch=2)
    refused = {"jsonrpc": "2.0", "id": 7, "error": {"code": -32600, "message": "batch too large"}}
    assert post(net, three) == [refused]
    net.faults.batch_error_as_object = True
    assert post(net, three) == refused | {"id": None}
    assert len(post(net, three[:2])) == 2


def test_keep_alive_and_rate_limit(net: Devnet) -> None:
    net.faults.rate_limit = 2
    body = json.dumps(request("eth_chainId")).encode()
    seen = []
    with connect(net) as connection:
        chunked = iter([body[:9], body[9:]])
        for content, headers in ((body, JSON_TYPE),) * 2 + ((body, {}), (chunked, JSON_TYPE)):
            connection.request("POST", "/key", content, headers)
            response = connection.getresponse()
            text = response.read()
            seen.append((response.status, response.getheader("Retry-After")))
    assert seen == [(429, "1"), (429, "1"), (415, None), (200, None)]
    assert json.loads(text)["result"] == "0x539"
    assert {(call.connection, call.path) for call in net.calls} == {(1, "/key")}
    assert net.methods() == ["eth_chainId"] * 4


def test_drop_after_send(net: Devnet) -> None:
    net.faults.drop_after_send = 1
    assert refusal(net, signed(gas=1)).startswith("intrinsic gas too low")
    with pytest.raises(http.client.RemoteDisconnected):
        submit(net)
    assert (net.calls[-1].status, net.balance(CAROL)) == (None, 1)
    assert refusal(net, signed()).startswith("nonce too low")


def test_misreporting_node(net: Devnet, w3: Any) -> None:
    net.faults = Faults(wrong_chain_id=1, syncing=True, indexing=True)
    assert (w3.eth.chain_id, w3.net.version, w3.eth.syncing.currentBlock) == (1, "1", 1)
    unknown = error(net, "eth_getTransactionReceipt", "0x" + "00" * 32)
    assert unknown["message"] == "transaction indexing is in progress"


def test_delay(net: Devnet) -> None:
    net.faults.delay = 0.01
    assert result(net, "eth_chainId") == "0x539"

    net.faults.delay = 3600
    with connect(net) as connection:
        body = json.dumps(request("eth_sendRawTransaction", signed()))
        connection.request("POST", "/", body, JSON_TYPE)
        connection.sock.settimeout(0.2)
        with pytest.raises(TimeoutError):
            connection.getresponse()
        # This would block if the waiting request held the chain's lock.
        assert net.balance(CAROL) == 0
    assert net.methods() == ["eth_chainId"]


def test_raw_reply(net: Devnet) -> None:
    net.faults.raw_reply = (502, b"<html>\xff")
    with connect(net) as connection:
        for body in (json.dumps(request("eth_sendRawTransaction", signed())), "not JSON"):
            connection.request("POST", "/", body, JSON_TYPE)
            response = connection.getresponse()
            assert (response.status, response.read()) == (502, b"<html>\xff")
    assert ([call.status for call in net.calls], net.balance(CAROL)) == ([502, 502], 0)
    net.faults.raw_reply = None
    assert result(net, "eth_chainId") == "0x539"


def test_fixed_results(net: Devnet) -> None:
    net.faults.results = {"eth_getBalance": None, "eth_sendRawTransaction": "0x12", "other": [1]}
    net.faults.drop_after_send = 1
    assert (submit(net), net.faults.drop_after_send) == ("0x12", 1)
    batch = [request("eth_getBalance", CAROL, "latest"), request("other"), request("eth_chainId")]
    assert [item["result"] for item in post(net, batch)] == [None, [1], "0x539"]
    assert net.balance(CAROL) == 0


def test_computed_results(net: Devnet) -> None:
    net.faults.results = {"eth_getBalance": lambda address, block: block}
    assert result(net, "eth_getBalance", CAROL, "0x7") == "0x7"


def test_fixed_errors(net: Devnet) -> None:
    net.faults.errors = {"eth_sendRawTransaction": "txpool is full", "eth_getBalance": "busy"}
    net.faults.results = {"eth_getBalance": "0x1"}
    assert refusal(net, signed()) == "txpool is full"
    assert error(net, "eth_getBalance", CAROL, "latest") == {"code": -32000, "message": "busy"}
    assert (result(net, "eth_chainId"), net.balance(CAROL)) == ("0x539", 0)


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("eth_getBalance", [CAROL]),
        ("eth_getCode", [CAROL]),
        ("eth_getTransactionCount", [CAROL]),
        ("eth_getStorageAt", [CAROL, "0x0"]),
        ("eth_call", [{"to": CAROL}]),
        ("eth_estimateGas", [{"to": CAROL}]),
    ],
)
def test_state_depth(net: Devnet, method: str, params: list[Any]) -> None:
    net.mine(4)
    net.faults.state_depth = 2
    old = result(net, "eth_getBlockByNumber", "0x2", False)
    text = f"historical state {old['stateRoot'][2:]} is not available"
    for ref in ("0x2", old["hash"]):
        assert error(net, method, *params, ref) == {"code": -32000, "message": text}
    for ref in ("0x3", "latest", "pending"):
        assert result(net, method, *params, ref).startswith("0x")


def test_index_depth(net: Devnet) -> None:
    tx_hash = submit(net)
    net.faults.index_depth = 2
    net.mine()
    receipt = result(net, "eth_getTransactionReceipt", tx_hash)
    net.mine()
    assert result(net, "eth_getTransactionReceipt", tx_hash) is None
    assert result(net, "eth_getTransactionByHash", tx_hash) is None
    assert result(net, "eth_getBlockReceipts", receipt["blockNumber"]) == [receipt]


def test_lag(net: Devnet) -> None:
    tx_hash = submit(net)
    net.faults.lag = 1
    assert (result(net, "eth_blockNumber"), net.block_number()) == ("0x1", 2)
    assert (result(net, "eth_getBalance", CAROL, "latest"), net.balance(CAROL)) == ("0x0", 1)
    assert result(net, "eth_getTransactionReceipt", tx_hash) is None
    assert result(net, "eth_getBlockByNumber", "0x2", False) is None
    assert error(net, "eth_getBalance", CAROL, "0x2")["message"] == "header not found"
    assert "beyond current head" in error(net, "eth_getLogs", {"toBlock": "0x2"})["message"]


def test_http_status_and_hidden_methods(net: Devnet) -> None:
    net.faults.http_status = {"eth_getLogs": (504, "Gateway Timeout")}
    net.faults.hidden_methods = {"txpool_contentFrom"}
    batch = [request("eth_chainId"), request("eth_getLogs", {})]
    assert exchange(net, batch) == (504, b"Gateway Timeout")
    assert result(net, "eth_chainId") == "0x539"
    assert error(net, "txpool_contentFrom", CAROL)["code"] == -32601


@pytest.mark.parametrize(
    "faults",
    [Faults(slow_methods={"eth_getLogs": 3600}), Faults(slow_log_range=1, slow_log_seconds=3600)],
)
def test_slow_logs_hold_up_nothing_else(net: Devnet, faults: Faults) -> None:
    net.faults = faults
    with connect(net) as connection:
        body = json.dumps(request("eth_getLogs", {"fromBlock": "0x0"}))
        connection.request("POST", "/", body, JSON_TYPE)
        connection.sock.settimeout(0.2)
        with pytest.raises(TimeoutError):
            connection.getresponse()
        assert result(net, "eth_chainId") == "0x539"


def test_slow_logs_end_in_geths_timeout(net: Devnet) -> None:
    net.faults = Faults(slow_log_range=1, slow_log_seconds=0)
    timeout = {"code": -32002, "message": "request timed out"}
    assert error(net, "eth_getLogs", {"fromBlock": "0x0"}) == timeout
    assert result(net, "eth_getLogs", {"fromBlock": "0x1"}) == []
