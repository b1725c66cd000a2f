"""Payout files as people save them."""

import pytest

from devnet import ETHER
from harness import ALICE, BOB, CAROL
from harness.payments import number, pay_arguments, status

PLAIN = f"to,amount,token\n{BOB},1.5,ETH\n{CAROL},1000.12345,USDX\n"


@pytest.fixture
def token(watcher, net):
    address = net.deploy_token("standard", "USDX", 6, ALICE, 10**12)
    watcher.ok("token", "add", address)
    return address


def drafted(watcher, content, *more):
    path = watcher.file("rows.csv", content)
    return watcher.json(*pay_arguments(path, "--dry-run", *more))["requests"]


def refusal(watcher, content, exit_status, code, *more):
    return watcher.fails(
        exit_status, code, *pay_arguments(watcher.file("rows.csv", content), *more)
    )


def test_every_form_of_a_file_gives_the_same_request(watcher, token):
    watcher.ok("contact", "add", "Zoë", BOB)
    expected = drafted(watcher, PLAIN)
    assert number(expected[0], "value") == 3 * ETHER // 2
    assert expected[1]["transaction"]["data"].endswith("3b9cac3a")
    named = PLAIN.replace(BOB, "Zoë")
    forms = {
        "semicolon": PLAIN.replace(",", ";"),
        "decimal comma": PLAIN.replace(",", ";").replace(".", ","),
        "quoted decimal comma": f'to,amount,token\n{BOB},"1,5",ETH\n{CAROL},"1000,12345",USDX\n',
        "separator hint": "sep=;\r\n" + PLAIN.replace(",", ";"),
        "UTF-16 with tabs": named.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "byte-order mark": named.encode("utf-8-sig"),
        "Windows-1252": named.encode("cp1252"),
        "old Mac": PLAIN.replace("\n", "\r").rstrip(),
        "padded": f' "to" , amount,token,,\n\n,,,,\n "{BOB}" , 1.50 ,eth,,\n'
        f"{CAROL},1000.12345 , {token}\n",
        "title": "Payroll for June,,\nPrepared 2026-06-30\n\n" + PLAIN,
        "other names": f"Value,Team,ASSET,Recipient\n1.5,Bob,ETH,{BOB.lower()}\n"
        f"1000.12345,C,USDX,{CAROL}\n",
        "no header": PLAIN.partition("\n")[2],
        "no header, decimal comma": f"{BOB};1,5;ETH\n{CAROL};1000,12345;USDX\n",
        "grouped digits": PLAIN.replace("1000.12345", '"1,000.12345"'),
        "grouped by points": f"to;amount;token\n{BOB};1,5;ETH\n{CAROL};1.000,12345;USDX\n",
        "grouped by spaces": PLAIN.replace("1000.", "1\u202f000."),
        "priced in itself": f"to,amount,token,fiat\n{BOB},1.5,ETH,eth\n{CAROL},1000.12345,USDX,\n",
        "Safe": "token_type,token_address,receiver,amount,id\n"
        f"native,,{BOB},1.5,\nerc20,{token},{CAROL},1000.12345,\n",
    }
    assert [name for name, form in forms.items() if drafted(watcher, form) != expected] == []


def test_all_bad_rows_are_reported_at_once_and_nothing_is_drafted(watcher, token):
    rows = {
        f'{BOB},"1,500",ETH': "thousands",
        f"{BOB},2.144E+4,ETH": "exponent",
        f"{BOB},50.72137023,USDX": "more decimals",
        f"{BOB[:-1]}D,1,ETH": "checksum",
        f"{BOB},1,500,ETH": "more cells",
        f"{BOB},-1,ETH": "plain decimal",
        f"{BOB},,ETH": "empty",
        f"{BOB},1,": "names no token",
        f"{BOB},1,DOGE": "DOGE",
        "nobody,1,ETH": "nobody",
    }
    message = refusal(watcher, PLAIN + "\n".join(rows), 2, "bad-amount")
    assert "10 rows" in message and "line 3:" not in message
    for line in range(4, 14):
        assert f"line {line}:" in message
    for words in set(rows.values()) - {"exponent"}:
        assert words in message
    assert status(watcher) == []


@pytest.mark.parametrize(
    ("amounts", "second"),
    [
        (["0,5", "1,125"], 1125),
        (["0.5", "1.500"], 1500),
        (["0,5", "1,500"], None),
        (["2", "1.500"], None),
        (["0.5", "1,5"], None),
        (["0,5", "1.500"], None),
        (["4,000.00", "1,500"], 1_500_000),
        (["1.234.567", "1.500"], 1_500_000),
        (["4.000,00", "1,125"], 1125),
        (["4,000.00", "1,5"], None),
        (["1", "1,00,000"], None),
    ],
)
def test_a_decimal_mark_is_taken_only_where_the_file_leaves_no_doubt(watcher, net, amounts, second):
    net.fund(ALICE, 2_000_000 * ETHER)
    content = f"to;amount\n{BOB};{amounts[0]}\n{CAROL};{amounts[1]}\n"
    if second is None:
        assert "line 3" in refusal(watcher, content, 2, "bad-amount", "--token", "ETH")
    else:
        assert number(drafted(watcher, content, "--token", "ETH")[1], "value") == second * 10**15


def test_what_the_file_does_not_say_is_never_assumed(watcher):
    assert "--token" in refusal(watcher, f"to,amount\n{BOB},1\n", 2, "usage")
    assert '"amount" column' in refusal(watcher, f"to,betrag,token\n{BOB},1,ETH\n", 2, "malformed")
    refusal(watcher, f"to,amount,value,token\n{BOB},1,2,ETH\n", 2, "ambiguous")
    refusal(watcher, f"to,amount,token,ref\n{BOB},1,ETH,a\n{CAROL},1,ETH,a\n", 2, "ambiguous")
    refusal(watcher, f"to,amount,token,network\n{BOB},1,ETH,base\n", 2, "usage")
    refusal(watcher, b"PK\x03\x04\x14\x00\x06\x00", 2, "malformed")
    assert "100,000" in refusal(watcher, f"{BOB},1,ETH\n" * 100_001, 2, "limit")


def test_repeated_recipients_totals_and_balances_are_checked(watcher, token):
    twice = watcher.file("twice.csv", f"to,amount\n{BOB.lower()},4\n{CAROL},1\n{BOB},4\n")
    outcome = watcher.ok(*pay_arguments(twice, "--token", "ETH", "--expect-total", 9, "--dry-run"))
    assert f"{BOB} is paid more than once, in lines 2, 4" in outcome.text
    assert "9 ETH" in refusal(
        watcher, twice.read_text(), 3, "mismatch", "--token", "ETH", "--expect-total", 8
    )
    refusal(watcher, twice.read_text() + f"{CAROL},1\n", 3, "insufficient-funds", "--token", "ETH")
    refusal(watcher, PLAIN, 2, "ambiguous", "--expect-total", "1.5")
    assert (
        len(
            drafted(
                watcher, PLAIN, "--expect-total", "1.5 ETH", "--expect-total", "1000.12345 USDX"
            )
        )
        == 2
    )


@pytest.mark.parametrize(
    "content",
    [
        f"to,token,amount,memo\n{BOB},ETH,1,500\n",
        f"to,token,amount,memo\n{BOB},ETH,1,5\n",
        f"to,token,amount,reference\n{BOB},ETH,4,200.50,\n",
        f"to,token,amount,name\n{CAROL},ETH,2,Carol\n{BOB},ETH,1,500\n",
    ],
)
def test_an_amount_that_a_comma_has_cut_in_two_is_refused(watcher, content):
    assert "one amount or two cells" in refusal(watcher, content, 2, "bad-amount")


def test_a_column_of_numbers_may_follow_the_amount(watcher):
    rows = drafted(watcher, f"to,token,amount,invoice\n{BOB},ETH,1,101\n{CAROL},ETH,2,102\n")
    assert [number(row, "value") for row in rows] == [ETHER, 2 * ETHER]


def test_no_row_is_lost_above_a_repeated_header(watcher):
    watcher.ok("contact", "add", "bob", BOB)
    rows = drafted(watcher, f"to,token,amount\nbob,ETH,1\nto,token,amount\n{CAROL},ETH,3\n")
    assert [row["transaction"]["to"] for row in rows] == [BOB, CAROL]


def test_a_symbol_column_names_the_asset_or_must_agree_with_it(watcher, token):
    (row,) = drafted(watcher, f"to,amount,Token Symbol\n{BOB},1,USDX\n", "--token", "ETH")
    assert row["transaction"]["to"] == token
    refusal(watcher, f"to,amount,contract,symbol\n{BOB},1,{token},ETH\n", 2, "ambiguous")


def test_each_asset_needs_its_total(watcher, token):
    assert "line 3" in refusal(watcher, PLAIN, 3, "mismatch", "--expect-total", "1.5 ETH")
