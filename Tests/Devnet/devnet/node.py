"""The JSON-RPC methods."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from eth.constants import ZERO_ADDRESS
from eth_typing import Address

from devnet.arguments import (
    LogFilter,
    read_address,
    read_block_number,
    read_block_ref,
    read_bool,
    read_bytes,
    read_call_args,
    read_count,
    read_filter,
    read_hash,
    read_percentiles,
    read_simulation,
    read_slot,
    read_text,
)
from devnet.blocks import Block, Message
from devnet.chain import Chain
from devnet.constants import (
    BLOCK_GAS_LIMIT,
    GWEI,
    MAX_FEE_HISTORY,
    MAX_FILTER_ITEMS,
    BlockRef,
    Json,
    Tx,
)
from devnet.encoding import hex_data, padded
from devnet.errors import RpcError, no_such_method
from devnet.faults import Faults
from devnet.filters import Filters
from devnet.forks import AMSTERDAM
from devnet.pool import Pool
from devnet.results import (
    amsterdam_fields,
    block_json,
    block_logs_json,
    receipt_json,
    tip_at,
    tx_json,
)
from devnet.simulation import simulate


class Method(NamedTuple):
    run: Callable[..., Json]
    required: Sequence[Callable[[Json], Any]] = ()
    optional: Sequence[Callable[[Json], Any]] = ()


class Node:
    """The JSON-RPC methods. Callers serialise their access to it."""

    def __init__(self, chain_id: int, london: bool) -> None:
        self.chain = Chain(chain_id, london)
        self.pool = Pool(self.chain)
        self.faults = Faults()
        self.automine = True
        self.tip = GWEI
        self.finality_depth = 64
        self.submitted: set[bytes] = set()
        self._pending: tuple[object, Block] | None = None
        self._lag = 0  # of the call that is being answered

        filters = Filters(self.chain, self.pool)
        account = (read_address, read_block_ref)
        self._methods = {
            "web3_clientVersion": Method(lambda: "Geth/v1.17.0-devnet/py-evm"),
            "net_version": Method(lambda: str(self._reported_chain_id())),
            "eth_chainId": Method(lambda: hex(self._reported_chain_id())),
            "eth_syncing": Method(self._syncing),
            "eth_blockNumber": Method(lambda: hex(self._head.number)),
            "eth_gasPrice": Method(lambda: hex(self._head.base_fee + self.tip)),
            "eth_getBalance": Method(self._balance, account),
            "eth_getCode": Method(self._code, account),
            "eth_getTransactionCount": Method(self._nonce, account),
            "eth_getStorageAt": Method(self._storage, (read_address, read_slot, read_block_ref)),
            "eth_call": Method(self._call, (read_call_args,), (read_block_ref,)),
            "eth_estimateGas": Method(self._estimate, (read_call_args,), (read_block_ref,)),
            "eth_simulateV1": Method(self._simulate, (read_simulation,), (read_block_ref,)),
            "eth_sendRawTransaction": Method(self._send, (read_bytes,)),
            "eth_getTransactionByHash": Method(self._transaction, (read_hash,)),
            "eth_getTransactionReceipt": Method(self._receipt, (read_hash,)),
            "eth_getBlockByNumber": Method(self._block, (read_block_number, read_bool)),
            "eth_getBlockByHash": Method(self._block, (read_hash, read_bool)),
            "eth_getLogs": Method(self._logs, (read_filter,)),
            "eth_getBlockReceipts": Method(self._block_receipts, (read_block_ref,)),
            "eth_newFilter": Method(filters.install, (read_filter,)),
            "eth_newBlockFilter": Method(lambda: filters.install("blocks")),
            "eth_newPendingTransactionFilter": Method(lambda: filters.install("pending")),
            "eth_getFilterChanges": Method(filters.changes, (read_text,)),
            "eth_getFilterLogs": Method(
                lambda name: self._logs(filters.criteria(name)), (read_text,)
            ),
            "eth_uninstallFilter": Method(filters.uninstall, (read_text,)),
            "txpool_contentFrom": Method(self._pool_content, (read_address,)),
        }
        if london:
            self._methods["eth_blobBaseFee"] = Method(lambda: "0x1")
            self._methods["eth_maxPriorityFeePerGas"] = Method(lambda: hex(self.tip))
            self._methods["eth_feeHistory"] = Method(
                self._fee_history, (read_count, read_block_number), (read_percentiles,)
            )

    def invoke(self, name: str, params: Json, lag: int = 0) -> Json:
        """Run a method as a node would that has not seen the newest `lag` blocks."""
        self._lag = lag
        if name not in self._methods:
            raise no_such_method(name)
        run, required, optional = self._methods[name]
        readers, params = [*required, *optional], [] if params is None else params
        if not isinstance(params, list):
            raise RpcError("non-array args", -32602)
        if len(params) > len(readers):
            raise RpcError(f"too many arguments, want at most {len(readers)}", -32602)
        args = []
        for index, (read, value) in enumerate(itertools.zip_longest(readers, params)):
            if value is None and index < len(required):
                raise RpcError(f"missing value for required argument {index}", -32602)
            try:
                args.append(None if value is None else read(value))
            except ValueError as error:
                raise RpcError(f"invalid argument {index}: {error}", -32602) from None
        return run(*args)

    def commit(self, block: Block) -> None:
        self.chain.append(block)
        self.pool.prune()

    def next_block(self) -> Block:
        return self.chain.build(self.pool.by_priority(), self.chain.head.surcharge)

    def is_slow_log_query(self, params: Json) -> bool:
        """Whether eth_getLogs with these parameters outlasts the node's patience."""
        if self.faults.slow_log_range is None:
            return False
        try:
            wanted = read_filter(params[0])
            blocks = self._height(wanted.last) - self._height(wanted.first) + 1
        except (RpcError, ValueError, LookupError, TypeError):
            return False  # `invoke` says what is wrong with the parameters
        return blocks > self.faults.slow_log_range

    @property
    def _head(self) -> Block:
        return self.chain.blocks[max(0, self.chain.head.number - self._lag)]

    def _has_arrived(self, block: Block) -> bool:
        return not self._lag or block.number <= self._head.number

    def _find(self, ref: BlockRef) -> Block | None:
        chain = self.chain
        if isinstance(ref, bytes):
            block = chain.block_by_hash(ref)
            return block if block and self._has_arrived(block) else None
        if isinstance(ref, int):
            return chain.blocks[ref] if ref <= self._head.number else None
        if ref == "pending" and not self._lag:
            key = (chain.head.hash, chain.pinned_base_fee, [tx.hash for tx in self.pool])
            if self._pending is None or self._pending[0] != key:
                self._pending = (key, self.next_block())
            return self._pending[1]
        if ref in ("safe", "finalized"):
            if not chain.london:
                raise RpcError(f"{ref} block not found")
            depth = self.finality_depth if ref == "finalized" else self.finality_depth // 2
            return chain.blocks[max(0, self._head.number - depth)]
        return chain.blocks[0] if ref == "earliest" else self._head

    def _require(self, ref: BlockRef | None) -> Block:
        block = self._find("latest" if ref is None else ref)
        if block is None:
            by_hash = isinstance(ref, bytes)
            raise RpcError("header for hash not found" if by_hash else "header not found")
        return block

    def _with_state(self, ref: BlockRef | None) -> Block:
        block, depth = self._require(ref), self.faults.state_depth
        if depth is not None and self._head.number - block.number > depth:
            text = f"historical state {block.header.state_root.hex()} is not available"
            raise RpcError(text, details={"block": block.number})
        return block

    def _height(self, ref: int | str) -> int:
        return ref if isinstance(ref, int) else self._require(ref).number

    def _reported_chain_id(self) -> int:
        wrong = self.faults.wrong_chain_id
        return self.chain.chain_id if wrong is None else wrong

    def _syncing(self) -> Json:
        head = self._head.number
        return self.faults.syncing and {
            "startingBlock": "0x0",
            "currentBlock": hex(head),
            "highestBlock": hex(head + 1000),
        }

    def _balance(self, address: Address, ref: BlockRef) -> str:
        return hex(self.chain.accounts(self._with_state(ref)).get_balance(address))

    def _code(self, address: Address, ref: BlockRef) -> str:
        return hex_data(self.chain.accounts(self._with_state(ref)).get_code(address))

    def _storage(self, address: Address, slot: int, ref: BlockRef) -> str:
        return padded(self.chain.accounts(self._with_state(ref)).get_storage(address, slot))

    def _nonce(self, address: Address, ref: BlockRef) -> str:
        if ref == "pending" and not self._lag:
            return hex(self.chain.accounts().get_nonce(address) + len(self.pool.runnable(address)))
        return hex(self.chain.accounts(self._with_state(ref)).get_nonce(address))

    def _message(self, args: Mapping[str, Any]) -> Message:
        chain = self.chain
        if "gasPrice" in args and ("maxFeePerGas" in args or "maxPriorityFeePerGas" in args):
            raise RpcError("both gasPrice and (maxFeePerGas or maxPriorityFeePerGas) specified")
        if args.get("chainId", chain.chain_id) != chain.chain_id:
            raise RpcError(
                f"chainId does not match node's (have={args['chainId']}, want={chain.chain_id})"
            )
        price, modern = args.get("gasPrice", 0), args if chain.london else {}
        return Message(
            sender=args.get("from", ZERO_ADDRESS),
            to=args.get("to", b""),
            value=args.get("value", 0),
            data=args.get("input", args.get("data", b"")),
            gas=args.get("gas"),
            fee_cap=modern.get("maxFeePerGas", price),
            tip=modern.get("maxPriorityFeePerGas", price),
            access_list=modern.get("accessList", ()),
            authorizations=modern.get("authorizationList", ()),
        )

    def _call(self, args: Mapping[str, Any], ref: BlockRef | None) -> str:
        return hex_data(self.chain.call(self._message(args), self._with_state(ref)))

    def _estimate(self, args: Mapping[str, Any], ref: BlockRef | None) -> str:
        return hex(self.chain.estimate(self._message(args), self._with_state(ref)))

    def _simulate(self, wanted: tuple[list[dict[str, Any]], bool], ref: BlockRef | None) -> Json:
        calls, traces_coin = wanted
        messages = [self._message(args) for args in calls]
        return simulate(self.chain, messages, self._with_state(ref), traces_coin)

    def _send(self, raw: bytes) -> str:
        tx = self.pool.admit(raw)
        self.submitted.add(tx.hash)
        while self.automine and (block := self.next_block()).included:
            self.commit(block)
        return hex_data(tx.hash)

    def _transaction(self, tx_hash: bytes) -> Json:
        if (place := self._look_up(tx_hash)) is not None:
            block, index = place
            return tx_json(block.included[index].tx, block, index)
        if (tx := self.pool.get(tx_hash)) is not None:
            return tx_json(tx)
        self._check_indexed()
        return None

    def _receipt(self, tx_hash: bytes) -> Json:
        if (place := self._look_up(tx_hash)) is not None:
            return receipt_json(*place)
        self._check_indexed()
        return None

    def _look_up(self, tx_hash: bytes) -> tuple[Block, int] | None:
        place, depth = self.chain.locate(tx_hash), self.faults.index_depth
        if place is None or not self._has_arrived(place[0]):
            return None
        is_unindexed = depth is not None and self._head.number - place[0].number >= depth
        return None if is_unindexed else place

    def _block_receipts(self, ref: BlockRef) -> Json:
        if (block := self._find(ref)) is None:
            return None
        return [receipt_json(block, index) for index in range(len(block.included))]

    def _pool_content(self, sender: Address) -> Json:
        def by_nonce(txs: Sequence[Tx]) -> Json:
            return {str(tx.nonce): tx_json(tx) for tx in txs}

        runnable, gapped = self.pool.runnable(sender), self.pool.gapped(sender)
        return {"pending": by_nonce(runnable), "queued": by_nonce(gapped)}

    def _check_indexed(self) -> None:
        if self.faults.indexing:
            text = "transaction indexing is in progress"
            raise RpcError(text, data=text)

    def _block(self, ref: BlockRef, full: bool) -> Json:
        if (block := self._find(ref)) is None:
            return None
        unsealed = dict.fromkeys(("hash", "nonce", "miner") if ref == "pending" else ())
        is_amsterdam = self.chain.fork_at(block.number) is AMSTERDAM
        return (
            block_json(block, full) | (amsterdam_fields(block) if is_amsterdam else {}) | unsealed
        )

    def _logs(self, wanted: LogFilter) -> Json:
        if len(wanted.topics) > 4:
            raise RpcError("exceed max topics")
        if any(len(items) > MAX_FILTER_ITEMS for items in (wanted.addresses, *wanted.topics)):
            raise RpcError("exceed max addresses or topics per search position")
        faults = self.faults
        if not faults.serves_logs:
            raise RpcError("limit exceeded", -32005)
        if faults.logs_need_address and not wanted.addresses:
            raise RpcError("Please specify an address in your request", -32701)
        blocks = self._log_blocks(wanted)
        if faults.log_depth is not None and self._head.number - blocks[0].number > faults.log_depth:
            raise RpcError("pruned history unavailable", 4444)
        logs = [log for block in blocks for log in block_logs_json(block, wanted)]
        if faults.max_log_results is not None and len(logs) > faults.max_log_results:
            raise RpcError(f"query returned more than {faults.max_log_results} results", -32005)
        return logs

    def _log_blocks(self, wanted: LogFilter) -> Sequence[Block]:
        if wanted.block_hash is not None:
            if (block := self._find(wanted.block_hash)) is None:
                raise RpcError("unknown block")
            return [block]
        if "pending" in (wanted.first, wanted.last):
            raise RpcError("pending logs are not supported", -32602)
        first, last = self._height(wanted.first), self._height(wanted.last)
        limit = self.faults.max_log_range
        if first > last:
            raise RpcError("invalid block range params", -32602)
        if limit is not None and last - first > limit:
            details = {"asked": last - first}
            raise RpcError(f"exceed maximum block range {limit}", -32602, details=details)
        if last > self._head.number:
            raise RpcError("block range extends beyond current head block", -32602)
        return self.chain.blocks[first : last + 1]

    def _fee_history(self, count: int, newest: int | str, percentiles: list[float] | None) -> Json:
        if count == 0:
            return {"oldestBlock": "0x0", "gasUsedRatio": None}
        percentiles = percentiles or []
        for index, value in enumerate(percentiles):
            if not 0 <= value <= 100:
                raise RpcError(f"invalid reward percentile: {value:f}")
            if index and (before := percentiles[index - 1]) >= value:
                raise RpcError(
                    f"invalid reward percentile: #{index - 1}:{before:f} >= #{index}:{value:f}"
                )
        if (last := self._find(newest)) is None:
            head = self._head.number
            raise RpcError(f"request beyond head block: requested {newest}, head {head}")
        oldest = max(0, last.number + 1 - min(count, MAX_FEE_HISTORY))
        blocks = [*self.chain.blocks[oldest : last.number], last]
        fees = [*(block.base_fee for block in blocks), self.chain.base_fee_after(last)]
        result: dict[str, Json] = {
            "oldestBlock": hex(oldest),
            "baseFeePerGas": [hex(fee) for fee in fees],
            # Go writes a whole float without a fraction: 0, not 0.0.
            "gasUsedRatio": [block.header.gas_used / BLOCK_GAS_LIMIT or 0 for block in blocks],
            "baseFeePerBlobGas": ["0x1"] * len(fees),
            "blobGasUsedRatio": [0] * len(blocks),
        }
        if percentiles:
            result["reward"] = [[hex(tip_at(block, p)) for p in percentiles] for block in blocks]
        return result
