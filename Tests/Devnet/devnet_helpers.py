"""Accounts and clients, web3.py and plain HTTP, that check the chain from outside."""

from __future__ import annotations

import contextlib
import http.client
import json
from typing import Any

import eth_abi
from eth_account import Account
from eth_utils import keccak, to_checksum_address
from web3 import HTTPProvider, Web3

from devnet import GWEI, Devnet

ALICE = Account.from_key(keccak(b"alice"))
BOB = Account.from_key(keccak(b"bob"))
CAROL = to_checksum_address(keccak(b"carol")[:20])
JSON_TYPE = {"Content-Type": "application/json"}


def client(net: Devnet) -> Any:
    return Web3(HTTPProvider(net.url, exception_retry_configuration=None))


def connect(net: Devnet) -> contextlib.closing[http.client.HTTPConnection]:
    return contextlib.closing(http.client.HTTPConnection(net.url.removeprefix("http://")))


def request(method: str, *params: Any, id: int = 1) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def post(net: Devnet, body: Any) -> Any:
    return json.loads(exchange(net, body)[1])


def exchange(net: Devnet, body: Any) -> tuple[int, bytes]:
    """The HTTP status and the body of the reply."""
    with connect(net) as connection:
        connection.request("POST", "/", json.dumps(body), JSON_TYPE)
        response = connection.getresponse()
        return response.status, response.read()


def result(net: Devnet, method: str, *params: Any) -> Any:
    return post(net, request(method, *params))["result"]


def error(net: Devnet, method: str, *params: Any) -> Any:
    return post(net, request(method, *params))["error"]


def signed(account: Any = ALICE, **changes: Any) -> str:
    """A payment to Carol; a field set to None is left out."""
    fields = {"chainId": 1337, "nonce": 0, "to": CAROL, "value": 1, "gas": 21_000}
    if "gasPrice" not in changes:
        fields |= {"maxFeePerGas": 10 * GWEI, "maxPriorityFeePerGas": GWEI}
    fields = {name: value for name, value in (fields | changes).items() if value is not None}
    return "0x" + bytes(account.sign_transaction(fields).raw_transaction).hex()


def submit(net: Devnet, account: Any = ALICE, **changes: Any) -> str:
    return str(result(net, "eth_sendRawTransaction", signed(account, **changes)))


def refusal(net: Devnet, raw: str) -> str:
    found = error(net, "eth_sendRawTransaction", raw)
    assert found["code"] == -32000
    return str(found["message"])


def authorization(account: Any, nonce: int) -> dict[str, str]:
    """A delegation to Carol, in the form of a call's `authorizationList`."""
    grant = account.sign_authorization({"chainId": 1337, "address": CAROL, "nonce": nonce})
    numbers = {
        "chainId": 1337,
        "nonce": nonce,
        "yParity": grant.y_parity,
        "r": grant.r,
        "s": grant.s,
    }
    return {"address": CAROL} | {name: hex(number) for name, number in numbers.items()}


def calldata(signature: str, *args: Any) -> str:
    types = [name for name in signature[signature.index("(") + 1 : -1].split(",") if name]
    return "0x" + (keccak(text=signature)[:4] + eth_abi.encode(types, args)).hex()


def transfer(to: str, amount: int) -> str:
    return calldata("transfer(address,uint256)", to, amount)


def deploy_runtime(net: Devnet, code: str) -> str:
    """Deploy up to 32 bytes of EVM code, given in hex."""
    size = len(code) // 2
    return net.deploy(bytes.fromhex(f"7f{code:0<64}60005260{size:02x}6000f3"))
