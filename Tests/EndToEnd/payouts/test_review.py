"""A payroll on the signer's screen."""

import subprocess

import pytest

from devnet import ETHER
from harness import ALICE, SHIMS
from harness.payments import payee
from harness.signing import consent, payment, request
from harness.workbooks import xlsx

HEADER = ["Name", "To", "Amount", "Priced in", "Token"]


def salaries():
    """Nine are paid in the coin, so their amounts move with its rate."""
    return [
        [
            f"Employee {n + 1}",
            payee(n),
            3000 + 100 * n,
            *(("USD", "ETH") if n < 9 else ("EUR", "USDX")),
        ]
        for n in range(25)
    ]


@pytest.mark.parametrize("wallet", ["cold", "treasury"])
def test_a_second_month_fits_one_screen(net, watcher, signer, treasury, wallet):
    token = treasury.add_token(symbol="USDX")
    net.token_transfer(token, ALICE, 5 * 10**11)
    net.fund(ALICE, 100 * ETHER)
    known = ["--chain-id", 1337, "--symbol", "USDX", "--decimals", 6]
    signer.ok("token", "add", token, *known, *consent(signer))

    def paying(rows, batch, rate):
        book = watcher.file("payroll.xlsx", xlsx([HEADER, *rows]))
        rates = ["--rate", f"ETH={rate}USD", "--rate", "USDX=0.92EUR"]
        ladder = ["--ladder", 2] if wallet == "cold" else []
        return ["pay", book, "--from", wallet, "--batch", batch, *rates, *ladder]

    (treasury.answer if wallet == "cold" else treasury.complete)(
        watcher.draft(*paying(salaries(), "june", "3120.55"))
    )
    july = salaries()
    july[10][2] = 4400
    july[11][1] = payee(40)
    july[24] = ["Newcomer", payee(41), 900, "EUR", "USDX"]
    asked = watcher.draft(*paying(july, "july", "2990"))

    with signer.at_terminal("review", asked, columns=100, rows=200) as terminal:
        assert terminal.finish() == 0
    for words in [
        "New payee #12, #25",
        f'New address #12: "Employee 12" had {payee(11)}',
        "Another amount #11 up 10.0%, from 4,347.826086 USDX; #1 to #9 up 4.4%",
        f'No longer there {payee(24)} ("Employee 25")',
        "Unchanged 13 of 25, last paid on",
        "2990 USD/coin (3120.55 on",
    ]:
        assert words in " ".join(terminal.text.split())
    assert len(terminal.text.splitlines()) <= 45

    assert "repeat-payment" in str(signer.json("review", asked))
    assert "4400 EUR, at a rate of 0.92" in signer.ok("review", asked, "--details").text
    long_form = watcher.ok(*paying(july, "july", "2990"), "--details", "--dry-run").text
    assert 'name (unverified): "Newcomer"' in long_form


def test_a_clock_behind_the_journal_is_pointed_out(signer, tmp_path):
    asked = request(signer, payment(0, to=payee(0)), payment(1, to=payee(1)))
    assert "Clock" not in signer.ok("review", asked).text
    library = tmp_path / "stopped_clock.so"
    source = SHIMS / "stopped_clock.c"
    subprocess.run(["clang", "-shared", "-fPIC", "-o", library, source], check=True)
    signer.env["LD_PRELOAD"] = str(library)
    assert "Clock is behind it says 2001-01-01" in signer.ok("review", asked).text
