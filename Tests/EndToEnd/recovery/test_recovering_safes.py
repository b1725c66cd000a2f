"""A Safe's rivals, rejections and changes, after the watcher is lost."""

import pytest

from harness import BOB, CAROL
from harness.payments import finalise, only
from harness.recovery import export, lose, recover, recover_with_alarms
from harness.treasury import coin_rows, open_treasury, references, safe_nonces


@pytest.fixture
def treasury(net, watcher, signer, pairing):
    """The signer knows the Safe only as a contact, which gives it its name."""
    treasury = open_treasury(net, watcher, signer, pairing)
    signer.ok("contact", "add", "treasury", treasury.safe.address, "--yes", *signer.unlock)
    return treasury


def test_a_rejected_payroll_is_drafted_again(net, watcher, signer, treasury):
    treasury.answer(treasury.pay(coin_rows(2)))
    treasury.complete(watcher.draft("cancel", "june"), "--allow", "nonce-reuse")
    finalise(net)
    lose(watcher, net)
    recover(watcher, export(signer))
    rerun = treasury.pay(coin_rows(2))
    assert (references(rerun), safe_nonces(rerun)) == ([["r0", "r1"]], [1])


def test_the_older_of_two_rivals_may_be_executed_by_anyone(net, watcher, signer, treasury):
    older = treasury.send(BOB, 1)
    treasury.answer(older)
    watcher.ok("discard", only(older)["id"])
    treasury.answer(treasury.send(BOB, 2), "--allow", "nonce-reuse")
    treasury.execute_elsewhere(older)
    lose(watcher, net)
    recover(watcher, export(signer))
    watcher.fails(3, "may-pay-twice", *treasury.sending(BOB, 1))


@pytest.mark.parametrize("state_depth", [None, 1])
def test_our_change_of_owners_is_no_alarm_and_a_strangers_is(
    net, watcher, signer, treasury, state_depth
):
    allowed = ["--allow", "safe-config"]
    request = watcher.draft("safe", "change", "treasury", "--add-owner", CAROL, *allowed)
    treasury.answer(request, *allowed)
    execution = watcher.draft("safe", "execute", only(request)["id"], "--from", "cold/1", *allowed)
    treasury.answer(execution, *allowed)
    net.mine(3)
    net.faults.state_depth = state_depth
    lose(watcher, net)
    recover(watcher, export(signer))

    lose(watcher, net)
    treasury.safe.enable_module()
    [alarm] = recover_with_alarms(watcher, export(signer))["alarms"]
    assert (alarm["kind"], alarm["safeNonce"]) == ("safe-transaction", 1)
