"""A company's year closes: the real tools accept it to the wei, and its values are checked."""

import re
from decimal import Decimal
from fractions import Fraction

from devnet import ETHER
from devnet.feed import ETH_USD, EUR_USD, Phase, install_feed
from harness import ALICE, BOB, account
from harness.books import (
    DAY,
    DOLLAR,
    HOUR,
    MAINNET,
    at,
    check_ledger,
    hledger,
    import_prices,
    ledger,
    open_exchange,
    rounded,
    table,
)
from harness.payments import pay_arguments, payee
from harness.tracking import USD, add_token, mine_draft
from harness.treasury import open_treasury

START = at("2100-01-01")
COIN = Phase(START - 5 * DAY, 2 * HOUR, 5000, 3000 * DOLLAR, 12_345_678)
EURO = Phase(START - 5 * DAY, DAY, 500, 108_000_000, 12_345)
TOKEN_DOLLARS = {"PAY": Fraction("0.9998"), "STK": Fraction("2875.125")}
YEAR = ["company", "--since", "2100", "--until", "2100"]


def euros(symbol, amount, day):
    """The second calculation: a day's last answers, in exact fractions."""

    def close(feed):
        return feed.answer + (at(day) + DAY - 1 - feed.start) // feed.interval * feed.step

    whole = Fraction(int(amount), ETHER if symbol == "ETH" else USD)
    dollars = Fraction(close(COIN), DOLLAR) if symbol == "ETH" else TOKEN_DOLLARS[symbol]
    return rounded(whole * dollars / Fraction(close(EURO), DOLLAR))


def live_a_year(watcher, signer, net, treasury, pay, staked):
    exchange = open_exchange(watcher, net, pay)
    watcher.ok("sync")
    for month in range(1, 13):
        net.mine_at(at(f"2100-{month:02}-25T10:00:00"))
        batch = f"2100-{month:02}"
        rows = [
            (payee(0), f"0.{month:02}0000000000000001", "ETH", f"{batch}-a"),
            (payee(1), f"12.{month}", "PAY", f"{batch}-b"),
        ]
        if month % 4 == 0:
            treasury.complete(treasury.pay(rows, batch=batch))
        else:
            lines = ["to,amount,token,reference", *(",".join(row) for row in rows)]
            path = watcher.file("rows.csv", "\n".join(lines))
            watcher.ok("broadcast", signer.sign(watcher.draft(*pay_arguments(path, batch=batch))))
        net.rebase(staked, 100 + month)
        if month == 3:
            call = ["call", "--from", "cold", "--to", exchange, "--function"]
            mine_draft(net, watcher.draft(*call, "buy(uint256)", 300 * USD, "--amount", "0.1"))
            mine_draft(net, watcher.draft(*call, "sell(uint256,uint256)", 90 * USD, ETHER // 33))
        if month == 5:
            net.token_transfer(pay, treasury.safe.address, 5000 * USD)
            mine_draft(net, watcher.send(treasury.safe.address, "2"))
            mine_draft(net, watcher.send(BOB, "0.25"))
        if month == 7:
            net.fund(ALICE, 7 * ETHER)
            watcher.ok("sync")
            net.reorg(1, requeue=False)
        if month % 6 == 0:
            watcher.ok("sync")


@MAINNET
def test_a_year_closes(watcher, signer, net, pairing):
    install_feed(net, ETH_USD, COIN)
    install_feed(net, EUR_USD, EURO)
    treasury = open_treasury(net, watcher, signer, pairing)
    pay = add_token(watcher, net, symbol="PAY")
    staked = add_token(watcher, net, "rebasing", "STK")
    net.token_transfer(pay, treasury.safe.address, 1000 * USD)
    watcher.ok("wallet", "add", "personal", BOB)
    watcher.ok("group", "add", "company", "cold", "treasury")
    live_a_year(watcher, signer, net, treasury, pay, staked)
    owners = {"Cold": ALICE, "Cold-1": account(1).address, "Treasury": treasury.safe.address}
    on_chain = {
        (f"Assets:Dev:{name}", symbol): Decimal(amount)
        for name, address in owners.items()
        for symbol, amount in (
            ("ETH", f"{net.balance(address)}e-18"),
            ("PAY", f"{net.token_balance(pay, address)}e-6"),
            ("STK", f"{net.token_balance(staked, address)}e-6"),
        )
        if Decimal(amount)
    }
    # The books are closed in February, when more has happened.
    net.mine_at(at("2101-02-01"))
    mine_draft(net, watcher.send(payee(0), "1"))
    net.rebase(staked, 150)
    watcher.ok("sync")
    for month in range(1, 13):
        watcher.ok("label", f"2100-{month:02}", "--category", "Payroll")
    watcher.ok("price", "fetch", "--currency", "EUR", "--since", "2100", "--until", "2100")
    days = [price["date"] for price in watcher.json("price", "list", "EUR")["prices"]]
    import_prices(
        watcher, *(f"{d},{s},USD,{rounded(p, 4)}" for d in days for s, p in TOKEN_DOLLARS.items())
    )

    check_ledgers(watcher, on_chain)
    check_values(watcher)


def check_ledgers(watcher, on_chain):
    for form in ("beancount", "hledger"):
        path = ledger(watcher, form, *YEAR, "--currency", "EUR")
        # Both sides of one salary are a wei out, so only an assertion can notice.
        wrong = path.read_text().replace("0.030000000000000001 ETH", "0.030000000000000002 ETH")
        verdict = check_ledger(form, watcher.file(f"wrong.{form}", wrong))
        assert re.search("balance (assertion|failed)", verdict.stdout + verdict.stderr, re.I)
    held = hledger(path, "balance", "Assets", "--layout=bare", "--no-total")
    assert {(row["account"], row["commodity"]): Decimal(row["balance"]) for row in held} == on_chain
    assert len(hledger(path, "register", "Expenses:Payroll")) == 24
    assert [row["amount"] for row in hledger(path, "register", "Income")] == ["-5000.00 PAY"]


def check_values(watcher):
    outcome = watcher.ok("--json", "statement", *YEAR, "--currency", "EUR")
    statement = outcome.json
    assert "Warning" not in outcome.stderr
    for entry in statement["entries"]:
        day = entry["time"][:10]
        assert entry["value"] == euros(entry["symbol"], entry["amount"], day)
        assert entry["feeValue"] == euros("ETH", entry["fee"], day)
    for line in statement["statements"]:
        assert line["openingValue"] == euros(line["symbol"], line["opening"], "2099-12-31")
        assert line["closingValue"] == euros(line["symbol"], line["closing"], "2100-12-31")
    rebases = [item for item in statement["unexplained"] if item["symbol"] == "STK"]
    assert [item["time"][:7] for item in rebases] == [f"2100-{month:02}" for month in range(1, 13)]

    summary = {(item["kind"], item["category"]): item["value"] for item in statement["summary"]}
    salaries = [entry["value"] for entry in statement["entries"] if entry["category"] == "Payroll"]
    assert len(salaries) == 24
    assert Decimal(summary["expense", "Payroll"]) == -sum(map(Decimal, salaries))
    bank = table(watcher.ok("history", *YEAR, "--format", "xero", "--currency", "EUR").stdout)
    paid = [row["*Amount"] for row in bank if row["Description"].startswith("Payroll")]
    assert sorted(paid) == sorted(f"-{value}" for value in salaries)
    watcher.ok("statement", *YEAR, "--currency", "EUR", "--html", "year.html")
    assert summary["closing", None] in (watcher.folder / "year.html").read_text()
