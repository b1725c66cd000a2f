"""Inputs for each target to start from, and words for libFuzzer to try in them."""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cbor2
import eth_abi
import rlp
from eth_abi import grammar

from harness import ALICE, REPOSITORY, ur

CASES = REPOSITORY / "Tests/Fuzz/Cases"
VECTORS = REPOSITORY.parent / "shared/vectors"
ADDRESS = "0x[0-9a-fA-F]{40}"
TRANSFER = bytes.fromhex("a9059cbb") + eth_abi.encode(["address", "uint256"], [ALICE, 1])


def files(pattern: str, under: Path = REPOSITORY) -> list[bytes]:
    return [path.read_bytes() for path in sorted(under.glob(pattern)) if path.is_file()]


def found(regex: str, contents: list[bytes]) -> list[str]:
    return sorted({match for text in contents for match in re.findall(regex, text.decode())})


def compact(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def envelopes() -> list[bytes]:
    return files("formats/*.example.json") + files("Tests/Golden/*.json")


def requests() -> list[dict[str, Any]]:
    return [request for text in envelopes() for request in json.loads(text).get("requests", [])]


def json_files() -> Iterator[bytes]:
    yield from (compact(json.loads(text)) for text in envelopes())
    yield from (compact(r["transaction"]) for r in requests() if "transaction" in r)


def messages() -> Iterator[tuple[str, bytes]]:
    texts = files("formats/*.ur") + files("ur/[ce]*.json", VECTORS)
    for frame in found(r"(?i)ur:[a-z0-9-]+/[a-z]{10,}", texts):
        for kind, message in ur.messages([frame]):
            yield kind, message
            content = cbor2.loads(message)
            if kind in ("coldpair-request", "coldpair-response") and 4 in content:
                yield kind, cbor2.dumps({1: 1, 2: cbor2.loads(zlib.decompress(content[4]))})


def ur_files() -> Iterator[bytes]:
    yield from files("formats/*.ur")
    for kind, message in messages():
        size = len(message) // 2 + 1
        halves = [message[:size], message[size:].ljust(size, b"\0"), bytes(size)]
        parts = [[n, 2, len(message), zlib.crc32(message), h] for n, h in enumerate(halves, 1)]
        yield from (f"{kind}/".encode() + body for body in (message, cbor2.dumps(parts)))


def row_samples() -> list[dict[str, Any]]:
    """A transaction or typed data for each of the review's built-in rows."""
    return [json.loads(line) for text in files("Tests/Rows/*.jsonl") for line in text.splitlines()]


def transactions() -> Iterator[bytes]:
    for each in (each for each in row_samples() if "data" in each):
        to, data = (bytes.fromhex(each[key][2:]) for key in ("to", "data"))
        yield b"\x02" + rlp.encode([1, 0, 1, 2, 2**20, to, int(each["value"], 16), data, []])
    texts = files("formats/*.json") + files("transactions/*.json", VECTORS)
    pattern = r'"(?:raw|txbytes|(?:un)?signed\w*)": ?"0x((?:[0-9a-f]{2})+)"'
    yield from map(bytes.fromhex, found(pattern, texts))


def sample(kind: grammar.ABIType) -> Any:
    if kind.is_array:
        return [sample(kind.item_type)] * (kind.arrlist[-1] or (2,))[0]
    if isinstance(kind, grammar.TupleType):
        return [sample(member) for member in kind.components]
    assert isinstance(kind, grammar.BasicType)
    values = {
        "address": ALICE,
        "bool": True,
        "string": "a",
        "bytes": b"a" if kind.sub else TRANSFER,
    }
    return values.get(kind.base, 1)


def calls() -> Iterator[bytes]:
    """Each function that the review knows without a row, at each contract that those name."""
    folders = ["Review/Calls", "Review/Safe", "Ethereum/Contracts"]
    sources = [text for folder in folders for text in files(f"Sources/{folder}/*.swift")]
    joined = [re.sub(rb'"\s+\+ "', b"", text) for text in sources]
    for declaration in found(r'"([a-z]\w+\([\w ,()\[\]]*\))"', joined):
        types = re.sub(r" \w+(?=[,)])| ", "", declaration[declaration.index("(") :])
        members = [] if types == "()" else grammar.parse(types).components
        encoded = eth_abi.encode([m.to_type_str() for m in members], [sample(m) for m in members])
        for contract in [ALICE, *found(ADDRESS, sources)]:
            yield f"{declaration}\n".encode() + bytes.fromhex(contract[2:]) + encoded


def descriptor_tests() -> Iterator[tuple[Path, Any]]:
    for path in sorted(VECTORS.glob("erc7730/**/*.tests.json")):
        listing = json.loads(path.read_text())
        for test in listing["tests"]:
            yield path.parent / listing["descriptor"], test.get("rawTx") or test["data"]


def descriptors() -> Iterator[bytes]:
    for path, request in descriptor_tests():
        descriptor = json.loads(path.read_text())
        included = json.loads((path.parent / descriptor.get("includes", path.name)).read_text())
        includes = included if "includes" in descriptor else {}
        yield compact({"descriptor": descriptor, "includes": includes, "request": request})


def typed_data() -> Iterator[bytes]:
    yield from (compact(each) for each in row_samples() if "types" in each)
    yield from (compact(r["typedData"]) for r in requests() if "typedData" in r)
    yield from (bytes.fromhex(r["message"][2:]) for r in requests() if "message" in r)
    yield from (compact(data) for _, data in descriptor_tests() if isinstance(data, dict))
    for text in files("typed-data/metamask-*.json", VECTORS):
        yield from (compact(case["data"]) for case in json.loads(text))


def keystores() -> list[bytes]:
    own = files("formats/vault.example/sign/keystore/*") + files("formats/backup.example")
    return own + files("keystores/*", VECTORS)


# Each target's seeds beside its kept cases, and the folders whose strings make its dictionary.
TARGETS: dict[str, tuple[Callable[[], Any], list[str]]] = {
    "json": (
        json_files,
        ["Codecs/JSON", "Envelope", "Ethereum/Transactions", "Vault/Trust", "Payments/Safes/Files"],
    ),
    "cbor": (lambda: [message for _, message in messages()], []),
    "ur": (ur_files, ["Envelope"]),
    "rlp": (transactions, []),
    "abi": (calls, ["Ethereum/Contracts", "Ethereum/Chains", "Review/Safe"]),
    "typed-data": (typed_data, ["Ethereum/Messages", "Review/Messages"]),
    "descriptor": (descriptors, ["Review/Descriptors"]),
    "sheet": (
        list,
        ["Codecs/Sheets", "AddressBook", "Ethereum/Chains", "Payments/Payouts", "Prices/Stored"],
    ),
    "workbook": (list, ["Spreadsheets"]),
    "keystore": (keystores, ["Keys/Keystores"]),
    "proof": (lambda: files("formats/proof.example.json"), ["Books/Proofs", "Review/Messages"]),
    "watcher-export": (list, ["Exports", "Envelope/Requests"]),
    "node": (list, ["Node", "Ethereum/Transactions"]),
}
EDGES = [str(2**bits + step) for bits in (31, 32, 53, 63, 64, 256) for step in (-1, 0)]


def seeds(target: str) -> list[bytes]:
    return [*files(f"{target}/*", CASES), *TARGETS[target][0]()]


def dictionary(target: str) -> str:
    sources = [text for name in TARGETS[target][1] for text in files(f"Sources/{name}/**/*.swift")]
    words = [word.encode() for word in found(r'"([\w$#@.:/-]{2,42})"', sources) + EDGES]
    words += [bytes.fromhex(address[2:]) for address in found(ADDRESS, sources)]
    words += [b"\xff" * 8, b"\xff" * 32, b"f" * 16, b"f" * 64, "\u202e".encode(), b"\\u001b"]
    return "".join('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in words)
