"""No column that could change a row's meaning is dropped, and other tools' files are known."""

import pytest

from devnet import ETHER
from harness import BOB, CAROL
from harness.payments import number, pay_arguments, status

MAINNET = pytest.mark.parametrize("net", [{"chain_id": 1}], indirect=True)


def arguments(watcher, content, *more):
    return pay_arguments(watcher.file("rows", content), "--token", "ETH", *more)


def drafted(watcher, content, *more):
    requests = watcher.json(*arguments(watcher, content, "--dry-run", *more))["requests"]
    return [(item["transaction"]["to"], number(item, "value") / ETHER) for item in requests]


@MAINNET
def test_an_export_in_dollars_on_two_chains_is_refused_for_both(watcher):
    header = "Wallet Address,Amount,Denomination Currency,Payment Chain,Payment Currency\n"
    first, second = f"{BOB},20,USD,Ethereum,ETH\n", f"{CAROL},30,USD,Polygon,ETH\n"
    message = watcher.fails(2, "usage", *arguments(watcher, header + first + second))
    assert "line 2: it is priced in USD" in message
    assert 'line 3: it is for the network "Polygon"' in message
    assert "line 3: it is priced in USD" in message
    assert status(watcher) == []
    assert drafted(watcher, header + first, "--rate", "ETH=40USD") == [(BOB, 0.5)]


@pytest.mark.parametrize(
    ("heading", "cell", "subject"),
    [
        ("Gross (EUR)", "x", "a currency"),
        ("sourceChain", "x", "a chain"),
        ("Währung", "CHF", "a currency"),
        ("Pay on", "Polygon", "a chain"),
        ("New wallet", CAROL, "an address"),
        ("Mitarbeiter", "Carol", "a person"),
        ("", "USD", "a currency"),
    ],
)
def test_a_column_that_could_matter_must_be_passed_over_by_name(watcher, heading, cell, subject):
    watcher.ok("contact", "add", "carol", CAROL)
    content = f"to,amount,{heading},Team\n{BOB},1,{cell},Sales\n"
    assert f"seems to name {subject}" in watcher.fails(2, "ambiguous", *arguments(watcher, content))
    assert drafted(watcher, content, "--ignore-column", heading or 3) == [(BOB, 1)]


def test_dollars_are_never_paid_as_coins(watcher):
    def refusal(code, content, *more):
        return watcher.fails(2, code, *arguments(watcher, content, *more))

    rate = ["--rate", "ETH=2000USD"]
    assert "would pay 5 ETH" in refusal("ambiguous", f"to,amount\n{BOB},5\n", *rate)
    assert "priced in" in refusal("not-found", f"to,amount,currency\n{BOB},5,USD\n", *rate)
    assert "shown in" in refusal("bad-amount", f"to,amount\n{BOB},$5\n")
    assert "shown in" in refusal("bad-amount", f"to,amount,fiat\n{BOB},€5,USD\n", *rate)
    assert drafted(watcher, f'to,amount,fiat\n{BOB},"$4,000.00",usd\n', *rate) == [(BOB, 2)]
    for bad, code in [("ETH", "usage"), ("ETH=0USD", "bad-amount"), ("ETH=2,000USD", "bad-amount")]:
        assert "--rate" in refusal(code, f"to,amount,fiat\n{BOB},5,USD\n", "--rate", bad)


def test_swapped_addresses_are_refused_in_both_rows(watcher):
    watcher.ok("contact", "add", "Bob", BOB)
    watcher.ok("contact", "add", "Carol", CAROL)
    content = f"Payee,Address,Amount\nbob,{CAROL},1\nCarol,{BOB},2\n"
    message = watcher.fails(3, "name-mismatch", *arguments(watcher, content))
    assert "line 2:" in message and "line 3:" in message
    assert drafted(watcher, content, "--allow", "name-mismatch") == [(CAROL, 1), (BOB, 2)]


@MAINNET
def test_disperse_lists_and_prefixes(watcher):
    content = f"{BOB} 1.5\r\n{CAROL}=2\r\n\r\neth:{BOB},0.25\r\n"
    assert drafted(watcher, content) == [(BOB, 1.5), (CAROL, 2), (BOB, 0.25)]
    assert "line 2" in watcher.fails(2, "bad-amount", *arguments(watcher, f"{BOB} 1\n{BOB} ,5\n"))
    assert "Gnosis" in watcher.fails(3, "wrong-chain", *arguments(watcher, f"gno:{BOB},1\n"))
    watcher.ok("send", "--from", "cold", "--to", f"eth:{BOB}", "--amount", 1, "--dry-run")


def test_a_file_of_another_kind_is_named_with_its_command(watcher, signer):
    vault = {"data": "AA==", "iv": "AA==", "salt": "AA=="}
    for content, words in [
        ({"chainId": "1", "transactions": []}, "safe import"),
        ({"addressBook": {"addressBook": {}}}, "contact import"),
        (vault, "Secret Recovery Phrase"),
        (watcher.send(BOB, "1").read_text(), "coldpair-sign sign"),
        (b"\xd0\xcf\x11\xe0", ".xlsx"),
    ]:
        assert words in watcher.fails(2, "wrong-kind", *arguments(watcher, content))
    book = f"address,name,chainId\n{BOB},Bob,1\n"
    assert "contact import" in watcher.fails(2, "malformed", *arguments(watcher, book))
    source = ["--format", "keystore", "--file", signer.file("vault.json", vault), *signer.unlock]
    assert "MetaMask" in signer.fails(2, "wrong-kind", "wallet", "import", "fox", *source, "--yes")


RATE = ("--rate", "ETH=2000USD")


def test_a_sign_in_the_heading_is_that_of_each_amount(watcher):
    for heading in ["Amount ($)", "Amount €", "Sum (%)"]:
        content = f"to,{heading}\n{BOB},50\n"
        assert "shown in" in watcher.fails(2, "bad-amount", *arguments(watcher, content))
    content = f"to,Amount €,priced in\n{BOB},$50,USD\n"
    assert '"€"' in watcher.fails(2, "bad-amount", *arguments(watcher, content, *RATE))
    assert drafted(watcher, content.replace("€", "($)"), *RATE) == [(BOB, 0.025)]


def test_an_empty_currency_beside_converted_rows_is_refused(watcher):
    content = f"to,amount,priced in\n{BOB},50,USD\n{CAROL},5,"
    message = watcher.fails(2, "ambiguous", *arguments(watcher, content, *RATE))
    assert "line 3:" in message and "would pay 5 ETH" in message
    assert drafted(watcher, content + "ETH", *RATE) == [(BOB, 0.025), (CAROL, 5)]


def test_a_price_with_three_decimals_needs_another_amount_to_settle_it(watcher):
    content = f"to,amount,priced in\n{BOB},4.200 $,USD\n"
    assert "thousands" in watcher.fails(2, "bad-amount", *arguments(watcher, content, *RATE))
    assert drafted(watcher, f"{content}{CAROL},0.5,USD", *RATE)[0] == (BOB, 0.0021)
    assert drafted(watcher, f'{content}{CAROL},"1.000,50",USD', *RATE)[0] == (BOB, 2.1)


@MAINNET
def test_a_line_above_the_table_must_agree_with_it(watcher):
    table = f"\nto,amount\n{BOB},5\n"
    for title, named in [
        ("Currency,USD", "USD"),
        ("Currency: THB", "THB"),
        ("Salaries in dollars and paid in ETH", "$"),
        ("Network,Polygon", "Polygon"),
        ("Network,Elsewhere", "Elsewhere"),
        ("Payroll on Base", "base"),
    ]:
        message = watcher.fails(2, "ambiguous", *arguments(watcher, title + table))
        assert "line 1 stands above the table" in message and f'"{named}"' in message
    watcher.fails(2, "ambiguous", *arguments(watcher, f"Payroll (EUR)\n{BOB},5\n"))
    for title in ["Base salaries for Sep", "ETH payroll", "Network,Ethereum"]:
        assert drafted(watcher, title + table) == [(BOB, 5)]
    assert drafted(watcher, f"Currency,USD\nto,amount,fiat\n{BOB},50,USD", *RATE) == [(BOB, 0.025)]


def test_one_currency_or_chain_in_an_unknown_column_is_enough(watcher):
    for cell, subject in [("USD", "a currency"), ("Polygon", "a chain")]:
        content = f"to,amount,Other\n{BOB},1,{cell}\n{CAROL},1,unheard of\n"
        assert subject in watcher.fails(2, "ambiguous", *arguments(watcher, content))
