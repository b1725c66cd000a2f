"""The records that the chain takes and keeps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from eth_typing import Address, Hash32

from devnet.constants import Header, Tx


@dataclass(frozen=True, slots=True)
class Message:
    """The arguments of eth_call and eth_estimateGas."""

    sender: Address
    to: bytes
    value: int
    data: bytes
    gas: int | None
    fee_cap: int
    tip: int
    access_list: Sequence[tuple[Address, Sequence[int]]]
    authorizations: Sequence[Any] = ()


@dataclass(frozen=True, slots=True)
class Deposit:
    """An OP-stack deposit transaction, which has no signature and pays no fee."""

    hash: bytes
    sender: Address
    to: Address
    nonce: int
    mint: int
    value: int
    type_id: int = 0x7E


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """A payment from the beacon chain (EIP-4895)."""

    address: Address
    gwei: int


@dataclass(frozen=True, slots=True)
class Surcharge:
    """What an OP-stack chain takes from a sender on top of the gas."""

    l1_fee: int
    operator_fee: int

    @property
    def total(self) -> int:
        return self.l1_fee + self.operator_fee


@dataclass(frozen=True, slots=True)
class Inclusion:
    """A transaction and the outcome of running it in a block."""

    tx: Tx
    receipt: Any
    succeeded: bool
    gas_used: int
    gas_price: int
    created: bytes | None
    first_log_index: int
    surcharge: Surcharge | None
    paid: Sequence[tuple[bytes, bytes, int]]  # by inner calls: sender, recipient and amount


@dataclass(frozen=True, slots=True)
class Block:
    header: Header
    included: Sequence[Inclusion]
    # Handed down from block to block, so that a reorg undoes it along with the oracle's code.
    surcharge: Surcharge | None = None
    withdrawals: Sequence[Withdrawal] = ()

    @property
    def number(self) -> int:
        return int(self.header.block_number)

    @property
    def hash(self) -> Hash32:
        return Hash32(self.header.hash)

    @property
    def base_fee(self) -> int:
        return int(getattr(self.header, "base_fee_per_gas", 0))


def max_cost(tx: Tx, surcharge: Surcharge | None) -> int:
    return tx.gas * tx.max_fee_per_gas + tx.value + (surcharge.total if surcharge else 0)
