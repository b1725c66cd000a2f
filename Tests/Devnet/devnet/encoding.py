"""Conversions between bytes, numbers, addresses and hex text."""

from __future__ import annotations

from eth_keys.datatypes import PrivateKey
from eth_typing import Address
from eth_utils import keccak


def address_of(key: PrivateKey) -> Address:
    return Address(key.public_key.to_canonical_address())


def selector(signature: str) -> bytes:
    return keccak(text=signature)[:4]


def to_number(data: bytes) -> int:
    return int.from_bytes(data, "big")


def hex_data(value: bytes) -> str:
    return "0x" + value.hex()


def padded(value: int, size: int = 32) -> str:
    return hex_data(value.to_bytes(size, "big"))
