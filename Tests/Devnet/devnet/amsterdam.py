"""A model of the Amsterdam fork: its prices and its logs of coin, laid over py-evm's Prague.

The model follows EIP-2780, 7708, 7954, 7976 and 8037 for the cases that a wallet meets. Other
opcodes keep Prague's prices, and state gas is not given back when a frame fails.
"""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, cast

import rlp
from eth.abc import ComputationAPI, MessageAPI, StateAPI, TransactionContextAPI
from eth.exceptions import OutOfGas, ReservedBytesInCode
from eth.vm import opcode_values
from eth.vm.forks.london.storage import GAS_SCHEDULE_EIP3529
from eth.vm.forks.prague.computation import PragueComputation
from eth.vm.forks.prague.state import PragueState, PragueTransactionExecutor
from eth.vm.spoof import SpoofTransaction
from eth_keys.datatypes import Signature
from eth_keys.exceptions import BadSignature, ValidationError
from eth_typing import Address
from eth_utils import keccak, to_canonical_address

from devnet.constants import DELEGATION_PREFIX, TRANSFER_GAS, TX_GAS_CAP, Tx
from devnet.encoding import to_number

COIN_LOG_ADDRESS = "0xfffffffffffffffffffffffffffffffffffffffe"
TRANSFER_TOPIC = to_number(keccak(b"Transfer(address,address,uint256)"))

MAX_GAS = 2**32 - 1
MAX_INITCODE_BYTES = 131_072
MAX_CODE_BYTES = 65_536

BASE_GAS = 12_000
ACCOUNT_ACCESS_GAS = 3_000
VALUE_GAS = 6_000
CREATION_GAS = 12_000
AUTHORIZATION_GAS = 7_816
OTHER_AUTHORITY_GAS = 9_000
FLOOR_GAS_PER_BYTE = 64

STATE_BYTE_GAS = 1_530
NEW_ACCOUNT_GAS = 120 * STATE_BYTE_GAS
NEW_SLOT_GAS = 64 * STATE_BYTE_GAS
FIRST_DELEGATION_GAS = 23 * STATE_BYTE_GAS

# Prague charges these itself, so the model adds only the difference.
PRAGUE_AUTHORIZATION_GAS = 25_000
PRAGUE_CREATION_GAS = 32_000
PRAGUE_NEW_ACCOUNT_GAS = 25_000
PRAGUE_CODE_BYTE_GAS = 200
PRAGUE_NEW_SLOT_GAS = GAS_SCHEDULE_EIP3529.sstore_set_gas - GAS_SCHEDULE_EIP3529.sstore_reset_gas


def intrinsic_gas(tx: Tx) -> int:
    """The least gas limit that is valid. State gas comes on top, at run time."""
    authorizations = len(_authorizations(tx))
    prague_base = TRANSFER_GAS + (0 if tx.to else PRAGUE_CREATION_GAS)
    payload = tx.intrinsic_gas - prague_base - authorizations * PRAGUE_AUTHORIZATION_GAS
    return _base_gas(tx) + payload + authorizations * AUTHORIZATION_GAS


def floor_gas(tx: Tx) -> int:
    return _base_gas(tx) + FLOOR_GAS_PER_BYTE * len(tx.data)


def _base_gas(tx: Tx) -> int:
    if not tx.to:
        return BASE_GAS + CREATION_GAS
    if tx.to == tx.sender:
        return BASE_GAS
    return BASE_GAS + ACCOUNT_ACCESS_GAS + (VALUE_GAS if tx.value else 0)


def _authorizations(tx: Tx) -> list[Any]:
    return list(tx.authorization_list) if tx.type_id == 4 else []


def _is_absent(state: StateAPI, address: Address) -> bool:
    return not state.account_exists(address) or state.account_is_empty(address)


def _peek(computation: ComputationAPI, count: int) -> list[int]:
    """The top of the stack, which is left as it was."""
    values = [computation.stack_pop1_int() for _ in range(count)]
    for value in reversed(values):
        computation.stack_push_int(value)
    return values


def _address(word: int) -> Address:
    return Address(word.to_bytes(32, "big")[12:])


def _before_sstore(computation: AmsterdamComputation) -> None:
    slot, value = _peek(computation, 2)
    state, address = computation.state, computation.msg.storage_address
    was_set = state.get_storage(address, slot, from_journal=False) != 0
    is_set = state.get_storage(address, slot) != 0
    if value and not was_set and not is_set:
        computation.charge_state(NEW_SLOT_GAS, PRAGUE_NEW_SLOT_GAS)


def _before_call(computation: AmsterdamComputation) -> None:
    _, to, value = _peek(computation, 3)
    if value and _is_absent(computation.state, _address(to)):
        computation.charge_state(NEW_ACCOUNT_GAS, PRAGUE_NEW_ACCOUNT_GAS)


def _before_create(computation: AmsterdamComputation) -> None:
    computation.charge_state(NEW_ACCOUNT_GAS, PRAGUE_CREATION_GAS - CREATION_GAS)


def _before_selfdestruct(computation: AmsterdamComputation) -> None:
    heir, contract = _address(_peek(computation, 1)[0]), computation.msg.storage_address
    balance = computation.state.get_balance(contract)
    if balance and _is_absent(computation.state, heir):
        computation.charge_state(NEW_ACCOUNT_GAS, PRAGUE_NEW_ACCOUNT_GAS)
    computation.log_coin(contract, heir, balance)


def _preceded(opcode: int, step: Callable[[AmsterdamComputation], None]) -> Any:
    def run(computation: AmsterdamComputation) -> None:
        step(computation)
        PragueComputation.opcodes[opcode](computation=computation)

    return run


class AmsterdamComputation(PragueComputation):
    opcodes = PragueComputation.opcodes | {
        opcode: _preceded(opcode, step)
        for opcode, step in (
            (opcode_values.SSTORE, _before_sstore),
            (opcode_values.CALL, _before_call),
            (opcode_values.CREATE, _before_create),
            (opcode_values.CREATE2, _before_create),
            (opcode_values.SELFDESTRUCT, _before_selfdestruct),
        )
    }

    def __init__(
        self, state: StateAPI, message: MessageAPI, transaction_context: TransactionContextAPI
    ) -> None:
        super().__init__(state, message, transaction_context)
        self._state_gas = 0
        if message.should_transfer_value:
            self.log_coin(message.sender, message.storage_address, message.value)

    @property
    def state_gas(self) -> int:
        """The part of the gas that this frame and its children spent on new state."""
        children = cast(list[AmsterdamComputation], self.children)
        return self._state_gas + sum(child.state_gas for child in children)

    def charge_state(self, gas: int, charged_by_prague: int) -> None:
        self.consume_gas(gas - charged_by_prague, reason="state gas")
        self._state_gas += gas

    def log_coin(self, sender: Address, recipient: Address, value: int) -> None:
        if value and sender != recipient:
            topics = (TRANSFER_TOPIC, to_number(sender), to_number(recipient))
            emitter = to_canonical_address(COIN_LOG_ADDRESS)
            self.add_log_entry(emitter, topics, value.to_bytes(32, "big"))

    @classmethod
    def apply_computation(cls, *args: Any, **kwargs: Any) -> ComputationAPI:
        computation = cast(AmsterdamComputation, super().apply_computation(*args, **kwargs))
        if computation.msg.is_create and computation.is_success:
            size = len(computation.output)
            try:
                computation.charge_state(size * STATE_BYTE_GAS, size * PRAGUE_CODE_BYTE_GAS)
            except OutOfGas as error:
                computation.error = error
        return computation

    @classmethod
    def validate_create_message(cls, message: MessageAPI) -> None:
        if len(message.code) > MAX_INITCODE_BYTES:
            raise OutOfGas("max initcode size exceeded")

    @classmethod
    def validate_contract_code(cls, contract_code: bytes) -> None:
        if len(contract_code) > MAX_CODE_BYTES:
            raise OutOfGas("max code size exceeded")
        if contract_code.startswith(b"\xef"):
            raise ReservedBytesInCode("invalid code: must not begin with 0xef")


class AmsterdamExecutor(PragueTransactionExecutor):
    """Runs one transaction. One that cannot pay its state gas is mined, fails and pays its fee."""

    def __init__(self, vm_state: StateAPI) -> None:
        super().__init__(vm_state)
        self._entry_gas = 0  # charged at run time, before any code runs

    def validate_transaction(self, transaction: Tx) -> None:
        """The chain has checked the transaction. py-evm would insist on Prague's intrinsic gas."""

    def build_evm_message(self, transaction: Tx) -> MessageAPI:
        repriced = SpoofTransaction(transaction, intrinsic_gas=intrinsic_gas(transaction))
        return super().build_evm_message(cast(Tx, repriced))

    def calc_message_refund(self, transaction: Tx) -> int:
        """py-evm applies the authorizations in this step. Amsterdam refunds nothing for them."""
        before = self.vm_state.snapshot()
        for grant in _authorizations(transaction):
            self._entry_gas += self._authorize(grant, transaction.sender)
        self._entry_gas += self._recipient_gas(transaction)
        if transaction.intrinsic_gas + self._entry_gas > transaction.gas:
            self.vm_state.revert(before)
        else:
            self.vm_state.commit(before)
        return 0

    def build_computation(self, message: MessageAPI, transaction: Tx) -> ComputationAPI:
        if self._entry_gas > message.gas:
            return self._out_of_gas(message, transaction)
        message.gas -= self._entry_gas
        before = self.vm_state.snapshot()
        computation = cast(AmsterdamComputation, super().build_computation(message, transaction))
        execution_gas = intrinsic_gas(transaction) + computation.get_gas_used()
        if execution_gas - computation.state_gas > TX_GAS_CAP:
            self.vm_state.revert(before)
            return self._out_of_gas(message, transaction)
        self.vm_state.commit(before)
        return computation

    @staticmethod
    def calc_data_floor_gas(transaction: Tx, gas_used: int, gas_refund: int) -> int:
        return max(floor_gas(transaction) - (gas_used - gas_refund), 0)

    def _authorize(self, grant: Any, sender: Address) -> int:
        """Apply one authorization, and return what it costs at run time."""
        state = cast(PragueState, self.vm_state)
        authority = _authority(grant)
        if authority is None:
            return 0
        is_new, nonce = _is_absent(state, authority), state.get_nonce(authority)
        had_code = bool(state.get_code(authority))
        state.process_set_code_authorizations(cast(Tx, SimpleNamespace(authorization_list=[grant])))
        if state.get_nonce(authority) == nonce:
            return 0
        is_first = not had_code and bool(state.get_code(authority))
        return (
            (FIRST_DELEGATION_GAS if is_first else 0)
            + (OTHER_AUTHORITY_GAS if authority != sender else 0)
            + (NEW_ACCOUNT_GAS if is_new else 0)
        )

    def _recipient_gas(self, tx: Tx) -> int:
        if not tx.to or (tx.value and _is_absent(self.vm_state, tx.to)):
            return NEW_ACCOUNT_GAS
        is_delegated = self.vm_state.get_code(tx.to).startswith(DELEGATION_PREFIX)
        return ACCOUNT_ACCESS_GAS if is_delegated else 0

    def _out_of_gas(self, message: MessageAPI, tx: Tx) -> ComputationAPI:
        context = self.vm_state.get_transaction_context(tx)
        computation = self.vm_state.get_computation(message, context)
        computation.error = OutOfGas("out of gas")
        return computation


def _authority(grant: Any) -> Address | None:
    signed = b"\x05" + rlp.encode([grant.chain_id, grant.address, grant.nonce])
    try:
        key = Signature(vrs=(grant.y_parity, grant.r, grant.s)).recover_public_key_from_msg(signed)
    except (BadSignature, ValidationError):
        return None
    return Address(key.to_canonical_address())


class AmsterdamState(PragueState):
    computation_class = AmsterdamComputation
    transaction_executor_class = AmsterdamExecutor
