"""A watcher's home as 0.1.0 leaves it after years of payrolls, each synced on its day."""

import json
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import rlp
from database import Database, version_1_database
from eth_keys.datatypes import PrivateKey
from eth_utils import keccak
from many_tokens import BALANCE
from programs import Watcher
from workload import ACCOUNT, payee

from devnet import GWEI, Devnet, calldata

ROWS_PER_PAYROLL = 50
AMOUNT = 10**6
GAS = 65_000
FEE = GAS * 2 * GWEI
COIN = ""  # as a key of the tables of balances
OWN = ACCOUNT.address.lower()
KEY = PrivateKey(bytes(ACCOUNT.key))
# One address and no xpub. A search for further addresses would add the same cost to both homes,
# and so hide a difference between them.
PAIRING = {
    "format": "coldpair-pairing",
    "version": 1,
    "address": ACCOUNT.address,
    "accounts": [{"address": ACCOUNT.address}],
}


@dataclass(frozen=True)
class Past:
    """What has happened in a home. The chain must end in an empty block for each payroll."""

    payments: int = 0
    contacts: int = 0

    @property
    def payrolls(self) -> int:
        return self.payments // ROWS_PER_PAYROLL


def synced_watcher(folder: Path, net: Devnet, tokens: Sequence[str], past: Past) -> Watcher:
    """Its books end at the chain's head, and agree with the balances there."""
    watcher = Watcher(folder)
    with version_1_database(watcher.home) as database:
        _Writer(database, net, tokens, past).write()
    if watcher.json("sync")["unexplained"]:
        raise SystemExit("the home's books do not agree with the chain")
    return watcher


class _Writer:
    def __init__(self, database: Database, net: Devnet, tokens: Sequence[str], past: Past) -> None:
        self._database, self._net, self._tokens, self._past = database, net, tokens, past
        self._blocks = net.blocks()
        self._contacts = [payee(index).lower() for index in range(past.contacts)]
        self._first_block: int = len(self._blocks) - 1 - past.payrolls
        next_nonce = int(net.rpc("eth_getTransactionCount", OWN, "latest"), 16)
        self._nonce: int = next_nonce - past.payments
        self._balances = {COIN: net.balance(OWN)} | dict.fromkeys(tokens, BALANCE)
        for nonce in range(self._nonce, next_nonce):
            self._balances[self._asset(nonce)] += AMOUNT
            self._balances[COIN] += FEE

    def write(self) -> None:
        self._settings()
        self._address_book()
        self._checkpoint(self._first_block)
        for block in range(self._first_block + 1, len(self._blocks)):
            for position in range(ROWS_PER_PAYROLL):
                self._payment(block, position)
            self._checkpoint(block)
        head = self._blocks[-1]
        span = {"first_block": self._first_block + 1, "next_block": head.number + 1}
        self._on_chain("cursors", address=OWN, **span)
        self._on_chain("blocks", block=head.number, hash=_hex(head.hash), time=self._time(-1))

    def _settings(self) -> None:
        insert = self._database.insert
        insert("settings", name="network", value="dev")
        self._on_chain("networks", name="dev", symbol="ETH", urls=json.dumps([self._net.url]))
        insert("wallets", name="cold", pairing=json.dumps(PAIRING))
        insert("addresses", wallet="cold", position=0, address=OWN)
        insert("watched", address=OWN, added_at=self._time(self._first_block))
        self._on_chain("watch_starts", address=OWN, block=self._first_block)

    def _address_book(self) -> None:
        for index, token in enumerate(self._tokens):
            self._on_chain("tokens", address=token, symbol=f"T{index}", decimals=6)
        for index, address in enumerate(self._contacts):
            self._database.insert("contacts", name=f"contact-{index}", address=address)
            ends = int(address[2:6] + address[-4:], 16)
            self._database.insert("payees", ends=ends, address=address)

    def _checkpoint(self, block: int) -> None:
        """0.1.0 records every asset of an address at each sync that finds it has moved."""
        place = {"address": OWN, "block": block}
        self._on_chain("nonce_counts", **place, count=self._nonce)
        for token, amount in self._balances.items():
            balance = {"token": token, "amount": str(amount), "remainder": "0"}
            self._on_chain("checkpoints", **place, **balance, time=self._time(block))

    def _payment(self, block: int, position: int) -> None:
        nonce, asset = self._nonce, self._asset(self._nonce)
        recipient = self._contacts[nonce % len(self._contacts)]
        unsigned, signature, tx_hash = self._sign(nonce, asset, recipient)
        payment = str(uuid.UUID(bytes=keccak(unsigned)[:16], version=4))
        self._on_chain(
            "payments",
            id=payment,
            sender=OWN,
            nonce=nonce,
            claims=json.dumps({"reference": f"invoice-{nonce}"}),
            batch=f"payroll-{block}",
            round=1,
            surcharge="0",
            state="confirmed",
            is_discarded=False,
            is_released=False,
            pooled=payment,
            landed_hash=tx_hash,
            landed_block=block,
            is_final=True,
            is_sign_only=False,
            former_batches="[]",
        )
        self._database.insert(
            "attempts",
            payment=payment,
            position=0,
            id=payment,
            unsigned=_hex(unsigned),
            is_cancel=False,
            is_replacement=False,
            is_chosen=True,
            signature=signature,
            hash=tx_hash,
        )
        self._on_chain(
            "movements",
            time=self._time(block),
            block=block,
            position=position,
            step=position if asset else -2,
            part=0,
            address=OWN,
            hash=tx_hash,
            token=asset or None,
            sender=OWN,
            recipient=recipient,
            amount=str(AMOUNT),
            fee=str(FEE),
            is_signed=True,
            is_failed=False,
            payment=payment,
        )
        self._on_chain("nonce_uses", address=OWN, nonce=nonce, block=block, hash=tx_hash)
        self._nonce += 1
        self._balances[asset] -= AMOUNT
        self._balances[COIN] -= FEE

    def _asset(self, nonce: int) -> str:
        """Every other payment is in the coin, and the tokens take turns at the rest."""
        return self._tokens[nonce // 2 % len(self._tokens)] if nonce % 2 else COIN

    def _sign(self, nonce: int, asset: str, recipient: str) -> tuple[bytes, str, str]:
        """The signing payload, the signature and the hash of an EIP-1559 payment."""
        data = calldata("transfer(address,uint256)", recipient, AMOUNT) if asset else b""
        to, value = (asset, 0) if asset else (recipient, AMOUNT)
        fees = [GWEI, 3 * GWEI, GAS]
        fields = [self._net.chain_id, nonce, *fees, bytes.fromhex(to[2:]), value, data, []]
        unsigned = b"\2" + rlp.encode(fields)
        signature = KEY.sign_msg(unsigned)
        tx_hash = keccak(b"\2" + rlp.encode([*fields, *signature.vrs]))
        return unsigned, _hex(signature.to_bytes()[:64] + bytes([27 + signature.v])), _hex(tx_hash)

    def _time(self, block: int) -> int:
        return int(self._blocks[block].header.timestamp)

    def _on_chain(self, table: str, **columns: object) -> None:
        self._database.insert(table, chain_id=self._net.chain_id, **columns)


def _hex(data: bytes) -> str:
    return "0x" + data.hex()
