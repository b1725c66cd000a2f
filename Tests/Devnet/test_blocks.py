"""Filters, counts, deposits and withdrawals."""

from __future__ import annotations

from typing import Any

from devnet import ETHER, GWEI, Devnet
from devnet_helpers import ALICE, CAROL, error, post, request, result, submit


def test_log_filter_follows_a_reorg(net: Devnet, w3: Any) -> None:
    token = net.deploy_token("standard", "USD", 6, ALICE.address, 100)
    logs = w3.eth.filter({"address": token, "fromBlock": 0})
    net.token_transfer(token, CAROL, 5)
    (log,) = logs.get_new_entries()
    assert (logs.get_new_entries(), len(logs.get_all_entries())) == ([], 3)
    net.reorg(1)
    assert logs.get_new_entries() == [{**log, "removed": True}]
    assert w3.eth.uninstall_filter(logs.filter_id)
    assert error(net, "eth_getFilterChanges", logs.filter_id)["message"] == "filter not found"


def test_block_and_pool_filters(net: Devnet, w3: Any) -> None:
    net.automine = False
    blocks, pool = w3.eth.filter("latest"), w3.eth.filter("pending")
    tx_hash = submit(net)
    assert [found.to_0x_hex() for found in pool.get_new_entries()] == [tx_hash]
    net.mine(2)
    assert blocks.get_new_entries() == [w3.eth.get_block(number).hash for number in (2, 3)]
    assert (blocks.get_new_entries(), pool.get_new_entries(), w3.eth.blob_base_fee) == ([], [], 1)


def test_counts(net: Devnet) -> None:
    asked = [("0x0", True), ("0x1", True), ("0x1", False), ("0x9", True)]
    post(net, [request("eth_getBlockByNumber", *params) for params in asked])
    assert (net.http_requests(), net.full_blocks()) == (1, 2)
    net.reset_counts()
    assert (net.http_requests(), net.full_blocks()) == (0, 0)


def test_set_nonce(net: Devnet) -> None:
    net.set_nonce(ALICE.address, 50)
    assert result(net, "eth_getTransactionReceipt", submit(net, nonce=50))["status"] == "0x1"


def test_deposit(net: Devnet, w3: Any) -> None:
    tx_hash = net.deposit(ALICE.address, mint=3 * ETHER, to=CAROL, value=ETHER)
    (tx,) = result(net, "eth_getBlockByNumber", "latest", True)["transactions"]
    assert (tx["hash"], tx["type"], tx["mint"]) == (tx_hash, "0x7e", hex(3 * ETHER))
    assert result(net, "eth_getTransactionReceipt", tx_hash)["depositNonce"] == "0x0"
    assert (net.balance(ALICE.address), net.balance(CAROL)) == (12 * ETHER, ETHER)
    assert w3.eth.get_transaction_count(ALICE.address) == 1


def test_withdrawals(net: Devnet, w3: Any) -> None:
    for pays_coin in (True, False):
        net.withdraw(CAROL, 7, pays_coin)
        (withdrawal,) = w3.eth.get_block("latest").withdrawals
        assert (withdrawal.address, withdrawal.amount, net.balance(CAROL)) == (CAROL, 7, 7 * GWEI)
