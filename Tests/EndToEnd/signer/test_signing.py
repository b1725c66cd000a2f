"""From a request to a signature: which key, which checks, and what the journal keeps."""

import csv
import io

import pytest
from eth_account import Account
from eth_account.messages import encode_defunct, encode_typed_data
from eth_utils import keccak

from harness import ALICE, BOB, CAROL, MNEMONIC, account
from harness.signing import (
    ETHER,
    KEY,
    KEY_ADDRESS,
    USDC,
    consent,
    importing,
    item,
    payment,
    request,
    sign,
    token_call,
)

NOTE = {
    "types": {
        "EIP712Domain": [{"name": "name", "type": "string"}],
        "Note": [{"name": "text", "type": "string"}],
    },
    "primaryType": "Note",
    "domain": {"name": "Notes"},
    "message": {"text": "hello"},
}


def derived(path, passphrase=""):
    Account.enable_unaudited_hdwallet_features()
    return Account.from_mnemonic(MNEMONIC, passphrase, account_path=path)


def raw(owner, transaction):
    return owner.sign_transaction(transaction).raw_transaction.to_0x_hex()


def codes(signer, *items):
    reviewed = signer.json("review", request(signer, *items))["requests"]
    return [finding["code"] for each in reviewed for finding in each["findings"]]


def test_each_kind_is_signed_as_eth_account_signs_it_and_journalled(signer):
    authorization = {"chainId": "0x1", "address": CAROL, "nonce": "0x5"}
    responses = sign(
        signer,
        payment(),
        item("0x68656c6c6f", "personal-message"),
        item(NOTE, "typed-data"),
        item("0x68656c6c6f", "plain-message"),
        item(authorization, "authorization"),
        allow="delegation",
    )
    delegation = account().sign_authorization({"chainId": 1, "address": CAROL, "nonce": 5})
    expected = [
        account().sign_message(encode_defunct(b"hello")),
        account().sign_message(encode_typed_data(full_message=NOTE)),
        account().unsafe_sign_hash(keccak(b"hello")),
        account().unsafe_sign_hash(delegation.authorization_hash),
    ]
    assert responses[0]["raw"] == raw(account(), payment())
    assert [r["signature"] for r in responses[1:]] == [e.signature.to_0x_hex() for e in expected]
    entries = signer.json("log")["entries"]
    assert entries[0]["hash"] == responses[0]["hash"]
    assert [e["signingHash"] for e in entries[1:]] == [e.message_hash.to_0x_hex() for e in expected]
    assert entries[-1]["accepted"] == ["delegation"]


def test_a_batch_finds_each_key_and_keeps_its_order(signer):
    signer.ok(*importing(signer, "k", "key", KEY))
    signer.ok(*importing(signer, "live", "mnemonic", MNEMONIC), "--scheme", "ledger-live")
    odd = "m/44'/820'/7'/1/4000"
    owners = [
        (account(), {}),
        (account(500), {}),
        (Account.from_key(KEY), {"path": "m/44'/60'/0'/0/0"}),
        (derived("m/44'/60'/12'/0/0"), {}),
        (derived(odd), {"path": odd, "fingerprint": "00000000"}),
    ]
    batch = [(*owners[n % 5], payment(n // 5, n + 1)) for n in range(150)]
    items = [item(tx, sender=owner.address, **hints) for owner, hints, tx in batch]
    responses = sign(signer, *items)
    assert [response["id"] for response in responses] == [each["id"] for each in items]
    assert [response["raw"] for response in responses] == [raw(o, tx) for o, _, tx in batch]


@pytest.mark.parametrize(
    "stranger", [{"sender": CAROL}, {"path": "m/44'/60'/0'/0/1"}, {"path": "m/1'"}]
)
def test_one_request_that_is_not_ours_stops_the_batch(signer, stranger):
    batch = request(signer, item(payment(), sender=account(2).address), item(payment(), **stranger))
    signer.fails(3, "not-ours", "sign", batch, *consent(signer), "-o", "response.json")
    assert not (signer.folder / "response.json").exists()
    assert signer.json("log")["entries"] == []


def test_a_passphrase_is_asked_for_only_by_its_own_wallet(signer):
    passphrase = ["--passphrase-file", signer.file("passphrase", "more")]
    signer.ok(*importing(signer, "hidden", "mnemonic", MNEMONIC), *passphrase)
    sign(signer, item(payment(), sender=account(9).address))
    signer.fails(3, "not-ours", "owns", CAROL, *signer.unlock)
    owner = derived("m/44'/60'/0'/0/3", "more")
    arguments = ["sign", request(signer, item(payment(), sender=owner.address)), *consent(signer)]
    signer.fails(2, "no-terminal", *arguments)
    assert signer.json(*arguments, *passphrase)["responses"][0]["raw"] == raw(owner, payment())


def test_a_bare_input_takes_its_signer_from_the_option(signer):
    bare = ["sign", signer.file("bare.json", payment()), *consent(signer)]
    assert "--from" in signer.fails(2, "usage", *bare)
    assert signer.json(*bare, "--from", ALICE)["responses"][0]["raw"] == raw(account(), payment())
    named = ["sign", request(signer, payment()), *consent(signer)]
    signer.fails(2, "usage", *named, "--from", KEY_ADDRESS)


def test_nothing_is_signed_without_consent_the_password_or_a_place_to_write(signer):
    arguments = ["sign", request(signer, payment())]
    signer.fails(2, "no-terminal", *arguments, *signer.unlock)
    signer.fails(2, "no-terminal", *arguments, "--yes")
    signer.fails(3, "wrong-password", *arguments, "--yes", "--password-file", signer.file("p", "x"))
    signer.fails(2, "exists", *arguments, *consent(signer), "-o", signer.file("taken.json", ""))
    signer.fails(2, "usage", *arguments, *consent(signer), "--allow", "everything")
    assert signer.json("log")["entries"] == []


def test_a_danger_is_refused_before_the_password_unless_allowed(signer):
    unlimited = token_call("0x095ea7b3", 2**128)
    refusal = ["sign", request(signer, unlimited), "--yes", "--allow", "high-fee"]
    assert "unlimited-approval" in signer.fails(3, "danger", *refusal)
    assert sign(signer, unlimited, allow="unlimited-approval")[0]["raw"] == raw(
        account(), unlimited
    )


def test_review_needs_no_vault_and_makes_none(blank_signer):
    outcome = blank_signer.ok("review", request(blank_signer, payment()))
    assert BOB in outcome.stdout and "1 ETH" in outcome.stdout
    assert not blank_signer.home.exists()


def test_the_journal_informs_later_reviews(signer):
    first = item(payment(), claims={"reference": "rent"})
    assert sign(signer, first) == sign(signer, first)
    assert codes(signer, first) == []
    assert codes(signer, payment(0, 2 * ETHER)) == ["nonce-reuse"]
    assert codes(signer, payment(1)) == ["repeat-payment"]
    assert "paid-before" in codes(signer, item(payment(1, 7), claims={"reference": "rent"}))
    twin = (BOB[:6] + "0" * 32 + BOB[-4:]).lower()
    assert codes(signer, payment(1, to=twin)) == ["lookalike-address"]


def test_the_log_is_filtered_and_exported(signer):
    formula = item(token_call("0xa9059cbb", 1_500_000, 1, CAROL), claims={"reference": "=1+1"})
    sign(signer, payment(), formula, item(payment(chainId=10), sender=account(1).address))

    def numbers(*filters):
        return [entry["number"] for entry in signer.json("log", *filters)["entries"]]

    assert numbers() == numbers("--since", "2001-01-01") == [2, 3, 4]
    assert numbers("--all") == [1, 2, 3, 4]
    assert numbers("--to", CAROL) == numbers("--reference", "=1+1") == [3]
    assert numbers("--chain-id", 10) == numbers("--last", 1) == [4]
    assert numbers("--from", ALICE) == [2, 3]
    assert numbers("--until", "2001-01-01") == []
    signer.fails(2, "usage", "log", "--since", "01/02/2026")

    rows = list(csv.DictReader(io.StringIO(signer.ok("log", "--csv", "--all").stdout)))
    wanted = ["to", "token", "symbol", "amount", "smallest_units", "reference"]
    assert [rows[2][name] for name in wanted] == [CAROL, USDC, "USDC", "1.5", "1500000", "'=1+1"]
    assert "cold" in rows[0]["text"]
    assert f"1.5 USDC to {CAROL}" in signer.ok("log").text
