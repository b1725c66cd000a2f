"""The signer's own contacts, tokens and descriptors, and what they do to a review."""

import json

from eth_utils import keccak

from harness import BOB, CAROL
from harness.signing import USDC, consent, digests, item, payment, request

LINK = "0x514910771AF9Ca656af840dff83E8264EcF986CA"
COMMON = {
    "display": {
        "formats": {
            "water(uint256 litres)": {
                "intent": "Water the garden",
                "fields": [{"path": "litres", "label": "Litres", "format": "raw"}],
            }
        }
    }
}
GARDEN = {
    "includes": "common.json",
    "context": {"contract": {"deployments": [{"chainId": 1, "address": CAROL}]}},
    "metadata": {"owner": "Garden"},
}


def reviewed(signer, transaction):
    review = signer.json("review", request(signer, transaction))["requests"][0]
    text = " ".join(f"{line['label']}: {line['value']}" for line in review["lines"])
    return text, [finding["code"] for finding in review["findings"]]


def adding_token(address, symbol, decimals):
    return ["token", "add", address, "--chain-id", 1, "--symbol", symbol, "--decimals", decimals]


def test_a_change_is_shown_and_needs_consent_and_the_password(signer):
    add, before = ["contact", "add", "bob", BOB.lower()], digests(signer.home)
    signer.fails(2, "no-terminal", *add, *signer.unlock)
    signer.fails(2, "no-terminal", *add, "--yes")
    signer.fails(3, "wrong-password", *add, "--yes", "--password-file", signer.file("p", "no"))
    assert digests(signer.home) == before
    assert f"Add the contact bob at {BOB}" in signer.ok(*add, *consent(signer)).text
    assert BOB in signer.json("log", "--all")["entries"][-1]["text"]


def test_a_contact_is_named_in_the_review_and_guards_against_its_twin(signer):
    signer.ok("contact", "add", "landlord", BOB, *consent(signer))
    text, codes = reviewed(signer, payment())
    assert "landlord" in text and codes == []
    twin = (BOB[:6] + "0" * 32 + BOB[-4:]).lower()
    assert reviewed(signer, payment(to=twin))[1] == ["lookalike-address"]
    assert "like landlord" in signer.ok("contact", "add", "twin", twin, *consent(signer)).text
    signer.ok("contact", "remove", "landlord", *consent(signer))
    assert "landlord" not in reviewed(signer, payment())[0]


def test_a_name_moves_only_by_force(signer):
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    signer.fails(2, "exists", "contact", "add", "Bob", CAROL, *consent(signer))
    signer.fails(2, "bad-checksum", "contact", "add", "c", BOB[:-1] + "D", *consent(signer))
    signer.fails(2, "usage", "contact", "add", BOB, CAROL, *consent(signer))
    moved = signer.json("contact", "add", "bob", CAROL, "--force", *consent(signer))
    assert moved == {"contacts": [{"name": "bob", "address": CAROL}]}


def test_a_table_of_contacts_comes_in_whole_or_not_at_all(signer):
    rows = f"Address;Name\r\n{BOB};Bj\u00f6rn\r\n{CAROL.lower()};carol\r\n"
    bad = signer.file("bad.csv", rows + f"{USDC};{'x' * 101}\r\n")
    outcome = signer.run("contact", "import", bad, *consent(signer))
    assert outcome.status == 2 and "line 4" in outcome.text
    assert signer.json("contact", "list") == {"contacts": []}

    table = signer.file("good.csv", rows.encode("cp1252"))
    expected = [{"name": "Bj\u00f6rn", "address": BOB}, {"name": "carol", "address": CAROL}]
    assert signer.json("contact", "import", table, *consent(signer))["contacts"] == expected
    before = digests(signer.home)
    signer.ok("contact", "import", table, *consent(signer))
    assert digests(signer.home) == before


def test_an_added_token_outranks_what_a_request_claims(signer):
    transfer = payment(0, 0, LINK, data=f"0xa9059cbb{BOB[2:].lower():0>64}{15 * 10**17:064x}")
    assert reviewed(signer, transfer)[1] == ["unknown-token"]
    signer.ok(*adding_token(LINK, "LINK", 18), *consent(signer))
    text, codes = reviewed(signer, transfer)
    assert "1.5 LINK" in text and codes == []
    lying = item(transfer, claims={"token": {"symbol": "LINK", "decimals": 24}})
    assert reviewed(signer, lying)[1] == ["claim-mismatch"]
    signer.ok("token", "remove", "link", *consent(signer))
    assert reviewed(signer, transfer)[1] == ["unknown-token"]


def test_a_built_in_token_is_neither_changed_nor_silently_imitated(signer):
    signer.fails(2, "exists", *adding_token(USDC, "USDC", 18), "--force", *consent(signer))
    assert USDC in signer.ok(*adding_token(LINK, "USDC", 6), *consent(signer)).text


def test_a_token_list_comes_in_without_its_unusable_entries(signer):
    entries = [
        {"chainId": 1, "address": LINK, "symbol": "LINK", "decimals": 18, "name": "Chainlink"},
        {"chainId": 10, "address": BOB, "symbol": "ELSEWHERE", "decimals": 18},
        {"chainId": 1, "address": USDC, "symbol": "USDC", "decimals": 18},
        {"chainId": 1, "address": CAROL, "symbol": "HID\u202eDEN", "decimals": 18},
        {"chainId": 501, "address": "So1111111111111111", "symbol": "SOL", "decimals": 9},
    ]
    file = signer.file("list.json", json.dumps({"tokens": entries}).encode("utf-16"))
    outcome = signer.ok("--json", "token", "import", file, "--chain-id", 1, *consent(signer))
    assert [token["symbol"] for token in outcome.json["tokens"]] == ["LINK"]
    assert outcome.text.count("passed over") == 3
    signer.fails(2, "wrong-kind", "token", "import", signer.file("x", {}), *consent(signer))


def test_a_public_token_list_comes_in(signer, vectors):
    file = vectors / "tokenlists" / "cowswap.tokenlist.json"
    signer.ok("token", "import", file, *consent(signer))
    known = signer.json("token", "list", "--all")["tokens"]
    held = {(token["chainId"], token["address"].lower()) for token in known}
    listed = json.loads(file.read_text())["tokens"]
    assert {(token["chainId"], token["address"].lower()) for token in listed} <= held


def test_a_descriptor_is_kept_with_what_it_includes(signer):
    call = payment(0, 0, CAROL, data=f"0x{keccak(text='water(uint256)')[:4].hex()}{40:064x}")
    assert reviewed(signer, call)[1] == ["unknown-call"]
    add = ["descriptor", "add", signer.file("garden.json", GARDEN), *consent(signer)]
    assert "common.json" in signer.fails(2, "unreadable", *add)
    common = signer.file("common.json", COMMON)
    assert CAROL in signer.ok(*add).text
    common.unlink()
    text, codes = reviewed(signer, call)
    assert "Water the garden" in text and "unknown-call" not in codes

    (listed,) = signer.json("descriptor", "list")["descriptors"]
    signer.ok("descriptor", "remove", listed["id"], *consent(signer))
    assert reviewed(signer, call)[1] == ["unknown-call"]


def test_a_descriptor_too_deep_for_the_manifest_does_not_spoil_it(signer):
    deep = {**GARDEN, **COMMON, "includes": None, "extra": json.loads("[" * 63 + "]" * 63)}
    signer.fails(2, "limit", "descriptor", "add", signer.file("deep.json", deep), *consent(signer))
    assert signer.json("descriptor", "list", *signer.unlock) == {"descriptors": []}
