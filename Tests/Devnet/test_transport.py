"""HTTP, batches and the server's life cycle."""

from __future__ import annotations

import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from eth_utils import keccak

from devnet import ETHER, Devnet
from devnet_helpers import ALICE, CAROL, JSON_TYPE, client, connect, post, request, submit


def test_batches(net: Devnet, w3: Any) -> None:
    with w3.batch_requests() as batch:
        batch.add(w3.eth.get_balance(ALICE.address))
        batch.add(w3.eth.get_transaction_count(ALICE.address))
        assert batch.execute() == [10 * ETHER, 0]
    assert net.calls[-1].methods == ("eth_getBalance", "eth_getTransactionCount")

    notification = {"jsonrpc": "2.0", "method": "eth_chainId"}
    mixed = post(net, [request("eth_chainId"), notification, 5, request("nothing", id=2)])
    assert [(item["id"], "error" in item) for item in mixed] == [
        (1, False),
        (None, True),
        (2, True),
    ]
    assert post(net, [])["error"]["message"] == "empty batch"


def test_stop_and_restart() -> None:
    net = Devnet()
    with net, connect(net) as connection:
        net.mine(3)
        connection.request("POST", "/", json.dumps(request("eth_chainId")), JSON_TYPE)
        connection.getresponse().read()
        net.__exit__()
        assert connection.sock.recv(1) == b""
    with net:
        assert client(net).eth.block_number == 3


def test_parallel_clients(net: Devnet) -> None:
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda nonce: submit(net, nonce=nonce), range(40)))
    assert (net.pending(), net.balance(CAROL)) == ([], 40)


def test_ten_thousand_balances(net: Devnet) -> None:
    addresses = ["0x" + keccak(n)[:20].hex() for n in range(10_000)]
    net.fund_many(dict.fromkeys(addresses[::20], 3))
    total = 0
    for start in range(0, len(addresses), 100):
        batch = [request("eth_getBalance", a, "latest") for a in addresses[start : start + 100]]
        total += sum(int(item["result"], 16) for item in post(net, batch))
    assert total == 1500
