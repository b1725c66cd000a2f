"""The page's poll does not grow with the home, and a site that waits holds nobody else up."""

import sqlite3
import threading
from contextlib import closing

from harness import ALICE, BOB
from harness.bridge import PATIENCE_SECONDS, PAYMENT
from harness.payments import payee


def import_book(watcher, kind, numbers):
    rows = "".join(f"{kind} {number:04},{payee(number)}\n" for number in numbers)
    watcher.ok(kind, "import", watcher.file(f"{kind}.csv", "name,address\n" + rows))


def test_the_poll_holds_the_start_of_each_list_and_the_forms_get_all(bridge, watcher):
    assert bridge.page("state")["hasMore"] is False
    import_book(watcher, "wallet", range(60))
    import_book(watcher, "contact", range(1000, 1060))
    before = bridge.page("state")
    assert (len(before["wallets"]), len(before["contacts"]), before["hasMore"]) == (50, 50, True)
    import_book(watcher, "wallet", range(60, 300))
    import_book(watcher, "contact", range(1060, 1300))
    assert bridge.page("state") == before
    choices = bridge.page("choices")
    assert (len(choices["wallets"]), len(choices["contacts"])) == (301, 300)
    assert len(bridge.page("chain")["balances"]) == 50


def test_the_poll_follows_each_change_and_a_restore_over_damage(bridge, watcher):
    watcher.ok("backup", "before.sqlite")
    assert bridge.page("state")["contacts"] == []
    watcher.ok("contact", "add", "bob", BOB)
    assert bridge.page("state")["contacts"] == ["bob"]
    with closing(sqlite3.connect(watcher.home / "watch" / "watch.sqlite")) as database:
        database.execute("UPDATE wallets SET pairing = '[]'")
        database.commit()
    watcher.ok("restore", "before.sqlite")
    assert bridge.page("state")["contacts"] == []
    watcher.ok("contact", "add", "robert", BOB)
    assert bridge.page("state")["contacts"] == ["robert"]


def test_the_poll_names_those_whom_a_payment_shows(bridge, watcher, signer):
    watcher.ok("broadcast", signer.sign(watcher.send(BOB, "1")))
    assert f"{BOB}." in bridge.next("payments")["summary"]
    watcher.ok("contact", "add", "bob", BOB)
    assert f"{BOB} (contact bob)" in bridge.next("payments")["summary"]
    watcher.ok("wallet", "add", "shop", BOB)
    assert f"{BOB} (your wallet shop)" in bridge.next("payments")["summary"]


def test_a_wallet_that_has_lost_its_addresses_is_not_passed_over(watcher):
    with closing(sqlite3.connect(watcher.home / "watch" / "watch.sqlite")) as database:
        database.execute("DELETE FROM addresses")
        database.commit()
    watcher.fails(1, "database", "balance")


class Gate(dict):
    """Stands in for `faults.results`, and keeps the node on one method until it is opened."""

    def __init__(self, method):
        super().__init__()
        self.method, self.reached, self.opened = method, threading.Event(), threading.Event()

    def __contains__(self, method):
        if method == self.method:
            self.reached.set()
            self.opened.wait(PATIENCE_SECONDS)
        return False


def test_a_draft_that_waits_for_the_node_keeps_no_writer_out(bridge, watcher, net):
    other = "https://other.example.org"
    for origin in ("local", other):
        watcher.ok("site", "allow", origin, "--wallet", "cold")
    net.faults.results = gate = Gate("eth_estimateGas")
    bridge.begin("eth_sendTransaction", PAYMENT)
    try:
        assert gate.reached.wait(PATIENCE_SECONDS)
        path = watcher.home / "watch" / "watch.sqlite"
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.execute("BEGIN IMMEDIATE")
        watcher.ok("contact", "add", "bob", BOB)
        bridge.begin("personal_sign", "hi", ALICE, Origin=other)
        assert bridge.next("waiting")["origin"] == other
    finally:
        gate.opened.set()
    bridge.wait_for(2)
