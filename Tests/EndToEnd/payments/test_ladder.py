"""Fee bumps and cancels, signed in advance or not."""

import json
import subprocess
import time
from itertools import pairwise

import pytest

from devnet import ETHER, GWEI
from harness import ALICE, BOB, CAROL
from harness.payments import (
    CHEAP,
    nonces,
    number,
    only,
    payment,
    requests_in,
    signed_elsewhere,
    state,
    states,
    status,
)


def laddered(watcher, signer, to=BOB):
    """Fees of 10, 15 and 22.5 gwei, and a cancel. Returns the id, the response and the hashes."""
    path = watcher.send(to, "1", "--ladder", 2, *CHEAP)
    response = signer.sign(path)
    hashes = [item["hash"] for item in json.loads(response.read_text())["responses"]]
    return requests_in(path)[0]["id"], response, hashes


def test_a_ladder_rises_at_one_nonce_and_ends_in_a_cancel(watcher, signer):
    path = watcher.send(BOB, "1", "--ladder", 3)
    requests = requests_in(path)
    assert nonces(path) == [0] * 5
    for lower, higher in pairwise(requests):
        for fee in ("maxFeePerGas", "maxPriorityFeePerGas"):
            assert number(higher, fee) * 10 >= number(lower, fee) * 11
    assert (requests[-1]["transaction"]["to"], number(requests[-1], "value")) == (ALICE, 0)
    assert len(signer.sign(path, form="hex").read_text().split()) == 1
    assert len(status(watcher)) == 1


def test_max_and_the_balance_check_use_the_top_level(watcher):
    first_level_fee = 21000 * 10 * GWEI
    amount = f"9.{ETHER - first_level_fee:018d}"
    watcher.fails(3, "insufficient-funds", *payment(BOB, amount, "--ladder", 2, *CHEAP))
    top = requests_in(watcher.send(BOB, "max", "--ladder", 2, *CHEAP))[2]
    assert number(top, "value") + 21000 * number(top, "maxFeePerGas") == 10 * ETHER


@pytest.mark.parametrize(("base_fee", "level"), [(5, 0), (12, 1), (20, 2), (24, 2)])
def test_broadcast_sends_the_lowest_level_that_can_be_mined(watcher, net, signer, base_fee, level):
    _, response, hashes = laddered(watcher, signer)
    net.automine = False
    net.set_base_fee(base_fee * GWEI)
    watcher.ok("broadcast", response)
    assert net.pending() == [hashes[level]]


def test_a_tip_under_the_nodes_least_is_passed_over(watcher, net, signer):
    _, response, hashes = laddered(watcher, signer)
    net.set_tip(2 * GWEI, minimum=2 * GWEI)
    assert watcher.json("broadcast", response)["transactions"][0]["hash"] == hashes[2]


def test_one_payment_is_sped_up_and_another_cancelled_with_no_second_trip(watcher, net, signer):
    first, first_response, first_hashes = laddered(watcher, signer)
    second, second_response, second_hashes = laddered(watcher, signer, CAROL)
    net.automine = False
    watcher.ok("broadcast", first_response, second_response)
    net.set_tip(GWEI)
    watcher.ok("speedup", first_hashes[0])
    watcher.ok("cancel", second)
    watcher.ok("broadcast", first_response, second_response)
    assert sorted(net.pending()) == sorted([first_hashes[1], second_hashes[3]])
    net.mine()
    assert [(e["id"], e["state"]) for e in status(watcher)] == [
        (first, "confirmed"),
        (second, "cancelled"),
    ]
    assert (net.balance(BOB), net.balance(CAROL)) == (ETHER, 0)
    watcher.fails(3, "nonce-used", "cancel", first)


def test_waiting_climbs_when_the_base_fee_passes_the_level(watcher, net, signer):
    _, response, hashes = laddered(watcher, signer)
    net.automine = False
    net.set_tip(GWEI)
    command = watcher.command("--json", "broadcast", response, "--wait-seconds", 60)
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=watcher.env) as process:
        while not net.pending() and process.poll() is None:
            time.sleep(0.02)
        assert net.pending() == [hashes[0]]
        net.set_base_fee(20 * GWEI)
        net.automine = True
        net.mine()
        (entry,) = json.loads(process.communicate()[0])["transactions"]
    assert (entry["state"], entry["hash"]) == ("confirmed", hashes[2])


@pytest.mark.parametrize(
    ("verb", "ending", "paid"), [("speedup", "confirmed", ETHER), ("cancel", "cancelled", 0)]
)
@pytest.mark.parametrize("net", [{}, {"london": False}], indirect=True)
def test_with_no_level_left_a_replacement_is_requested(watcher, net, signer, verb, ending, paid):
    net.automine = False
    path = watcher.send(BOB, "1", *(CHEAP if net.london else []))
    watcher.ok("broadcast", signer.sign(path))
    replacement = watcher.draft(verb, only(path)["id"])
    assert nonces(replacement) == [0]
    assert only(watcher.draft(verb, only(path)["id"])) == only(replacement)
    assert watcher.json("show", "--unsigned")["requests"] == [only(replacement)]
    assert nonces(watcher.send(CAROL, "1")) == [1]

    result = watcher.json("broadcast", signer.sign(replacement))
    assert states(result) == ["pending"] and result["transactions"][0]["id"] == only(path)["id"]
    net.mine()
    assert (state(watcher, only(path)), net.balance(BOB)) == (ending, paid)


def test_a_replacement_that_no_node_would_take_is_refused(watcher, net, signer):
    net.automine = False
    path = watcher.send(BOB, "1", *CHEAP)
    watcher.ok("broadcast", signer.sign(path))
    watcher.fails(2, "usage", "speedup", only(path)["id"], "--max-fee", "10.5gwei")
    cancel = only(watcher.draft("cancel", only(path)["id"]))
    assert number(cancel, "maxFeePerGas") >= 11 * GWEI
    assert number(cancel, "maxPriorityFeePerGas") >= 1_100_000_000


def cancel_from_elsewhere(watcher, net, identifier):
    """As another wallet with the same key would, for a little more than the first level."""
    request = watcher.json("show", identifier)["requests"][0]
    fees = {"maxFeePerGas": hex(12 * GWEI), "maxPriorityFeePerGas": hex(12 * GWEI // 10)}
    raw = signed_elsewhere(request, to=ALICE, value="0x0", **fees)
    return net.rpc("eth_sendRawTransaction", raw)


@pytest.mark.parametrize("base_fee", [5, 13])
def test_a_ladder_outbids_another_wallets_cancel_only_on_request(watcher, net, signer, base_fee):
    net.automine = False
    identifier, response, hashes = laddered(watcher, signer)
    watcher.ok("broadcast", response)
    cancel = cancel_from_elsewhere(watcher, net, identifier)
    net.set_base_fee(base_fee * GWEI)
    assert "speedup" in watcher.fails(1, "node-refused", "broadcast", response, "--wait")
    assert net.pending() == [cancel]
    watcher.ok("speedup", identifier)
    assert net.pending() == [hashes[1]]


def test_a_payment_that_was_replaced_is_not_sent_again_after_a_reorganisation(watcher, net, signer):
    net.automine = False
    identifier, response, _ = laddered(watcher, signer)
    watcher.ok("broadcast", response)
    cancel_from_elsewhere(watcher, net, identifier)
    net.mine()
    assert states(watcher.json("status")) == ["replaced"]
    net.reorg(1, requeue=False)
    assert states(watcher.json("status")) == ["dropped"] and net.pending() == []


def test_a_payment_drafted_again_forgets_its_old_cancel(watcher, net, signer):
    identifier = requests_in(watcher.send(BOB, "1", "--ladder", 1, *CHEAP))[0]["id"]
    watcher.draft("cancel", identifier)
    assert "cancel waits for the signer" in watcher.ok("status").text
    watcher.ok("discard", identifier)
    response = signer.sign(watcher.send(BOB, "1", "--ladder", 1, *CHEAP))
    assert states(watcher.json("broadcast", response, "--wait")) == ["confirmed"]
    assert net.balance(BOB) == ETHER


def test_a_dropped_payment_is_not_drafted_again_though_nobody_asked_its_status(
    watcher, net, signer
):
    net.automine = False
    _, response, hashes = laddered(watcher, signer)
    watcher.ok("broadcast", response)
    net.evict(hashes[0])
    watcher.fails(3, "may-pay-twice", *payment(BOB, "1"))
