"""Each finding that needs no past, through the real signer: its severity, and what gets past it."""

import json

import pytest

from harness import ALICE, BOB, REPOSITORY
from harness.signing import consent, item, payment, request, token_call

ZERO = "0x" + "00" * 20
SAFE = json.loads((REPOSITORY / "Tests/Golden/safe.json").read_text())["requests"][0]
UNPROTECTED = {"nonce": "0x0", "gas": "0x5208", "gasPrice": "0x1", "to": BOB, "value": "0x1"}
LOOKS_LIKE_ALICE = ALICE[:6].lower() + "0" * 32 + ALICE[-4:].lower()


def message(content):
    return item("0x" + content.hex(), "personal-message")


def note(**domain):
    types = {"Note": [{"name": "text", "type": "string"}]}
    data = {"types": types, "primaryType": "Note", "domain": domain, "message": {"text": "hi"}}
    return item(data, "typed-data")


def safe(**changes):
    data = SAFE["typedData"]
    return item(data | {"message": data["message"] | changes}, "typed-data")


DANGERS = {
    "delegatecall": safe(to=BOB, data="0x"),
    "safe-config": safe(),
    "unlimited-approval": token_call("0x095ea7b3", 2**128),
    "delegation": item({"chainId": "0x1", "address": BOB, "nonce": "0x0"}, "authorization"),
    "blind-hash": message(bytes(range(32))),
    "no-replay-protection": UNPROTECTED,
    "high-fee": payment(gas=100_001, maxFeePerGas=10**12),
    "lookalike-address": payment(to=LOOKS_LIKE_ALICE),
    "burn-address": payment(to=ZERO),
    "claim-mismatch": item(
        token_call("0xa9059cbb", 1), claims={"token": {"symbol": "DAI", "decimals": 18}}
    ),
}
LESSER = {
    "unknown-call": ("warning", payment(data="0x12345678")),
    "unknown-typed-data": ("warning", note(name="Notes", chainId=1)),
    "unknown-token": ("warning", token_call("0xa9059cbb", 1) | {"chainId": "0x539"}),
    "cannot-be-mined": ("warning", payment(gas=20_999)),
    "bad-sign-in": (
        "warning",
        message(b"a.example wants you to sign in with your Ethereum account:"),
    ),
    "any-network": ("notice", note(verifyingContract=BOB)),
}


def severities(signer, file):
    [reviewed] = signer.json("review", file)["requests"]
    return {finding["code"]: finding["severity"] for finding in reviewed["findings"]}


@pytest.mark.parametrize("code", DANGERS)
def test_only_its_own_code_passes_a_danger(signer, code):
    file = request(signer, DANGERS[code])
    assert severities(signer, file)[code] == "danger"
    sign = ["sign", file, *consent(signer)]
    assert code in signer.fails(3, "danger", *sign, "--allow", "paid-before")
    assert len(signer.json(*sign, "--allow", code)["responses"]) == 1


@pytest.mark.parametrize("code", LESSER)
def test_consent_passes_a_warning_or_a_notice(signer, code):
    severity, content = LESSER[code]
    file = request(signer, content)
    assert severities(signer, file)[code] == severity
    assert len(signer.json("sign", file, *consent(signer))["responses"]) == 1


def test_a_no_is_reported_to_a_script_as_declined(signer):
    with signer.at_terminal(
        "--json", "sign", request(signer, payment()), *signer.unlock
    ) as terminal:
        terminal.answer("[y/N]", "n")
        assert terminal.finish() == 3
        printed = terminal.transcript[terminal.transcript.rindex(b'{\r\n  "error"') :]
    assert json.loads(printed)["error"]["code"] == "declined"
