"""A site that asks again, or for what another has, gets no second payment or stray signature."""

import json

import pytest

from devnet import ETHER
from harness import ALICE, BOB
from harness.bridge import PAYMENT, rpc

SEND = "eth_sendTransaction"


@pytest.fixture(autouse=True)
def allow_local(watcher):
    watcher.ok("site", "allow", "local", "--wallet", "cold")


def test_a_site_cannot_bring_back_a_signed_payment_that_was_discarded(bridge, watcher, net):
    draft = bridge.abandon(SEND, PAYMENT)
    response = bridge.sign()
    net.faults.errors["eth_sendRawTransaction"] = "the pool is closed"
    watcher.fails(1, "node-refused", "broadcast", response)
    net.faults.errors.clear()
    watcher.ok("discard", draft)
    for _ in range(2):
        assert "drafted before" in bridge.call(SEND, PAYMENT)["error"]["message"]
    assert net.balance(BOB) == 0
    assert watcher.json("status", draft)["transactions"][0]["state"] == "discarded"


def test_a_retry_that_names_the_next_nonce_waits_for_consent(bridge):
    bridge.abandon(SEND, PAYMENT | {"nonce": "0x0"})
    bridge.answer()
    bridge.begin(SEND, PAYMENT | {"nonce": "0x1"})
    held = bridge.next("held")
    assert held["review"]["findings"][0]["code"] == "may-pay-twice"
    assert bridge.page("state")["waiting"] == []
    bridge.page("consent", {"ticket": held["ticket"], "allow": ["may-pay-twice"]})
    bridge.wait_for(1)


def test_equal_calls_in_one_batch_are_two_payments_and_its_retry_is_none(
    bridge, watcher, signer, net
):
    batch = [rpc(SEND, PAYMENT)] * 2
    connection = bridge.connect("POST", "/", batch)
    bridge.wait_for(2)
    connection.close()
    sent = watcher.json("broadcast", signer.sign(watcher.draft("show", "--unsigned")))
    replies = json.loads(bridge.http("POST", "/", batch)[1])
    assert [reply["result"] for reply in replies] == [t["hash"] for t in sent["transactions"]]
    assert net.balance(BOB) == 2 * ETHER


def test_a_signed_message_is_kept_for_the_site_that_asked(bridge, watcher):
    other = "https://other.example.org"
    watcher.ok("site", "allow", other, "--wallet", "cold")
    bridge.abandon("personal_sign", "hi", ALICE)
    [signed] = bridge.answer()["signatures"]
    refusal = bridge.call("personal_sign", "hi", ALICE, Origin=other)["error"]
    assert "someone else" in refusal["message"]
    watcher.fails(2, "exists", "message", "--from", "cold", "--text", "hi")
    assert bridge.call("personal_sign", "hi", ALICE)["result"] == signed["signature"]
    watcher.draft("message", "--from", "cold", "--text", "hi")


def test_the_page_takes_an_old_answer_for_no_news(bridge, watcher):
    watcher.send(BOB, "1")
    response = bridge.sign().read_bytes()
    assert bridge.page("answer", response) == {"sent": 1, "signed": 0}
    assert bridge.page("answer", response)["error"]["code"] == "already-sent"


def test_a_crowd_of_sites_cannot_push_out_one_that_asks_to_connect(bridge):
    origins = [f"https://site{number}.example.org" for number in range(10)]
    for origin in origins:
        bridge.call("eth_requestAccounts", Origin=origin)
    assert bridge.page("state")["knocks"] == origins[:8]
