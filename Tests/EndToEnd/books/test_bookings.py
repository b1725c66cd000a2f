"""Trades, transfers, labels, names and dates, as an accountant needs them."""

import pytest

from devnet import ETHER, bytecode, calldata
from harness import ALICE, BOB, CAROL
from harness.books import DAY, at, import_prices, ledger, open_exchange, table
from harness.payments import only
from harness.tracking import USD, add_token, amounts, entries, mine_draft, synced


def kinds(watcher, *options):
    return [entry["kind"] for entry in entries(watcher, *options)]


def swap(watcher, net, exchange, function, *arguments):
    call = ["call", "--from", "cold", "--to", exchange, "--function", function, *arguments]
    return mine_draft(net, watcher.draft(*call))


@pytest.mark.parametrize("has_coin_logs", [False, True])
def test_a_swap_is_one_trade_either_way(watcher, net, has_coin_logs):
    if has_coin_logs:
        net.activate_amsterdam()
    exchange = open_exchange(watcher, net, add_token(watcher, net))
    net.mine_at(at("2100-01-01"))
    swap(watcher, net, exchange, "buy(uint256)", 300 * USD, "--amount", "0.1")
    swap(watcher, net, exchange, "sell(uint256,uint256)", 600 * USD, ETHER // 5)
    net.mine(3)
    watcher.ok("sync")
    assert set(kinds(watcher, "--since", "2100")) == {"trade"}
    text = watcher.ok("history", "--since", "2100").text
    assert "Trade of 0.1 ETH for 300 USD" in text and "Trade of 600 USD for 0.2 ETH" in text
    assert "Unexplained" not in text
    rows = table(watcher.ok("history", "--since", "2100", "--format", "koinly").stdout)
    assert [list(row.values())[1:5] for row in rows] == [
        ["0.1", "ETH", "300", "USD"],
        ["600", "USD", "0.2", "ETH"],
    ]
    assert ledger(watcher, "hledger", "--since", "2100").read_text().count("(trade)") == 2


def test_a_move_between_our_wallets_is_a_transfer_unless_it_leaves_the_group(watcher, net):
    watcher.ok("wallet", "add", "till", BOB)
    watcher.ok("wallet", "add", "personal", CAROL)
    watcher.ok("group", "add", "company", "cold", "till")
    mine_draft(net, watcher.send(BOB, "1"))
    mine_draft(net, watcher.send(CAROL, "2"))
    synced(watcher)
    assert kinds(watcher) == ["transfer"] * 4
    assert kinds(watcher, "till") == ["transfer"]
    assert kinds(watcher, "company") == ["transfer", "transfer", "expense"]
    assert "Transfers" not in ledger(watcher, "beancount").read_text()
    assert "Equity:Transfers  2 ETH" in ledger(watcher, "hledger", "cold").read_text()
    rows = table(watcher.ok("history", "company", "--format", "koinly").stdout)
    assert [row["Label"] for row in rows] == ["cost", ""] and rows[1]["Sent Amount"] == "2"
    watcher.ok("wallet", "remove", "till", "--yes")
    first = entries(watcher, "cold")[0]
    assert (first["kind"], first["contact"]) == ("transfer", "till")


def test_past_entries_keep_a_name_and_later_ones_do_not_get_it(watcher, net):
    watcher.ok("contact", "add", "bob", BOB)
    mine_draft(net, watcher.send(BOB, "1"))
    synced(watcher)
    watcher.ok("contact", "add", "bob", CAROL, "--force")
    net.mine_at(at("2100-01-01"))
    mine_draft(net, watcher.send(BOB, "2"))
    mine_draft(net, watcher.send(CAROL, "3"))
    synced(watcher)
    watcher.ok("contact", "remove", "bob")
    watcher.ok("contact", "add", "carol", CAROL)
    assert [entry["contact"] for entry in entries(watcher)] == ["bob", None, "bob"]
    assert amounts(watcher, "--contact", "Bob") == [ETHER, 3 * ETHER]
    assert amounts(watcher, "--contact", BOB) == [ETHER, 2 * ETHER]
    assert 'no entry with "dave"' in watcher.ok("history", "--contact", "dave").text


def test_any_entry_takes_a_label_that_outlives_a_reorganisation(watcher, net):
    token = add_token(watcher, net, "rebasing", "STK")
    synced(watcher)
    net.withdraw(ALICE, 5)
    net.rebase(token, 110)
    request = watcher.send(BOB, "1", "--memo", "drafted", "--reference", "r1")
    watcher.fails(2, "not-found", "label", "r1", "--category", "Rent")
    income = net.fund(ALICE, ETHER)
    mine_draft(net, request)
    watcher.ok("sync")
    history = watcher.json("history")
    watcher.ok("label", history["entries"][1]["id"], "--category", "Staking")
    watcher.ok("label", history["unexplained"][0]["id"], "--category", "Yield")
    watcher.ok("label", "r1", "--category", "Office:Rent", "--memo", "wrong")
    watcher.ok("label", only(request)["id"], "--memo", "")
    watcher.ok("label", income, "--memo", "a refund")
    watcher.fails(2, "usage", "label", income)
    net.reorg(1)
    net.mine()
    watcher.ok("sync")
    assert {(entry["category"], entry["memo"]) for entry in entries(watcher)[1:]} == {
        ("Staking", None),
        ("Office:Rent", "drafted"),
        (None, "a refund"),
    }
    text = ledger(watcher, "beancount").read_text()
    assert all(f"open {name}\n" in text for name in ("Income:Yield", "Expenses:Office:Rent"))


@pytest.mark.parametrize("has_old_state", [True, False])
def test_coin_from_a_contract_is_dated_where_it_can_be_and_no_sign_is_lost(
    watcher, net, has_old_state
):
    forwarder = net.deploy(bytecode("forwarder"))
    synced(watcher)
    net.mine_at(at("2100-01-05"))
    net.send(forwarder, calldata("forward(address,uint256)", ALICE, 20 * ETHER), 20 * ETHER)
    mine_draft(net, watcher.send(BOB, "25"))
    net.mine_at(at("2100-02-15"))
    net.mine(5)
    net.faults.state_depth = None if has_old_state else 2
    watcher.ok("sync")
    january = ["statement", "--until", "2100-01"]
    closing = table(watcher.ok(*january, "--csv").stdout)[-1]["amount"]
    assert round(float(closing)) == (5 if has_old_state else -15)
    text = watcher.ok(*january).text
    assert closing in text and ("below zero" in text) != has_old_state


def test_each_rebase_falls_into_its_own_day(watcher, net):
    token = add_token(watcher, net, "rebasing", "STK")
    synced(watcher)
    for day in range(12):
        net.mine_at(at("2100-01-26T12:00:00") + day * DAY)
        net.rebase(token, 101 + day)
        net.mine(day)
    remainders = watcher.json("sync")["unexplained"]
    assert [int(item["amount"]) for item in remainders] == [10 * USD] * 12
    assert len({item["time"][:10] for item in remainders}) == 12
    lines = watcher.json("statement", "--until", "2100-01")["statements"]
    assert int(lines[1]["closing"]) == 1060 * USD


def test_a_token_that_grows_with_each_block_has_one_remainder_a_day(watcher, net):
    token = add_token(watcher, net, "rebasing", "STK")
    synced(watcher)
    net.mine_at(at("2100-01-31T23:59:50"))
    for percent in range(101, 131):
        net.rebase(token, percent)
    days = [item["time"][:10] for item in watcher.json("sync")["unexplained"]]
    assert days == ["2100-01-31", "2100-02-01"]


def test_coverage_is_stated_for_each_wallet_and_can_be_extended(watcher, net):
    net.mine_at(at("2099-12-10"))
    net.fund(CAROL, ETHER)
    net.mine_at(at("2100-01-10"))
    synced(watcher)
    watcher.ok("wallet", "add", "late", CAROL)
    net.mine()
    synced(watcher)
    cold, late = watcher.json("statement")["coverage"]
    assert cold["firstBlock"] < late["firstBlock"] and late["since"].startswith("2100-01-10")
    text = watcher.ok("statement", "--since", "2099-12", "--until", "2099-12").text
    assert f"books of cold run from block {cold['firstBlock']}" in text
    assert f"books of late run from block {late['firstBlock']}" in text
    assert "sync --since DATE" in watcher.ok("history", "late").stdout
    watcher.fails(2, "usage", "sync", "--since", "2101")
    synced(watcher, "--since", "2099-12")
    assert amounts(watcher, "late") == [ETHER]


HOSTILE = '(x) "\u0301q\\" ; date:1999-01-01, a:b | =SUM(A1)\n2100-01-01 * x\n  Assets:X  1 ETH'


def test_outside_text_stays_text_in_every_export(watcher, net):
    token = add_token(watcher, net, symbol='=1"IN;CH')
    watcher.ok("wallet", "rename", "cold", "貯金 1")
    watcher.ok("contact", "add", '=b"o;b|', BOB)
    net.mine_at(at("2100-01-01"))
    for asset in ("ETH", token):
        order = ["--from", ALICE, "--to", BOB, "--amount", "1", "--token", asset, "--memo", HOSTILE]
        paid = mine_draft(net, watcher.draft("send", *order, f"--reference=@{asset}, x:y"))
    synced(watcher)
    watcher.ok("label", paid, "--category", HOSTILE)
    import_prices(watcher, "2100-01-01,ETH,EUR,100")
    period = ["--since", "2100", "--currency", "EUR"]
    for form in ("hledger", "beancount"):
        lines = ledger(watcher, form, *period).read_text().splitlines()
        assert sum("SUM(A1)" in line for line in lines) == 2
        assert not any(line.lstrip().startswith("Assets:X ") for line in lines)
    for form in ("koinly", "xero"):
        rows = table(watcher.ok("history", "--format", form, *period).stdout)
        cells = [cell for row in rows for name, cell in row.items() if name != "*Amount"]
        assert rows and not [cell for cell in cells if cell[:1] in tuple("=+-@") or "\n" in cell]
    assert [row["*Amount"] for row in rows if row["Payee"] != "Network fee"] == ["-100.00", ""]
    assert "one currency" in watcher.run("history", "--format", "xero").text
