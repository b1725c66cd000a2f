"""What differs between the sets of rules that the chain can run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from eth.abc import StateAPI
from eth.vm.forks.istanbul.state import IstanbulState
from eth.vm.forks.prague.state import PragueState

from devnet import amsterdam
from devnet.constants import MAX_INITCODE_BYTES, TRANSFER_GAS, TX_GAS_CAP, Tx


@dataclass(frozen=True, slots=True)
class Fork:
    state_class: type[StateAPI]
    intrinsic_gas: Callable[[Tx], int]
    floor_gas: Callable[[Tx], int]  # the least that a transaction uses, for its calldata
    max_gas: int | None
    max_initcode_bytes: int | None
    new_account_payment_gas: int = TRANSFER_GAS

    def gas_minimums(self, tx: Tx) -> Iterator[tuple[str, int]]:
        """Each lower bound on the gas limit, after the error for missing it."""
        yield "intrinsic gas too low", self.intrinsic_gas(tx)
        yield "insufficient gas for floor data gas cost", self.floor_gas(tx)

    def least_gas(self, tx: Tx) -> int:
        return max(gas for _, gas in self.gas_minimums(tx))


def _eip7623_floor_gas(tx: Tx) -> int:
    zeros = tx.data.count(0)
    return TRANSFER_GAS + 10 * zeros + 40 * (len(tx.data) - zeros)


ISTANBUL = Fork(
    state_class=IstanbulState,
    intrinsic_gas=lambda tx: tx.intrinsic_gas,
    floor_gas=lambda tx: 0,
    max_gas=None,
    max_initcode_bytes=None,
)
OSAKA = Fork(
    state_class=PragueState,
    intrinsic_gas=lambda tx: tx.intrinsic_gas,
    floor_gas=_eip7623_floor_gas,
    max_gas=TX_GAS_CAP,
    max_initcode_bytes=MAX_INITCODE_BYTES,
)
AMSTERDAM = Fork(
    state_class=amsterdam.AmsterdamState,
    intrinsic_gas=amsterdam.intrinsic_gas,
    floor_gas=amsterdam.floor_gas,
    max_gas=amsterdam.MAX_GAS,
    max_initcode_bytes=amsterdam.MAX_INITCODE_BYTES,
    new_account_payment_gas=TRANSFER_GAS + amsterdam.NEW_ACCOUNT_GAS,
)
