"""What an auditor's check finds in a proof that was edited, or that lies."""

import json

import pytest
from eth_account.messages import encode_defunct
from eth_utils import keccak

from devnet import ETHER, Devnet
from harness import ALICE, BOB, CAROL, account
from harness.proofs import (
    EXAMPLE,
    FORMATS,
    SCHEMA,
    exported,
    run_script,
    totals,
    trip,
)
from harness.safes import create_safe


def signed_anew(proof):
    """What a dishonest holder of the test wallet's keys would make of an edited proof."""
    block, assets = proof["block"], proof["assets"]
    lines = [f"time {block['time']}"]
    lines += [f"asset {asset['id']} {asset['decimals']} {asset['symbol']}" for asset in assets]
    for entry in proof["addresses"]:
        lines += [f"address {entry['address']}"]
        lines += [f"balance {entry['balances'][asset['id']]}" for asset in assets]
        if safe := entry.get("safe"):
            lines += [f"threshold {safe['threshold']}", *(f"owner {o}" for o in safe["owners"])]
            lines += [f"module {module}" for module in safe["modules"]]
    digest = keccak(text="\n".join(lines)).hex()
    keys = {account(index).address: account(index) for index in range(2)}
    for entry in proof["addresses"]:
        for item in entry["signatures"]:
            message = item["message"].split("\n")
            message[3] = f"Address: {entry['address']}"
            message[7:] = [f"Block hash: {block['hash']}", f"Holdings: 0x{digest}"]
            item["message"] = "\n".join(message)
            signed = keys[item["signer"]].sign_message(encode_defunct(text=item["message"]))
            item["signature"] = signed.signature.to_0x_hex()
    return proof


def claim_as_safe(proof, address):
    entry = proof["addresses"][2]
    entry.update(address=address, balances=dict.fromkeys(entry["balances"], "0"))


def test_only_a_node_finds_out_a_signed_lie(net, watcher, signer, company, auditor):
    trip(watcher, signer, "company")
    path = exported(watcher)
    strangers = create_safe(net, [BOB, CAROL], 2).address
    for lie, cause in [
        (lambda p: p["addresses"][0]["balances"].update(coin="7"), f"balance of {ALICE}"),
        (lambda p: p["addresses"][2]["safe"].update(threshold=1), "threshold"),
        (lambda p: p["addresses"][2]["safe"]["owners"].pop(), "owners"),
        (lambda p: p["addresses"][2]["safe"]["modules"].append(BOB), "modules"),
        (lambda p: p["assets"][1].update(decimals=0), "decimals"),
        (lambda p: p["assets"][0].update(decimals=0), "decimals of the coin"),
        (lambda p: p["block"].update(time=1), "time of block"),
        (lambda p: claim_as_safe(p, strangers), "no Safe at"),
        (lambda p: claim_as_safe(p, p["assets"][1]["id"]), "is not a Safe"),
    ]:
        proof = json.loads(path.read_text())
        lie(proof)
        forged = auditor.file("forged.json", signed_anew(proof))
        assert not auditor.json("proof", "verify", forged)["checkedByNode"]
        assert cause in auditor.fails(3, "mismatch", "proof", "verify", forged, "--rpc", net.url)
    with Devnet(chain_id=5) as other:
        auditor.fails(3, "wrong-chain", "proof", "verify", path, "--rpc", other.url)


def test_a_node_without_the_state_checks_nothing(net, watcher, signer, auditor):
    trip(watcher, signer, "cold")
    path = exported(watcher)
    net.mine(5)
    net.faults.state_depth = 2
    assert "archive" in auditor.fails(1, "node-refused", "proof", "verify", path, "--rpc", net.url)


def test_the_example_passes_every_checker(auditor):
    SCHEMA.validate(json.loads(EXAMPLE.read_text()))
    assert totals(auditor.json("proof", "verify", EXAMPLE))["ETH"] == (15 * ETHER, ETHER)
    assert run_script(EXAMPLE).returncode == 0
    assert auditor.json("--version")["formats"]["proof"] == 1
    assert "proof verify" in auditor.fails(2, "wrong-kind", "broadcast", EXAMPLE)
    request = FORMATS / "request.example.json"
    assert "a request" in auditor.fails(2, "wrong-kind", "proof", "verify", request)


def repeat_signature(proof):
    signatures = proof["addresses"][2]["signatures"]
    signatures[1] = signatures[0]


def swap_signature(proof):
    key, _, safe, _ = proof["addresses"]
    key["signatures"][0]["signature"] = safe["signatures"][0]["signature"]


def strip_signatures(proof):
    for entry in proof["addresses"]:
        entry.update(signatures=[], status="unsigned")


def sign_for_a_stranger(proof):
    signatures = [dict(proof["addresses"][0]["signatures"][0])]
    proof["addresses"][3].update(signatures=signatures, status="signed")
    signed_anew(proof)


@pytest.mark.parametrize(
    ("edit", "status", "code", "cause"),
    [
        (lambda p: p.update(text="Audit 2027"), 3, "mismatch", "Text: Audit 2027"),
        (lambda p: p.update(chainId=1), 3, "mismatch", '"Chain: 1"'),
        (lambda p: p["block"].update(number=999), 3, "mismatch", "Block: 999"),
        (lambda p: p["block"].update(hash="0x" + "11" * 32), 3, "mismatch", "Block hash"),
        (lambda p: p["addresses"][3]["balances"].update(coin="9"), 3, "mismatch", "a balance"),
        (lambda p: p["addresses"][2]["safe"].update(threshold=1), 3, "mismatch", "Safe's setup"),
        (lambda p: p["assets"][1].update(symbol="USDC"), 3, "mismatch", "an asset"),
        (lambda p: p["addresses"].pop(), 3, "mismatch", "an address"),
        (lambda p: p["addresses"][3].update(status="signed"), 3, "mismatch", "0 of the 1"),
        (lambda p: p["addresses"][2]["signatures"].pop(), 3, "mismatch", "1 of the 2"),
        (lambda p: p["addresses"].append(p["addresses"][0]), 2, "malformed", "listed twice"),
        (repeat_signature, 3, "mismatch", "signs twice"),
        (swap_signature, 3, "wrong-signature", ALICE),
        (strip_signatures, 3, "wrong-signature", "no signature"),
        (sign_for_a_stranger, 3, "mismatch", "nor one of its stated owners"),
    ],
)
def test_an_edited_file_fails_with_the_cause(auditor, edit, status, code, cause):
    proof = json.loads(EXAMPLE.read_text())
    edit(proof)
    path = auditor.file("edited.json", proof)
    assert cause in auditor.fails(status, code, "proof", "verify", path)
    assert run_script(path).stderr.startswith("FAILED")
