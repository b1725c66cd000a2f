"""The `Devnet` class, through which tests drive the chain."""

from __future__ import annotations

import contextlib
import copy
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import eth_abi
from eth_keys.datatypes import PrivateKey
from eth_utils import to_canonical_address, to_checksum_address

from devnet.arguments import read_bytes, read_hash
from devnet.blocks import Block, Inclusion, Message, Surcharge, Withdrawal
from devnet.constants import BLOCK_GAS_LIMIT, FAUCET_KEY, Json
from devnet.contracts import GAS_PRICE_ORACLE, TokenKind, bytecode, calldata
from devnet.encoding import address_of, hex_data, to_number
from devnet.faults import Faults
from devnet.forks import Fork
from devnet.node import Node
from devnet.profiles import PROFILES
from devnet.server import Call, Server


class Devnet:
    """A chain, served over HTTP on the loopback interface inside a `with` block.

        with Devnet(chain_id=1337, london=True) as net:
            net.fund(alice, 10**18)
            usd = net.deploy_token("no-return", "USD", 6, alice, 5_000_000)
            net.faults.rate_limit = 2
            run_wallet("--rpc", net.url)

    `london=True` runs the Prague EVM and adds Osaka's per-transaction gas cap;
    `london=False` runs Istanbul. Replies and error texts follow geth 1.17, except:

    - `eth_getBalance` and its kin insist on a block argument, as older nodes do;
    - without London, `eth_feeHistory` and `eth_maxPriorityFeePerGas` do not exist;
    - blob transactions and state overrides are absent, and `eth_simulateV1` takes one block;
    - all state is kept, as by an archive node, until a profile or `faults` says otherwise;
    - the suggested tip is a setting, not a statistic;
    - the wording of RLP and JSON decoding errors is approximate.

    Addresses and hashes are 0x strings, and amounts are in the smallest unit.
    The methods that write (`fund`, `deploy_token`, ...) send real transactions
    from `faucet` and mine them at once in blocks of their own, whatever
    `automine` says; transactions waiting in the pool stay there. Nothing done
    through this class shows in `calls` or meets a transport fault.
    """

    def __init__(self, chain_id: int = 1337, london: bool = True, port: int = 0) -> None:
        self.chain_id, self.london = chain_id, london
        self.faucet: str = to_checksum_address(address_of(FAUCET_KEY))
        self.calls: list[Call] = []
        self._full_blocks: list[int] = []
        self._port = port
        self._node = Node(chain_id, london)
        self._lock = threading.RLock()
        self._server: Server | None = None

    def __enter__(self) -> Devnet:
        """Start serving. Entering again later brings the same chain back at the same URL."""
        self._server = Server(self._port, self._node, self._lock, self.calls, self._full_blocks)
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exc_info: object) -> None:
        if self._server is not None:
            self._server.stop()
            self._server = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}"

    # Settings

    @property
    def faults(self) -> Faults:
        return self._node.faults

    @faults.setter
    def faults(self, faults: Faults) -> None:
        self._node.faults = faults

    def use_profile(self, name: str) -> None:
        """Replace `faults` with the limits and the wording of one of `PROFILES`."""
        self.faults = copy.deepcopy(PROFILES[name])

    @contextlib.contextmanager
    def before_each_request(self, step: Callable[[], object]) -> Iterator[None]:
        """Run `step` whenever an HTTP request arrives, and only then handle the request.

        A program sees the chain only by asking, so a change made here never races with it.
        """
        self.faults.before_request = step
        try:
            yield
        finally:
            self.faults.before_request = None

    @property
    def automine(self) -> bool:
        """Whether each submission mines all that can run. Switching it on mines nothing."""
        return self._node.automine

    @automine.setter
    def automine(self, enabled: bool) -> None:
        self._node.automine = enabled

    def set_base_fee(self, wei: int | None) -> None:
        """Fix the base fee and mine an empty block at it; None hands it back to EIP-1559.

        Left alone, it starts at 1 gwei and falls by an eighth with every empty block.
        """
        with self._lock:
            self._node.chain.pinned_base_fee = wei
            self._node.commit(self._node.chain.build(()))

    def set_tip(self, suggested: int, minimum: int = 1) -> None:
        """Set the tip (without London, the gas price) that is suggested and the least accepted."""
        with self._lock:
            self._node.tip, self._node.pool.min_tip = suggested, minimum

    def set_pool_limit(self, per_sender: int | None, refuse: bool = False) -> None:
        """Pool no more of a sender's transactions while this many of theirs wait.

        As geth does, the node returns a hash all the same. With `refuse` it says "txpool is full".
        """
        self._node.pool.max_per_sender, self._node.pool.refuses_when_full = per_sender, refuse

    def activate_amsterdam(self, at_block: int | None = None) -> None:
        """Run the model of Amsterdam from a future block, or from an empty one mined now."""
        with self._lock:
            chain = self._node.chain
            if not self.london or (at_block is not None and at_block <= chain.head.number):
                raise ValueError("Amsterdam needs London, and a block that is still to come")
            chain.amsterdam_block = at_block or chain.head.number + 1
            if at_block is None:
                self._node.commit(chain.build(()))

    def set_finality_depth(self, blocks: int) -> None:
        """Put `finalized` this far behind the head (default 64) and `safe` half as far."""
        self._node.finality_depth = blocks

    # Reading

    def rpc(self, method: str, *params: Json) -> Json:
        """The result of a JSON-RPC method, or an `RpcError`."""
        with self._lock:
            return self._node.invoke(method, list(params))

    def methods(self) -> list[str]:
        """Every method name received over HTTP, in order, with batches flattened."""
        return [method for call in self.calls for method in call.methods]

    def http_requests(self) -> int:
        """How many HTTP requests have been handled. A batch is one."""
        return len(self.calls)

    def full_blocks(self) -> int:
        """How many blocks have been served over HTTP with their transactions in full."""
        return len(self._full_blocks)

    def reset_counts(self) -> None:
        """Empty `calls`, and count requests and full blocks from zero."""
        with self._lock:
            self.calls.clear()
            self._full_blocks.clear()

    def block_number(self) -> int:
        return int(self.rpc("eth_blockNumber"), 16)

    def blocks(self) -> list[Block]:
        with self._lock:
            return list(self._node.chain.blocks)

    def balance(self, address: str) -> int:
        return int(self.rpc("eth_getBalance", address, "latest"), 16)

    def code(self, address: str) -> bytes:
        return read_bytes(self.rpc("eth_getCode", address, "latest"))

    def token_balance(self, token: str, address: str) -> int:
        return to_number(self._read(token, calldata("balanceOf(address)", address)))

    def nft_owner(self, nft: str, token_id: int) -> str:
        return to_checksum_address(self._read(nft, calldata("ownerOf(uint256)", token_id))[12:])

    def pending(self) -> list[str]:
        """The hashes in the pool, including those behind a nonce gap."""
        with self._lock:
            return [hex_data(tx.hash) for tx in self._node.pool]

    def unpooled(self) -> list[str]:
        """The hashes that the node returned for transactions that it did not pool."""
        with self._lock:
            return [hex_data(tx_hash) for tx_hash in self._node.pool.unpooled]

    # Blocks and the pool

    def retry_unpooled(self) -> None:
        """Pool those of `unpooled` that now fit, as geth does by itself after a while."""
        with self._lock:
            self._node.pool.retry_unpooled()

    def mine(self, n: int = 1) -> None:
        """Mine `n` blocks, filled from the pool."""
        with self._lock:
            for _ in range(n):
                self._node.commit(self._node.next_block())

    def reorg(self, depth: int, requeue: bool = True) -> None:
        """Replace the newest `depth` blocks with `depth + 1` empty ones.

        Transactions that came through eth_sendRawTransaction wait in the pool
        again unless `requeue` is false. Those made by this class are lost.
        """
        with self._lock:
            node = self._node
            for tx in node.chain.rewind(depth):
                if requeue and tx.hash in node.submitted:
                    node.pool.put(tx)
            for _ in range(depth + 1):
                node.commit(node.chain.build(()))

    def evict(self, tx_hash: str) -> None:
        """Make the pool forget a transaction."""
        with self._lock:
            if (tx := self._node.pool.get(read_hash(tx_hash))) is None:
                raise KeyError(tx_hash)
            self._node.pool.remove(tx)

    # Writing

    def fund(self, address: str, wei: int) -> str:
        """Pay `wei` to an address and return the transaction's hash."""
        return self.send(address, value=wei)

    def fund_many(self, amounts: Mapping[str, int]) -> None:
        """Pay many plain accounts in as few blocks as possible."""
        with self._lock:
            messages = [self._message(FAUCET_KEY, to, wei, b"") for to, wei in amounts.items()]
            gas = self._next_fork().new_account_payment_gas
            per_block = BLOCK_GAS_LIMIT // gas
            for start in range(0, len(messages), per_block):
                self._include(FAUCET_KEY, messages[start : start + per_block], gas)

    def send(
        self,
        to: str,
        data: bytes = b"",
        value: int = 0,
        key: bytes | None = None,
        gas: int | None = None,
    ) -> str:
        """Transact from the faucet, or from the funded account of `key`; return the hash."""
        return hex_data(self._transact(to, data, value, key, gas).tx.hash)

    def deposit(self, sender: str, mint: int, to: str | None = None, value: int = 0) -> str:
        """Mine an OP-stack deposit (type 0x7e) and return its hash.

        It uses a nonce of `sender`, credits it with `mint`, and pays `value` on. No code runs.
        """
        source, target = to_canonical_address(sender), to_canonical_address(to or sender)
        with self._lock:
            block = self._node.chain.build_deposit(source, target, mint, value)
            self._node.commit(block)
        return hex_data(block.included[0].tx.hash)

    def withdraw(self, address: str, gwei: int, pays_coin: bool = True) -> None:
        """Mine a block with a beacon-chain withdrawal. On Gnosis one is listed but pays no coin."""
        withdrawal = Withdrawal(to_canonical_address(address), gwei)
        with self._lock:
            self._node.commit(self._node.chain.build_withdrawal(withdrawal, pays_coin))

    def deploy(self, creation_code: bytes) -> str:
        return to_checksum_address(self._transact(None, creation_code, 0, None).created or b"")

    def set_code(self, address: str, runtime_code: bytes) -> None:
        """Mine an empty block whose state has this code at `address`; the rest of it stays."""
        self.set_codes({address: runtime_code})

    def set_codes(self, codes: Mapping[str, bytes]) -> None:
        """As `set_code`, for several addresses in one block."""
        placed = {to_canonical_address(address): code for address, code in codes.items()}
        with self._lock:
            self._node.commit(self._node.chain.build_with_code(placed))

    def set_nonce(self, address: str, nonce: int) -> None:
        """Mine an empty block after which `address` has sent this many transactions."""
        target = to_canonical_address(address)
        with self._lock:
            self._node.commit(self._node.chain.build_with_nonce(target, nonce))

    def install(self, name: str, address: str) -> None:
        """Put the contract <name>.vy at a well-known address, such as `MULTICALL`."""
        self.set_code(address, self._read(None, bytecode(name)))

    def mine_at(self, timestamp: int) -> None:
        """Mine an empty block at a time in the future. Later blocks follow on from it."""
        with self._lock:
            block = self._node.chain.build(())
            self._node.commit(replace(block, header=block.header.copy(timestamp=timestamp)))

    def install_gas_price_oracle(self, l1_fee: int, operator_fee: int | None = None) -> None:
        """Mine a block that gives the chain the OP stack's fee oracle and the fees it quotes.

        Only transactions that come through eth_sendRawTransaction pay them. Without an
        `operator_fee`, `getOperatorFee` reverts, as on chains that predate that fee.
        """
        surcharge = Surcharge(l1_fee, operator_fee or 0)
        arguments = eth_abi.encode(
            ["uint256", "uint256", "bool"],
            [l1_fee, surcharge.operator_fee, operator_fee is not None],
        )
        # Calling creation code yields the runtime code with its immutables filled in.
        code = self._read(None, bytecode("gas_price_oracle") + arguments)
        with self._lock:
            block = self._node.chain.build_with_code({to_canonical_address(GAS_PRICE_ORACLE): code})
            self._node.commit(replace(block, surcharge=surcharge))

    def deploy_reverter(self, reason: str) -> str:
        """Deploy a contract that reverts all calls and payments with Error(reason)."""
        return self.deploy(bytecode("reverter") + eth_abi.encode(["string"], [reason]))

    def deploy_token(
        self, kind: TokenKind, symbol: str, decimals: int, holder: str, amount: int
    ) -> str:
        """Deploy an ERC-20 and return its address. The faucet gets a reserve besides.

        A "returns-false" token returns false, where the others would revert,
        if the balance is short or `freeze_token` was called. A "taxed" one sends a
        hundredth of each transfer to the faucet. A "no-zero-approve" one reverts
        `approve(spender, 0)`: see `set_decrease_allowance`. For "rebasing", see `rebase`.
        """
        label = ("bytes32", symbol.encode()) if kind == "bytes32-symbol" else ("string", symbol)
        arguments = eth_abi.encode(
            [label[0], "uint8", "address", "uint256"], [label[1], decimals, holder, amount]
        )
        return self.deploy(bytecode("token_" + kind.replace("-", "_")) + arguments)

    def deploy_forwarding_pair(
        self, symbols: tuple[str, str], decimals: int, holder: str, amount: int
    ) -> tuple[str, str]:
        """Deploy a token's old and new contracts, and return their addresses in that order.

        Both show the same balances, and both log a transfer made through either.
        """
        types = ["string", "uint8", "address", "uint256"]
        arguments = eth_abi.encode(types, [symbols[1], decimals, holder, amount])
        new = self.deploy(bytecode("token_successor") + arguments)
        arguments = eth_abi.encode(["string", "address"], [symbols[0], new])
        old = self.deploy(bytecode("token_predecessor") + arguments)
        self.send(new, calldata("setPredecessor(address)", old))
        return old, new

    def rebase(self, token: str, percent: int) -> None:
        """Make a "rebasing" token's balances this percentage of their first worth, with no log."""
        self.send(token, calldata("rebase(uint256)", percent))

    def set_decrease_allowance(self, token: str, enabled: bool) -> None:
        """Switch a "no-zero-approve" token's `decreaseAllowance`, which is on at first."""
        self.send(token, calldata("setDecreaseAllowance(bool)", enabled))

    def token_transfer(self, token: str, to: str, amount: int, key: bytes | None = None) -> str:
        """Move tokens from the faucet's reserve, or from the funded account of `key`."""
        return self.send(token, calldata("transfer(address,uint256)", to, amount), key=key)

    def freeze_token(self, token: str, frozen: bool = True) -> None:
        """Make every transfer fail, though the balances suffice."""
        self.send(token, calldata("setFrozen(bool)", frozen))

    def deploy_nft(self, holder: str, token_id: int) -> str:
        """Deploy an ERC-721 with one item and return its address."""
        arguments = eth_abi.encode(["address", "uint256"], [holder, token_id])
        return self.deploy(bytecode("nft") + arguments)

    def _read(self, to: str | None, data: bytes) -> bytes:
        return read_bytes(self.rpc("eth_call", {"to": to, "input": hex_data(data)}))

    def _message(self, key: PrivateKey, to: str | None, value: int, data: bytes) -> Message:
        chain, tip = self._node.chain, self._node.tip
        fee_cap = max(chain.head.base_fee, 2 * chain.base_fee_after(chain.head)) + tip
        target = b"" if to is None else to_canonical_address(to)
        return Message(address_of(key), target, value, data, None, fee_cap, tip, ())

    def _transact(
        self, to: str | None, data: bytes, value: int, key: bytes | None, gas: int | None = None
    ) -> Inclusion:
        signer = FAUCET_KEY if key is None else PrivateKey(bytes(key))
        with self._lock:
            chain, message = self._node.chain, self._message(signer, to, value, data)
            # The transaction runs in the next block, which may be the first of a fork.
            has_same_rules = self._next_fork() is chain.fork_at(chain.head.number)
            gas = gas or chain.estimate(message, chain.head if has_same_rules else chain.build(()))
            return self._include(signer, [message], gas)[0]

    def _next_fork(self) -> Fork:
        return self._node.chain.fork_at(self._node.chain.head.number + 1)

    def _include(
        self, key: PrivateKey, messages: Sequence[Message], gas: int
    ) -> Sequence[Inclusion]:
        chain = self._node.chain
        first_nonce = chain.accounts().get_nonce(address_of(key))
        block = chain.build(
            chain.unsigned(message, nonce, gas).as_signed_transaction(key, chain_id=self.chain_id)
            for nonce, message in enumerate(messages, first_nonce)
        )
        if sum(item.succeeded for item in block.included) != len(messages):
            raise RuntimeError("a set-up transaction failed")
        self._node.commit(block)
        return block.included
