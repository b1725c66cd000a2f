"""The programs keep to the pages, schemas and examples in formats/."""

import json
import zlib

import cbor2
import jsonschema
import pycddl
import pytest

from harness import ALICE, BOB, CAROL, REPOSITORY, ur
from harness.treasury import open_treasury

FORMATS = REPOSITORY / "formats"


def example(name):
    return json.loads((FORMATS / f"{name}.example.json").read_text())


def validator(name):
    schema = json.loads((FORMATS / f"{name}.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def check_json(name, path):
    validator(name).validate(json.loads(path.read_text()))


def check_cbor(name, path):
    """Return the message, uncompressed."""
    [(_, encoded)] = ur.messages(path.read_text().split())
    schema = pycddl.Schema((FORMATS / f"{name}.cddl").read_text())
    schema.validate_cbor(encoded)
    message = cbor2.loads(encoded)
    assert cbor2.dumps(message, canonical=True) == encoded
    if name != "pairing" and 4 in message:
        items = zlib.decompress(message[4])
        assert len(items) == message[3]
        message = {1: message[1], 2: cbor2.loads(items)}
        schema.validate_cbor(cbor2.dumps(message))
    return message


@pytest.mark.parametrize("name", ["request", "response", "pairing"])
def test_the_examples_fit_their_schemas(name):
    check_json(name, FORMATS / f"{name}.example.json")
    check_cbor(name, FORMATS / f"{name}.example.ur")
    assert not validator(name).is_valid(example(name) | {"extra": 1})


@pytest.mark.parametrize("given", ["json", "ur"])
def test_the_example_request_gets_the_example_response(signer, given):
    request = FORMATS / f"request.example.{given}"
    assert json.loads(signer.sign(request).read_text()) == example("response")
    expected = (FORMATS / "response.example.ur").read_text()
    assert signer.sign(request, form="ur").read_text() == expected


def test_the_example_pairing_is_the_test_wallets(signer):
    assert json.loads(signer.pair().read_text()) == example("pairing")
    assert signer.pair(form="ur").read_text() == (FORMATS / "pairing.example.ur").read_text()


def test_what_the_programs_write_fits_the_schemas(net, watcher, signer):
    watcher.ok("token", "add", net.deploy_token("standard", "USD", 6, ALICE, 10**9))
    for options in [["--token", "USD", "--memo", "café"], ["--legacy"], ["--token", "USD"]]:
        check_json("request", watcher.send(BOB, "1", *options))
    requests = watcher.draft("show", "--unsigned", form="ur")
    assert len(check_cbor("request", requests)[2]) == 3
    assert 4 in ur.decode(requests.read_text().split())[1], "three requests are worth compressing"
    check_json("response", signer.sign(requests))
    assert [len(item) for item in check_cbor("response", signer.sign(requests, form="ur"))[2]] == [
        69
    ] * 3


def test_any_other_id_travels_whole(signer):
    request = example("request")
    request["requests"][0]["id"] = "5c1f0a52-7d0e-4b0c-9a57-0d6f6c1f3b11"
    [item] = check_cbor("response", signer.sign(signer.file("own-id.json", request), form="ur"))[2]
    assert item[65:].hex() == "5c1f0a527d0e4b0c9a570d6f6c1f3b11"


def test_every_kind_of_wallet_gives_a_pairing_that_fits(signer):
    words = ["--format", "mnemonic", "--file", signer.file("other.txt", "abandon " * 11 + "about")]
    for name, source in {
        "live": [*words, "--scheme", "ledger-live"],
        "legacy": [*words, "--scheme", "ledger-legacy"],
        "key": ["--format", "key", "--file", signer.file("key.txt", "46" * 32)],
    }.items():
        signer.ok("wallet", "import", name, *source, *signer.unlock, "--yes")
        check_json("pairing", signer.pair(name))
        check_cbor("pairing", signer.pair(name, form="ur"))


@pytest.mark.parametrize(
    ("old", "new", "code", "named"),
    [
        ('"version": 1', '"version": 2', "newer-version", "version 2"),
        ('"kind"', '"note": "", "kind"', "malformed", '"note"'),
        ('"gas"', '"gasPrice": "0x1", "gas"', "malformed", '"gasPrice"'),
        ('"nonce": "0x0",', "", "malformed", '"nonce"'),
        ('"0x2"', '"0x3"', "unsupported", "blob"),
        ('"kind": "transaction"', '"kind": "other"', "malformed", '"other"'),
    ],
)
def test_schema_and_signer_refuse_the_same(blank_signer, old, new, code, named):
    text = json.dumps(example("request")).replace(old, new)
    assert not validator("request").is_valid(json.loads(text))
    assert named in blank_signer.fails(2, code, "review", "-", stdin=text)


def test_only_claims_may_hold_unknown_keys(blank_signer):
    request = example("request")
    request["requests"][0]["claims"]["colour"] = "blue"
    validator("request").validate(request)
    assert "blue" not in blank_signer.ok("review", "-", stdin=json.dumps(request)).text


def test_a_pairing_must_give_its_own_address(blank_watcher):
    edited = blank_watcher.file("pairing.json", example("pairing") | {"address": BOB})
    assert "first address" in blank_watcher.fails(2, "malformed", "wallet", "add", "cold", edited)


def test_a_safe_shares_the_example_transactions(net, watcher, signer, pairing):
    treasury = open_treasury(net, watcher, signer, pairing)
    treasury.add_token()
    treasury.answer(treasury.pay([(BOB, 1, "ETH", "june-1"), (CAROL, 250, "USD", "june-2")]))
    shared = watcher.draft("safe", "share", "june")
    check_json("safe-transactions", shared)
    assert json.loads(shared.read_text()) == example("safe-transactions")
    assert watcher.json("--version")["formats"]["safe-transactions"] == 1


def test_schema_and_watcher_refuse_the_same_shared_transactions(blank_watcher):
    text = json.dumps(example("safe-transactions"))
    for old, new, named in [
        ('"version"', '"note": "", "version"', '"note"'),
        ('"batch"', '"bacth"', '"bacth"'),
        ('"owner"', '"name": "", "owner"', '"name"'),
        ('"baseGas": "0",', "", '"baseGas"'),
        ('"operation": 1', '"operation": 2', "operation"),
    ]:
        path = blank_watcher.file("shared.json", text.replace(old, new))
        assert not validator("safe-transactions").is_valid(json.loads(path.read_text()))
        assert named in blank_watcher.fails(2, "malformed", "safe", "import", path)
