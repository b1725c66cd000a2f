"""What the signer's journal keeps of a payroll."""

import csv
import io
from decimal import Decimal

from harness import BOB, CAROL
from harness.payments import only, pay_arguments
from harness.treasury import open_treasury


def counted(signer):
    rows = list(csv.DictReader(io.StringIO(signer.ok("log", "--csv").stdout)))
    return rows, [row for row in rows if not row["alternative_to"]]


def test_a_payroll_with_a_ladder_sums_to_its_size(watcher, signer):
    text = f"to,amount,token,reference,memo\n{BOB},1,ETH,r1,wage\n{CAROL},2,ETH,r2,=rent"
    signer.sign(watcher.draft(*pay_arguments(watcher.file("june.csv", text)), "--ladder", 2))
    rows, paying = counted(signer)
    assert len(rows) == 8
    assert [(r["amount"], r["memo"]) for r in paying] == [("1", "wage"), ("2", "'=rent")]
    assert {row["batch"] for row in paying} == {"june"}
    entries = signer.json("log")["entries"]
    assert [e["nonce"] for e in entries if "alternativeTo" not in e] == [0, 1]


def test_the_newest_payment_at_a_nonce_counts(watcher, signer):
    first = watcher.send(BOB, "1")
    signer.sign(first)
    watcher.ok("discard", only(first)["id"])
    signer.sign(watcher.send(BOB, "2"), "--allow", "nonce-reuse")
    assert [row["amount"] for row in counted(signer)[1]] == ["2"]


def test_a_safes_signature_and_execution_count_once(net, watcher, signer, pairing):
    treasury = open_treasury(net, watcher, signer, pairing)
    treasury.complete(treasury.send(BOB, 3, "--memo", "rent"))
    rows, paying = counted(signer)
    assert sum(Decimal(row["amount"]) for row in rows) == 6
    assert [(row["amount"], row["memo"]) for row in paying] == [("3", "rent")]
