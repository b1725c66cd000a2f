"""What is signed: a payout run from one account, half in coin and half in a token."""

import hashlib
import json
import uuid
from pathlib import Path
from typing import Any

from eth_account import Account
from eth_account.hdaccount import key_from_seed, seed_from_mnemonic
from eth_utils import to_checksum_address

MNEMONIC = "test test test test test test test test test test test junk"
SEED = seed_from_mnemonic(MNEMONIC, "")
PATH = "m/44'/60'/0'/0/0"
ACCOUNT = Account.from_key(key_from_seed(SEED, PATH))
PASSWORD = "correct horse battery staple"
USDC = "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48"
SAMPLE = 1000  # how many a rival does, for its rate


def payee(number: int) -> str:
    return to_checksum_address(hashlib.sha256(str(number).encode()).digest()[:20])


def transaction(nonce: int) -> dict[str, Any]:
    """An EIP-1559 payment to a recipient of its own, as eth-account takes it."""
    recipient, amount = payee(nonce), 1_000_000 + nonce
    coin = {"to": recipient, "value": amount * 10**9, "data": "0x"}
    token = {"to": USDC, "value": 0, "data": f"0xa9059cbb{int(recipient, 16):064x}{amount:064x}"}
    fees = {"gas": 65_000, "maxFeePerGas": 30 * 10**9, "maxPriorityFeePerGas": 10**9}
    return {"type": 2, "chainId": 1, "nonce": nonce} | fees | (token if nonce % 2 else coin)


def write_request(folder: Path, nonces: range) -> Path:
    path = folder / f"request-{nonces.start}-{nonces.stop}.json"
    requests = [_request(nonce) for nonce in nonces]
    document = {"format": "coldpair-request", "version": 1, "requests": requests}
    path.write_text(json.dumps(document, indent=2))
    return path


def _request(nonce: int) -> dict[str, Any]:
    fields = transaction(nonce).items()
    return {
        "id": str(uuid.UUID(int=nonce, version=4)),
        "kind": "transaction",
        "from": ACCOUNT.address,
        "path": PATH,
        "fingerprint": "16a93ed0",
        "transaction": {key: hex(item) if isinstance(item, int) else item for key, item in fields},
        "claims": {"reference": f"payroll-{nonce}"},
    }
