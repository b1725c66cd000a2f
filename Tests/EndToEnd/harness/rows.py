"""Samples of what the review has built in, encoded by eth-abi and eth-account."""

import json
import os
import re
from dataclasses import dataclass
from typing import Any

from eth_abi.abi import encode
from eth_abi.grammar import parse
from eth_account.messages import encode_typed_data
from eth_utils.address import to_checksum_address
from eth_utils.crypto import keccak

from harness import REPOSITORY, Signer
from harness.signing import item, payment, request

ZERO = "0x" + "00" * 20
ALL_ES = to_checksum_address("0x" + "ee" * 20)
WETH = "0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2"
PERMIT2 = "0x000000000022D473030F116dDEE9F6B43aC78BA3"
STRANGER = to_checksum_address("0x" + "5a" * 20)
UNKNOWN = to_checksum_address("0x" + "c0" * 20)
NAMES = {STRANGER: "STRANGER", UNKNOWN: "UNKNOWN", ZERO: "ZERO"}
WORD = b"\x07" * 32
MAX = 2**256 - 1
DOLLAR = 10**6
DEADLINE = 1_900_000_000
ME = "your wallet cold"
ABOUT_THE_BATCH = {"repeat-payment", "nonce-gap", "high-total-fee"}
NOT_KNOWN = "That is the usual meaning, but the contract is not known here."


@dataclass(frozen=True)
class Sample:
    """A transaction or typed data, a part of its summary, and all the codes of its findings."""

    content: dict[str, Any]
    says: str
    codes: str = ""


def values(types: str, *arguments: object) -> bytes:
    members = parse(f"({types})").components if types else []
    return encode([member.to_type_str() for member in members], arguments)


def calldata(signature: str, *arguments: object) -> bytes:
    types = signature[signature.index("(") + 1 : -1]
    return keccak(text=signature)[:4] + values(types, *arguments)


def send(to: str, data: bytes, value: int = 0) -> dict[str, Any]:
    return payment(0, value, to, data="0x" + data.hex(), gas=900_000)


def call(to: str, signature: str, *arguments: object, value: int = 0) -> dict[str, Any]:
    return send(to, calldata(signature, *arguments), value)


def message(contract: str, encoded_type: str, *fields: object, chain: int = 1) -> dict[str, Any]:
    """Typed data of the first structure in `encoded_type`. A tuple stands for a structure."""
    types = {
        name: [dict(zip(("type", "name"), each.split(), strict=True)) for each in body.split(",")]
        for name, body in re.findall(r"(\w+)\(([^)]*)\)", encoded_type)
    }

    def written(kind: str, value: Any) -> Any:
        if kind.endswith("]"):
            return [written(kind[: kind.rindex("[")], each) for each in value]
        if kind in types:
            pairs = zip(types[kind], value, strict=True)
            return {field["name"]: written(field["type"], each) for field, each in pairs}
        return "0x" + value.hex() if isinstance(value, bytes) else value

    primary = next(iter(types))
    domain = {"chainId": chain, "verifyingContract": contract}
    data = {"types": types, "primaryType": primary, "domain": domain}
    return data | {"message": written(primary, fields)}


def as_item(content: dict[str, Any], nonce: int = 0) -> Any:
    if "types" in content:
        return item(content, "typed-data")
    return item(content | {"nonce": hex(nonce)})


def shortened(text: str) -> str:
    """The text with each address replaced by its name."""
    pattern = r"(0x[0-9a-fA-F]{40})\b(?: \(([^)]*)\))?"
    return re.sub(pattern, lambda found: found[2] or NAMES.get(found[1], found[1]), text)


def check(signer: Signer, samples: list[Sample]) -> None:
    """Reviews the samples as one batch, and compares each review with what it should be."""
    items = [as_item(sample.content, nonce) for nonce, sample in enumerate(samples)]
    reviews = signer.json("review", request(signer, *items))["requests"]
    wrong = []
    for sample, review in zip(samples, reviews, strict=True):
        lines = {line["label"]: line["value"] for line in review["lines"]}
        summary = shortened(lines["Summary"])
        codes = {finding["code"] for finding in review["findings"]} - ABOUT_THE_BATCH
        if sample.says not in summary or codes != set(sample.codes.split()):
            wrong.append(f"wanted {sample.says} [{sample.codes}]\n   got {summary} {sorted(codes)}")
        if "types" in sample.content:
            hashed = encode_typed_data(full_message=sample.content).body
            assert lines["Message Hash"] == "0x" + hashed.hex()
    assert not wrong, "\n".join(wrong)


def keep(name: str, samples: list[Sample]) -> None:
    """Tests/Rows lends the samples to the property tests and the fuzzer."""
    path = REPOSITORY / "Tests" / "Rows" / f"{name}.jsonl"
    text = "".join(json.dumps(each.content, separators=(",", ":")) + "\n" for each in samples)
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(text)
    assert path.read_text() == text, "run this test again with UPDATE_GOLDEN=1"
