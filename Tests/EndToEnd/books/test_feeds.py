"""Prices from Chainlink's feeds, held against a plain search of all their rounds."""

import subprocess
from decimal import Decimal
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from devnet import ETHER
from devnet.feed import ETH_USD, EUR_USD, Phase, install_feed
from harness import ALICE, BOB, SHIMS
from harness.books import DAY, DOLLAR, HOUR, MAINNET, at, import_prices, rounded
from harness.bridge import Bridge
from harness.browser import chromium
from harness.payments import number, only, pay_arguments
from harness.rows import WETH
from harness.tracking import add_token, entries, fee_of, mine_draft, synced

pytestmark = MAINNET
JANUARY = at("2100-01-01")
MONTH = ["--since", "2100-01", "--until", "2100-01"]
STEADY = Phase(JANUARY - 3 * DAY + 7, HOUR, 10_000, 3000 * DOLLAR, 1_000_001)
EURO = Phase(JANUARY - 3 * DAY, DAY, 400, 108_000_000, 10_001)


def closes(phases, days=31):
    """For each day, the round id and price of its last round, if that is fresh."""
    found = {}
    for day in range(days):
        end = JANUARY + (day + 1) * DAY - 1
        fresh = [
            (phase << 64 | n, Decimal(answer) / DOLLAR)
            for phase, series in enumerate(phases, 1)
            for n, time, answer in series.rounds()
            if end - 2 * HOUR <= time <= end and answer > 0
        ]
        if fresh:
            found[f"2100-01-{day + 1:02}"] = max(fresh)
    return found


def listed(watcher):
    prices = watcher.json("price", "list", "eth")["prices"]
    return {price["date"]: (int(price["roundId"]), Decimal(price["price"])) for price in prices}


def hourly(start_day, days, dollars, **more):
    return Phase(JANUARY + start_day * DAY + 7, HOUR, days * 24, dollars * DOLLAR, 1001, **more)


CASES = {
    "one phase": ([STEADY], 31),
    "a change of phase": ([hourly(-3, 13, 3000), hourly(10, 40, 4000)], 31),
    "an empty phase between": ([hourly(-3, 13, 3000), hourly(0, 0, 1), hourly(10, 40, 4000)], 31),
    "a new phase that began with one early round": (
        [hourly(-3, 23, 3000), hourly(5, 40, 4000, missing=range(2, 15 * 24 + 1))],
        31,
    ),
    "a day's last round missing": ([hourly(0, 40, 3000, missing=range(48, 49))], 31),
    "a round missing at a power of two": (
        [hourly(0, 10, 3000, missing=range(128, 129)), hourly(10, 30, 4000)],
        31,
    ),
    "five days of rounds missing": ([hourly(0, 40, 3000, missing=range(241, 361))], 26),
    "a pause between phases": ([hourly(-3, 13, 3000), hourly(14, 40, 4000)], 27),
    "a feed that starts late and is retired": ([hourly(3, 10, 3000)], 10),
    "a negative answer": ([hourly(0, 10, -5), hourly(10, 30, 4000)], 21),
}


@pytest.mark.parametrize("case", CASES)
def test_each_day_gets_its_last_fresh_round_with_no_old_state(watcher, net, case):
    phases, count = CASES[case]
    install_feed(net, ETH_USD, *phases, returns_zeros=len(case) % 2 == 0)
    net.mine_at(at("2100-02-05"))
    net.faults.state_depth = 0
    net.reset_counts()
    outcome = watcher.ok("price", "fetch", "--since", "2100-01-01", "--until", "2100-01")
    found = {day: price for day, price in listed(watcher).items() if day >= "2100"}
    assert found == closes(phases) and len(found) == count
    assert ("ETH/USD on dev is stale or missing" in outcome.text) or count == 31
    assert net.http_requests() <= 100


def test_a_closed_day_is_read_once_and_today_until_it_is_over(watcher, net):
    install_feed(net, ETH_USD, STEADY)
    net.mine_at(at("2100-01-02T12:00:00"))
    net.fund(ALICE, ETHER)
    synced(watcher)
    watcher.ok("price", "fetch", *MONTH)
    early = watcher.ok("history", "--currency", "usd")
    assert "on 2100-01-02 are provisional" in early.text
    net.mine_at(at("2100-01-03T02:00:00"))
    again = watcher.json("price", "fetch", *MONTH)["prices"]
    assert [(price["date"], price["isFinal"]) for price in again] == [
        ("2100-01-02", True),
        ("2100-01-03", False),
    ]
    late = watcher.ok("--json", "history", "--currency", "usd")
    assert late.json["entries"][0]["value"] == rounded(Fraction(closes([STEADY])["2100-01-02"][1]))
    assert "provisional" not in late.stderr


def test_a_failing_node_is_not_taken_for_a_missing_round(watcher, net):
    install_feed(net, ETH_USD, STEADY)
    net.mine_at(at("2100-02-05"))
    net.reset_counts()

    def fail_midway():
        if net.http_requests() >= 5:
            net.faults.state_depth = -1

    with net.before_each_request(fail_midway):
        watcher.fails(1, "node-refused", "price", "fetch", *MONTH)
    assert listed(watcher) == {}


@pytest.fixture
def euros(watcher, net):
    """On 2 January at noon, what a coin costs in euros."""
    install_feed(net, ETH_USD, STEADY)
    install_feed(net, EUR_USD, EURO)
    net.mine_at(at("2100-01-02T12:00:30"))
    return Fraction(STEADY.answer + (4 * 24 + 12) * STEADY.step, EURO.answer + 4 * EURO.step)


def test_balances_receipts_and_the_page_fetch_their_own_prices(watcher, signer, net, euros):
    paid = mine_draft(net, watcher.send(BOB, "1.5", "--reference", "r1"))
    receipt = watcher.json("receipt", "r1", "--currency", "EUR")["receipt"]
    assert receipt["value"] == rounded(euros * Fraction(3, 2))
    assert receipt["feeValue"] == rounded(euros * fee_of(net, paid) / ETHER)
    worth = rounded(euros * net.balance(ALICE) / ETHER)
    balance = watcher.json("balance", "--currency", "EUR")
    assert [balance["value"], balance["balances"][0]["value"]] == [worth, worth]
    assert f"In all: {worth} EUR" in watcher.ok("balance", "--currency", "EUR").stdout

    synced(watcher)
    bridge = Bridge(watcher, signer, "--currency", "EUR")
    with chromium(watcher, watcher.folder) as browser:
        page = browser.new_page()
        page.goto(bridge.url)
        expect(page.locator("#wallets")).to_contain_text(f"{worth} EUR", timeout=60_000)
        expect(page.locator("#history")).to_contain_text(f"{receipt['value']} EUR")
    bridge.stop()


@pytest.mark.usefixtures("euros")
def test_a_token_gets_no_feed_by_its_symbol_and_a_file_wins(watcher, net):
    add_token(watcher, net, symbol="WETH")
    net.fund(ALICE, ETHER)
    synced(watcher)
    assert watcher.json("price", "fetch", *MONTH, "--currency", "SEK")["noFeed"] == ["WETH", "SEK"]
    import_prices(watcher, "2100-01-02,ETH,USD,7", "2100-01-02,USD,SEK,10.5")
    assert [entry["value"] for entry in entries(watcher, "--currency", "SEK")] == [None, "73.50"]
    balance = watcher.ok("--json", "balance", "--currency", "USD")
    assert balance.json["value"] is None and "WETH on 2100-01-02" in balance.text


def payroll(watcher, content, rate):
    return pay_arguments(watcher.file("rows", content), "--token", "ETH", "--rate", rate)


@pytest.mark.parametrize("rate", ["feed", "ETH=feed"])
def test_a_payroll_takes_the_feeds_rate_and_the_signer_shows_it(watcher, signer, euros, rate):
    import_prices(watcher, "2100-01-02,ETH,EUR,1")
    request = watcher.draft(*payroll(watcher, f"to,amount,fiat\n{BOB},4200,EUR\n", rate))
    stated = rounded(euros, 8)
    assert number(only(request), "value") == 4200 * ETHER // Fraction(stated)
    assert stated.rstrip("0") in signer.ok("review", request).text


@pytest.mark.usefixtures("euros")
def test_a_payroll_is_refused_without_a_fresh_rate_or_a_priced_row(watcher, net):
    unpriced = payroll(watcher, f"to,amount\n{BOB},5\n", "feed")
    assert "would pay 5 ETH" in watcher.fails(2, "ambiguous", *unpriced)
    crowns = payroll(watcher, f"to,amount,fiat\n{BOB},5,SEK\n", "feed")
    assert "no feed for ETH in SEK" in watcher.fails(2, "not-found", *crowns)
    net.mine_at(STEADY.start + (STEADY.count + 2) * HOUR)
    dollars = payroll(watcher, f"to,amount,fiat\n{BOB},5,USD\n", "feed")
    assert "ETH/USD has no fresh price" in watcher.fails(2, "not-found", *dollars)


@pytest.mark.usefixtures("euros")
def test_a_payroll_takes_no_rate_from_a_node_that_has_stalled(watcher, tmp_path):
    library, later = tmp_path / "clock.so", f"-DMOMENT={at('2100-01-02T13:30:00')}"
    build = ["clang", "-shared", "-fPIC", later, "-o", library, SHIMS / "stopped_clock.c"]
    subprocess.run(build, check=True)
    watcher.env["LD_PRELOAD"] = str(library)
    dollars = payroll(watcher, f"to,amount,fiat\n{BOB},5,USD\n", "feed")
    assert "over an hour old" in watcher.fails(1, "node-slow", *dollars)


def test_the_wrapped_coin_takes_the_coins_imported_price(watcher, net):
    net.set_code(WETH, net.code(net.deploy_token("lawless", "WETH", 18, BOB, 0)))
    net.mine_at(at("2100-01-02"))
    call = ["call", "--from", "cold", "--to", WETH, "--function", "deposit()", "--amount", "2"]
    mine_draft(net, watcher.draft(*call))
    synced(watcher)
    import_prices(watcher, "2100-01-02,ETH,SEK,7")
    assert [entry["value"] for entry in entries(watcher, "--currency", "SEK")] == ["14.00"] * 2
    import_prices(watcher, "2100-01-02,WETH,SEK,6")
    assert [entry["value"] for entry in entries(watcher, "--currency", "SEK")] == ["14.00", "12.00"]
