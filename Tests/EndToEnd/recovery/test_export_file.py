"""The export crosses on a stick that may lie."""

import json

import jsonschema
import pytest

from devnet import ETHER
from harness import ALICE, BOB, CAROL, MNEMONIC, PASSWORD, REPOSITORY, Signer, account
from harness.payments import nonces, payment
from harness.payouts import A, pay
from harness.recovery import (
    Export,
    delegate_and_call,
    export,
    lose,
    recover,
    recovering,
    trip,
    trust_token,
)
from harness.tracking import steal
from harness.treasury import edited, open_treasury

FORMATS = REPOSITORY / "formats"
EXAMPLE = FORMATS / "watcher-export.example.json"
SCHEMA = json.loads((FORMATS / "watcher-export.schema.json").read_text())


def trust(signer, *arguments):
    signer.ok(*arguments, "--yes", *signer.unlock)


def test_it_holds_no_secret_and_no_signature(net, watcher, signer, pairing):
    treasury = open_treasury(net, watcher, signer, pairing)
    trust(signer, "safe", "add", "treasury", watcher.draft("safe", "export", "treasury"))
    trust(signer, "contact", "add", "bob", BOB)
    treasury.complete(treasury.send(BOB, 1))
    delegate_and_call(watcher, signer, CAROL)
    trip(watcher, signer, *payment(BOB, 1))
    text = export(signer).path.read_text()
    jsonschema.validate(json.loads(text), SCHEMA)

    signatures = [
        item["signature"][2:66]
        for path in signer.folder.glob("response-*.json")
        for item in json.loads(path.read_text())["responses"]
    ]
    assert len(signatures) == 5
    [keystore] = (signer.home / "sign" / "keystore").iterdir()
    sealed = json.loads(keystore.read_text())["crypto"]
    secrets = [
        MNEMONIC,
        "junk",
        PASSWORD,
        "xprv",
        sealed["ciphertext"],
        sealed["kdfparams"]["salt"],
    ]
    keys = [account(index).key.hex() for index in (0, 1)]
    journal = (signer.home / "sign" / "journal").read_bytes().hex()
    assert [found for found in signatures + secrets + keys if found in text + journal] == []


def test_a_signature_in_a_calls_data_is_left_out(net, watcher, signer):
    carried = account().unsafe_sign_hash(bytes(32)).signature.hex()
    calling = ["--to", BOB, "--function", "relay(bytes)", "0x" + carried]
    response = signer.sign(watcher.draft("call", "--from", "cold", *calling))
    exported = export(signer)
    assert carried[:64] not in exported.path.read_text()
    lose(watcher, net)
    recover(watcher, exported)
    watcher.ok("broadcast", response, "--wait")


def test_it_takes_the_password_and_can_go_to_standard_output(signer, blank_watcher):
    wrong = ["--password-file", signer.file("wrong.txt", "wrong\n")]
    assert signer.run("export-watcher", *wrong).status != 0
    outcome = signer.ok("export-watcher", *signer.unlock)
    code = export(signer).code
    assert code in outcome.stderr and code not in outcome.stdout
    typed = code.upper().replace("-", " ")
    result = blank_watcher.json("recover", "-", "--code", typed, stdin=outcome.stdout)
    assert (result["wallets"], result["networks"]) == (["cold"], [])
    for program in (signer, blank_watcher):
        assert program.json("--version")["formats"]["watcher-export"] == 1


def test_an_edited_export_is_refused_by_its_code_and_shown_without_one(signer, blank_watcher):
    trust(signer, "contact", "add", "bob", BOB)
    true = export(signer)
    forged = edited(signer, true.path, lambda e: e["contacts"][0].update(address=CAROL))
    blank_watcher.fails(3, "mismatch", *recovering(Export(forged, true.code)))
    blank_watcher.fails(3, "mismatch", *recovering(true), "--code", "0" * 32)
    blank_watcher.fails(2, "usage", "recover", true.path, "--code", "1234")
    assert blank_watcher.run("recover", forged).status != 0
    with blank_watcher.at_terminal("recover", forged) as terminal:
        terminal.answer("[y/N]", "n")
        assert terminal.finish() != 0
        assert CAROL in terminal.text and true.code not in terminal.text
    assert blank_watcher.json("wallet", "list")["wallets"] == []

    outcome = blank_watcher.ok("--json", "recover", forged, "--yes")
    assert outcome.json["verified"] is False
    assert CAROL in outcome.stderr and "No --code" in outcome.stderr


def test_a_thefts_hash_does_not_make_it_a_payment(net, watcher, signer):
    signer.sign(pay(watcher, (A, 1, "a")))
    theft = steal(net, CAROL, value=ETHER)
    forged = edited(signer, export(signer).path, lambda e: e["signed"][0].update(hash=theft))
    lose(watcher, net)
    assert theft in watcher.fails(3, "alarm", "recover", forged, "--yes")


def test_no_export_changes_what_a_name_pays(net, watcher, signer, tmp_path):
    other = Signer(tmp_path, "other")
    other.import_mnemonic("cold", "abandon " * 11 + "about")
    watcher.ok("contact", "add", "bob", BOB)
    token = net.deploy_token("standard", "USD", 6, ALICE, 1)
    watcher.ok("token", "add", token)
    twin, euro = (net.deploy_token("standard", name, 6, ALICE, 1) for name in ("USD", "EUR"))
    trust_token(signer, twin)
    trust_token(signer, euro, "EUR", decimals=18)
    trust(signer, "contact", "add", "bob", CAROL)
    trust(signer, "contact", "add", "kim", A)
    trust(other, "contact", "add", "kim", CAROL)
    (tmp_path / "stick").mkdir()
    for each in (export(signer), export(other)):
        each.path.rename(tmp_path / "stick" / each.path.name.replace("export", each.code))

    said = watcher.ok("recover", "stick", "--yes", "--skip-scan").text
    assert f"bob stays {BOB}" in said and "exports disagree" in said and "6 decimals" in said
    assert [c["address"] for c in watcher.json("contact", "list")["contacts"]] == [BOB]
    assert [t["address"] for t in watcher.json("token", "list")["tokens"]] == [token]
    assert [w["name"] for w in watcher.json("wallet", "list")["wallets"]] == ["cold", "cold-2"]


def test_a_group_keeps_its_name_against_an_export(net, watcher, signer):
    trust(signer, "contact", "add", "staff", CAROL)
    lose(watcher, net)
    watcher.ok("wallet", "add", "bob", BOB)
    for group in ("Cold", "cold-2", "staff"):
        watcher.ok("group", "add", group, "bob")

    said = " ".join(watcher.ok(*recovering(export(signer))).text.split())
    assert f"staff is left out, since a group has that name: {CAROL}" in said
    assert [w["name"] for w in watcher.json("wallet", "list")["wallets"]] == ["bob", "cold-3"]
    assert [g["wallets"] for g in watcher.json("group", "list")["groups"]] == [["bob"]] * 3
    assert watcher.json("contact", "list")["contacts"] == []


def test_a_safe_with_no_card_gets_a_name(net, watcher, signer, pairing):
    treasury = open_treasury(net, watcher, signer, pairing)
    response = signer.sign(treasury.send(BOB, 1))
    lose(watcher, net)
    recover(watcher, export(signer))
    watcher.ok("wallet", "rename", f"safe-{treasury.safe.address[2:10].lower()}", "treasury")
    [entry] = watcher.json("broadcast", response)["safeTransactions"]
    assert treasury.execute(entry["id"])["safeTransactions"][0]["state"] == "confirmed"


def test_the_example_is_recovered(net, watcher):
    jsonschema.validate(json.loads(EXAMPLE.read_text()), SCHEMA)
    watcher.ok("recover", EXAMPLE, "--yes")
    assert nonces(watcher.send("bob", 1)) == [2]


@pytest.mark.parametrize(
    ("old", "new", "code", "named"),
    [
        ('"version": 1', '"version": 2', "newer-version", "version 2"),
        ("coldpair-watcher-export", "coldpair-request", "wrong-kind", "export-watcher"),
        ('"since"', '"note": 1, "since"', "malformed", '"note"'),
        ('"time"', '"tiem"', "malformed", '"time"'),
        ('"payment"', '"gift"', "malformed", "outflow"),
    ],
)
def test_schema_and_watcher_refuse_the_same(blank_watcher, old, new, code, named):
    text = EXAMPLE.read_text().replace(old, new, 1)
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(json.loads(text))
    assert named in blank_watcher.fails(2, code, "recover", "-", "--yes", stdin=text)


def test_old_signatures_can_be_left_out(watcher, signer):
    signer.sign(watcher.send(BOB, 1))
    for day, count in (("2001-01-01", 1), ("2999-01-01", 0)):
        written = signer.json("export-watcher", "--since", day, *signer.unlock)
        assert (len(written["signed"]), len(written["wallets"])) == (count, 1)
