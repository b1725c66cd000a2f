"""Prices from a file, and the values that they give."""

import pytest

from devnet import ETHER, Devnet
from harness import ALICE
from harness.books import at, import_prices, ledger, table
from harness.tracking import USD, add_token, entries, synced


def stored(watcher):
    return [(p["date"], p["asset"], p["price"]) for p in watcher.json("price", "list")["prices"]]


@pytest.mark.parametrize(
    "content",
    [
        "date,asset,currency,price\n2100-01-02,ETH,EUR,3120.55\n",
        "2100-01-02,eth,eur,3120.550\n",
        "\ufeffPrices\r\nSymbol;Close;Fiat;Day\r\nETH;3.120,55;EUR;2100/1/2\r\n",
        'date,asset,currency,price\n2100-01-02 00:00:00 UTC,ETH,EUR,"3,120.55"\n',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(watcher, content):
    watcher.ok("price", "import", watcher.file("prices.csv", content))
    assert stored(watcher) == [("2100-01-02", "ETH", "3120.55")]


def test_a_bad_file_names_each_line_and_stores_nothing(watcher):
    rows = ["2100-01-01,ETH,USD,5", "01/02/2100,ETH,USD,5", "2100-01-03,ETH,USD,0"]
    rows += ["2100-01-01,ETH,USD,6", "2100-01-05 13:00,ETH,USD,5", "2100-02-30,ETH,USD,5"]
    path = watcher.file("prices.csv", "\n".join(["date,asset,currency,price", *rows]))
    message = watcher.fails(2, "malformed", "price", "import", path)
    assert [line for line in range(2, 8) if f"line {line}:" in message] == [3, 4, 5, 6, 7]
    assert stored(watcher) == []


def test_an_imported_price_changes_only_when_forced(watcher):
    import_prices(watcher, "2100-01-01,ETH,USD,5")
    assert "names no single asset" in import_prices(watcher, "2100-01-01,EHT,USD,5").text
    watcher.ok("price", "remove", "eht")
    watcher.fails(2, "not-found", "price", "remove", "eht")
    import_prices(watcher, "2100-01-01,ETH,USD,5.0")
    watcher.fails(2, "exists", "price", "import", watcher.file("p.csv", "2100-01-01,ETH,USD,6"))
    watcher.ok("price", "import", "p.csv", "--force")
    assert stored(watcher) == [("2100-01-01", "ETH", "6")]
    assert "file p.csv" in watcher.ok("price", "list", "--currency", "usd").stdout


def test_a_day_with_no_price_is_blank_and_warned_of(watcher, net):
    for day in (1, 2):
        net.mine_at(at(f"2100-01-0{day}T12:00:00"))
        net.fund(ALICE, 2 * ETHER)
    synced(watcher)
    import_prices(watcher, "2100-01-01,ETH,USD,2500.1", "2100-01-01,ETH,JPY,400000.25")
    outcome = watcher.ok("--json", "history", "--currency", "USD")
    assert [entry["value"] for entry in outcome.json["entries"]] == ["5000.20", None]
    assert "no price in USD is known: ETH on 2100-01-02" in outcome.text
    assert entries(watcher, "--currency", "JPY")[0]["value"] == "800001"
    assert "value" not in entries(watcher)[0]
    rows = table(watcher.ok("history", "--csv", "--currency", "USD").stdout)
    assert [row["value"] for row in rows] == ["5000.20", ""]
    summary = watcher.json("statement", "--currency", "USD")["summary"]
    assert {item["value"] for item in summary} == {None}
    watcher.fails(2, "usage", "history", "--currency", "$")


def test_a_shared_symbol_prices_neither_token(watcher, net):
    first, second = add_token(watcher, net, symbol="GLD"), add_token(watcher, net, symbol="GLD")
    net.mine_at(at("2100-01-01T12:00:00"))
    for token in (first, second):
        net.token_transfer(token, ALICE, USD)
    synced(watcher, "--from-block", 0)
    import_prices(watcher, "2100-01-01,GLD,USD,9", f"2100-01-01,{second},USD,2")
    values = entries(watcher, "--since", "2100", "--currency", "USD")
    assert [entry["value"] for entry in values] == [None, "2.00"]
    assert f"GLD-{second[2:10].upper()}" in ledger(watcher, "beancount").read_text()


def test_values_add_up_across_networks(watcher, net):
    with Devnet(chain_id=1338) as other:
        watcher.ok("network", "add", "other", "--rpc", other.url)
        for chain, name in ((net, "dev"), (other, "other")):
            synced(watcher, "--network", name)
            chain.mine_at(at("2100-01-01T12:00:00"))
            chain.fund(ALICE, ETHER)
            synced(watcher, "--network", name)
        import_prices(watcher, "2100-01-01,ETH,EUR,100")
        everywhere = ["--all-networks", "--currency", "EUR"]
        assert watcher.json("balance", *everywhere)["value"] == "1200.00"
    statement = watcher.json("statement", *everywhere)
    assert [line["closingValue"] for line in statement["statements"]] == ["1100.00", "100.00"]
    assert statement["summary"][-1] == {"kind": "closing", "category": None, "value": "1200.00"}
    assert "--all-networks adds other" in watcher.ok("statement").text
    assert "cold on other" in watcher.ok("statement", *everywhere).stdout
    assert "Assets:Other:Cold" in ledger(watcher, "hledger", *everywhere).read_text()
