"""Requests to sign, and a look inside a signer's home."""

import hashlib
import json
from pathlib import Path
from typing import Any
from uuid import uuid4

from harness import ALICE, BOB, Signer

ETHER = 10**18
USDC = "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48"
OTHER_WORDS = "legal winner thank year wave sausage worth useful legal winner thank yellow"
UPGRADE_BACKUP = "before-upgrade.backup"
KEY = "0x" + "46" * 32  # EIP-155's example
KEY_ADDRESS = "0x9d8A62f656a8d1615C1294fd71e9CFb3E4855A4F"


def payment(nonce: int = 0, value: int = ETHER, to: str = BOB, **fields: Any) -> dict[str, Any]:
    """A JSON-RPC transaction on Ethereum."""
    numbers = {"type": 2, "chainId": 1, "nonce": nonce, "value": value, "gas": 60_000}
    fees = {"maxFeePerGas": 30 * 10**9, "maxPriorityFeePerGas": 10**9}
    whole = {**numbers, **fees, "to": to, "data": "0x", **fields}
    return {key: hex(item) if isinstance(item, int) else item for key, item in whole.items()}


def token_call(selector: str, amount: int, nonce: int = 0, party: str = BOB) -> dict[str, Any]:
    return payment(nonce, 0, USDC, data=f"{selector}{party[2:].lower():0>64}{amount:064x}")


def item(content: Any, kind: str = "transaction", sender: str = ALICE, **more: Any) -> Any:
    keys = {"transaction": "transaction", "authorization": "authorization"}
    key = keys.get(kind, "typedData" if kind.startswith("typed") else "message")
    return {"id": str(uuid4()), "kind": kind, "from": sender, key: content, **more}


def request(signer: Signer, *items: Any) -> Path:
    """A request file. A bare transaction stands for one from ALICE."""
    requests = [each if "kind" in each else item(each) for each in items]
    document = {"format": "coldpair-request", "version": 1, "requests": requests}
    return signer.file(signer.unused_path("request", "json").name, document)


def consent(signer: Signer) -> list[object]:
    return ["--yes", *signer.unlock]


def sign(signer: Signer, *items: Any, allow: str | None = None) -> Any:
    allowed = ["--allow", allow] if allow else []
    return signer.json("sign", request(signer, *items), *consent(signer), *allowed)["responses"]


def importing(signer: Signer, name: str, form: str, content: object) -> list[object]:
    """The arguments that import `content`."""
    source = ["--format", form, "--file", signer.file(f"{name}.secret", content)]
    return ["wallet", "import", name, *source, *signer.unlock, "--light-kdf"]


def wallets(signer: Signer) -> dict[str, Any]:
    return {wallet["name"]: wallet for wallet in signer.json("wallet", "list")["wallets"]}


def manifest_path(signer: Signer) -> Path:
    return signer.home / "sign" / "manifest.json"


def manifest(signer: Signer) -> Any:
    return json.loads(manifest_path(signer).read_text())


def wallet_file(signer: Signer, name: str = "cold") -> Path:
    listed = next(wallet for wallet in manifest(signer)["wallets"] if wallet["name"] == name)
    return signer.home / "sign" / "keystore" / str(listed["file"])


def digests(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in files
    }


def edit(path: Path, old: str, new: str) -> None:
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
