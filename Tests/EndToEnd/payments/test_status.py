"""Every state of a payment, and what it waits for."""

import pytest

from devnet import ETHER, GWEI
from harness import ALICE, BOB, CAROL
from harness.payments import finalise, only, payment, signed_elsewhere, state, states, status


def test_a_payment_goes_from_unsigned_to_final(watcher, net, signer):
    net.automine = False
    path = watcher.send(BOB, "1")
    request, response = only(path), signer.sign(path)
    assert state(watcher, request) == "unsigned"
    assert watcher.json("show", "--unsigned")["requests"] == [request]

    net.faults.errors["eth_sendRawTransaction"] = "insufficient funds for gas * price + value"
    assert "insufficient funds" in watcher.fails(1, "node-refused", "broadcast", response)
    assert state(watcher, request) == "signed"
    net.faults.errors.clear()

    assert states(watcher.json("resend", request["id"])) == ["pending"]
    assert states(watcher.json("broadcast", response)) == ["pending"]
    net.mine()
    assert states(watcher.json("broadcast", response)) == ["confirmed"]
    finalise(net)
    assert status(watcher) == [] and state(watcher, request) == "final"
    assert states(watcher.json("broadcast", response, "--wait")) == ["final"]
    assert net.balance(BOB) == ETHER and net.methods().count("eth_sendRawTransaction") == 2


@pytest.mark.parametrize("net", [{"london": False}], indirect=True)
def test_depth_stands_in_for_finality(watcher, net, signer):
    path = watcher.send(BOB, "1")
    watcher.ok("broadcast", signer.sign(path))
    net.mine(63)
    assert state(watcher, only(path)) == "confirmed"
    net.mine()
    assert state(watcher, only(path)) == "final"


def test_a_forgotten_payment_is_dropped_and_not_drafted_again(watcher, net, signer):
    net.automine = False
    path = watcher.send(BOB, "1")
    response = signer.sign(path)
    (sent,) = watcher.json("broadcast", response)["transactions"]
    net.evict(sent["hash"])
    assert state(watcher, only(path)) == "dropped"
    watcher.fails(3, "may-pay-twice", *payment(BOB, "1"))
    watcher.ok("broadcast", response)
    assert net.pending() == [sent["hash"]]


def test_it_says_what_a_payment_waits_for(watcher, net, signer):
    watcher.ok("broadcast", signer.sign(watcher.send(BOB, "1", "--nonce", 2)))
    assert "nonces 0 and 1" in status(watcher)[0]["advice"]
    net.set_base_fee(50 * GWEI)
    cheap = watcher.send(CAROL, "1", "--max-fee", "10gwei")
    watcher.ok("broadcast", signer.sign(cheap))
    advice = status(watcher)[0]["advice"]
    assert "10 gwei" in advice and "50 gwei" in advice and "speedup" in advice
    outcome = watcher.run("--json", "resend", only(cheap)["id"], "--wait-seconds", 1)
    assert (outcome.status, states(outcome.json)) == (1, ["pending"])


def test_another_transaction_at_its_nonce_replaces_it(watcher, net, signer):
    path = watcher.send(BOB, "1")
    other = net.rpc("eth_sendRawTransaction", signed_elsewhere(only(path), to=CAROL))
    net.mine(5)
    outcome = watcher.run("--json", "broadcast", signer.sign(path))
    (entry,) = outcome.json["transactions"]
    assert (outcome.status, entry["state"], entry["replacedBy"]) == (1, "replaced", other)


def test_a_nonce_whose_user_cannot_be_seen_is_unknown(watcher, net):
    request = only(watcher.send(BOB, "1"))
    actual = net.rpc("eth_sendRawTransaction", signed_elsewhere(request))
    net.mine(10)
    net.faults.state_depth = 3
    assert state(watcher, request) == "unknown"
    watcher.fails(3, "may-pay-twice", *payment(BOB, "1"))
    assert status(watcher, request["id"], "--used-by", actual)[0]["state"] == "confirmed"


def test_a_token_payment_with_no_log_is_unknown(watcher, net, signer):
    token = net.deploy_token("returns-false", "ZRX", 18, ALICE, 5 * ETHER)
    response = signer.sign(watcher.send(BOB, "1", "--token", token))
    net.freeze_token(token)
    outcome = watcher.run("--json", "broadcast", response, "--wait")
    assert (outcome.status, states(outcome.json)) == (1, ["unknown"])


@pytest.mark.parametrize("requeue", [True, False])
def test_a_reorganised_payment_is_pending_as_the_same_bytes(watcher, net, signer, requeue):
    path = watcher.send(BOB, "1")
    (sent,) = watcher.json("broadcast", signer.sign(path))["transactions"]
    net.automine = False
    net.reorg(1, requeue)
    assert state(watcher, only(path)) == "pending" and net.pending() == [sent["hash"]]


def test_a_raw_transaction_is_matched_to_its_draft_or_needs_consent(watcher, net):
    request = only(watcher.send(BOB, "1"))
    (entry,) = watcher.json("broadcast", "-", stdin=signed_elsewhere(request))["transactions"]
    assert (entry["id"], entry["state"]) == (request["id"], "confirmed")

    stranger = watcher.file("raw.hex", signed_elsewhere(request, nonce="0x1", to=CAROL))
    watcher.fails(3, "no-draft", "broadcast", stranger)
    assert net.balance(CAROL) == 0
    assert states(watcher.json("broadcast", stranger, "--yes")) == ["confirmed"]
