"""A proof of control, from the auditor's text to the auditor's checks."""

import json
import re
import subprocess
import sys

import jsonschema
import pytest
from eth_account.messages import encode_defunct
from eth_utils import keccak

from devnet import ETHER, Devnet
from harness import ALICE, BOB, CAROL, REPOSITORY, Signer, Watcher, account
from harness.books import at
from harness.payments import requests_in
from harness.safes import create_safe
from harness.tracking import USD, add_token

TEXT = "Audit 2026, challenge 81f3c2"
FORMATS = REPOSITORY / "formats"
EXAMPLE = FORMATS / "proof.example.json"
SCHEMA = jsonschema.Draft202012Validator(json.loads((FORMATS / "proof.schema.json").read_text()))
OTHER_WORDS = "abandon " * 11 + "about"


@pytest.fixture
def auditor(tmp_path):
    return Watcher(tmp_path, home="auditor")


def asking(name, *more, text=TEXT):
    return ["proof", "request", name, "--text", text, *more]


def trip(watcher, signer, name, *more, text=TEXT):
    request = watcher.draft(*asking(name, *more, text=text))
    watcher.ok("broadcast", signer.sign(request))
    return [item["from"] for item in requests_in(request)]


def exported(watcher, *more):
    path = watcher.draft("proof", "export", *more)
    SCHEMA.validate(json.loads(path.read_text()))
    return path


def statuses(report):
    return {entry["address"]: entry["status"] for entry in report["addresses"]}


def totals(report):
    return {row["symbol"]: (int(row["signed"]), int(row["unsigned"])) for row in report["totals"]}


def words(outcome):
    return " ".join(outcome.text.split())


def run_script(path):
    """The script on the format's page, which knows nothing of coldpair."""
    script = re.search("```python\n(.*?)```", (FORMATS / "proof.md").read_text(), re.DOTALL)[1]
    return subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)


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


@pytest.fixture
def company(net, watcher, pairing):
    """Two keys, their 2-of-3 Safe, and an address that is only watched."""
    watcher.ok("wallet", "add", "cold", pairing, "--count", 2, "--force")
    safe = create_safe(net, [account(0), account(1), CAROL], 2)
    net.fund(safe.address, 5 * ETHER)
    net.fund(BOB, ETHER)
    add_token(watcher, net)
    watcher.ok("safe", "add", "treasury", safe.address)
    watcher.ok("wallet", "add", "custodian", BOB)
    watcher.ok("wallet", "add", "twin", ALICE)
    watcher.ok("group", "add", "company", "cold", "treasury", "custodian", "twin")
    return safe


def test_one_trip_proves_a_group(net, watcher, signer, company, auditor):
    second = account(1).address
    assert trip(watcher, signer, "company") == [ALICE, second, ALICE, second]
    net.fund(ALICE, ETHER)
    path = exported(watcher)
    assert "custodian" not in path.read_text()

    net.reset_counts()
    report = auditor.json("proof", "verify", path)
    assert net.http_requests() == 0
    assert statuses(report) == dict.fromkeys([ALICE, second, company.address], "signed") | {
        BOB: "watch-only"
    }
    assert totals(report) == {"ETH": (15 * ETHER, ETHER), "USD": (1000 * USD, 0)}
    assert (report["complete"], report["checkedByNode"], report["text"]) == (False, False, TEXT)
    alone = words(auditor.ok("proof", "verify", path))
    assert "Not checked: the block, the balances, and the Safes' owners" in alone
    assert "incomplete, with 3 of 4 addresses" in alone

    checked = auditor.json("proof", "verify", path, "--rpc", net.url)
    assert checked == report | {"checkedByNode": True}
    assert "Not checked" not in auditor.ok("proof", "verify", path, "--rpc", net.url).text
    assert not auditor.home.exists()
    assert watcher.json("proof", "verify", path, "--network", "dev") == checked

    outcome = run_script(path)
    assert outcome.returncode == 0, outcome.stderr
    assert f"Signed for: {15 * ETHER} coin" in outcome.stdout
    assert f"{BOB} NOT signed" in outcome.stdout


def test_a_safes_owners_take_a_trip_each(net, watcher, signer, auditor, tmp_path):
    other = Signer(tmp_path / "other")
    other.import_mnemonic("kim", OTHER_WORDS)
    [kim] = watcher.json("wallet", "add", "kim", other.pair("kim"))["wallets"][0]["addresses"]
    safe = create_safe(net, [CAROL, account(0), kim], 2)
    net.fund(safe.address, 5 * ETHER)
    watcher.ok("safe", "add", "treasury", safe.address)

    assert trip(watcher, signer, "treasury") == [ALICE]
    half = auditor.json("proof", "verify", exported(watcher))
    assert (statuses(half), totals(half)) == ({safe.address: "unsigned"}, {"ETH": (0, 5 * ETHER)})
    net.mine(3)
    assert trip(watcher, other, "treasury") == [kim]
    whole = auditor.json("proof", "verify", exported(watcher), "--rpc", net.url)
    assert (whole["complete"], whole["block"]) == (True, half["block"])
    assert whole["addresses"][0]["signedBy"] == [ALICE, kim]
    assert "all its signatures" in watcher.fails(2, "exists", *asking("treasury"))

    with_module = create_safe(net, [account(0)], 1)
    with_module.enable_module()
    watcher.ok("safe", "add", "other", with_module.address)
    trip(watcher, signer, "other")
    [note] = auditor.json("proof", "verify", exported(watcher), "--rpc", net.url)["notes"]
    assert "has 1 module" in note


def test_the_safe_does_not_take_the_signatures_for_its_own(watcher, signer, company):
    trip(watcher, signer, "treasury")
    [entry] = json.loads(exported(watcher).read_text())["addresses"]
    items = sorted(entry["signatures"], key=lambda item: item["signer"].lower())
    for v_offset in 0, 4:  # Safe marks a personal message by adding 4 to v.
        parts = [bytes.fromhex(item["signature"][2:]) for item in items]
        joined = b"".join(part[:64] + bytes([part[64] + v_offset]) for part in parts)
        claim = ["--text", items[0]["message"], "--signature", "0x" + joined.hex()]
        watcher.fails(3, "wrong-signature", "verify", "--from", "treasury", *claim)


def test_signer_chooses_who_is_asked(watcher, signer, company):
    third = account(5).address
    watcher.ok("wallet", "add", "typed", third)
    assert third in watcher.fails(3, "not-ours", *asking("typed"))
    assert watcher.json("proof", "list")["proofs"] == []
    assert trip(watcher, signer, "typed", "--signer", "typed") == [third]
    assert trip(watcher, signer, "cold", "--signer", "cold/1") == [account(1).address]
    assert "nobody you named" in watcher.fails(3, "not-ours", *asking("cold", "--signer", BOB))
    watcher.ok("contact", "add", "carol", CAROL)
    [request] = requests_in(watcher.draft(*asking("treasury", "--signer", "carol")))
    assert request["from"] == CAROL
    listed = watcher.json("proof", "list")["proofs"]
    assert [proof["complete"] for proof in listed] == [True, False, False]
    assert statuses(json.loads(exported(watcher, listed[0]["id"]).read_text())) == {third: "signed"}


def test_a_hundred_messages_take_a_line_each(watcher, signer, pairing, auditor):
    watcher.ok("wallet", "add", "cold", pairing, "--count", 100, "--force")
    request = watcher.draft(*asking("cold"))
    screen = signer.ok("review", request).stdout
    assert len(screen.splitlines()) <= 120
    assert screen.count(TEXT) == 1
    assert all(item["from"] in screen for item in requests_in(request))
    assert signer.ok("review", request, "--details").stdout.count(TEXT) == 100
    assert "100 messages unsigned" in watcher.ok("status").text
    assert "100 messages signed" in watcher.ok("broadcast", signer.sign(request)).text
    assert auditor.json("proof", "verify", exported(watcher))["complete"]


def test_no_other_message_hides_in_the_list(watcher, signer, company):
    envelope = json.loads(watcher.draft(*asking("cold")).read_text())
    for other in [
        watcher.draft(*asking("cold", text="Another text")),
        watcher.draft("message", "--from", "cold", "--text", "Another text"),
    ]:
        mixed = envelope | {"requests": envelope["requests"] + requests_in(other)}
        screen = signer.ok("review", signer.file("mixed.json", mixed)).stdout
        assert screen.count(TEXT) == 2
        assert "Another text" in screen


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "is empty"),
        ("x" * 501, "longer than 500"),
        (f"audit\nAddress: {BOB}", "line break"),
        ("audit \u202e", "invisible"),
        (f"bank.example wants you to sign in with your Ethereum account: {ALICE}", "sign-in"),
    ],
)
def test_a_text_with_other_powers_is_refused(watcher, text, cause):
    assert cause in watcher.fails(2, "malformed", *asking("cold", text=text))


@pytest.mark.parametrize("text", ["0x" + "ab" * 32, 'Prüfung "2026" \\ 監査', "\u0301x: y"])
def test_any_other_text_is_only_a_line_of_the_message(watcher, signer, auditor, text):
    trip(watcher, signer, "cold", text=text)
    path = exported(watcher)
    assert auditor.json("proof", "verify", path)["text"] == text
    assert run_script(path).returncode == 0


def test_a_past_block_a_dry_run_and_a_discard(net, watcher, signer, auditor):
    past = net.block_number()
    net.fund(ALICE, ETHER)
    watcher.ok(*asking("cold", "--dry-run"))
    watcher.fails(2, "not-found", "proof", "export")
    watcher.fails(2, "not-found", *asking("cold", "--block", past + 99))
    request = watcher.draft(*asking("cold"))
    watcher.fails(2, "incomplete", "proof", "export")
    [proof] = watcher.json("proof", "list")["proofs"]
    watcher.ok("proof", "discard", proof["id"])
    assert "Nothing is open" in watcher.ok("status").text
    watcher.fails(3, "discarded", "broadcast", signer.sign(request))
    trip(watcher, signer, "cold", "--block", past)
    written = watcher.ok("proof", "export").stdout
    report = auditor.json("proof", "verify", "-", "--rpc", net.url, stdin=written)
    assert (report["block"], totals(report)) == (past, {"ETH": (10 * ETHER, 0)})


def test_a_reorganised_block_is_noticed(net, watcher, signer, auditor):
    net.fund(BOB, 1)
    trip(watcher, signer, "cold")
    path = exported(watcher)
    net.reorg(1, requeue=False)
    net.mine(2)
    assert "reorganised" in watcher.fails(3, "mismatch", "proof", "export")
    assert "reorganised" in watcher.fails(3, "mismatch", *asking("cold"))
    assert "hash of block" in auditor.fails(
        3, "mismatch", "proof", "verify", path, "--rpc", net.url
    )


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


def claim_as_safe(proof, address):
    entry = proof["addresses"][2]
    entry.update(address=address, balances=dict.fromkeys(entry["balances"], "0"))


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


def test_a_proof_can_be_dated_at_the_end_of_a_year(net, watcher, signer, auditor):
    net.mine_at(at("2100-12-31T23:59:59"))
    last = net.block_number()
    net.fund(ALICE, ETHER)
    trip(watcher, signer, "cold", "--until", "2100")
    assert auditor.json("proof", "verify", exported(watcher))["block"] == last
