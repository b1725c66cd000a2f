"""Block building and message execution on py-evm."""

from __future__ import annotations

import contextlib
import functools
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

import eth_abi
from eth import exceptions as evm_errors
from eth.abc import ComputationAPI, StateAPI
from eth.constants import BLANK_ROOT_HASH, ZERO_HASH32
from eth.db.account import AccountDB
from eth.db.atomic import AtomicDB
from eth.db.trie import make_trie_root_and_nodes
from eth.rlp.headers import BlockHeader
from eth.rlp.receipts import Receipt
from eth.vm.execution_context import ExecutionContext
from eth.vm.forks import IstanbulVM, PragueVM
from eth.vm.forks.london.headers import calculate_expected_base_fee_per_gas
from eth.vm.forks.prague.blocks import PragueBlockHeader
from eth.vm.spoof import SpoofTransaction
from eth_abi.exceptions import DecodingError
from eth_typing import Address
from eth_utils import keccak, to_checksum_address

from devnet.blocks import Block, Deposit, Inclusion, Message, Surcharge, Withdrawal, max_cost
from devnet.constants import (
    BLOCK_GAS_LIMIT,
    CALL_GAS_CAP,
    COINBASE,
    FAUCET_BALANCE,
    FAUCET_KEY,
    GWEI,
    TRANSFER_GAS,
    Header,
    Tx,
)
from devnet.encoding import address_of, hex_data, selector
from devnet.errors import HALTS, INSUFFICIENT_FUNDS, PANICS, RpcError
from devnet.forks import AMSTERDAM, ISTANBUL, OSAKA, Fork


class Chain:
    """A list of blocks whose transactions py-evm executes; there is no consensus."""

    def __init__(self, chain_id: int, london: bool) -> None:
        self.chain_id, self.london = chain_id, london
        self.vm: Any = PragueVM if london else IstanbulVM
        self.pinned_base_fee: int | None = None
        self.amsterdam_block: int | None = None
        self._db = AtomicDB()
        self._branch = 0
        self._by_hash: dict[bytes, Block] = {}
        self._located: dict[bytes, tuple[Block, int]] = {}
        self._accounts_at = functools.lru_cache(8)(functools.partial(AccountDB, self._db))

        genesis = AccountDB(self._db, BLANK_ROOT_HASH)
        genesis.set_balance(address_of(FAUCET_KEY), FAUCET_BALANCE)
        genesis.persist()
        self.blocks: list[Block] = []
        self.append(Block(self._header_after(None).copy(state_root=genesis.state_root), ()))

    @property
    def head(self) -> Block:
        return self.blocks[-1]

    def accounts(self, block: Block | None = None) -> AccountDB:
        """The state after `block` (default: the head), for reading only."""
        return self._accounts_at((block or self.head).header.state_root)

    def block_by_hash(self, block_hash: bytes) -> Block | None:
        """Like a real node, this still finds blocks that a reorg left behind."""
        return self._by_hash.get(block_hash)

    def locate(self, tx_hash: bytes) -> tuple[Block, int] | None:
        return self._located.get(tx_hash)

    def changes_since(self, former_head: Block) -> tuple[list[Block], list[Block]]:
        """The blocks that have left the chain and those that have joined it, oldest first."""
        removed: list[Block] = []
        block = former_head
        while block.number > self.head.number or self.blocks[block.number].hash != block.hash:
            removed.insert(0, block)
            block = self._by_hash[block.header.parent_hash]
        return removed, self.blocks[block.number + 1 :]

    def base_fee_after(self, block: Block | None) -> int:
        if not self.london:
            return 0
        if block is None:
            return GWEI
        if block.number < self.head.number:
            return self.blocks[block.number + 1].base_fee
        if self.pinned_base_fee is not None:
            return self.pinned_base_fee
        return calculate_expected_base_fee_per_gas(block.header)

    def fork_at(self, number: int) -> Fork:
        if self.amsterdam_block is not None and number >= self.amsterdam_block:
            return AMSTERDAM
        return OSAKA if self.london else ISTANBUL

    def gas_used(self, tx: Tx, computation: ComputationAPI, fork: Fork) -> int:
        spent = tx.gas - computation.get_gas_remaining()
        refund: int = self.vm.calculate_net_gas_refund(spent, computation.get_gas_refund())
        return max(spent - refund, fork.floor_gas(tx))

    def build(self, candidates: Iterable[Tx], surcharge: Surcharge | None = None) -> Block:
        """Make the next block from those candidates that can run, without appending it."""
        header = self._header_after(self.head)
        base_fee = self.base_fee_after(self.head)
        fork = self.fork_at(header.block_number)
        state: StateAPI | None = None
        included: list[Inclusion] = []
        total_gas = log_count = bloom = 0
        for tx in candidates:
            state = state or self._state(header, base_fee)
            if (
                tx.nonce != state.get_nonce(tx.sender)
                or tx.gas < fork.least_gas(tx)
                or tx.max_fee_per_gas < base_fee
                or max_cost(tx, surcharge) > state.get_balance(tx.sender)
                or total_gas + tx.gas > BLOCK_GAS_LIMIT
            ):
                continue
            if surcharge:
                state.delta_balance(tx.sender, -surcharge.total)
            state.lock_changes()  # also resets the warm addresses and slots
            computation = state.apply_transaction(tx)
            used = self.gas_used(tx, computation, fork)
            total_gas += used
            ok = computation.is_success
            receipt = tx.make_receipt(b"\1" * ok, total_gas, computation.get_log_entries())
            created = computation.msg.storage_address if computation.msg.is_create else None
            price = state.get_gas_price(tx)
            paid = tuple(inner_payments(computation))
            included.append(
                Inclusion(tx, receipt, ok, used, price, created, log_count, surcharge, paid)
            )
            log_count += len(receipt.logs)
            bloom |= receipt.bloom
        if state is not None and included:
            state.persist()
            header = header.copy(
                state_root=state.state_root,
                transaction_root=make_trie_root_and_nodes([i.tx for i in included])[0],
                receipt_root=make_trie_root_and_nodes([i.receipt for i in included])[0],
                gas_used=total_gas,
                bloom=bloom,
            )
        return Block(header, included, self.head.surcharge)

    def build_with_code(self, codes: Mapping[Address, bytes]) -> Block:
        """Make an empty next block whose state has these codes, without appending it."""

        def apply(accounts: AccountDB) -> None:
            for address, code in codes.items():
                accounts.set_code(address, code)

        return self._build_by_editing(apply)

    def build_with_nonce(self, address: Address, nonce: int) -> Block:
        return self._build_by_editing(lambda accounts: accounts.set_nonce(address, nonce))

    def build_deposit(self, sender: Address, to: Address, mint: int, value: int) -> Block:
        """Make a next block whose one transaction mints coin for `sender` and pays `value` on."""

        def apply(accounts: AccountDB) -> None:
            accounts.increment_nonce(sender)
            accounts.set_balance(sender, accounts.get_balance(sender) + mint - value)
            accounts.set_balance(to, accounts.get_balance(to) + value)

        block = self._build_by_editing(apply)
        nonce = self.accounts().get_nonce(sender)
        deposit = cast(Tx, Deposit(keccak(block.hash), sender, to, nonce, mint, value))
        receipt = Receipt(b"\1", TRANSFER_GAS, logs=())
        inclusion = Inclusion(deposit, receipt, True, TRANSFER_GAS, 0, None, 0, None, ())
        return replace(block, header=block.header.copy(gas_used=TRANSFER_GAS), included=[inclusion])

    def build_withdrawal(self, withdrawal: Withdrawal, pays_coin: bool) -> Block:
        """Make a next block that lists a withdrawal."""
        address, wei = withdrawal.address, withdrawal.gwei * GWEI if pays_coin else 0
        block = self._build_by_editing(
            lambda accounts: accounts.set_balance(address, accounts.get_balance(address) + wei)
        )
        return replace(block, withdrawals=[withdrawal])

    def _build_by_editing(self, edit: Callable[[AccountDB], None]) -> Block:
        block = self.build(())
        accounts = AccountDB(self._db, block.header.state_root)
        edit(accounts)
        accounts.persist()
        return replace(block, header=block.header.copy(state_root=accounts.state_root))

    def append(self, block: Block) -> None:
        self.blocks.append(block)
        self._by_hash[block.hash] = block
        for index, item in enumerate(block.included):
            self._located[item.tx.hash] = (block, index)

    def rewind(self, depth: int) -> list[Tx]:
        """Remove the newest blocks and return their transactions."""
        if not 0 < depth <= self.head.number:
            raise ValueError(f"depth must be between 1 and {self.head.number}")
        removed = [item.tx for block in self.blocks[-depth:] for item in block.included]
        del self.blocks[-depth:]
        for tx in removed:
            del self._located[tx.hash]
        self._branch += 1  # so that even an empty replacement block gets a new hash
        return removed

    def unsigned(self, message: Message, nonce: int, gas: int) -> Any:
        builder = self.vm.get_transaction_builder()
        common = {"nonce": nonce, "gas": gas, "to": message.to, "value": message.value}
        if not self.london:
            return builder.create_unsigned_transaction(
                gas_price=message.fee_cap, data=message.data, **common
            )
        make = builder.new_unsigned_dynamic_fee_transaction
        if message.authorizations:
            make = builder.new_unsigned_set_code_transaction
            common["authorization_list"] = message.authorizations
        return make(
            chain_id=self.chain_id,
            max_fee_per_gas=message.fee_cap,
            max_priority_fee_per_gas=message.tip,
            data=message.data,
            access_list=message.access_list,
            **common,
        )

    def call(self, message: Message, block: Block) -> bytes:
        gas = CALL_GAS_CAP if message.gas is None else min(message.gas, CALL_GAS_CAP)
        try:
            _, computation = self._simulate(message, block, gas)
        except RpcError as error:
            raise RpcError(f"err: {error.message} (supplied gas {gas})") from None
        if computation.is_error:
            raise execution_error(computation)
        return computation.output

    def estimate(self, message: Message, block: Block) -> int:
        """A gas limit that suffices and is at most 1.5% too high."""
        fork = self.fork_at(block.number)
        ceiling = min(
            message.gas if message.gas and message.gas >= TRANSFER_GAS else BLOCK_GAS_LIMIT,
            fork.max_gas or CALL_GAS_CAP,
            CALL_GAS_CAP,
        )
        if message.fee_cap:
            spare = self.accounts(block).get_balance(message.sender) - message.value
            if spare <= 0:
                raise RpcError("insufficient funds for transfer")
            ceiling = min(ceiling, spare // message.fee_cap)
        too_little = RpcError(f"gas required exceeds allowance ({ceiling})")
        try:
            tx, computation = self._simulate(message, block, ceiling)
        except RpcError as error:
            if error.message.startswith("intrinsic gas too low"):
                raise too_little from None
            raise RpcError(f"failed with {ceiling} gas: {error.message}") from None
        if computation.is_error:
            out_of_gas = isinstance(computation.error, evm_errors.OutOfGas)
            raise too_little if out_of_gas else execution_error(computation)

        used = self.gas_used(tx, computation, fork)
        peak = max(used, ceiling - computation.get_gas_remaining())  # before any refund
        is_plain = not (message.data or message.authorizations or computation.msg.code)
        if is_plain:
            return peak
        fails, works = used - 1, ceiling
        least = fork.least_gas(tx)
        guess = (peak + 2300) * 64 // 63  # room for the call stipend and the 63/64 rule
        while (works - fails) / works >= 0.015:
            guess = min(guess, works - 1)
            if guess >= least and self._simulate(message, block, guess)[1].is_success:
                works = guess
            else:
                fails = guess
            guess = min((fails + works) // 2, 2 * fails)
        return works

    def run_in_turn(
        self, messages: Iterable[Message], block: Block
    ) -> Iterator[tuple[Tx, ComputationAPI]]:
        """Run unsigned messages on one scratch copy of the state, so each builds on the last."""
        state = self._state(block.header, 0)
        for message in messages:
            state.lock_changes()
            yield self._simulate(message, block, message.gas or CALL_GAS_CAP, state)

    def _simulate(
        self, message: Message, block: Block, gas: int, state: StateAPI | None = None
    ) -> tuple[Tx, ComputationAPI]:
        """Run an unsigned message on `state`, or else on a scratch copy of the block's."""
        base_fee = block.base_fee if message.fee_cap or message.tip else 0
        state = state or self._state(block.header, base_fee)
        unsigned = self.unsigned(message, state.get_nonce(message.sender), gas)
        tx = cast(Tx, SpoofTransaction(unsigned, from_=message.sender))

        who = f"address {to_checksum_address(message.sender)}"
        have, want = state.get_balance(message.sender), gas * message.fee_cap + message.value
        if message.tip > message.fee_cap:
            raise RpcError(
                f"max priority fee per gas higher than max fee per gas: {who}, "
                f"maxPriorityFeePerGas: {message.tip}, maxFeePerGas: {message.fee_cap}"
            )
        if message.fee_cap < base_fee:
            raise RpcError(
                f"max fee per gas less than block base fee: {who}, "
                f"maxFeePerGas: {message.fee_cap}, baseFee: {base_fee}"
            )
        if have < want:
            raise RpcError(f"{INSUFFICIENT_FUNDS}: {who} have {have} want {want}")
        for problem, least in self.fork_at(block.number).gas_minimums(tx):
            if gas < least:
                raise RpcError(f"{problem}: have {gas}, want {least}")

        # Stepping through the executor skips its checks of the signature.
        executor = state.get_transaction_executor()
        computation = executor.build_computation(executor.build_evm_message(tx), tx)
        return tx, executor.finalize_computation(tx, computation)

    def _header_after(self, parent: Block | None) -> Header:
        now = int(time.time())
        fields: dict[str, Any] = {
            "block_number": parent.number + 1 if parent else 0,
            "parent_hash": parent.hash if parent else ZERO_HASH32,
            "state_root": parent.header.state_root if parent else BLANK_ROOT_HASH,
            "timestamp": max(now, parent.header.timestamp + 1) if parent else now,
            "gas_limit": BLOCK_GAS_LIMIT,
            "coinbase": COINBASE,
            "extra_data": b"branch %d" % self._branch,
            "nonce": bytes(8),
        }
        if not self.london:
            return BlockHeader(difficulty=1, **fields)
        base_fee = self.base_fee_after(parent)
        return PragueBlockHeader(difficulty=0, base_fee_per_gas=base_fee, **fields)

    def _state(self, header: Header, base_fee: int) -> StateAPI:
        ancestors = self.blocks[max(0, header.block_number - 256) : header.block_number]
        context = ExecutionContext(
            coinbase=header.coinbase,
            timestamp=header.timestamp,
            block_number=header.block_number,
            difficulty=header.difficulty,
            mix_hash=header.mix_hash,
            gas_limit=header.gas_limit,
            prev_hashes=(block.hash for block in reversed(ancestors)),
            chain_id=self.chain_id,
            base_fee_per_gas=base_fee,
            excess_blob_gas=0,
        )
        return self.fork_at(header.block_number).state_class(self._db, context, header.state_root)


def inner_payments(computation: ComputationAPI) -> Iterator[tuple[bytes, bytes, int]]:
    for child in computation.children if computation.is_success else ():
        if child.is_success and child.msg.value and child.msg.should_transfer_value:
            yield child.msg.sender, child.msg.storage_address, child.msg.value
        yield from inner_payments(child)


def execution_error(computation: ComputationAPI) -> RpcError:
    if not isinstance(computation.error, evm_errors.Revert):
        return RpcError(HALTS.get(type(computation.error), str(computation.error)))
    output, text = computation.output, "execution reverted"
    with contextlib.suppress(DecodingError, OverflowError):
        if output[:4] == selector("Error(string)"):
            text += ": " + eth_abi.decode(["bytes"], output[4:])[0].decode(errors="replace")
        elif output[:4] == selector("Panic(uint256)"):
            (code,) = eth_abi.decode(["uint256"], output[4:])
            text += ": " + PANICS.get(code, f"unknown panic code: {code:#x}")
    return RpcError(text, 3, hex_data(output))
