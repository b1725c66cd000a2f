"""Payrolls that are priced in a currency, from a key and from a Safe."""

import csv
from dataclasses import dataclass
from fractions import Fraction

import pytest

from devnet import ETHER
from harness import ALICE, account
from harness.payments import finalise, number, only, payment, requests_in, signed_elsewhere, status
from harness.payouts import A, B, C, D, sheet
from harness.treasury import Treasury, safe_nonces
from harness.workbooks import ods, xlsx

HEADER = ["Employee", "Wallet address", "Amount", "Salary currency", "Token"]
JUNE = [
    ["Kim", A, 4200.5, "USD", "ETH"],
    ["Lee", B, 3900, "EUR", "USDX"],
    ["Max", C, 900, "USD", "ETH"],
]


@dataclass
class Payer:
    treasury: Treasury
    wallet: str

    def paying(self, rows, rate, batch="june", save=xlsx):
        book = self.treasury.watcher.file("payroll", save([HEADER, *rows]))
        rates = ["--rate", f"ETH={rate}USD", "--rate", "USDX=0.92EUR"]
        return ["pay", book, "--from", self.wallet, "--batch", batch, *rates]

    def draft(self, *arguments, **options):
        return self.treasury.watcher.draft(*self.paying(*arguments, **options))

    def complete(self, request):
        if self.wallet == "cold":
            return self.treasury.answer(request)
        return self.treasury.complete(request)

    def nonces(self, request):
        if self.wallet == "cold":
            return [number(item, "nonce") for item in requests_in(request)]
        return safe_nonces(request)

    def send_elsewhere(self, request):
        if self.wallet == "cold":
            for item in requests_in(request):
                self.treasury.net.rpc("eth_sendRawTransaction", signed_elsewhere(item))
        else:
            self.treasury.execute_elsewhere(request)


@pytest.fixture(params=["cold", "treasury"])
def payer(request, treasury):
    return Payer(treasury, request.param)


@pytest.fixture
def token(net, watcher, treasury):
    address = treasury.add_token(symbol="USDX")
    net.token_transfer(address, ALICE, 10**11)
    return address


def coins(price, rate):
    return int(Fraction(str(price)) / Fraction(rate) * ETHER)


def table(watcher, *arguments):
    return list(csv.DictReader(watcher.ok(*arguments, "--csv").stdout.splitlines()))


def test_two_months_with_a_raise_a_leaver_and_a_new_address(net, watcher, payer, token):
    request = payer.draft(JUNE, "3120.55")
    assert "3 rows must" in watcher.json("status", "june")["batches"][0]["advice"]
    (summary,) = payer.complete(request)["batches"]
    assert (summary["states"]["paid"], summary["notPaid"]["assets"]) == (3, [])
    assert summary["paid"]["prices"] == [
        {"amount": "5100.5", "currency": "USD"},
        {"amount": "3900", "currency": "EUR"},
    ]
    shown = watcher.ok("status", "june").text
    assert all(words in shown for words in ["Kim", "4200.50 USD", "Batch june: 3 of 3 rows paid"])

    july = [["Kim", A, 4500, "USD", "ETH"], ["Lee", D, 3900, "EUR", "USDX"]]
    totals = ["--expect-total", "4500 USD", "--expect-total", "3900 EUR"]
    watcher.fails(3, "mismatch", *payer.paying(JUNE, "2990", "july"), *totals)
    payer.complete(watcher.draft(*payer.paying(july, "2990", "july", ods), *totals))
    assert net.balance(A) == coins(4200.5, "3120.55") + coins(4500, "2990")
    assert net.balance(C) == coins(900, "3120.55")
    assert [net.token_balance(token, who) for who in (B, D)] == [4239_130434] * 2

    columns = ["name", "to", "price", "priced_in", "rate", "state"]
    rows = table(watcher, "status", "july")
    assert [[row[column] for column in columns] for row in rows] == [
        ["Kim", A, "4500", "USD", "2990", "paid"],
        ["Lee", D, "3900", "EUR", "0.92", "paid"],
    ]
    watcher.ok("receipt", rows[1]["reference"], "--html", "lee.html")
    page = (watcher.folder / "lee.html").read_text()
    assert all(words in page for words in ["4239.130434 USDX", "3900 EUR at 0.92", rows[1]["hash"]])
    assert "Kim" not in page and A not in page


def test_a_rerun_at_another_rate_pays_nothing_twice(net, watcher, payer, token):
    rows = JUNE[::2]
    first = payer.draft(rows, "3000")
    assert requests_in(payer.draft(rows, "2000")) == requests_in(first)
    assert "at another rate" in watcher.ok(*payer.paying(rows, "2000"), "--dry-run").text
    watcher.fails(3, "batch-changed", *payer.paying([["Kim", A, 1, "USD", "ETH"], rows[1]], "2000"))

    watcher.ok("discard", "june")
    second = payer.draft(rows, "2000")
    assert payer.nonces(second) == payer.nonces(first) and requests_in(second) != requests_in(first)
    watcher.ok("discard", "june")
    assert payer.nonces(payer.draft(rows, "2500", "renamed")) == payer.nonces(first)
    watcher.fails(3, "may-pay-twice", *payer.paying(rows, "2600"))

    payer.send_elsewhere(first)
    finalise(net)
    watcher.ok("status")
    if payer.wallet == "cold":
        watcher.fails(3, "may-pay-twice", *payer.paying(rows, "2700", "renamed"))
    else:
        # A Safe's row whose payee got another amount at its nonce is unknown, and keeps that nonce.
        assert payer.nonces(payer.draft(rows, "2700", "renamed")) == payer.nonces(first)
        assert [row["state"] for row in table(watcher, "status", "renamed")] == ["unknown"] * 2
    assert payer.nonces(payer.draft(rows, "2800")) == payer.nonces(first)
    listed = table(watcher, "status", "june")
    assert [(row["rate"], row["state"]) for row in listed] == [("3000", "paid")] * 2
    assert net.balance(A) == coins(4200.5, "3000")


def test_a_discarded_payroll_is_not_drafted_from_another_address(watcher, treasury, payer, token):
    payer.draft(JUNE, "3000")
    watcher.ok("discard", "june")
    other = Payer(treasury, "treasury" if payer.wallet == "cold" else "cold")
    watcher.fails(3, "may-pay-twice", *other.paying(JUNE, "2000", "again"))


def test_the_books_show_both_figures(net, watcher, treasury, token):
    watcher.ok("sync")
    payer = Payer(treasury, "cold")
    request = watcher.draft(*payer.paying(JUNE[:1], "3000"), form="ur")
    watcher.ok("broadcast", treasury.signer.sign(request))
    watcher.ok("sync")
    (row,) = [row for row in table(watcher, "history") if row["to"] == A]
    assert (row["price"], row["priced_in"], row["rate"]) == ("4200.5", "USD", "3000")
    assert "4200.50 USD at 3000 USD/ETH" in " ".join(watcher.ok("history").text.split())


def test_an_invoice_is_paid_once(net, watcher, treasury, payer):
    def sending(to, amount, wallet=payer.wallet):
        return ["send", "--from", wallet, "--to", to, "--amount", amount, "--reference", "<b>7"]

    ahead = watcher.draft("send", "--from", payer.wallet, "--to", C, "--amount", 1)
    first = watcher.draft(*sending(A, 1))
    assert "paid-before" in watcher.fails(3, "danger", *sending(A, 2))
    watcher.fails(1, "not-paid", "receipt", "<b>7")
    watcher.ok("discard", "<b>7")
    watcher.ok("discard", only(ahead)["id"])
    net.fund(account(1).address, 5 * ETHER)
    watcher.fails(3, "may-pay-twice", *sending(B, 2, "cold/1"))
    corrected = watcher.draft(*sending(B, 2))
    assert payer.nonces(corrected) == payer.nonces(first) == [1]

    payer.complete(watcher.draft("send", "--from", payer.wallet, "--to", D, "--amount", 1))
    payer.complete(corrected)
    receipt = watcher.json("receipt", "<b>7")["receipt"]
    assert (receipt["to"], receipt["amount"]) == (B, str(2 * ETHER))
    watcher.ok("receipt", "<b>7", "--html", "receipt.html")
    assert "<b>" not in (watcher.folder / "receipt.html").read_text()


def test_a_reference_names_one_payment(watcher, treasury):
    watcher.ok("contact", "add", "kim", A)
    watcher.draft(*payment("kim", 1, "--reference", "a"))
    assert [(row["name"], row["reference"]) for row in status(watcher, "a")] == [("kim", "a")]
    treasury.pay([(B, 1, "ETH", "r1"), (C, 1, "ETH", "r2")])
    assert [row["to"] for row in table(watcher, "status", "r2")] == [C]
    for command in ["discard", "cancel"]:
        assert "one of the 2 rows" in watcher.fails(2, "ambiguous", command, "r2")
    watcher.fails(2, "wrong-kind", "receipt", "june")


def test_a_price_that_was_paid_is_pointed_out_at_any_rate(watcher, payer, token):
    def said(rows, rate, batch):
        return watcher.ok(*payer.paying(rows, rate, batch), "--dry-run").text

    assert "same payee" not in said(JUNE[::2], "3000", "june")
    payer.complete(payer.draft(JUNE[::2], "3000"))
    assert '2 rows pay prices that the batch "june" has paid' in said(JUNE, "3010", "june-2")
    rerun = said(JUNE[::2], "3010", "june")
    assert "same payee" not in rerun and "discard" not in rerun


def invoice(wallet, to, reference, amount=1):
    return ["send", "--from", wallet, "--to", to, "--amount", amount, "--reference", reference]


def invoices(watcher, wallet, *rows):
    return ["pay", sheet(watcher, *rows), "--from", wallet, "--batch", "invoices"]


def test_a_row_takes_the_nonce_of_a_discarded_invoice_or_is_refused(watcher, payer):
    watcher.draft(*invoice(payer.wallet, C, "INV-8"))
    first = watcher.draft(*invoice(payer.wallet, A, "INV-9"))
    watcher.ok("discard", "INV-9")
    watcher.ok("discard", "INV-8")
    tied_elsewhere = invoices(watcher, payer.wallet, (C, 1, "INV-9"))
    assert "its reference is also on" in watcher.fails(3, "may-pay-twice", *tied_elsewhere)
    corrected = watcher.draft(*invoices(watcher, payer.wallet, (B, 1, "inv-9")))
    assert payer.nonces(corrected) == payer.nonces(first) == [1]


def test_a_later_payment_does_not_settle_another_senders_invoice(watcher, payer):
    other = "treasury" if payer.wallet == "cold" else "cold"
    watcher.draft(*invoice(payer.wallet, A, "INV-7"))
    watcher.ok("discard", "INV-7")
    watcher.draft(*invoice(other, A, "INV-8", 3))
    watcher.fails(3, "may-pay-twice", *invoice(other, A, "inv-7"))


def test_letter_case_tells_references_apart_only_within_a_file(watcher, payer):
    watcher.draft(*invoice(payer.wallet, A, "INV-204"))
    assert "paid-before" in watcher.fails(3, "danger", *invoice(payer.wallet, A, "inv-204", 2))
    paying = invoices(watcher, payer.wallet, (B, 1, "x"), (C, 2, "X"))
    request = watcher.draft(*paying)
    assert requests_in(watcher.draft(*paying)) == requests_in(request)
    assert [row["to"] for row in table(watcher, "status", "X")] == [C]
    assert [row["to"] for row in table(watcher, "status", "Inv-204")] == [A]


def test_a_batch_that_lacks_one_signature_says_to_execute(watcher, treasury):
    request = treasury.pay([(B, 1, "ETH", "r1")])
    assert "more owners" in watcher.json("status", "june")["batches"][0]["advice"]
    (summary,) = treasury.answer(request)["batches"]
    assert "`safe execute june --from OWNER`" in summary["advice"]
