"""Cards and requests for a Safe's owners, written without coldpair's watcher."""

from collections.abc import Mapping, Sequence
from typing import Any

from devnet import calldata
from devnet.safe import ADDRESSES, Version
from harness import ALICE
from harness.safes import NOBODY, SETUP, Safe
from harness.signing import item, payment


def creation(
    owners: Sequence[str], threshold: int, version: Version = "1.4.1", delegate: str = NOBODY
) -> dict[str, Any]:
    """The factory's arguments, as `create_safe` gives them."""
    contracts = ADDRESSES[version]
    handler = contracts["fallbackHandler"]
    setup = calldata(SETUP, list(owners), threshold, delegate, b"", handler, NOBODY, 0, NOBODY)
    return {
        "factory": contracts["proxyFactory"],
        "singleton": contracts["singletonL2"],
        "initializer": "0x" + setup.hex(),
        "saltNonce": "0",
    }


def creating(arguments: Mapping[str, Any], chain_id: int) -> dict[str, Any]:
    """The transaction that makes the Safe of a `creation`."""
    initializer = bytes.fromhex(arguments["initializer"][2:])
    function = "createProxyWithNonce(address,bytes,uint256)"
    data = calldata(function, arguments["singleton"], initializer, 0)
    return payment(0, 0, arguments["factory"], data="0x" + data.hex(), chainId=chain_id)


def card(safe: Safe, **changes: Any) -> dict[str, Any]:
    """The card of a Safe that still has its first owners."""
    state = safe.state()
    return {
        "format": "coldpair-safe",
        "version": 1,
        "chainId": safe.net.chain_id,
        "address": safe.address,
        "owners": state.owners,
        "threshold": state.threshold,
        "creation": creation(state.owners, state.threshold, safe.version),
    } | changes


def rows(*references: str) -> list[dict[str, str]]:
    return [{"reference": reference} for reference in references]


def signing(transaction: Any, owner: str = ALICE, **claims: Any) -> Any:
    """Asks an owner to sign one of safe-eth-py's transactions."""
    data = transaction.eip712_structured_data
    message = data["message"] | {"data": "0x" + bytes(transaction.data).hex()}
    return item(data | {"message": message}, "typed-data", owner, claims=claims)


def approval(owner: str) -> bytes:
    """What stands for the signature of the owner who sends the execution."""
    return bytes.fromhex(owner[2:]).rjust(32, b"\0") + bytes(32) + b"\1"


def executing(
    safe: Safe, transaction: Any, signatures: Mapping[str, bytes], nonce: int = 0, **claims: Any
) -> Any:
    """Asks ALICE to send the execution, with this nonce of her own."""
    data = "0x" + safe.execution(transaction, signatures).hex()
    fields = {"data": data, "chainId": safe.net.chain_id, "gas": 1_000_000}
    return item(payment(nonce, 0, safe.address, **fields), claims=claims)
