"""Amounts stay exact from the keyboard to the wire, and are never guessed."""

import json

import pytest

from devnet import ETHER
from harness import ALICE, BOB

SEND = ["send", "--from", "cold", "--to", BOB, "--amount"]


@pytest.mark.parametrize(
    ("decimals", "typed", "units"),
    [
        (18, "1213.910141883648668948", 1213910141883648668948),
        (6, "1000.12345", 0x3B9CAC3A),
        (18, "21440", 0x48A43C54602F7000000),
    ],
)
def test_a_token_amount_is_not_rounded(net, watcher, signer, decimals, typed, units):
    token = net.deploy_token("standard", "TOK", decimals, ALICE, 10**30)
    watcher.ok("token", "add", token)
    request = watcher.send(BOB, typed, "--token", "TOK")
    transaction = json.loads(request.read_text())["requests"][0]["transaction"]
    assert transaction["value"] == "0x0"
    assert transaction["data"] == f"0xa9059cbb{int(BOB, 16):064x}{units:064x}"

    known = ["--chain-id", net.chain_id, "--symbol", "TOK", "--decimals", decimals]
    signer.ok("token", "add", token, *known, *signer.unlock, "--yes")
    shown = signer.ok("review", request).text
    assert f"{typed} TOK" in shown.replace(",", "")
    assert BOB in shown
    assert token in shown


def test_what_could_be_read_in_two_ways_is_refused(net, watcher):
    watcher.ok("token", "add", net.deploy_token("standard", "USD", 6, ALICE, 10**12))
    assert "6 decimal" in watcher.fails(2, "bad-amount", *SEND, "50.72137023", "--token", "USD")
    for typed in ["2.144E+4", "1,500", "-1", "0x10", "", "1.0000000000000000001", "9" * 78]:
        watcher.fails(2, "bad-amount", *SEND, typed)
    assert watcher.json("status")["transactions"] == []


def test_max_leaves_room_for_a_rollups_data_fee(net, watcher, signer):
    data_fee = 10**15
    net.install_gas_price_oracle(l1_fee=data_fee)
    request = watcher.send(BOB, "max")
    transaction = json.loads(request.read_text())["requests"][0]["transaction"]
    value, gas, cap = (int(transaction[key], 16) for key in ("value", "gas", "maxFeePerGas"))
    assert data_fee < 10 * ETHER - value - gas * cap <= 10 * data_fee

    watcher.ok("broadcast", signer.sign(request), "--wait")
    assert net.balance(BOB) == value


def test_max_of_less_than_the_fee_is_an_error(net, watcher):
    net.fund(BOB, 1000)
    watcher.ok("wallet", "add", "dust", BOB)
    watcher.fails(
        3, "insufficient-funds", "send", "--from", "dust", "--to", ALICE, "--amount", "max"
    )
