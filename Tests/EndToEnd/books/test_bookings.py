"""Trades, transfers, labels, names and dates, as an accountant needs them."""

import pytest

from devnet import ETHER, bytecode, calldata
from devnet.safe import install
from harness import ALICE, BOB, CAROL
from harness.books import DAY, at, import_prices, ledger, open_exchange, table
from harness.payments import only
from harness.safes import token_row
from harness.tracking import (
    PULL,
    USD,
    add_token,
    alarms,
    amounts,
    entries,
    mine_draft,
    steal,
    synced,
)
from harness.treasury import RELAYER, open_treasury, relay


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


def summary(watcher, *options):
    rows = watcher.json("statement", *options, "--since", "2100", "--currency", "EUR")["summary"]
    return {row["kind"]: row["value"] for row in rows}


@pytest.mark.parametrize("state_depth", [0, 8])
def test_older_coin_is_no_side_of_a_trade_in_the_block_of_the_sync(watcher, net, state_depth):
    exchange = open_exchange(watcher, net, add_token(watcher, net))
    forwarder = net.deploy(bytecode("forwarder"))
    synced(watcher)
    net.mine_at(at("2100-01-05"))
    net.send(forwarder, calldata("forward(address,uint256)", ALICE, 20 * ETHER), 20 * ETHER)
    net.mine(20)
    swap(watcher, net, exchange, "sell(uint256,uint256)", 600 * USD, ETHER // 5)
    net.faults.state_depth = state_depth
    watcher.ok("sync")
    text = watcher.ok("history").text
    if state_depth == 0:
        assert "gained 20.2 ETH" in text and "Trade" not in text
    else:
        assert "gained 20 ETH" in text and "Trade of 600 USD for 0.2 ETH" in text


def test_wrapping_and_unwrapping_are_trades_with_the_token(watcher, net):
    wrapped = net.deploy_token("lawless", "WETH", 18, BOB, 0)
    watcher.ok("token", "add", wrapped)
    swap(watcher, net, wrapped, "deposit()", "--amount", "2")
    synced(watcher)
    swap(watcher, net, wrapped, "withdraw(uint256)", ETHER)
    watcher.ok("sync")
    text = watcher.ok("history").text
    assert f"Trade of 2 ETH for 2 WETH with {wrapped}," in text
    assert f"Trade of 1 WETH for 1 ETH with {wrapped}," in text
    assert ledger(watcher, "hledger").read_text().count(f"(trade) {wrapped}") == 2


def test_a_safes_batch_holds_a_trade_and_a_payment(watcher, signer, net, pairing):
    treasury = open_treasury(net, watcher, signer, pairing)
    token = treasury.add_token()
    exchange = open_exchange(watcher, net, token)
    calls = [
        (token, 0, calldata("approve(address,uint256)", exchange, 90 * USD)),
        (exchange, 0, calldata("sell(uint256,uint256)", 90 * USD, ETHER // 4)),
        token_row(token, BOB, 5 * USD),
    ]
    rows = [{"to": to, "value": "0", "data": "0x" + data.hex()} for to, _, data in calls]
    batch = {"version": "1.0", "chainId": "1337", "meta": {"name": "swap"}, "transactions": rows}
    path = watcher.file("batch.json", batch)
    treasury.execute_elsewhere(watcher.draft("safe", "import", path, "--from", "treasury"))
    synced(watcher)
    text = watcher.ok("history", "treasury").text
    assert f"Trade of 90 USD for 0.25 ETH with {exchange} [internal]" in text
    assert f"-5 USD to {BOB}" in text
    assert "another's transaction" not in text and "call to" not in text


def test_a_theft_that_leaves_a_crumb_shows_in_the_summary(watcher, net):
    install(net, "1.4.1")
    gold, tin = add_token(watcher, net, symbol="GLD"), add_token(watcher, net, symbol="TIN")
    net.token_transfer(tin, RELAYER, 1)
    net.mine_at(at("2100-01-01T12:00:00"))
    steal(net, gold, calldata("approve(address,uint256)", RELAYER, 900 * USD))
    crumb = calldata("transfer(address,uint256)", ALICE, 1)
    relay(net, [(gold, calldata(PULL, ALICE, BOB, 900 * USD)), (tin, crumb)])
    assert str(900 * USD) in [alarm["amount"] for alarm in alarms(watcher)]
    import_prices(watcher, "2100-01-01,GLD,EUR,2", "2100-01-01,TIN,EUR,1")
    assert summary(watcher)["trade"] == "-1800.00"
    assert f"with {BOB} and {RELAYER} [in another's transaction]" in watcher.ok("history").text


def test_a_failed_payment_does_not_read_as_paid(watcher, net):
    token = add_token(watcher, net)
    request = watcher.send(BOB, "1", "--token", "USD", "--memo", "Invoice 7")
    net.freeze_token(token)
    mine_draft(net, request)
    synced(watcher)
    assert "Failed transaction: Invoice 7" in ledger(watcher, "beancount").read_text()


def test_a_wallet_has_no_figures_from_before_its_books(watcher, net):
    synced(watcher)
    net.mine_at(at("2100-01-10T12:00:00"))
    mine_draft(net, watcher.send(CAROL, "1"))
    net.mine_at(at("2100-02-10T12:00:00"))
    net.withdraw(CAROL, 5 * 10**9)
    watcher.ok("wallet", "add", "late", CAROL)
    mine_draft(net, watcher.send(CAROL, "2"))
    synced(watcher)
    assert amounts(watcher, "late") == [2 * ETHER]
    assert watcher.json("statement", "late", "--until", "2100-01")["statements"] == []
    import_prices(watcher, "2100-01-10,ETH,EUR,100", "2100-02-10,ETH,EUR,100")
    assert summary(watcher)["transfer"] == "-100.00"
    ledger(watcher, "hledger")
    synced(watcher, "--since", "2100")
    assert amounts(watcher, "late") == [ETHER, 5 * ETHER, 2 * ETHER]
    assert "transfer" not in summary(watcher)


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


def test_a_forged_amount_that_overflows_does_not_stop_the_dating(watcher, net):
    forged = add_token(watcher, net, "lawless", "BAD")
    staked = add_token(watcher, net, "rebasing", "STK")
    synced(watcher)
    net.mine_at(at("2100-01-05"))
    net.send(forged, calldata("forge(address,address,uint256)", BOB, ALICE, 2**256 - 1))
    net.rebase(staked, 110)
    net.mine_at(at("2100-02-05"))
    remainders = watcher.json("sync")["unexplained"]
    assert [item["time"][:7] for item in remainders if item["symbol"] == "STK"] == ["2100-01"]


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
    assert "The books of late start after the period does" in text
    assert "sync --since DATE" in watcher.ok("history", "late").stdout
    watcher.fails(2, "usage", "sync", "--since", "2101")
    synced(watcher, "--since", "2099-12")
    assert amounts(watcher, "late") == [ETHER]
    assert "Warning" not in watcher.ok("statement", "--since", "2099-12", "--until", "2099").text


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
