"""The signer's review of one Safe transaction with very many rows."""

import json
import sys
import uuid
from collections.abc import Iterator
from pathlib import Path

from figure import Figure
from programs import Signer
from timing import best, growth
from workload import ACCOUNT, USDC, payee, write_request

from devnet import calldata
from devnet.safe import ADDRESSES

SAFE, NOBODY = payee(-1), "0x" + "00" * 20
DOMAIN = "uint256 chainId,address verifyingContract"
SAFE_TX = (
    "address to,uint256 value,bytes data,uint8 operation,uint256 safeTxGas,uint256 baseGas,"
    "uint256 gasPrice,address gasToken,address refundReceiver,uint256 nonce"
)


def safe_review(folder: Path) -> Iterator[Figure]:
    signer, screen = Signer(folder / "signer", is_light=True), folder / "screen.txt"
    one = write_request(folder, range(1))
    usual_file, tenfold_file = _write_request(folder, 300), _write_request(folder, 3000)
    starting, usual, tenfold = best(
        lambda: signer.run("review", one),
        lambda: signer.run("review", usual_file),
        lambda: signer.run("review", tenfold_file, output=screen),
    )
    if payee(2999) not in screen.read_text():
        sys.exit("the review does not show the last row")
    usual, tenfold = usual.beyond(starting), tenfold.beyond(starting)
    yield Figure("Safe review: 300 rows, beyond the start", 1000 * usual.seconds, "ms")
    yield from growth("Safe review", usual, tenfold)


def _write_request(folder: Path, count: int) -> Path:
    calls = b"".join(_packed_transfer(row) for row in range(count))
    message = {
        "to": ADDRESSES["1.4.1"]["multiSendCallOnly"],
        "data": "0x" + calldata("multiSend(bytes)", calls).hex(),
        "operation": 1,
        **dict.fromkeys(("value", "safeTxGas", "baseGas", "gasPrice", "nonce"), 0),
        **dict.fromkeys(("gasToken", "refundReceiver"), NOBODY),
    }
    request = {
        "id": str(uuid.UUID(int=count, version=4)),
        "kind": "typed-data",
        "from": ACCOUNT.address,
        "typedData": {
            "types": {"EIP712Domain": _members(DOMAIN), "SafeTx": _members(SAFE_TX)},
            "primaryType": "SafeTx",
            "domain": {"chainId": 1, "verifyingContract": SAFE},
            "message": message,
        },
        "claims": {"rows": [{"reference": f"payroll-{row}"} for row in range(count)]},
    }
    path = folder / f"safe-{count}.json"
    path.write_text(json.dumps({"format": "coldpair-request", "version": 1, "requests": [request]}))
    return path


def _packed_transfer(row: int) -> bytes:
    """MultiSend packs a call as its operation, target, value, length and data."""
    data = calldata("transfer(address,uint256)", payee(row), 1_000_000 + row)
    return b"\0" + bytes.fromhex(USDC[2:]) + bytes(32) + len(data).to_bytes(32) + data


def _members(declaration: str) -> list[dict[str, str]]:
    pairs = (member.split() for member in declaration.split(","))
    return [{"name": name, "type": kind} for kind, name in pairs]
