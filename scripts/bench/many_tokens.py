"""Hundreds of tokens on the local chain, whose EVM would take minutes to read their balances."""

from typing import Any

import eth_abi
from workload import payee

from devnet import MULTICALL, Devnet, calldata

BALANCE = 10**9
BALANCE_WORD = BALANCE.to_bytes(32, "big")
# PUSH32 BALANCE, PUSH1 0, MSTORE, PUSH1 32, PUSH1 0, RETURN
CONSTANT_CODE = b"\x7f" + BALANCE_WORD + bytes.fromhex("60005260206000f3")
AGGREGATE3 = bytes.fromhex("82ad56cb")
BALANCE_OF = calldata("balanceOf(address)", MULTICALL)[:4]


def install_tokens(net: Devnet, count: int) -> list[str]:
    """Everyone holds `BALANCE` of each. Multicall3 reads that without running their code."""
    tokens = [payee(-1 - index).lower() for index in range(count)]
    known = set(tokens)
    net.install("multicall", MULTICALL)
    for token in tokens:
        net.set_code(token, CONSTANT_CODE)

    def output(target: str, data: bytes, block: Any) -> bytes:
        if target.lower() in known and data.startswith(BALANCE_OF):
            return BALANCE_WORD
        result = net.rpc("eth_call", {"to": target, "data": "0x" + data.hex()}, block)
        return bytes.fromhex(result[2:])

    def call(message: dict[str, str], block: Any) -> Any:
        data = bytes.fromhex(message.get("data", "0x")[2:])
        if not data.startswith(AGGREGATE3):
            return net.rpc("eth_call", message, block)
        (calls,) = eth_abi.decode(["(address,bool,bytes)[]"], data[4:])
        results = [(True, output(target, inner, block)) for target, _, inner in calls]
        return "0x" + eth_abi.encode(["(bool,bytes)[]"], [results]).hex()

    net.faults.results["eth_call"] = call
    return tokens
