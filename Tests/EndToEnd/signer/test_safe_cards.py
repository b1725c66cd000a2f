"""What a card proves, checked against Safes that Safe's own factories made."""

import json

import cbor2
import jsonschema
import pycddl
import pytest

from harness import ALICE, BOB, CAROL, REPOSITORY, account, ur
from harness.safe_requests import card, creating, creation
from harness.safes import LIST_START, create_safe
from harness.signing import consent, digests, edit, manifest, manifest_path, payment, request

FORMATS = REPOSITORY / "formats"
EXAMPLE = json.loads((FORMATS / "safe.example.json").read_text())


def adding(signer, content, *more, name="treasury"):
    return ["safe", "add", name, signer.file("card.json", content), *consent(signer), *more]


def standing(signer):
    return signer.json("safe", "list")["safes"][0]["standing"]


def may_pay(signer, address, chain_id=1):
    paying = request(signer, payment(to=address, chainId=chain_id))
    [reviewed] = signer.json("review", paying)["requests"]
    return "policy" not in [finding["code"] for finding in reviewed["findings"]]


@pytest.mark.parametrize("version", ["1.3.0", "1.4.1", "1.5.0"])
def test_the_signer_derives_the_address_that_the_factory_gives(net, signer, version):
    safe = create_safe(net, [ALICE, BOB, CAROL], 2, version)
    added = signer.json(*adding(signer, card(safe)))
    assert (added["address"], added["owners"]) == (safe.address, [ALICE, BOB, CAROL])
    assert (added["name"], added["threshold"], added["proven"]) == ("treasury", 2, True)

    making = request(signer, creating(card(safe)["creation"], net.chain_id))
    assert f"Create a Safe at {safe.address}, for which 2 of 3" in signer.ok("review", making).text
    signer.sign(making, "--strict")


def test_the_example_card_is_of_a_real_safe_in_both_forms(net, signer):
    jsonschema.validate(EXAMPLE, json.loads((FORMATS / "safe.schema.json").read_text()))
    [(_, encoded)] = ur.messages((FORMATS / "safe.example.ur").read_text().split())
    pycddl.Schema((FORMATS / "safe.cddl").read_text()).validate_cbor(encoded)
    assert cbor2.loads(encoded)[3].hex() == EXAMPLE["address"][2:].lower()
    assert create_safe(net, EXAMPLE["owners"], 2).address == EXAMPLE["address"]

    scanned = signer.ok("safe", "add", "treasury", FORMATS / "safe.example.ur", *consent(signer))
    assert "Proven" in scanned.text and "does not show" in scanned.text
    assert manifest(signer)["safes"][0]["card"] == EXAMPLE
    assert "nothing was changed" in signer.ok(*adding(signer, EXAMPLE)).text


@pytest.mark.parametrize(
    "forgery",
    [
        {"address": BOB},
        {"owners": [ALICE, CAROL], "creation": creation([ALICE, CAROL], 2)},
        {"creation": EXAMPLE["creation"] | {"saltNonce": "1"}},
        {"creation": EXAMPLE["creation"] | {"chainSpecific": True}},
    ],
)
def test_a_forged_card_is_refused_and_changes_nothing(signer, forgery):
    before = digests(signer.home)
    assert "forged" in signer.fails(3, "mismatch", *adding(signer, EXAMPLE | forgery, "--vouch"))
    assert digests(signer.home) == before


def test_owners_that_are_not_the_first_are_only_claimed(net, signer):
    safe = create_safe(net, [account(1), account(2)], 2)
    first = card(safe)["creation"]
    safe.manage("swapOwner(address,address,address)", LIST_START, account(1).address, ALICE)
    outcome = signer.ok(*adding(signer, card(safe, creation=first)))
    assert f"was created for 2 of {account(1).address}" in outcome.text
    [listed] = signer.json("safe", "list")["safes"]
    assert (listed["proven"], listed["standing"]) == (False, "stranger")


def test_a_safe_is_ours_on_its_chain_while_every_owner_is_known(signer):
    signer.ok("policy", "set", signer.file("p.json", {"recipients": "contacts"}), *consent(signer))
    signer.ok(*adding(signer, EXAMPLE))
    assert (standing(signer), may_pay(signer, EXAMPLE["address"])) == ("stranger", False)
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    signer.ok("contact", "add", "carol", CAROL, *consent(signer))
    assert (standing(signer), may_pay(signer, EXAMPLE["address"])) == ("own", True)
    assert not may_pay(signer, EXAMPLE["address"], chain_id=10)
    signer.ok("contact", "remove", "carol", *consent(signer))
    assert not may_pay(signer, EXAMPLE["address"])


def test_a_trusted_safe_is_named_where_it_is_paid_and_has_lookalikes(signer):
    address = EXAMPLE["address"]
    twin = address[:6].lower() + "0" * 32 + address[-4:].lower()
    both = request(signer, payment(0, to=address), payment(1, to=twin))
    signer.ok(*adding(signer, EXAMPLE))
    text = signer.ok("review", both).text
    assert "New payee #1, #2:" in text and "treasury" not in text

    signer.ok(*adding(signer, EXAMPLE, "--vouch"))
    text = signer.ok("review", both).text
    assert "New payee #2:" in text and f"#1 Safe treasury {address} 1 ETH" in text
    assert "lookalike-address" in signer.ok("review", request(signer, payment(to=twin))).text


def test_a_card_that_proves_nothing_must_be_vouched_for(signer):
    signer.ok("policy", "set", signer.file("p.json", {"recipients": "contacts"}), *consent(signer))
    bare = EXAMPLE | {"owners": [ALICE], "threshold": 1, "creation": None}
    assert "--vouch" in signer.ok(*adding(signer, bare)).text
    assert not may_pay(signer, EXAMPLE["address"])
    vouched = signer.json(*adding(signer, bare, "--vouch"))
    assert (vouched["proven"], vouched["standing"]) == (False, "contact")
    assert may_pay(signer, EXAMPLE["address"])
    assert signer.json("safe", "remove", "treasury", *consent(signer)) == {"safes": []}
    assert not may_pay(signer, EXAMPLE["address"])


def test_a_name_or_an_address_is_not_taken_over_unasked(signer):
    signer.ok(*adding(signer, EXAMPLE))
    other = EXAMPLE | {"address": BOB, "creation": None}
    signer.fails(2, "exists", *adding(signer, other))
    signer.fails(2, "exists", *adding(signer, EXAMPLE, name="other"))
    signer.fails(2, "exists", *adding(signer, other, name="cold"))
    signer.fails(2, "not-found", "safe", "remove", "other", *consent(signer))
    assert signer.json(*adding(signer, other, "--force"))["address"] == BOB


def test_what_is_no_card_is_refused_by_name(signer):
    assert "safe add" in signer.fails(2, "wrong-kind", "review", FORMATS / "safe.example.json")
    signer.fails(2, "wrong-kind", "safe", "add", "t", request(signer, payment()), *consent(signer))
    signer.fails(2, "malformed", *adding(signer, EXAMPLE | {"threshold": 4}))
    signer.fails(2, "newer-version", *adding(signer, EXAMPLE | {"version": 2}))
    second = signer.file("second.json", EXAMPLE | {"chainId": 10})
    signer.fails(2, "ambiguous", *adding(signer, EXAMPLE, second))


def test_code_that_runs_in_a_new_safe_is_a_danger(signer):
    backdoor = request(signer, creating(creation([ALICE], 1, delegate=BOB), 1))
    assert "delegatecall" in signer.fails(3, "danger", "sign", backdoor, *consent(signer))


def test_a_repair_keeps_safes_only_while_the_manifest_vouches_for_them(signer):
    signer.ok(*adding(signer, EXAMPLE))
    (signer.home / "sign" / "journal").unlink()
    signer.ok("repair", *consent(signer))
    assert standing(signer) == "stranger"
    edit(manifest_path(signer), '"vouched": false', '"vouched": true')
    signer.ok("repair", *consent(signer))
    assert signer.json("safe", "list") == {"safes": []}
