"""Units, protocol limits, the faucet's key and shared type names."""

from __future__ import annotations

from typing import Any

from eth.abc import SignedTransactionAPI
from eth_keys.datatypes import PrivateKey
from eth_typing import Address
from eth_utils import keccak

GWEI = 10**9
ETHER = 10**18

BLOCK_GAS_LIMIT = 60_000_000
TX_GAS_CAP = 2**24
CALL_GAS_CAP = 50_000_000
TRANSFER_GAS = 21_000
MAX_TX_BYTES = 128 * 1024
MAX_INITCODE_BYTES = 49_152
MAX_BODY_BYTES = 5 * 1024 * 1024
MAX_FILTER_ITEMS = 1000
MAX_FEE_HISTORY = 1024
MAX_GAPPED_PER_SENDER = 64
# As a delay, these seconds outlast any test. The wait ends when the server stops.
FOREVER = 3600
DELEGATION_PREFIX = b"\xef\x01\x00"
HALF_CURVE_ORDER = 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0

FAUCET_KEY = PrivateKey(keccak(b"devnet faucet"))
FAUCET_BALANCE = 2**200
COINBASE = Address(keccak(b"devnet coinbase")[:20])


Json = Any
# py-evm's abstract header lacks the constructor and fields of the individual forks.
Header = Any
Tx = SignedTransactionAPI
BlockRef = int | str | bytes  # a number, a tag or a hash
