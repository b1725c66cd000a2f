"""Input that strays from its standard keeps every check, and is taken where it is harmless."""

import json

import pytest
from eth_abi import encode
from eth_utils import keccak

from harness import ALICE, BOB, account
from harness.bridge import TYPED_DATA
from harness.payments import number, only
from harness.signing import USDC, consent, item, request

SIGN_IN = f"""app.example wants you to sign in with your Ethereum account:
{ALICE.lower()}

URI: https://app.example
Version: 1
Chain ID: 1
Nonce: 12345678
Issued At: 2026-11-02T08:00:00Z"""
STANDARD = {"name": "string", "chainId": "uint256", "verifyingContract": "address"}
PERMIT = {"owner": "address", "spender": "address"} | dict.fromkeys(
    ("value", "nonce", "deadline"), "uint256"
)


def declared(fields):
    return [{"name": name, "type": kind} for name, kind in fields.items()]


def typed(domain_fields, domain, name="Note", fields=None, message=None):
    return {
        "types": {
            "EIP712Domain": declared(domain_fields),
            name: declared(fields or {"text": "string"}),
        },
        "primaryType": name,
        "domain": domain,
        "message": message or {"text": "hi"},
    }


def struct_hash(name, fields, values):
    """EIP-712's hashStruct, for flat structures."""
    members = ",".join(f"{kind} {field}" for field, kind in fields.items())
    words = [
        keccak(text=values[field]) if kind == "string" else encode([kind], [values[field]])
        for field, kind in fields.items()
    ]
    return keccak(keccak(text=f"{name}({members})") + b"".join(words))


def findings(signer, content):
    (review,) = signer.json("review", request(signer, item(content, "typed-data")))["requests"]
    return {finding["code"] for finding in review["findings"]}


def test_a_sign_in_with_a_slip_is_still_held_to_its_site_and_account(signer):
    def arguments(text, origin):
        message = item("0x" + text.encode().hex(), "personal-message", claims={"origin": origin})
        return ["sign", request(signer, message), *consent(signer)]

    assert "bad-sign-in" in signer.ok(*arguments(SIGN_IN, "https://app.example")).text
    for text, origin in [
        (SIGN_IN, "https://other.example"),
        (SIGN_IN.replace(ALICE.lower(), BOB.lower()), "https://app.example"),
    ]:
        assert "claim-mismatch" in signer.fails(3, "danger", *arguments(text, origin))


@pytest.mark.parametrize(
    ("fields", "domain"),
    [
        (
            {"chainId": "uint256", "verifyingContract": "string", "salt": "string"},
            {"chainId": 1337, "verifyingContract": "garden", "salt": "0"},
        ),
        ({"chainId": "uint64", "name": "string"}, {"name": "Garden", "chainId": 1337}),
        ({"name": "string", "plot": "uint8"}, {"name": "Garden", "plot": 4}),
    ],
)
def test_a_domain_is_hashed_as_it_is_declared(watcher, signer, fields, domain):
    file = watcher.file("note.json", typed(fields, domain))
    response = signer.sign(watcher.draft("message", "--from", "cold", "--typed-data", file))
    note = struct_hash("Note", {"text": "string"}, {"text": "hi"})
    digest = keccak(b"\x19\x01" + struct_hash("EIP712Domain", fields, domain) + note)
    (signed,) = watcher.json("broadcast", response)["signatures"]
    assert signed["signature"] == account().unsafe_sign_hash(digest).signature.to_0x_hex()


def test_a_domain_of_its_own_making_binds_no_descriptor(signer):
    descriptor = {
        "context": {"eip712": {"domain": {"name": "Garden"}}},
        "metadata": {"owner": "Garden"},
        "display": {"formats": {"Note(string text)": {"intent": "Leave a note", "fields": []}}},
    }
    signer.ok("descriptor", "add", signer.file("garden.json", descriptor), *consent(signer))
    domain = {"name": "Garden", "chainId": 1, "verifyingContract": BOB}
    assert findings(signer, typed(STANDARD, domain)) == set()
    for fields in (STANDARD | {"verifyingContract": "string"}, dict(reversed(STANDARD.items()))):
        assert findings(signer, typed(fields, domain)) == {"unknown-typed-data"}


def test_a_permit_under_such_a_domain_keeps_its_danger(signer):
    domain = {"name": "USD Coin", "chainId": 1, "verifyingContract": USDC}
    message = {"owner": ALICE, "spender": BOB, "value": 2**256 - 1, "nonce": 0, "deadline": 9}
    for fields in (STANDARD | {"verifyingContract": "string"}, dict(reversed(STANDARD.items()))):
        permit = typed(fields, domain, "Permit", PERMIT, message)
        codes = findings(signer, permit) - {"new-spender"}
        assert codes == {"unlimited-approval", "unknown-typed-data"}


def test_a_chain_id_in_text_is_held_to_the_sites_chain(bridge, watcher):
    watcher.ok("site", "allow", "local", "--wallet", "cold")
    types = TYPED_DATA["types"] | {"EIP712Domain": declared({"chainId": "string"})}
    vote = json.dumps(TYPED_DATA | {"types": types, "domain": {"chainId": "1"}})
    assert "chain id 1," in bridge.call("eth_signTypedData_v4", ALICE, vote)["error"]["message"]


def test_a_link_with_a_label_pays_its_recipient(watcher, net):
    token = net.deploy_token("standard", "USDX", 6, ALICE, 10**9)
    link = f"ethereum:{token}@1337/transfer?address={BOB}&uint256=25e5&label=Order%2042"
    send = ["send", "--from", "cold", "--to"]
    transaction = only(watcher.draft(*send, link))["transaction"]
    assert transaction["to"] == token
    assert transaction["data"].endswith(f"{BOB[2:].lower()}{2_500_000:064x}")
    assert number(only(watcher.draft(*send, f"ethereum:{BOB}?message=Rent&value=7")), "value") == 7

    assert "do not pay it" in watcher.fails(2, "malformed", *send, link + "&amount=9")
    assert BOB in watcher.fails(2, "usage", *send, link, "--amount", "3")
