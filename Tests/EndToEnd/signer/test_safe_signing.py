"""An owner's signer: a Safe's rows, its nonces, its budgets and its messages."""

import csv

import pytest
from eth_account.messages import defunct_hash_message

from devnet import calldata
from harness import ALICE, BOB, CAROL, account
from harness.safe_requests import approval, card, executing, rows, signing
from harness.safes import create_safe
from harness.safes import sign as owner_signature
from harness.signing import ETHER, consent, item, request, sign

# These owners are in no wallet of the signer's. A Safe reads the first before ALICE, and the
# second after her.
AHEAD, BEHIND = account(1001), account(1023)


@pytest.fixture
def safe(net, signer):
    assert AHEAD.address.lower() < ALICE.lower() < BEHIND.address.lower()
    made = create_safe(net, [ALICE, AHEAD, BEHIND], 2)
    net.fund(made.address, 10 * ETHER)
    signer.ok("safe", "add", "treasury", signer.file("card.json", card(made)), *consent(signer))
    return made


def payroll(safe, **fields):
    return safe.batch([(BOB, ETHER, b""), (CAROL, 2 * ETHER, b"")], **fields)


def findings(signer, *items):
    reviewed = signer.json("review", request(signer, *items))["requests"]
    return sorted({f"{f['code']} {f['severity']}" for each in reviewed for f in each["findings"]})


def limit(signer, net, **amounts):
    limits = [{"chainId": net.chain_id, **amounts}]
    policy = {"limits": [], "wallets": {"treasury": {"limits": limits}}}
    signer.ok("policy", "set", signer.file("policy.json", policy), *consent(signer))


def left(signer):
    [budget] = signer.json("policy", "show")["budgets"]
    assert budget["wallet"] == "treasury"
    return int(budget["remaining"]) // ETHER


def test_a_payroll_reads_as_a_batch_and_pays(net, signer, safe):
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    transaction = payroll(safe)
    asked = signing(transaction, rows=[{"reference": "r1", "memo": "May"}, {"reference": "r2"}])
    short = signer.ok("review", request(signer, asked)).text
    assert "New payee #2:" in short and f"#1 contact bob {BOB} 1 coin #2 {CAROL} 2 coin" in short
    assert transaction.safe_tx_hash.hex() in short
    text = signer.ok("review", request(signer, asked), "--details").text
    assert f"2 payments from {safe.address} (Safe treasury)" in text
    assert "Sent in all 3 " in text and f"never paid before: {CAROL} #1" in text
    assert f'{BOB} (contact bob) memo (unverified): "May" reference (unverified): "r1" #2' in text
    assert transaction.safe_tx_hash.hex() in text

    ours = bytes.fromhex(sign(signer, asked)[0]["signature"][2:])
    safe.execute(transaction, {ALICE: ours, AHEAD.address: owner_signature(transaction, AHEAD)})
    assert (net.balance(BOB), net.balance(CAROL)) == (ETHER, 2 * ETHER)

    [entry] = signer.json("log", "--reference", "r2", "--from", safe.address)["entries"]
    assert (entry["safe"]["role"], entry["safe"]["nonce"]) == ("signature", 0)
    table = csv.DictReader(signer.ok("log", "--csv").stdout.splitlines())
    assert [(row["to"], row["reference"]) for row in table] == [(BOB, "r1"), (CAROL, "r2")]


def test_any_other_call_of_a_payroll_is_shown_in_full(signer, safe):
    change = (safe.address, 0, calldata("changeThreshold(uint256)", 1))
    mixed = signing(safe.batch([(BOB, 1, b""), change, (CAROL, 1, b"")]))
    text = signer.ok("review", request(signer, mixed)).text
    assert "3 calls from" in text and "DANGER: safe-config, in #2" in text
    assert "#2 Change how many owners must sign" in text and "[2] threshold 1 #3" in text

    both = signer.ok("review", request(signer, mixed, signing(payroll(safe, safe_nonce=1)))).text
    assert "#1.2 Change how many" in both and f"#2.2 {CAROL}" in both


def test_the_last_owner_signs_by_sending(net, signer, safe):
    net.fund(ALICE, ETHER)
    transaction = payroll(safe)
    signatures = {ALICE: approval(ALICE), BEHIND.address: owner_signature(transaction, BEHIND)}
    asked = executing(safe, transaction, signatures, safeNonce=0, rows=rows("r1", "r2"))
    text = signer.ok("review", request(signer, asked)).text
    assert "also your signature as an owner" in text and f"Signed by {BEHIND.address}" in text
    assert findings(signer, asked) == []
    net.rpc("eth_sendRawTransaction", sign(signer, asked)[0]["raw"])
    assert (net.balance(CAROL), safe.nonce()) == (2 * ETHER, 1)

    again = signing(payroll(safe), rows=rows("r1", "r2"))
    assert findings(signer, again) == ["paid-before danger", "repeat-payment warning"]


def test_a_safes_nonce_and_references_are_remembered(signer, safe):
    first = signing(payroll(safe), rows=rows("r1", "r2"))
    sign(signer, first)
    assert findings(signer, first) == []
    assert findings(signer, signing(safe.transaction(BOB, 5))) == ["nonce-reuse danger"]
    assert findings(signer, signing(safe.rejection())) == ["nonce-reuse notice"]
    later = safe.transaction(BOB, 5, safe_nonce=1)
    assert findings(signer, signing(later, rows=rows("r2"))) == ["paid-before danger"]
    assert findings(signer, signing(later, rows=rows("r3"))) == []
    assert findings(signer, signing(later, rows=rows("r3", "r4"))) == ["claim-mismatch danger"]


def test_only_a_known_owners_signature_proves_an_executions_nonce(signer, safe):
    transaction, claims = payroll(safe), {"safeNonce": 0, "rows": rows("r1", "r2")}
    sign(signer, signing(transaction, rows=claims["rows"]))

    def approving(other=None, signed=transaction):
        theirs = {other.address: owner_signature(signed, other)} if other else {}
        asked = executing(safe, transaction, {ALICE: approval(ALICE)} | theirs, **claims)
        return findings(signer, asked)

    twice = ["paid-before danger", "repeat-payment warning"]
    assert approving(AHEAD) == []
    assert approving(BEHIND) == ["repeat-payment warning"]
    assert approving() == twice
    assert approving(account(1002)) == twice
    assert approving(AHEAD, signed=payroll(safe, safe_nonce=1)) == twice

    # The Safe would read the first two, at its nonce 1, and never the old signature behind them.
    padded = {
        AHEAD.address: owner_signature(payroll(safe, safe_nonce=1), AHEAD),
        ALICE: approval(ALICE),
        BEHIND.address: owner_signature(transaction, BEHIND),
    }
    assert findings(signer, executing(safe, transaction, padded, **claims)) == twice


def test_an_approval_spends_budget_and_a_relay_of_our_signature_does_not(net, signer, safe):
    limit(signer, net, budget="7")
    transaction = payroll(safe)
    ours = bytes.fromhex(sign(signer, signing(transaction))[0]["signature"][2:])
    theirs = {AHEAD.address: owner_signature(transaction, AHEAD)}
    sign(signer, executing(safe, transaction, {ALICE: ours} | theirs, safeNonce=0))
    assert left(signer) == 4

    approved = {ALICE: approval(ALICE)} | theirs
    sign(signer, executing(safe, transaction, approved, safeNonce=0), allow="nonce-reuse")
    assert left(signer) == 1
    once_more = request(signer, executing(safe, transaction, approved, nonce=1, safeNonce=0))
    assert "budget of treasury" in signer.fails(3, "policy", "sign", once_more, *consent(signer))


def test_a_safes_rules_hold_for_each_row_and_outlast_its_card(net, signer, safe):
    limit(signer, net, perRequest="2")
    assert findings(signer, signing(payroll(safe))) == []
    over = request(signer, signing(safe.batch([(BOB, 1, b""), (CAROL, 2 * ETHER + 1, b"")])))
    assert "Row 2 lets" in signer.fails(3, "policy", "sign", over, *consent(signer))
    signer.ok("safe", "remove", "treasury", *consent(signer))
    assert "Row 2 lets" in signer.fails(3, "policy", "sign", over, *consent(signer))


def test_an_owner_cannot_sign_round_a_safes_rules_by_a_bare_hash(signer, safe):
    policy = {"wallets": {"treasury": {"recipients": "contacts"}}}
    signer.ok("policy", "set", signer.file("policy.json", policy), *consent(signer))
    blind = item("0x" + payroll(safe).safe_tx_hash.hex(), "personal-message")
    assert findings(signer, blind) == ["blind-hash danger", "policy danger"]
    without_us = signer.file("lie.json", card(safe, owners=[AHEAD.address, BEHIND.address]))
    for change in (["add", "treasury", without_us, "--force"], ["remove", "treasury"]):
        signer.ok("safe", *change, *consent(signer))
        assert findings(signer, blind) == ["blind-hash danger", "policy danger"]


def test_a_safes_message_is_shown_when_it_has_the_signed_hash(net, signer, safe):
    def asking(text):
        data = {
            "types": {"SafeMessage": [{"name": "message", "type": "bytes"}]},
            "primaryType": "SafeMessage",
            "domain": {"chainId": net.chain_id, "verifyingContract": safe.address},
            "message": {"message": defunct_hash_message(text="We own this.").to_0x_hex()},
        }
        inner = {"kind": "personal-message", "message": "0x" + text.encode().hex()}
        return item(data, "typed-data", claims={"safeMessage": inner})

    assert findings(signer, asking("We own this.")) == []
    assert "| We own this." in signer.ok("review", request(signer, asking("We own this."))).text
    assert findings(signer, asking("Hello.")) == ["blind-hash danger", "claim-mismatch danger"]
    assert "Hello" not in signer.ok("review", request(signer, asking("Hello."))).text
