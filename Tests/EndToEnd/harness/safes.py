"""Safes on the test chain, driven as a co-owner or a stranger would drive them without coldpair."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import eth_abi
from eth_account.messages import encode_defunct
from eth_account.signers.local import LocalAccount
from eth_typing import Hash32
from eth_utils import keccak, to_canonical_address, to_checksum_address

from devnet import Devnet, bytecode, calldata
from devnet.safe import ADDRESSES, Role, Version, install

if TYPE_CHECKING:
    from safe_eth.safe import SafeTx

NOBODY = "0x" + "00" * 20
LIST_START = "0x" + "00" * 19 + "01"
CALL, DELEGATECALL = 0, 1
GUARD_SLOT = int.from_bytes(keccak(b"guard_manager.guard.address"))
HANDLER_SLOT = int.from_bytes(keccak(b"fallback_manager.handler.address"))
SETUP = "setup(address[],uint256,address,bytes,address,address,uint256,address)"
EXECUTE = (
    "execTransaction(address,uint256,bytes,uint8,uint256,uint256,uint256,address,address,bytes)"
)

Owner = LocalAccount | str
Row = tuple[str, int, bytes]  # to, value and data


@dataclass(frozen=True)
class SafeState:
    owners: list[str]
    threshold: int
    nonce: int
    modules: list[str]
    guard: str | None
    fallback_handler: str | None
    singleton: str | None


def create_safe(
    net: Devnet,
    owners: Sequence[Owner],
    threshold: int,
    version: Version = "1.4.1",
    salt: int = 0,
    singleton: Role = "singletonL2",
) -> Safe:
    """Installs the version's contracts, unless its factory is there, and has the faucet create it.

    The owners that are given as accounts become the Safe's `keys`.
    """
    contracts = ADDRESSES[version]
    if not net.code(contracts["proxyFactory"]):
        install(net, version)
    addresses = [owner if isinstance(owner, str) else owner.address for owner in owners]
    handler = contracts["fallbackHandler"]
    setup = calldata(SETUP, addresses, threshold, NOBODY, b"", handler, NOBODY, 0, NOBODY)
    create = "createProxyWithNonce(address,bytes,uint256)"
    made = net.send(contracts["proxyFactory"], calldata(create, contracts[singleton], setup, salt))
    setup_log = net.rpc("eth_getTransactionReceipt", made)["logs"][0]
    keys = [owner for owner in owners if not isinstance(owner, str)]
    return Safe(net, to_checksum_address(setup_log["address"]), version, keys)


def sign(transaction: SafeTx, key: LocalAccount, as_message: bool = False) -> bytes:
    """An owner's 65 bytes. With `as_message` they are of the `eth_sign` kind, with v 31 or 32."""
    digest = Hash32(transaction.safe_tx_hash)
    if not as_message:
        return bytes(key.unsafe_sign_hash(digest).signature)
    signature = bytes(key.sign_message(encode_defunct(digest)).signature)
    return signature[:64] + bytes([signature[64] + 4])


def token_row(token: str, to: str, amount: int) -> Row:
    return token, 0, calldata("transfer(address,uint256)", to, amount)


@dataclass
class Safe:
    """A Safe at an address. `keys` are the owners that sign when a step names no others."""

    net: Devnet
    address: str
    version: Version = "1.4.1"
    keys: Sequence[LocalAccount] = ()

    def state(self) -> SafeState:
        (owners,) = self._read(["address[]"], "getOwners()")
        (threshold,) = self._read(["uint256"], "getThreshold()")
        page = "getModulesPaginated(address,uint256)"
        modules, _ = self._read(["address[]", "address"], page, LIST_START, 100)
        return SafeState(
            owners=[to_checksum_address(owner) for owner in owners],
            threshold=threshold,
            nonce=self.nonce(),
            modules=[to_checksum_address(module) for module in modules],
            guard=self._address_in(GUARD_SLOT),
            fallback_handler=self._address_in(HANDLER_SLOT),
            singleton=self._address_in(0),
        )

    def nonce(self) -> int:
        return int(self._read(["uint256"], "nonce()")[0])

    def transaction(
        self, to: str, value: int = 0, data: bytes = b"", operation: int = CALL, **fields: Any
    ) -> SafeTx:
        """safe-eth-py's transaction, which has a `safe_tx_hash` and `eip712_structured_data`.

        `fields` override its other arguments, such as `safe_nonce`, `chain_id` or `safe_tx_gas`.
        """
        from safe_eth.safe import SafeTx  # here, because loading the package is slow

        usual: dict[str, Any] = {
            "ethereum_client": None,
            "safe_address": self.address,
            "to": to,
            "value": value,
            "data": data,
            "operation": operation,
            "safe_nonce": self.nonce(),
            "safe_version": self.version,
            "chain_id": self.net.chain_id,
        }
        no_refund = dict.fromkeys(("safe_tx_gas", "base_gas", "gas_price"), 0)
        nobody = dict.fromkeys(("gas_token", "refund_receiver"), NOBODY)
        arguments: dict[str, Any] = usual | no_refund | nobody | fields
        return SafeTx(**arguments)

    def from_typed_data(self, typed_data: Mapping[str, Any]) -> SafeTx:
        """The transaction that a request for an owner's signature holds."""
        message = typed_data["message"]

        def number(name: str) -> int:
            return int(str(message[name]), 0)

        return self.transaction(
            message["to"],
            number("value"),
            bytes.fromhex(message["data"].removeprefix("0x")),
            number("operation"),
            safe_tx_gas=number("safeTxGas"),
            base_gas=number("baseGas"),
            gas_price=number("gasPrice"),
            gas_token=message["gasToken"],
            refund_receiver=message["refundReceiver"],
            safe_nonce=number("nonce"),
        )

    def batch(self, rows: Iterable[Row], **fields: Any) -> SafeTx:
        """One transaction through MultiSendCallOnly. For 1.3.0 that of 1.4.1 must be installed."""
        packed = b"".join(
            bytes([CALL]) + to_canonical_address(to) + value.to_bytes(32) + _sized(data)
            for to, value, data in rows
        )
        helper = ADDRESSES[max(self.version, "1.4.1")]["multiSendCallOnly"]
        if not self.net.code(helper):
            raise RuntimeError("with no code at MultiSendCallOnly, a batch would pay nobody")
        data = calldata("multiSend(bytes)", packed)
        return self.transaction(helper, 0, data, DELEGATECALL, **fields)

    def rejection(self, **fields: Any) -> SafeTx:
        return self.transaction(self.address, **fields)

    def execution(
        self, transaction: SafeTx, signatures: Mapping[str, bytes] | None = None
    ) -> bytes:
        """The calldata of `execTransaction`. `signatures` are by owner (default: all `keys`)."""
        if signatures is None:
            signatures = {key.address: sign(transaction, key) for key in self.keys}
        joined = b"".join(signatures[owner] for owner in sorted(signatures, key=str.lower))
        tx = transaction
        call = (tx.to, tx.value, bytes(tx.data), tx.operation)
        refund = (tx.safe_tx_gas, tx.base_gas, tx.gas_price, tx.gas_token, tx.refund_receiver)
        return calldata(EXECUTE, *call, *refund, joined)

    def execute(self, transaction: SafeTx, signatures: Mapping[str, bytes] | None = None) -> str:
        """The faucet, a stranger, mines it at once. If it would revert, this raises `RpcError`."""
        return self.net.send(self.address, self.execution(transaction, signatures))

    def manage(self, function: str, *arguments: object) -> str:
        """The Safe calls itself, as in `manage("changeThreshold(uint256)", 1)`."""
        return self.execute(self.transaction(self.address, data=calldata(function, *arguments)))

    def enable_module(self) -> str:
        """Makes the faucet a module, and returns its address."""
        self.manage("enableModule(address)", self.net.faucet)
        return self.net.faucet

    def spend_by_module(self, to: str, value: int = 0, data: bytes = b"") -> str:
        function = "execTransactionFromModule(address,uint256,bytes,uint8)"
        call = calldata(function, to, value, data, CALL)
        # The Safe swallows a failure, so an estimate of the gas may leave too little for the call.
        return self.net.send(self.address, call, gas=1_000_000)

    def set_guard(self, blocking: bool = False) -> str:
        """Sets a new guard, whose `setBlocking(bool)` anyone may call, and returns its address."""
        guard = self.net.deploy(bytecode("safe_guard"))
        self.manage("setGuard(address)", guard)
        if blocking:
            self.net.send(guard, calldata("setBlocking(bool)", True))
        return guard

    def _read(self, types: list[str], function: str, *arguments: object) -> tuple[Any, ...]:
        call = {"to": self.address, "input": "0x" + calldata(function, *arguments).hex()}
        return eth_abi.decode(types, bytes.fromhex(self.net.rpc("eth_call", call)[2:]))

    def _address_in(self, slot: int) -> str | None:
        word = self.net.rpc("eth_getStorageAt", self.address, hex(slot), "latest")
        return to_checksum_address(word[-40:]) if int(word, 16) else None


def _sized(data: bytes) -> bytes:
    return len(data).to_bytes(32) + data
