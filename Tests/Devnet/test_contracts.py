"""Calls, estimates, tokens and logs."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import eth_abi
import pytest
from eth_utils import keccak
from web3.exceptions import ContractLogicError

from devnet import ETHER, GWEI, Devnet, TokenKind
from devnet_helpers import (
    ALICE,
    BOB,
    CAROL,
    calldata,
    client,
    deploy_runtime,
    error,
    result,
    submit,
    transfer,
)

TRANSFER_TOPIC = "0x" + keccak(b"Transfer(address,address,uint256)").hex()
TRUE, FALSE = (1).to_bytes(32, "big"), bytes(32)


def test_calls_from_any_sender(net: Devnet, w3: Any) -> None:
    echo_caller = deploy_runtime(net, "3360005260206000f3")
    assert w3.eth.call({"to": echo_caller}) == bytes(32)
    for sender in (CAROL, echo_caller):
        assert w3.eth.call({"to": echo_caller, "from": sender})[12:].hex() == sender[2:].lower()
    assert w3.eth.estimate_gas({"from": CAROL, "to": BOB.address}) == 21_000
    assert int(result(net, "eth_estimateGas", {"to": CAROL, "input": "0x01"}), 16) >= 21_040
    assert result(net, "eth_call", {"to": CAROL, "data": "0x12345678"}) == "0x"

    broke = {"from": CAROL, "to": BOB.address, "value": "0x1"}
    short = f"insufficient funds for gas * price + value: address {CAROL} have 0 want 1"
    assert error(net, "eth_call", broke)["message"] == f"err: {short} (supplied gas 50000000)"
    assert error(net, "eth_estimateGas", broke)["message"] == f"failed with 16777216 gas: {short}"
    priced = broke | {"maxFeePerGas": hex(GWEI)}
    assert error(net, "eth_estimateGas", priced)["message"] == "insufficient funds for transfer"
    net.fund(CAROL, 100 * GWEI + 1)
    assert (
        error(net, "eth_estimateGas", priced)["message"] == "gas required exceeds allowance (100)"
    )


def test_reverts(net: Devnet, w3: Any) -> None:
    token = net.deploy_token("standard", "TST", 18, ALICE.address, 5)
    call = {"from": ALICE.address, "to": token, "data": transfer(CAROL, 6)}
    for method in ("eth_call", "eth_estimateGas"):
        assert error(net, method, call) == {
            "code": 3,
            "message": "execution reverted: amount exceeds balance",
            "data": calldata("Error(string)", "amount exceeds balance"),
        }
    with pytest.raises(ContractLogicError, match="amount exceeds balance"):
        w3.eth.call(call)
    bare = {"code": 3, "message": "execution reverted", "data": "0x"}
    assert error(net, "eth_call", {"to": token}) == bare
    halted = {"code": -32000, "message": "invalid opcode: INVALID"}
    assert error(net, "eth_call", {"to": deploy_runtime(net, "fe")}) == halted

    mined = submit(net, to=token, value=0, gas=90_000, data=call["data"])
    receipt = w3.eth.get_transaction_receipt(mined)
    assert (receipt.status, receipt.logs) == (0, [])


@pytest.mark.parametrize("london", [True, False])
@pytest.mark.parametrize("kind", ["standard", "no-return", "bytes32-symbol", "returns-false"])
def test_tokens(kind: TokenKind, london: bool) -> None:
    with Devnet(london=london) as net:
        w3, token = client(net), net.deploy_token(kind, "TST", 6, ALICE.address, 90)
        net.fund(ALICE.address, ETHER)
        net.token_transfer(token, ALICE.address, 10)
        symbol = w3.eth.call({"to": token, "data": calldata("symbol()")})
        as_bytes = kind == "bytes32-symbol"
        assert symbol == eth_abi.encode(["bytes32" if as_bytes else "bytes"], [b"TST"])
        assert w3.eth.call({"to": token, "data": calldata("decimals()")})[-1] == 6

        # Sending the whole balance earns a refund, so more gas is needed than is used.
        call = {"from": ALICE.address, "to": token, "data": transfer(CAROL, 100)}
        assert w3.eth.call(call) == (b"" if kind == "no-return" else TRUE)
        gas = w3.eth.estimate_gas(call)
        assert (
            "out of gas" in error(net, "eth_call", call | {"gas": hex(gas * 98 // 100)})["message"]
        )
        tx_hash = submit(net, to=token, value=0, gas=gas, gasPrice=GWEI, data=call["data"])
        receipt = w3.eth.get_transaction_receipt(tx_hash)
        assert (receipt.status, len(receipt.logs)) == (1, 1)
        assert net.balance(ALICE.address) == ETHER - receipt.gasUsed * GWEI
        assert [net.token_balance(token, who) for who in (ALICE.address, CAROL)] == [0, 100]

        net.freeze_token(token)
        call |= {"from": CAROL}
        if kind == "returns-false":
            assert w3.eth.call(call) == FALSE
        else:
            assert error(net, "eth_call", call)["message"].endswith("token is frozen")


def test_calldata_floor_is_charged(net: Devnet, w3: Any) -> None:
    receipt = w3.eth.get_transaction_receipt(submit(net, gas=30_000, data=b"\1" * 100))
    assert receipt.gasUsed == 25_000
    assert net.balance(ALICE.address) == 10 * ETHER - 1 - 25_000 * receipt.effectiveGasPrice


def test_creation_and_storage(net: Devnet, w3: Any) -> None:
    creation = bytes.fromhex("602a60015560016000f3")  # stores 42 in slot 1
    tx_hash = submit(net, to=None, gas=100_000, data=creation)
    address = w3.eth.get_transaction_receipt(tx_hash).contractAddress
    assert w3.eth.get_code(address) == b"\0"
    assert w3.eth.get_storage_at(address, 1) == (42).to_bytes(32, "big")


def test_nft(net: Devnet) -> None:
    nft = net.deploy_nft(ALICE.address, 7)
    assert (net.nft_owner(nft, 7), net.token_balance(nft, ALICE.address)) == (ALICE.address, 1)
    data = calldata("safeTransferFrom(address,address,uint256)", ALICE.address, CAROL, 7)
    tx_hash = submit(net, to=nft, value=0, gas=150_000, data=data)
    (log,) = result(net, "eth_getTransactionReceipt", tx_hash)["logs"]
    assert (len(log["topics"]), log["data"], net.nft_owner(nft, 7)) == (4, "0x", CAROL)


def test_logs(net: Devnet, w3: Any) -> None:
    one, two = (net.deploy_token("standard", name, 0, ALICE.address, 9) for name in "AB")
    net.automine = False
    for nonce, token in enumerate((one, two)):
        submit(net, nonce=nonce, to=token, value=0, gas=90_000, data=transfer(CAROL, nonce + 1))
    net.mine()
    net.token_transfer(one, BOB.address, 3, key=ALICE.key)
    to_carol = [TRANSFER_TOPIC, None, ["0x" + CAROL[2:].rjust(64, "0")]]
    logs = w3.eth.get_logs({"fromBlock": 0, "topics": to_carol})
    assert [(log.address, log.logIndex, log.data[-1]) for log in logs] == [(one, 0, 1), (two, 1, 2)]
    assert w3.eth.get_logs({"blockHash": logs[0].blockHash, "address": two}) == logs[1:]
    assert [log.data[-1] for log in w3.eth.get_logs({})] == [3]
    assert result(net, "eth_getLogs", {"fromBlock": "0x0", "topics": [None] * 4}) == []
    assert "beyond" in error(net, "eth_getLogs", {"toBlock": "0xff"})["message"]

    net.faults.max_log_range = 2
    assert len(w3.eth.get_logs({"fromBlock": 2, "toBlock": 4})) == 6
    too_wide = error(net, "eth_getLogs", {"fromBlock": "0x1", "toBlock": "0x4"})
    assert too_wide == {"code": -32602, "message": "exceed maximum block range 2"}


def test_start_up_with_an_empty_cache(tmp_path: Path) -> None:
    script = "import devnet\nwith devnet.Devnet() as net: net.deploy_nft(net.faucet, 1)"
    env = os.environ | {"TMPDIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parent, env=env, check=True)
    assert len(list(tmp_path.glob("*/nft-*.bin"))) == 1


@pytest.mark.parametrize("london", [True, False])
def test_set_code(london: bool) -> None:
    answer = bytes.fromhex("602a60005260206000f3")  # returns 42
    with Devnet(london=london) as net:
        w3 = client(net)
        net.fund(CAROL, 5)
        net.set_code(CAROL, answer)
        assert net.block_number() == 2
        assert [w3.eth.get_code(CAROL, number) for number in (1, 2)] == [b"", answer]
        net.mine()
        assert (w3.eth.call({"to": CAROL})[-1], net.balance(CAROL)) == (42, 5)
        net.set_code(CAROL, b"")
        assert w3.eth.get_code(CAROL) == b""


@pytest.mark.parametrize("london", [True, False])
@pytest.mark.parametrize(
    "reason", ["no thanks", "", "a reason that fills more than a word \x1b[2J"]
)
def test_reverter(reason: str, london: bool) -> None:
    with Devnet(london=london) as net:
        net.fund(ALICE.address, ETHER)
        reverter = net.deploy_reverter(reason)
        for call in ({}, {"value": "0x1"}, {"data": transfer(CAROL, 1)}):
            found = error(net, "eth_call", {"from": ALICE.address, "to": reverter} | call)
            assert (found["code"], found["data"]) == (3, calldata("Error(string)", reason))
        tx_hash = submit(net, to=reverter, gas=50_000, gasPrice=GWEI)
        assert result(net, "eth_getTransactionReceipt", tx_hash)["status"] == "0x0"
        assert net.balance(reverter) == 0
