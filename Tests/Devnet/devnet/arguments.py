"""Readers of JSON-RPC arguments; each raises ValueError with the text that geth would give."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from eth.vm.forks.prague.transactions import Authorization
from eth_typing import Address

from devnet.constants import BlockRef, Json
from devnet.encoding import to_number


def _hex_digits(value: Json, go_type: str, where: str, *, quantity: bool) -> str:
    if not isinstance(value, str):
        problem = "non-string"
    elif value[:2] not in ("0x", "0X"):
        problem = "hex string without 0x prefix"
    elif quantity and len(value) == 2:
        problem = 'hex string "0x"'
    elif quantity and len(value) > 3 and value[2] == "0":
        problem = "hex number with leading zero digits"
    elif not quantity and len(value) % 2:
        problem = "hex string of odd length"
    elif not re.fullmatch("[0-9a-fA-F]*", value[2:]):
        problem = "invalid hex string"
    else:
        return value[2:]
    wrapped = f"json: cannot unmarshal {problem} into Go {where} of type {go_type}"
    raise ValueError(wrapped if go_type else problem)


def _read_quantity(value: Json, go_type: str = "", where: str = "value", bits: int = 64) -> int:
    number = int(_hex_digits(value, go_type, where, quantity=True), 16)
    if number >> bits:
        raise ValueError(f"hex number > {bits} bits")
    return number


def read_bytes(value: Json, where: str = "value") -> bytes:
    return bytes.fromhex(_hex_digits(value, "hexutil.Bytes", where, quantity=False))


def _read_fixed(value: Json, size: int, go_type: str, where: str) -> bytes:
    digits = _hex_digits(value, go_type, where, quantity=False)
    if len(digits) != 2 * size:
        raise ValueError(f"hex string has length {len(digits)}, want {2 * size} for {go_type}")
    return bytes.fromhex(digits)


def read_address(value: Json, where: str = "value") -> Address:
    return Address(_read_fixed(value, 20, "common.Address", where))


def read_hash(value: Json) -> bytes:
    return _read_fixed(value, 32, "common.Hash", "value")


def _read_as(value: Json, kind: type, go_type: str) -> Any:
    if not isinstance(value, kind):
        names = {str: "string", bool: "bool", list: "array", dict: "object"}
        found = names.get(type(value), "number")
        raise ValueError(f"json: cannot unmarshal {found} into Go value of type {go_type}")
    return value


def read_bool(value: Json) -> bool:
    return bool(_read_as(value, bool, "bool"))


def read_text(value: Json) -> str:
    return str(_read_as(value, str, "string"))


def read_block_number(value: Json) -> int | str:
    if value in ("earliest", "latest", "pending", "safe", "finalized"):
        return str(value)
    return _read_quantity(str(value))


def read_block_ref(value: Json) -> BlockRef:
    """A number, a tag, a hash or the object form of EIP-1898."""
    if isinstance(value, dict):
        if ("blockHash" in value) == ("blockNumber" in value):
            raise ValueError("must specify either BlockHash or BlockNumber")
        value = value.get("blockHash", value.get("blockNumber"))
    is_hash = isinstance(value, str) and len(value) == 66
    return read_hash(value) if is_hash else read_block_number(value)


def read_slot(value: Json) -> int:
    digits = _read_as(value, str, "string").removeprefix("0x")
    if len(digits) > 64:
        raise ValueError("storage key too long (want at most 32 bytes)")
    if not re.fullmatch("[0-9a-fA-F]*", digits):
        raise ValueError("invalid hex in storage key")
    return int(digits or "0", 16)


def read_count(value: Json) -> int:
    text = str(value)
    if not re.fullmatch("0x[0-9a-fA-F]+|[0-9]+", text):
        raise ValueError(f'invalid hex or decimal integer "{text}"')
    return int(text, 16 if text.startswith("0x") else 10)


def read_percentiles(value: Json) -> list[float]:
    items = _read_as(value, list, "[]float64")
    return [item if type(item) is int else _read_as(item, float, "float64") for item in items]


def read_call_args(value: Json) -> dict[str, Any]:
    """Decode the known, non-null members of a call object."""
    args: dict[str, Any] = {}
    for name, item in _read_as(value, dict, "ethapi.TransactionArgs").items():
        where = f"struct field TransactionArgs.{name}"
        if item is None:
            continue
        if name in ("from", "to"):
            args[name] = read_address(item, where)
        elif name in ("data", "input"):
            args[name] = read_bytes(item, where)
        elif name in ("gas", "nonce"):
            args[name] = _read_quantity(item, "hexutil.Uint64", where)
        elif name in ("value", "gasPrice", "maxFeePerGas", "maxPriorityFeePerGas", "chainId"):
            args[name] = _read_quantity(item, "*hexutil.Big", where, bits=256)
        elif name == "accessList":
            args[name] = [_read_access(entry) for entry in _read_as(item, list, "AccessList")]
        elif name == "authorizationList":
            entries = _read_as(item, list, "[]types.SetCodeAuthorization")
            args[name] = [_read_authorization(entry) for entry in entries]
    return args


def read_simulation(value: Json) -> tuple[list[dict[str, Any]], bool]:
    """The calls of eth_simulateV1's one block, and whether it asks for traces of coin."""
    options = _read_as(value, dict, "ethapi.simOpts")
    blocks = _read_as(options.get("blockStateCalls"), list, "[]ethapi.simBlock")
    if len(blocks) != 1 or set(_read_as(blocks[0], dict, "ethapi.simBlock")) != {"calls"}:
        raise ValueError("the test chain simulates one block, with no overrides")
    calls = _read_as(blocks[0]["calls"], list, "[]ethapi.TransactionArgs")
    return [read_call_args(call) for call in calls], read_bool(options.get("traceTransfers", False))


def _read_authorization(value: Json) -> Authorization:
    entry = _read_as(value, dict, "types.SetCodeAuthorization")
    for name in ("chainId", "address", "nonce", "yParity", "r", "s"):
        if entry.get(name) is None:
            raise ValueError(f"missing required field '{name}' for SetCodeAuthorization")
    return Authorization(
        chain_id=_read_quantity(entry["chainId"], bits=256),
        address=read_address(entry["address"]),
        nonce=_read_quantity(entry["nonce"]),
        y_parity=_read_quantity(entry["yParity"], bits=8),
        r=_read_quantity(entry["r"], bits=256),
        s=_read_quantity(entry["s"], bits=256),
    )


def _read_access(value: Json) -> tuple[Address, list[int]]:
    entry = _read_as(value, dict, "AccessTuple")
    keys = _read_as(entry.get("storageKeys"), list, "[]common.Hash")
    return read_address(entry.get("address")), [to_number(read_hash(key)) for key in keys]


@dataclass(frozen=True, slots=True)
class LogFilter:
    first: int | str
    last: int | str
    block_hash: bytes | None
    addresses: Sequence[Address]  # empty matches any
    topics: Sequence[Sequence[int]]  # the alternatives at each position; empty matches any

    def spans(self, number: int) -> bool:
        """Whether an installed filter covers this new block. A tag sets no bound."""
        is_too_early = isinstance(self.first, int) and number < self.first
        is_too_late = isinstance(self.last, int) and number > self.last
        return not (is_too_early or is_too_late)

    def matches(self, log: Any) -> bool:
        return (
            (not self.addresses or log.address in self.addresses)
            and len(self.topics) <= len(log.topics)
            and all(
                not wanted or topic in wanted
                for wanted, topic in zip(self.topics, log.topics, strict=False)
            )
        )


def read_filter(value: Json) -> LogFilter:
    def listed(item: Json) -> list[Json]:
        return item if isinstance(item, list) else [item]

    def alternatives(item: Json) -> list[int]:
        return [] if None in listed(item) else [to_number(read_hash(t)) for t in listed(item)]

    spec = {k: v for k, v in _read_as(value, dict, "filters.input").items() if v is not None}
    if "blockHash" in spec and ("fromBlock" in spec or "toBlock" in spec):
        raise ValueError(
            "cannot specify both BlockHash and FromBlock/ToBlock, choose one or the other"
        )
    return LogFilter(
        first=read_block_number(spec.get("fromBlock", "latest")),
        last=read_block_number(spec.get("toBlock", "latest")),
        block_hash=read_hash(spec["blockHash"]) if "blockHash" in spec else None,
        addresses=[read_address(item) for item in listed(spec.get("address", []))],
        topics=[alternatives(item) for item in _read_as(spec.get("topics", []), list, "[]any")],
    )
