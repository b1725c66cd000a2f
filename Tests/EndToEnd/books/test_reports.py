"""History and statements as an accountant gets them."""

import csv
import io
from datetime import UTC, datetime
from decimal import Decimal
from html.parser import HTMLParser

import pytest

from devnet import ETHER
from harness import ALICE, BOB, CAROL
from harness.tracking import amounts, fee_of, mine_draft, synced

MEMO = ' =HYPERLINK("http://x","<script>"),;\n@b'


@pytest.fixture
def fee(watcher, net):
    """A coin comes on 31 January 2100, two go on 1 February, and more moves in March."""
    watcher.ok("contact", "add", "+bob", BOB)
    net.mine_at(int(datetime(2100, 1, 31, 23, 59, 58, tzinfo=UTC).timestamp()))
    net.fund(ALICE, ETHER)
    rows = f"to,amount,token,reference\n{BOB},2.000000000000000001,ETH,-1+2\n"
    paid = mine_draft(
        net, watcher.draft("pay", watcher.file("p.csv", rows), "--from", "cold", "--batch", "b")
    )
    net.mine_at(int(datetime(2100, 3, 1, tzinfo=UTC).timestamp()))
    net.fund(ALICE, 3 * ETHER)
    mine_draft(net, watcher.send(BOB, "0.5", "--memo", MEMO))
    synced(watcher)
    return fee_of(net, paid)


def test_a_period_has_exact_edges(watcher, fee):
    assert amounts(watcher, "--until", "2100-01-31") == [ETHER]
    assert amounts(watcher, "cold", "--since", "2100-02", "--until", "2100-02") == [2 * ETHER + 1]
    (line,) = watcher.json("statement", "--since", "2100-02", "--until", "2100-02-28")["statements"]
    figures = [int(line[key]) for key in ("opening", "in", "out", "fees", "unexplained", "closing")]
    assert figures == [11 * ETHER, 0, 2 * ETHER + 1, fee, 0, 9 * ETHER - 1 - fee]
    for date in ("2100-02-29", "01/02/2100", "2100-2-1", "1969", "", "2100-13"):
        assert "--since" in watcher.fails(2, "usage", "history", "--since", date)
    watcher.fails(2, "usage", "history", "--since", "2101", "--until", "2100")


@pytest.mark.usefixtures("fee")
def test_the_csv_adds_up_and_holds_no_formula(watcher, net):
    rows = list(csv.DictReader(io.StringIO(watcher.ok("statement", "--csv").stdout)))
    assert not [cell for row in rows for cell in row.values() if cell.lstrip()[:1] in set("=+-@")]
    assert [rows[2][key] for key in ("amount", "contact", "reference")] == [
        "2.000000000000000001",
        "'+bob",
        "'-1+2",
    ]
    signs = {"opening": 1, "in": 1, "out": -1}
    total = sum(
        signs.get(r["direction"], 0) * Decimal(r["amount"]) - Decimal(r["fee"] or 0) for r in rows
    )
    assert total == Decimal(rows[-1]["amount"]) == Decimal(net.balance(ALICE)) / ETHER
    watcher.ok("history", "--out", "history.csv", "--bom")
    with (watcher.folder / "history.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.DictReader(file)) == rows[1:5]
    watcher.fails(2, "exists", "history", "--out", "history.csv")


@pytest.mark.usefixtures("fee")
def test_the_page_loads_nothing_and_shows_outside_text_as_text(watcher):
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    watcher.ok("statement", "--html", "statement.html")
    parser.feed((watcher.folder / "statement.html").read_text())
    assert tags.count("svg") == 1 and not {"script", "link", "img", "src", "href"} & set(tags)
    assert "-2.000000000000000001 ETH" in texts and any("<script>" in text for text in texts)


@pytest.mark.usefixtures("fee")
def test_no_balance_is_stated_for_a_time_outside_the_books(watcher, net):
    watcher.ok("wallet", "add", "late", CAROL)
    net.fund(CAROL, 1)
    synced(watcher)
    for period, count in ((["--until", "2099"], 0), (["--since", "2101"], 0), ([], 1)):
        assert len(watcher.json("statement", "late", *period)["statements"]) == count


@pytest.mark.usefixtures("fee")
def test_history_fits_80_columns(watcher):
    lines = watcher.ok("history").stdout.splitlines()
    assert lines[0] == "2100-01-31 23:59 UTC  cold  +1 ETH" and max(map(len, lines)) <= 80
