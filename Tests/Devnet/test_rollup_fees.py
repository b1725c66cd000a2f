"""The OP stack's gas price oracle and the fees that it quotes."""

from __future__ import annotations

from typing import Any

import pytest

from devnet import ETHER, GWEI, Devnet
from devnet_helpers import ALICE, CAROL, calldata, error, refusal, result, signed, submit

ORACLE = "0x420000000000000000000000000000000000000F"
L1_QUOTE = {"to": ORACLE, "data": calldata("getL1Fee(bytes)", b"\1" * 5000)}
OPERATOR_QUOTE = {"to": ORACLE, "data": calldata("getOperatorFee(uint256)", 21_000)}
MAX_GAS_COST = 21_000 * 10 * GWEI


@pytest.mark.parametrize("london", [True, False])
def test_quotes(london: bool) -> None:
    with Devnet(london=london) as net:
        net.install_gas_price_oracle(700)
        assert int(result(net, "eth_call", L1_QUOTE), 16) == 700
        assert error(net, "eth_call", OPERATOR_QUOTE)["message"] == "execution reverted"
        for operator_fee in (0, 30):
            net.install_gas_price_oracle(800, operator_fee)
            assert int(result(net, "eth_call", L1_QUOTE), 16) == 800
            assert int(result(net, "eth_call", OPERATOR_QUOTE), 16) == operator_fee


@pytest.mark.parametrize("operator_fee", [None, 30])
def test_sender_pays(net: Devnet, operator_fee: int | None) -> None:
    net.install_gas_price_oracle(700, operator_fee)
    net.mine()
    everything = 10 * ETHER - 21_000 * GWEI - 700 - (operator_fee or 0)
    assert refusal(net, signed(value=everything + 1, gasPrice=GWEI)) == (
        f"insufficient funds for gas * price + value: balance {10 * ETHER}, "
        f"tx cost {10 * ETHER + 1}, overshot 1"
    )
    tx_hash = submit(net, value=everything, gasPrice=GWEI)
    assert result(net, "eth_getTransactionReceipt", tx_hash)["l1Fee"] == hex(700)
    assert (net.balance(ALICE.address), net.balance(CAROL)) == (0, everything)


def test_failed_transaction_pays(net: Devnet, w3: Any) -> None:
    net.install_gas_price_oracle(700, 30)
    tx_hash = submit(net, to=net.deploy_reverter("no"), gas=50_000, gasPrice=GWEI)
    receipt = w3.eth.get_transaction_receipt(tx_hash)
    assert receipt.status == 0
    assert net.balance(ALICE.address) == 10 * ETHER - receipt.gasUsed * GWEI - 730


def test_each_waiting_transaction_counts(net: Devnet) -> None:
    net.install_gas_price_oracle(6 * ETHER)
    net.automine = False
    submit(net)
    assert "queued cost" in refusal(net, signed(nonce=1))


def test_rising_fee_evicts(net: Devnet) -> None:
    net.automine = False
    submit(net, value=10 * ETHER - MAX_GAS_COST)
    net.install_gas_price_oracle(1)
    assert net.pending() == []


def test_set_up_transactions_are_exempt(net: Devnet) -> None:
    net.install_gas_price_oracle(100 * ETHER)
    tx_hash = net.send(CAROL, value=1, key=ALICE.key)
    assert "l1Fee" not in result(net, "eth_getTransactionReceipt", tx_hash)


def test_reorg_removes_oracle_and_fee(net: Devnet) -> None:
    net.install_gas_price_oracle(100 * ETHER)
    net.reorg(1)
    assert result(net, "eth_getCode", ORACLE, "latest") == "0x"
    assert "l1Fee" not in result(net, "eth_getTransactionReceipt", submit(net))
