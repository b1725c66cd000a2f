"""Making a proof of control: who is asked, for which block, and in how many trips."""

import json

from devnet import ETHER
from harness import ALICE, BOB, CAROL, Signer, account
from harness.books import at
from harness.payments import requests_in
from harness.proofs import (
    TEXT,
    asking,
    exported,
    run_script,
    totals,
    trip,
)
from harness.safes import create_safe
from harness.tracking import USD

OTHER_WORDS = "abandon " * 11 + "about"


def statuses(report):
    return {entry["address"]: entry["status"] for entry in report["addresses"]}


def words(outcome):
    return " ".join(outcome.text.split())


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


def test_a_proof_can_be_dated_at_the_end_of_a_year(net, watcher, signer, auditor):
    net.mine_at(at("2100-12-31T23:59:59"))
    last = net.block_number()
    net.fund(ALICE, ETHER)
    trip(watcher, signer, "cold", "--until", "2100")
    assert auditor.json("proof", "verify", exported(watcher))["block"] == last
