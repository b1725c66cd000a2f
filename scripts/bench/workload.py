"""What is signed: a payout run from one account, half in coin and half in a token."""

import hashlib
import json
import uuid
from pathlib import Path
from typing import Any

from eth_utils import to_checksum_address

MNEMONIC = "test test test test test test test test test test test junk"
SENDER = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"
PASSWORD = "correct horse battery staple"
USDC = "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48"


def transaction(nonce: int) -> dict[str, Any]:
    """An EIP-1559 payment to a recipient of its own, as eth-account takes it."""
    recipient = hashlib.sha256(str(nonce).encode()).hexdigest()[:40]
    amount = 1_000_000 + nonce
    coin = {"to": to_checksum_address(recipient), "value": amount * 10**9, "data": "0x"}
    token = {"to": USDC, "value": 0, "data": f"0xa9059cbb{recipient:0>64}{amount:064x}"}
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
        "from": SENDER,
        "path": "m/44'/60'/0'/0/0",
        "fingerprint": "16a93ed0",
        "transaction": {key: hex(item) if isinstance(item, int) else item for key, item in fields},
        "claims": {"reference": f"payroll-{nonce}"},
    }
