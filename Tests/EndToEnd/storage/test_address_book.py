"""Networks, wallets, contacts and tokens."""

import json
import sqlite3
import stat

import pytest

from devnet import ETHER, Devnet
from harness import ALICE, BOB, CAROL, account
from harness.payments import number, only, payment


def test_a_fresh_home_has_no_network_and_is_private(blank_watcher):
    blank_watcher.ok("wallet", "add", "cold", ALICE)
    assert "network add" in blank_watcher.fails(2, "no-network", "balance")
    assert not any(n["chosen"] for n in blank_watcher.json("network", "list")["networks"])
    for path in [blank_watcher.home / "watch", *(blank_watcher.home / "watch").iterdir()]:
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_built_in_chains_that_look_dead_say_so_and_take_a_url(blank_watcher):
    listed = {n["name"]: n for n in blank_watcher.json("network", "list")["networks"]}
    ids = {"mainnet": 1, "classic": 61, "callisto": 820, "poa": 99, "gochain": 60}
    assert {name: listed[name]["chainId"] for name in ids} == ids
    assert {name for name in listed if listed[name]["looksDead"]} == {"callisto", "poa", "gochain"}

    assert "looks dead" in blank_watcher.ok("network", "use", "poa").text
    assert "--rpc URL" in blank_watcher.fails(2, "no-network", "balance")
    with Devnet(chain_id=99, london=False) as net:
        assert blank_watcher.json("network", "add", "poa", "--rpc", net.url)["symbol"] == "POA"
        assert blank_watcher.json("balance")["block"] == net.block_number()


def test_a_node_of_another_chain_is_refused(watcher, net, signer):
    assert "1337" in watcher.fails(3, "wrong-chain", "network", "add", "mainnet", "--rpc", net.url)
    response = signer.sign(watcher.send(BOB, "1"))
    net.faults.wrong_chain_id = 5
    watcher.fails(3, "wrong-chain", "balance")
    watcher.fails(3, "wrong-chain", "broadcast", response)
    assert "eth_sendRawTransaction" not in net.methods()


def test_removing_the_chosen_network_chooses_no_other(watcher, net):
    watcher.fails(2, "exists", "network", "add", "DEV", "--rpc", net.url)
    watcher.ok("network", "add", "spare", "--rpc", net.url)
    watcher.ok("network", "remove", "dev")
    watcher.fails(2, "no-network", "balance")
    assert watcher.json("--network", "spare", "balance")["balances"][0]["amount"] == str(10 * ETHER)


def test_wallets_come_from_an_address_an_xpub_or_a_pairing(blank_watcher, pairing):
    expected = [account(index).address for index in range(3)]
    xpub = json.loads(pairing.read_text())["xpub"]
    for name, source in [("paired", pairing), ("extended", xpub)]:
        added = blank_watcher.json("wallet", "add", name, source, "--count", 3)
        assert added["wallets"][0]["addresses"] == expected
    blank_watcher.fails(2, "usage", "wallet", "add", "one", BOB, "--count", 2)
    blank_watcher.fails(2, "exists", "wallet", "add", "Paired", BOB)
    blank_watcher.ok("wallet", "rename", "paired", "savings")
    blank_watcher.ok("wallet", "remove", "extended")
    assert [w["name"] for w in blank_watcher.json("wallet", "list")["wallets"]] == ["savings"]
    assert blank_watcher.json("receive", "savings/2")["address"] == expected[2]
    assert "--count 4" in blank_watcher.fails(2, "not-found", "receive", "savings/3")


def test_a_private_key_given_as_an_address_is_never_echoed(blank_watcher):
    key = account().key.to_0x_hex()
    for arguments in (["wallet", "add", "x", key], ["contact", "add", key, BOB]):
        outcome = blank_watcher.run(*arguments)
        assert outcome.status == 2 and key[2:20] not in outcome.text


@pytest.mark.parametrize("kind", ["contact", "wallet"])
def test_an_export_imports_again(blank_watcher, watcher, kind):
    watcher.ok(kind, "add", '=Smith, "Jo"', BOB)
    watcher.ok(kind, "export", "--out", "list.csv")
    assert '"\'=Smith, ""Jo"""' in (watcher.folder / "list.csv").read_text()
    for _ in range(2):
        blank_watcher.ok(kind, "import", "list.csv")
    assert blank_watcher.ok(kind, "export").stdout == watcher.ok(kind, "export").stdout


def test_an_import_with_bad_rows_stores_nothing(blank_watcher):
    rows = f"Address;Name\n{BOB};bob\n{CAROL[:-1]};carol\n{CAROL};Bob\n"
    message = blank_watcher.fails(
        2, "bad-address", "contact", "import", blank_watcher.file("c", rows)
    )
    assert "line 3" in message and "line 4" in message
    assert blank_watcher.json("contact", "list") == {"contacts": []}


def test_a_contact_is_not_repointed_by_accident(watcher):
    watcher.ok("contact", "add", "bob", BOB)
    watcher.fails(2, "exists", "contact", "add", "Bob", CAROL)
    watcher.fails(2, "exists", "contact", "add", "cold", CAROL)
    assert only(watcher.send("BOB", "1"))["transaction"]["to"] == BOB
    watcher.ok("contact", "remove", "bob")
    watcher.fails(2, "not-found", *payment("bob", "1"))


def test_tokens_are_read_from_their_contracts(watcher, net):
    old = net.deploy_token("bytes32-symbol", "MKR", 18, ALICE, 5)
    (token,) = watcher.json("token", "add", old)["tokens"]
    assert (token["symbol"], token["decimals"]) == ("MKR", 18)
    watcher.fails(2, "not-found", "token", "add", BOB)
    watcher.fails(3, "mismatch", "token", "add", old, "--decimals", 6)
    watcher.ok("token", "remove", "mkr")
    assert watcher.json("token", "list") == {"tokens": []}


def test_a_link_from_receive_is_paid_as_asked(watcher, net):
    token = net.deploy_token("standard", "USDX", 6, ALICE, 10**9)
    watcher.ok("wallet", "add", "shop", BOB)
    link = watcher.json("receive", "shop", "--token", token, "--amount", "2.5")["link"]
    assert link == f"ethereum:{token}@1337/transfer?address={BOB}&uint256=2500000"
    request = only(watcher.draft("send", "--from", "cold", "--to", link))
    assert request["transaction"]["data"].endswith(f"{BOB[2:].lower()}{2_500_000:064x}")
    assert number(only(watcher.send(f"ethereum:{BOB}", "2")), "value") == 2 * ETHER
    watcher.fails(2, "usage", *payment(link, "3"))
    watcher.fails(2, "usage", *payment(link, "max"))
    watcher.fails(3, "wrong-chain", *payment(f"ethereum:{BOB}@1", "1"))


def test_a_newer_or_damaged_database_is_refused_untouched(watcher):
    path = watcher.home / "watch" / "watch.sqlite"
    with sqlite3.connect(path) as database:
        database.execute("PRAGMA user_version = 99")
    database.close()
    for content, status, code in [
        (path.read_bytes(), 2, "newer-version"),
        (b"x" * 5000, 1, "database"),
    ]:
        path.write_bytes(content)
        watcher.fails(status, code, "wallet", "list")
        assert path.read_bytes() == content
