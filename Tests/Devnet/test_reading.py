"""Reading the chain, and plain payments."""

from __future__ import annotations

from typing import Any

import pytest

from devnet import ETHER, GWEI, Devnet
from devnet_helpers import ALICE, BOB, CAROL, client, error, refusal, result, signed, submit


def test_identity(net: Devnet, w3: Any) -> None:
    assert w3.client_version.startswith("Geth/")
    assert (w3.eth.chain_id, w3.net.version, w3.eth.syncing) == (1337, "1337", False)
    assert w3.eth.max_priority_fee == GWEI
    assert w3.eth.gas_price == w3.eth.get_block("latest").baseFeePerGas + GWEI
    assert w3.eth.get_balance(ALICE.address, 0) == 0
    assert w3.eth.get_balance(ALICE.address) == net.balance(ALICE.address) == 10 * ETHER


@pytest.mark.parametrize(
    ("kind", "fields"),
    [(0, {"gasPrice": 3 * GWEI}), (1, {"gasPrice": 3 * GWEI, "accessList": []}), (2, {})],
)
def test_payment(net: Devnet, w3: Any, kind: int, fields: dict[str, Any]) -> None:
    tx_hash = w3.eth.send_raw_transaction(signed(value=ETHER, **fields))
    receipt, tx = w3.eth.wait_for_transaction_receipt(tx_hash), w3.eth.get_transaction(tx_hash)
    block = w3.eth.get_block(receipt.blockHash, full_transactions=True)
    price = fields.get("gasPrice", block.baseFeePerGas + GWEI)
    assert (receipt.status, receipt.type, receipt.gasUsed) == (1, kind, 21_000)
    assert receipt.effectiveGasPrice == tx.gasPrice == price
    assert (tx["from"], receipt.contractAddress) == (ALICE.address, None)
    assert block.transactions == [tx]
    assert net.balance(CAROL) == ETHER
    assert net.balance(ALICE.address) == 9 * ETHER - 21_000 * price


def test_delegation(net: Devnet, w3: Any) -> None:
    grant = BOB.sign_authorization({"chainId": 1337, "address": CAROL, "nonce": 0})
    tx_hash = submit(net, gas=80_000, authorizationList=[grant])
    assert w3.eth.get_code(BOB.address).hex() == "ef0100" + CAROL[2:].lower()
    assert w3.eth.get_transaction(tx_hash).authorizationList[0]["address"] == CAROL


def test_blocks_and_tags(net: Devnet, w3: Any) -> None:
    net.mine(99)
    heights = [w3.eth.get_block(tag).number for tag in ("earliest", "finalized", "safe", "latest")]
    assert heights == [0, 36, 68, 100]
    assert w3.eth.get_block(100).parentHash == w3.eth.get_block(99).hash
    pending = result(net, "eth_getBlockByNumber", "pending", False)
    assert (pending["number"], pending["hash"], pending["miner"]) == ("0x65", None, None)
    assert result(net, "eth_getBlockByNumber", "0x65", False) is None
    assert result(net, "eth_getTransactionByHash", "0x" + "00" * 32) is None
    assert error(net, "eth_getBalance", CAROL, "0x65")["message"] == "header not found"


def test_fee_history(net: Devnet, w3: Any) -> None:
    net.automine = False
    submit(net, maxPriorityFeePerGas=3 * GWEI)
    submit(net, nonce=1, maxPriorityFeePerGas=2 * GWEI)
    net.mine(2)
    history = w3.eth.fee_history(2, "latest", [10, 90])
    assert (history.oldestBlock, history.reward) == (2, [[2 * GWEI, 3 * GWEI], [0, 0]])
    assert history.gasUsedRatio == [42_000 / 60_000_000, 0]
    net.mine()
    assert history.baseFeePerGas == [w3.eth.get_block(n).baseFeePerGas for n in (2, 3, 4)]
    assert "reward" not in result(net, "eth_feeHistory", "0x1", "latest", [])
    assert "percentile" in error(net, "eth_feeHistory", 1, "latest", [9, 9])["message"]


@pytest.mark.parametrize(
    ("method", "params", "code", "text"),
    [
        ("eth_sign", [], -32601, "the method eth_sign does not exist/is not available"),
        ("eth_chainId", [1], -32602, "too many arguments, want at most 0"),
        ("eth_getBalance", [CAROL], -32602, "missing value for required argument 1"),
        ("eth_getBalance", ["0x12", "latest"], -32602, "length 2, want 40 for common.Address"),
        ("eth_getBalance", [CAROL, "0x01"], -32602, "1: hex number with leading zero digits"),
        ("eth_getBalance", [CAROL, 1], -32602, "1: hex string without 0x prefix"),
        ("eth_call", [{"value": "0x00"}], -32602, "TransactionArgs.value of type *hexutil.Big"),
        ("eth_call", [{"gasPrice": "0x1", "maxFeePerGas": "0x1"}], -32000, "both gasPrice and"),
    ],
)
def test_bad_arguments(net: Devnet, method: str, params: list[Any], code: int, text: str) -> None:
    found = error(net, method, *params)
    assert found["code"] == code
    assert text in found["message"]


def test_chain_without_london() -> None:
    with Devnet(chain_id=61, london=False) as net:
        w3 = client(net)
        net.fund(ALICE.address, ETHER)
        assert "baseFeePerGas" not in w3.eth.get_block("latest")
        assert error(net, "eth_feeHistory", "0x1", "latest", [])["code"] == -32601
        assert "not found" in error(net, "eth_getBlockByNumber", "finalized", False)["message"]
        assert refusal(net, signed(chainId=61)).startswith("transaction type not supported")
        tx_hash = submit(net, chainId=61, gasPrice=w3.eth.gas_price)
        assert w3.eth.get_transaction(tx_hash).v in (157, 158)
        assert net.balance(ALICE.address) == ETHER - 1 - 21_000 * GWEI
