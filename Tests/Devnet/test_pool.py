"""Admission to the pool, mining and reorgs."""

from __future__ import annotations

from typing import Any

import pytest
import rlp
from web3.exceptions import TransactionNotFound

from devnet import ETHER, GWEI, Devnet
from devnet_helpers import ALICE, BOB, CAROL, authorization, refusal, result, signed, submit

CURVE_ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({"chainId": 1}, "invalid sender: invalid chain id for signer: have 1 want 1337"),
        ({"chainId": 1, "gasPrice": GWEI}, "invalid sender: invalid chain id for signer"),
        ({"chainId": None, "gasPrice": GWEI}, "only replay-protected (EIP-155) transactions"),
        ({"value": 10 * ETHER}, "insufficient funds for gas * price + value: balance"),
        ({"maxFeePerGas": 10**14}, "tx fee (2.10 ether) exceeds the configured cap (1.00 ether)"),
        ({"maxFeePerGas": 1}, "max priority fee per gas higher than max fee per gas"),
        ({"maxPriorityFeePerGas": 0}, "transaction gas price below minimum: gas tip cap 0"),
        ({"gas": 20_999}, "intrinsic gas too low: gas 20999, minimum needed 21000"),
        ({"gas": 21_016, "data": b"\1"}, "insufficient gas for floor data gas cost: gas 21016"),
        ({"gas": 2**24 + 1}, "transaction gas limit too high (cap: 16777216, tx: 16777217)"),
        ({"data": bytes(131_072)}, "oversized data: transaction size"),
        ({"to": None, "data": bytes(49_153)}, "max initcode size exceeded"),
    ],
)
def test_refused_transactions(net: Devnet, changes: dict[str, Any], text: str) -> None:
    assert refusal(net, signed(**changes)).startswith(text)
    assert net.pending() == []


def test_malformed_transactions(net: Devnet) -> None:
    *body, parity, r, s = rlp.decode(bytes.fromhex(signed()[4:]))

    def typed(*fields: Any) -> str:
        return "0x02" + bytes(rlp.encode(fields)).hex()

    high_s = (0 if parity else 1, r, CURVE_ORDER - int.from_bytes(s, "big"))
    for signature in (high_s, (27, r, s), (parity, 0, s), (parity, 2**256, s)):
        assert refusal(net, typed(*body, *signature)).startswith("invalid sender")
    padded_nonce = typed(body[0], b"\0", *body[2:], parity, r, s)
    for raw in (signed() + "00", signed()[:-2], typed(*body), padded_nonce, "0xc0", "0x80"):
        assert refusal(net, raw).startswith("rlp: ")
    assert refusal(net, "0x") == "typed transaction too short"
    assert refusal(net, "0x7ec0") == "transaction type not supported"


def test_pending_transaction(net: Devnet, w3: Any) -> None:
    net.automine = False
    tx_hash = submit(net)
    net.fund(BOB.address, 1)
    assert refusal(net, signed()) == "already known"
    assert w3.eth.get_transaction(tx_hash).blockNumber is None
    with pytest.raises(TransactionNotFound):
        w3.eth.get_transaction_receipt(tx_hash)
    for tag, expected in (("latest", 0), ("pending", 1)):
        assert w3.eth.get_transaction_count(ALICE.address, tag) == expected
        assert w3.eth.get_balance(CAROL, tag) == expected
    net.mine()
    assert refusal(net, signed()) == "nonce too low: next nonce 1, tx nonce 0"


def test_nonce_gap(net: Devnet, w3: Any) -> None:
    later = submit(net, nonce=1)
    net.mine()
    assert net.pending() == [later]
    assert w3.eth.get_transaction_count(ALICE.address, "pending") == 0
    submit(net)
    assert (net.pending(), net.balance(CAROL)) == ([], 2)


def test_replacement_needs_ten_percent_on_both_fees(net: Devnet) -> None:
    net.automine = False
    first, cap, tip = submit(net), 11 * GWEI, 11 * GWEI // 10
    for low_cap, low_tip in ((cap - 1, 2 * tip), (2 * cap, tip - 1)):
        raw = signed(maxFeePerGas=low_cap, maxPriorityFeePerGas=low_tip)
        assert refusal(net, raw) == "replacement transaction underpriced"
    second = submit(net, maxFeePerGas=cap, maxPriorityFeePerGas=tip)
    assert net.pending() == [second]
    assert result(net, "eth_getTransactionByHash", first) is None
    net.evict(second)
    assert net.pending() == []


def test_waiting_transactions_share_the_balance(net: Devnet) -> None:
    net.automine = False
    submit(net, value=6 * ETHER)
    assert "queued cost" in refusal(net, signed(nonce=1, value=6 * ETHER))


def test_fee_below_base_fee_waits(net: Devnet, w3: Any) -> None:
    net.set_base_fee(50 * GWEI)
    tx_hash = submit(net)
    net.mine(3)
    assert net.pending() == [tx_hash]
    assert w3.eth.get_block("latest").baseFeePerGas == 50 * GWEI
    net.set_base_fee(GWEI)
    net.mine()
    assert net.pending() == []


def test_best_tip_goes_first(net: Devnet) -> None:
    net.fund(BOB.address, ETHER)
    net.automine = False
    hashes = [submit(net), submit(net, BOB, maxPriorityFeePerGas=2 * GWEI)]
    net.mine()
    assert result(net, "eth_getBlockByNumber", "latest", False)["transactions"] == hashes[::-1]


def test_reorg(net: Devnet, w3: Any) -> None:
    tx_hash = submit(net)
    net.fund(BOB.address, 5)
    old = w3.eth.get_block("latest")
    net.reorg(2)
    assert w3.eth.block_number == old.number + 1
    assert w3.eth.get_block(old.number).hash != old.hash
    assert result(net, "eth_getTransactionReceipt", tx_hash) is None
    assert (net.pending(), net.balance(CAROL)) == ([tx_hash], 0)
    net.mine()
    assert (net.balance(CAROL), net.balance(BOB.address)) == (1, 0)
    net.reorg(1, requeue=False)
    assert result(net, "eth_getTransactionByHash", tx_hash) is None


def test_full_pool_returns_a_hash_and_may_retry(net: Devnet) -> None:
    net.automine = False
    net.set_pool_limit(1)
    first, second = submit(net), submit(net, nonce=1)
    assert (net.pending(), net.unpooled()) == ([first], [second])
    assert result(net, "eth_getTransactionByHash", second) is None
    net.mine()
    net.retry_unpooled()
    assert (net.pending(), net.unpooled()) == ([second], [])
    net.set_pool_limit(1, refuse=True)
    assert refusal(net, signed(nonce=2)) == "txpool is full"


def test_only_64_wait_behind_a_gap(net: Devnet) -> None:
    hashes = [submit(net, nonce=nonce) for nonce in range(1, 71)]
    assert (net.pending(), net.unpooled()) == (hashes[:64], hashes[64:])
    submit(net)
    assert net.balance(CAROL) == 65


def test_delegated_sender_gets_one_at_a_time(net: Devnet) -> None:
    submit(net, gas=50_000, authorizationList=[authorization(ALICE, 1)])
    net.automine = False
    first, second = submit(net, nonce=2), submit(net, nonce=3)
    assert (net.pending(), net.unpooled()) == ([first], [second])
    faster = submit(net, nonce=2, maxFeePerGas=20 * GWEI, maxPriorityFeePerGas=2 * GWEI)
    assert net.pending() == [faster]
    net.mine()
    assert [submit(net, nonce=3)] == net.pending() == [second]


def test_estimate_counts_authorizations(net: Devnet) -> None:
    call = {"from": ALICE.address, "to": CAROL, "authorizationList": [authorization(ALICE, 1)]}
    assert 46_000 <= int(result(net, "eth_estimateGas", call), 16) <= 46_000 * 1.015


def test_pool_content(net: Devnet) -> None:
    net.automine = False
    first, gapped = submit(net), submit(net, nonce=10)
    content = result(net, "txpool_contentFrom", ALICE.address)
    hashes = {part: {n: tx["hash"] for n, tx in txs.items()} for part, txs in content.items()}
    assert hashes == {"pending": {"0": first}, "queued": {"10": gapped}}
