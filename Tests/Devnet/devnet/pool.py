"""The transaction pool."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

import rlp
from eth.vm.forks import PragueVM
from eth_keys.exceptions import BadSignature
from eth_keys.exceptions import ValidationError as KeyValidationError
from eth_typing import Address
from eth_utils import ValidationError

from devnet.blocks import max_cost
from devnet.chain import Chain
from devnet.constants import (
    BLOCK_GAS_LIMIT,
    DELEGATION_PREFIX,
    ETHER,
    HALF_CURVE_ORDER,
    MAX_GAPPED_PER_SENDER,
    MAX_TX_BYTES,
    Tx,
)
from devnet.errors import INSUFFICIENT_FUNDS, RpcError


class Pool:
    """Transactions waiting for a block, admitted by geth's rules and in geth's order."""

    def __init__(self, chain: Chain) -> None:
        self.min_tip = 1
        self.max_per_sender: int | None = None
        self.refuses_when_full = False
        self.unpooled: dict[bytes, Tx] = {}  # their senders were given a hash all the same
        self._chain = chain
        self._slots: dict[tuple[Address, int], Tx] = {}

    def __iter__(self) -> Iterator[Tx]:
        return iter(list(self._slots.values()))

    def get(self, tx_hash: bytes) -> Tx | None:
        return next((tx for tx in self if tx.hash == tx_hash), None)

    def put(self, tx: Tx) -> None:
        self._slots[tx.sender, tx.nonce] = tx

    def remove(self, tx: Tx) -> None:
        del self._slots[tx.sender, tx.nonce]

    def admit(self, raw: bytes) -> Tx:
        tx = self._decode(raw)
        fee = tx.gas * tx.max_fee_per_gas
        if fee > ETHER:
            shown = min(fee, 2**512) / ETHER
            raise RpcError(f"tx fee ({shown:.2f} ether) exceeds the configured cap (1.00 ether)")
        if tx.chain_id is None:
            raise RpcError("only replay-protected (EIP-155) transactions allowed over RPC")
        if self.get(tx.hash) is not None:
            raise RpcError("already known")
        self._check_form(tx, len(raw))
        self._check_against_state(tx)
        others = [held for held in self.sent_by(tx.sender) if held.nonce != tx.nonce]
        is_full = self.max_per_sender is not None and len(others) >= self.max_per_sender
        if is_full and self.refuses_when_full:
            raise RpcError("txpool is full")
        if is_full or self._exceeds_delegation_limit(tx):
            self.unpooled[tx.hash] = tx
            return tx
        self.unpooled.pop(tx.hash, None)
        self.put(tx)
        for excess in self.gapped(tx.sender)[MAX_GAPPED_PER_SENDER:]:
            self.remove(excess)
            self.unpooled[excess.hash] = excess
        return tx

    def retry_unpooled(self) -> None:
        """Offer again what found no room. Whatever has become invalid is forgotten."""
        waiting, self.unpooled = self.unpooled, {}
        for tx in sorted(waiting.values(), key=lambda tx: tx.nonce):
            with contextlib.suppress(RpcError):
                self.admit(tx.encode())

    def sent_by(self, sender: Address) -> list[Tx]:
        return [tx for (address, _), tx in self._slots.items() if address == sender]

    def gapped(self, sender: Address) -> list[Tx]:
        """The sender's transactions behind a gap in their nonces, lowest first."""
        gap = self._chain.accounts().get_nonce(sender) + len(self.runnable(sender))
        behind = (tx for (who, nonce), tx in self._slots.items() if who == sender and nonce > gap)
        return sorted(behind, key=lambda tx: tx.nonce)

    def runnable(self, sender: Address) -> list[Tx]:
        """The sender's transactions up to the first gap in their nonces."""
        nonce = self._chain.accounts().get_nonce(sender)
        found: list[Tx] = []
        while (tx := self._slots.get((sender, nonce + len(found)))) is not None:
            found.append(tx)
        return found

    def by_priority(self) -> Iterator[Tx]:
        """Runnable transactions, best tip first, each sender's in nonce order."""
        base_fee = self._chain.base_fee_after(self._chain.head)

        def first_tip(queue: list[Tx]) -> int:
            return min(queue[0].max_priority_fee_per_gas, queue[0].max_fee_per_gas - base_fee)

        queues = [self.runnable(sender) for sender in dict.fromkeys(tx.sender for tx in self)]
        while queues := [queue for queue in queues if queue]:
            yield max(queues, key=first_tip).pop(0)

    def prune(self) -> None:
        """Forget what the head block has made stale or unaffordable."""
        for tx in self:
            accounts = self._chain.accounts()
            stale = tx.nonce < accounts.get_nonce(tx.sender)
            if stale or self._cost(tx) > accounts.get_balance(tx.sender):
                self.remove(tx)

    def _exceeds_delegation_limit(self, tx: Tx) -> bool:
        """A delegated sender may have one transaction in the pool, at its next nonce."""
        accounts = self._chain.accounts()
        is_delegated = accounts.get_code(tx.sender).startswith(DELEGATION_PREFIX)
        is_replacement = (tx.sender, tx.nonce) in self._slots
        is_next = tx.nonce == accounts.get_nonce(tx.sender)
        return is_delegated and not is_replacement and not is_next

    def _cost(self, tx: Tx) -> int:
        return max_cost(tx, self._chain.head.surcharge)

    def _decode(self, raw: bytes) -> Tx:
        typed = not raw or raw[0] < 0x80
        if typed and len(raw) <= 1:
            raise RpcError("typed transaction too short")
        if typed and raw[0] not in (1, 2, 4):
            raise RpcError("transaction type not supported")
        vm = PragueVM if typed else self._chain.vm
        try:
            return vm.get_transaction_builder().decode(raw)
        except (rlp.RLPException, ValidationError, TypeError) as error:
            raise RpcError(f"rlp: {error}") from None

    def _check_form(self, tx: Tx, size: int) -> None:
        chain = self._chain
        fork = chain.fork_at(chain.head.number)
        if size > MAX_TX_BYTES:
            raise RpcError(f"oversized data: transaction size {size}, limit {MAX_TX_BYTES}")
        if tx.type_id and not chain.london:
            raise RpcError(
                f"transaction type not supported: type {tx.type_id} rejected, "
                "pool not yet in Berlin"
            )
        longest = fork.max_initcode_bytes
        if longest is not None and not tx.to and len(tx.data) > longest:
            raise RpcError(f"max initcode size exceeded: code size {len(tx.data)} limit {longest}")
        if fork.max_gas is not None and tx.gas > fork.max_gas:
            raise RpcError(f"transaction gas limit too high (cap: {fork.max_gas}, tx: {tx.gas})")
        if tx.gas > BLOCK_GAS_LIMIT:
            raise RpcError("exceeds block gas limit")
        if tx.max_priority_fee_per_gas > tx.max_fee_per_gas:
            raise RpcError("max priority fee per gas higher than max fee per gas")
        if tx.chain_id != chain.chain_id:
            raise RpcError(
                "invalid sender: invalid chain id for signer: "
                f"have {tx.chain_id} want {chain.chain_id}"
            )
        if not _well_signed(tx):
            raise RpcError("invalid sender: invalid transaction v, r, s values")
        if tx.nonce >= 2**64 - 1:
            raise RpcError("nonce has max value")
        for problem, least in fork.gas_minimums(tx):
            if tx.gas < least:
                raise RpcError(f"{problem}: gas {tx.gas}, minimum needed {least}")
        if tx.max_priority_fee_per_gas < self.min_tip:
            raise RpcError(
                "transaction gas price below minimum: "
                f"gas tip cap {tx.max_priority_fee_per_gas}, minimum needed {self.min_tip}"
            )
        if tx.type_id == 4 and not tx.authorization_list:
            raise RpcError("set code tx must have at least one authorization tuple")
        if tx.gas < tx.intrinsic_gas:
            return  # Amsterdam allows this limit, and py-evm's own check would not
        try:
            tx.validate()  # whatever py-evm would refuse later must not get into the pool
        except ValidationError as error:
            raise RpcError(str(error)) from None

    def _check_against_state(self, tx: Tx) -> None:
        accounts = self._chain.accounts()
        nonce, balance = accounts.get_nonce(tx.sender), accounts.get_balance(tx.sender)
        if tx.nonce < nonce:
            raise RpcError(f"nonce too low: next nonce {nonce}, tx nonce {tx.nonce}")
        cost, short = self._cost(tx), f"{INSUFFICIENT_FUNDS}: balance {balance}"
        if cost > balance:
            raise RpcError(f"{short}, tx cost {cost}, overshot {cost - balance}")

        runnable = self.runnable(tx.sender)
        old = self._slots.get((tx.sender, tx.nonce))
        queued, label = sum(map(self._cost, runnable)), "tx cost"
        if old is not None and tx.nonce < nonce + len(runnable):
            cost, label = cost - self._cost(old), "tx bumped"
        if queued + cost > balance:
            raise RpcError(
                f"{short}, queued cost {queued}, {label} {cost}, overshot {queued + cost - balance}"
            )
        if old is not None and not (
            _outbids(tx.max_fee_per_gas, old.max_fee_per_gas)
            and _outbids(tx.max_priority_fee_per_gas, old.max_priority_fee_per_gas)
        ):
            raise RpcError("replacement transaction underpriced")


def _outbids(new: int, old: int) -> bool:
    return new > old and new >= old * 110 // 100


def _well_signed(tx: Tx) -> bool:
    try:
        return tx.r > 0 and 0 < tx.s <= HALF_CURVE_ORDER and bool(tx.sender)
    except (BadSignature, KeyValidationError, ValidationError):
        return False
