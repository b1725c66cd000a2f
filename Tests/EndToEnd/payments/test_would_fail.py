"""Payments that a fork or a changed contract has spoiled during the trip."""

import pytest

from devnet import ETHER, GWEI
from harness import BOB
from harness.payments import (
    CHEAP,
    hashes,
    number,
    only,
    requests_in,
    state,
    status,
)
from harness.tracking import add_token, running, wait_until


@pytest.mark.parametrize("ladder", [[], ["--ladder", 1]])
def test_a_payment_short_of_gas_is_warned_of_and_sped_up_with_more(watcher, net, signer, ladder):
    path = watcher.send(BOB, "1", *CHEAP, *ladder)
    first = requests_in(path)[0]
    assert number(first, "gas") == 21_000
    net.activate_amsterdam()
    net.automine = False
    assert "would now fail with too little gas" in watcher.ok("broadcast", signer.sign(path)).text

    faster = watcher.draft("speedup", first["id"])
    assert number(only(faster), "gas") >= 204_600
    assert "would now fail" not in watcher.ok("broadcast", signer.sign(faster)).text
    net.mine()
    assert [(entry["id"], entry["state"]) for entry in status(watcher)] == [
        (first["id"], "confirmed")
    ]
    assert net.balance(BOB) == ETHER


@pytest.mark.parametrize("is_waiting", [False, True])
def test_a_ladder_does_not_climb_to_a_level_that_is_short_of_gas(watcher, net, signer, is_waiting):
    response = signer.sign(watcher.send(BOB, "1", "--ladder", 1, *CHEAP))
    net.automine = False

    def fork_once_it_is_out():
        if net.pending() and not forked:
            forked.append(True)
            net.activate_amsterdam()
            net.set_base_fee(12 * GWEI)

    forked = []
    if is_waiting:
        net.reset_counts()
        with (
            net.before_each_request(fork_once_it_is_out),
            running(watcher, "broadcast", response, "--wait"),
        ):
            wait_until(lambda: net.methods().count("eth_feeHistory") >= 6)  # one for each look
        said = " ".join((watcher.folder / "notes.txt").read_text().split())
    else:
        watcher.ok("broadcast", response)
        fork_once_it_is_out()
        said = watcher.ok("broadcast", response).text
    assert said.count("would now fail with too little gas") == 1
    assert net.pending() == hashes(response)[:1]


def test_max_that_is_short_of_gas_is_pointed_to_cancel(watcher, net, signer):
    path = watcher.send(BOB, "max", *CHEAP)
    net.activate_amsterdam()
    net.automine = False
    said = watcher.ok("broadcast", signer.sign(path)).text
    assert "too little to pay for more gas" in said and "fresh gas limit" not in said
    assert "cancel" in watcher.run("speedup", only(path)["id"]).text
    watcher.ok("broadcast", signer.sign(watcher.draft("cancel", only(path)["id"])))
    net.mine()
    assert state(watcher, only(path)) == "cancelled"


def test_running_out_of_gas_is_not_called_a_revert(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1"))
    net.activate_amsterdam()
    watcher.run("broadcast", response)
    assert "It ran out of gas" in watcher.ok("status", "--offline").text


def test_a_call_that_would_now_revert_is_warned_of(watcher, net, signer):
    token = add_token(watcher, net)
    response = signer.sign(watcher.send(BOB, "1", "--token", "USD"))
    net.freeze_token(token)
    assert "would now fail" in watcher.ok("broadcast", response).text
    assert "It reverted" in watcher.ok("status").text


def test_a_node_that_will_not_simulate_still_gets_the_payment(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1"))
    net.faults.hidden_methods = {"eth_estimateGas"}
    assert "could not say" in watcher.ok("broadcast", response).text
    assert net.balance(BOB) == ETHER
