"""A reader written from formats/ alone opens what the signer writes, and the examples."""

import hashlib
import hmac
import json
import re
import shutil
import zlib

import cbor2
import jsonschema
import pycddl
import pytest
from Crypto.Cipher import ChaCha20_Poly1305

from harness import ALICE, BOB, PASSWORD, REPOSITORY
from harness.guide_stage import DESCRIPTOR
from harness.safe_requests import card, rows, signing
from harness.safes import create_safe
from harness.signing import ETHER, KEY, consent, importing, item, payment, request, sign, token_call

FORMATS = REPOSITORY / "formats"


def validated(name, text):
    document = json.loads(text)
    jsonschema.validate(document, json.loads((FORMATS / f"{name}.schema.json").read_text()))
    return document


def subkey(parameters, label):
    cost = {name: parameters[name] for name in "nrp"}
    key = hashlib.scrypt(
        PASSWORD.encode(), salt=bytes.fromhex(parameters["salt"]), dklen=32, **cost
    )
    return hmac.digest(key, label.encode(), "sha256")


def tag(parameters, label, message):
    return hmac.digest(subkey(parameters, label), message, "sha256").hex()


def parts(rules, rule, value):
    """Follow the rules into an entry's record, since pycddl goes wrong on arrays of arrays."""
    body = re.search(rf"^{rule} = (.*)", rules, re.MULTILINE)[1]
    if rule == "record":
        members = zip(body.strip("[]").split(", "), value, strict=True)
        return [part for name, member in members for part in parts(rules, name, member)]
    if body.startswith("[* "):
        assert isinstance(value, list)
        return [(body.strip("[* ]"), element) for element in value]
    return [(rule, value)]


def check_entry(rules, entry):
    if entry[1] == "sign-request":
        assert 'signed-request = [uint, "sign-request", record]' in rules and len(entry) == 3
        checks = [("uint", entry[0]), *parts(rules, "record", entry[2])]
    else:
        checks = [("signed" if entry[1] == "sign" else "changed", entry)]
    for rule, part in checks:
        pycddl.Schema(f"root = {rule}\n{rules}").validate_cbor(cbor2.dumps(part))


def read_journal(content, head):
    assert content[:32] == b"coldpair-journal version 1     \n"
    rules, entries, start = (FORMATS / "journal.cddl").read_text(), [], 32
    while start < len(content):
        end = start + 4 + int.from_bytes(content[start : start + 4], "big")
        assert content[end : end + 32] == hashlib.sha256(content[start - 32 : end]).digest()
        entries.append(cbor2.loads(content[start + 4 : end]))
        check_entry(rules, entries[-1])
        start = end + 32
    assert head == {"entries": len(entries), "bytes": start, "head": "0x" + content[-32:].hex()}
    return entries


def read_vault(folder):
    """Check every file, and return them as a backup packs them, with the journal's entries."""
    sealed = (folder / "manifest.json").read_bytes()
    manifest = validated("vault", sealed)
    parameters = manifest["kdfparams"]
    mac = tag(parameters, "coldpair manifest", sealed[:-70])
    assert sealed[-70:] == f'0x{mac}"\n}}\n'.encode()
    assert manifest["passwordCheck"] == "0x" + tag(parameters, "coldpair password check", b"")
    files = [(folder / "keystore" / wallet["file"]).read_bytes() for wallet in manifest["wallets"]]
    for wallet, content in zip(manifest["wallets"], files, strict=True):
        file = validated("wallet-file", content)
        assert hashlib.sha256(content).hexdigest() == wallet["sha256"]
        assert (file["id"], file["crypto"]["kdfparams"]) == (wallet["id"], parameters)
        validated("pairing", json.dumps(wallet["pairing"]))
    journal = (folder / "journal").read_bytes()
    return [sealed, files, journal], read_journal(journal, manifest["journal"])


def read_backup(path):
    line, sealed = path.read_bytes().split(b"\n", 1)
    header = validated("backup", line)
    assert header["check"] == tag(header["kdfparams"], "coldpair backup check", b"")
    key = subkey(header["kdfparams"], "coldpair backup encryption")
    cipher = ChaCha20_Poly1305.new(key=key, nonce=bytes.fromhex(header["nonce"]))
    cipher.update(line + b"\n")
    return cbor2.loads(cipher.decrypt_and_verify(sealed[:-16], sealed[-16:]))


def test_what_the_signer_writes_follows_the_pages(signer):
    signer.ok(*importing(signer, "k", "key", KEY))
    shares = ["--shares", "2/3", "--scheme", "ledger-live", "-o", "shares.txt"]
    signer.ok("wallet", "create", "s", *shares, *signer.unlock)
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    token = ["--chain-id", 5, "--symbol", "T", "--decimals", 2]
    signer.ok("token", "add", BOB, *token, *consent(signer))
    signer.ok("policy", "set", FORMATS / "policy.example.json", *consent(signer))
    message = item("0x6869", "personal-message")
    first = sign(signer, payment(), token_call("0x095ea7b3", 5, 1), message)[0]
    signer.ok("backup", "vault.backup", *signer.unlock)

    files, entries = read_vault(signer.home / "sign")
    assert read_backup(signer.folder / "vault.backup") == files
    actions = ["wallet"] * 3 + ["contact", "token", "policy"] + ["sign-request"] * 3
    assert [entry[1] for entry in entries] == actions
    (body, *details, copy), bob = entries[6][2], bytes.fromhex(BOB[2:])
    assert details == [[], None, []] and isinstance(cbor2.loads(copy[0]), dict)
    assert body[:4] == ["transaction", bytes.fromhex(ALICE[2:]), 1, 0]
    outflow = ["payment", 1, None, ETHER.to_bytes(8, "big"), bob]
    assert body[8:] == [[outflow], bob, bytes.fromhex(first["hash"][2:]), []]


def test_what_version_2_adds_follows_the_pages(net, signer):
    safe = create_safe(net, [ALICE], 1)
    signer.ok("safe", "add", "t", signer.file("card.json", card(safe)), *consent(signer))
    signer.ok("contract", "add", "c", BOB, "--chain-id", 1, "--function", "f()", *consent(signer))
    (signer.folder / "registry").mkdir()
    signer.file("registry/pool.json", DESCRIPTOR)
    signer.ok("descriptor", "add", "registry", *consent(signer))
    rules = {"limits": [{"chainId": net.chain_id, "budget": "1"}]}
    policy = {"wallets": {"t": rules, "cold": {"strict": True}}}
    validated("policy", json.dumps(policy))
    signer.ok("policy", "set", signer.file("policy.json", policy), *consent(signer))
    asked = signing(safe.transaction(BOB, 5), rows=rows("r1"))
    validated("request", request(signer, asked).read_text())
    sign(signer, asked)

    (sealed, _, _), entries = read_vault(signer.home / "sign")
    [packed] = json.loads(sealed)["descriptorFolders"][0]["descriptors"]
    assert json.loads(zlib.decompress(bytes.fromhex(packed["zlib"]))) == DESCRIPTOR
    actions = ["safe", "contract", "descriptor", "policy", "sign-request"]
    assert [entry[1] for entry in entries[1:]] == actions
    address, intent = bytes.fromhex(safe.address[2:]), safe.transaction(BOB, 5).safe_tx_hash
    use = ["signature", address, 0, "signature", intent, False, ["r1"]]
    assert entries[-1][2][1:4] == [[[address, "r1"]], use, []]


def test_a_payrolls_claims_are_in_the_journal(signer):
    claims = {"name": "Kim", "conversion": {"amount": "3000", "currency": "USD", "rate": "3000"}}
    sign(signer, item(payment(), claims=claims))
    _, entries = read_vault(signer.home / "sign")
    assert entries[-1][2][3] == [{1: "Kim", 3: {1: "3000", 2: "USD", 3: "3000"}}]


def test_the_examples_follow_the_pages():
    files, _ = read_vault(FORMATS / "vault.example" / "sign")
    assert read_backup(FORMATS / "backup.example") == files
    validated("policy", (FORMATS / "policy.example.json").read_text())


@pytest.mark.parametrize("example", ["vault", "backup"])
def test_the_signer_opens_the_examples(blank_signer, example):
    if example == "vault":
        shutil.copytree(FORMATS / "vault.example", blank_signer.home)
    else:
        blank_signer.ok("restore", FORMATS / "backup.example", *blank_signer.unlock)
    blank_signer.ok("owns", ALICE, *blank_signer.unlock)
    assert [entry["reference"] for entry in blank_signer.json("log")["entries"]] == ["2026-12-001"]
