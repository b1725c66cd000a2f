"""A contract that is only the coin counts as the coin, and once."""

import sqlite3
from contextlib import closing

import pytest

from devnet import ETHER
from harness import ALICE, BOB, CAROL
from harness.payments import number, only
from harness.signing import consent
from harness.tracking import synced

POL = "0x0000000000000000000000000000000000001010"
PLACEHOLDER = "0xEeeeeEeeeEeEeeEeEeEeeEEEeeeeEeeeeeeeEEeE"
LISTED = [
    {"chainId": 137, "address": address, "symbol": "POL", "decimals": 18}
    for address in (POL, PLACEHOLDER)
]
# PUSH1 4, CALLDATALOAD, BALANCE, and that word is returned: the `balanceOf` of Polygon's contract.
COIN_BALANCE_OF = bytes.fromhex("6004353160005260206000f3")


def add_by_list(watcher):
    outcome = watcher.ok("token", "import", watcher.file("list.json", LISTED), "--add")
    assert "it is the coin" in outcome.text


def add_by_hand(watcher):
    assert "is the coin" in watcher.ok("token", "add", POL).text


def add_as_an_earlier_release_did(watcher):
    with closing(sqlite3.connect(watcher.home / "watch" / "watch.sqlite")) as database:
        database.execute("INSERT INTO tokens VALUES (137, ?, 'POL', 18)", [POL])
        database.execute("INSERT INTO listed_tokens VALUES (137, ?, 'POL', 18, '')", [POL])
        database.commit()


@pytest.mark.parametrize("net", [{"chain_id": 137}], indirect=True)
@pytest.mark.parametrize("add", [add_by_list, add_by_hand, add_as_an_earlier_release_did])
def test_polygons_coin_contract_is_the_coin_once(blank_watcher, pairing, net, add):
    watcher = blank_watcher
    net.set_code(POL, COIN_BALANCE_OF)
    net.fund(ALICE, 100 * ETHER)
    watcher.ok("network", "add", "dev", "--rpc", net.url, "--symbol", "POL")
    watcher.ok("wallet", "add", "cold", pairing)
    add(watcher)
    balances = [row for row in watcher.json("balance")["balances"] if row["symbol"] == "POL"]
    assert [(row["token"], int(row["amount"])) for row in balances] == [(None, 100 * ETHER)]
    assert POL not in [
        token["address"] for token in watcher.json("token", "search", "POL")["tokens"]
    ]
    synced(watcher)
    link = f"ethereum:{POL}@137/transfer?address={BOB}&uint256=2e18"
    for to, token in ((BOB, "POL"), (BOB, POL), (link, "POL")):
        request = only(watcher.send(to, "2", "--token", token))
        assert (request["transaction"]["to"], number(request, "value")) == (BOB, 2 * ETHER)


def test_the_signer_takes_no_coin_from_a_list(signer):
    seed = {"chainId": 137, "address": CAROL, "symbol": "SEED", "decimals": 18}
    file = signer.file("list.json", [*LISTED, seed])
    added = signer.json("token", "import", file, *consent(signer))["tokens"]
    assert [token["address"] for token in added] == [CAROL]
