"""A payment's past is seldom straight: it was discarded, renamed or signed and never sent."""

import json
import shutil

import pytest

from devnet import ETHER, Devnet
from harness import ALICE, BOB, CAROL
from harness.bridge import Bridge
from harness.payments import CHEAP, finalise, only, pay_arguments, payment, status
from harness.payouts import A, B, pay, placed, sheet
from harness.recovery import export, lose, recover
from harness.treasury import open_treasury

PAYING = ["pay", "rows.csv", "--from", "cold"]
AGAIN = ["--allow", "nonce-reuse"]


def restore(watcher):
    shutil.rmtree(watcher.home)
    watcher.ok("restore", "old.sqlite")


def test_what_was_never_sent_shows_as_signed_until_its_response_comes(net, watcher, signer):
    response = signer.sign(pay(watcher, (A, 1, "a")))
    lose(watcher, net)
    recover(watcher, export(signer))
    [entry] = status(watcher)
    assert entry["state"] == "signed"
    for reference in ([], ["june"]):
        said = watcher.ok("status", *reference).text
        assert "`broadcast`" in said and "resend" not in said and "for the signer" not in said
    assert "broadcast" in watcher.fails(3, "restored", "resend", "june")
    watcher.fails(2, "not-found", "show", "--unsigned")
    assert only(watcher.draft("show", "june"))["id"] == entry["id"]
    watcher.ok("broadcast", response, "--wait")
    assert net.balance(A) == ETHER


def test_the_page_neither_offers_it_for_signing_nor_pretends_to_send_it(net, watcher, signer):
    signer.sign(pay(watcher, (A, 1, "a")))
    lose(watcher, net)
    recover(watcher, export(signer))
    bridge = Bridge(watcher, signer)
    try:
        assert bridge.page("state")["waiting"] == []
        assert "before the recovery" in str(bridge.page("resend", {"id": "june"}))
    finally:
        bridge.stop()


def test_a_signed_row_that_is_taken_out_gets_a_cancel(net, watcher, signer):
    signer.sign(pay(watcher, (A, 1, "a"), (B, 2, "b")))
    lose(watcher, net)
    recover(watcher, export(signer))
    watcher.ok("discard", "june")
    assert placed(pay(watcher, (A, 1, "a"))) == {0: (A, 1), 1: (ALICE, 0)}


def test_a_safes_lost_signatures_are_not_called_unsigned(net, watcher, signer, pairing):
    treasury = open_treasury(net, watcher, signer, pairing)
    signer.ok("contact", "add", "treasury", treasury.safe.address, "--yes", *signer.unlock)
    request = treasury.send(BOB, 1)
    signer.sign(request)
    lose(watcher, net)
    recover(watcher, export(signer))
    assert "1 owner has signed it before the recovery" in watcher.ok("status").text
    watcher.ok("discard", only(request)["id"])
    assert "valid still" in watcher.ok("status", only(request)["id"]).text
    refusal = watcher.fails(3, "may-pay-twice", *payment(BOB, 1))
    assert "cancel" in refusal and "never signed" not in refusal


@pytest.mark.parametrize("fees", [[], CHEAP], ids=["same-bytes", "other-fee"])
def test_a_row_that_was_signed_in_two_batches_is_known_to_both(net, watcher, signer, fees):
    signer.sign(pay(watcher, (A, 1, "")))
    watcher.ok("discard", "june")
    again = watcher.draft(*PAYING, "--batch", "july", *fees)
    watcher.ok("broadcast", signer.sign(again, *AGAIN))
    lose(watcher, net)
    recover(watcher, export(signer))
    assert "1 row is paid" in watcher.ok(*PAYING, "--batch", "july").text
    watcher.fails(3, "may-pay-twice", *PAYING, "--batch", "june")


@pytest.mark.parametrize("was_signed", [False, True])
def test_a_backups_draft_may_have_been_paid_in_another_batch(net, watcher, signer, was_signed):
    first = pay(watcher, (A, 1, ""))
    if was_signed:
        signer.sign(first)
    watcher.ok("backup", "old.sqlite")
    watcher.ok("discard", "june")
    watcher.ok("broadcast", signer.sign(pay(watcher, (A, 1, ""), batch="july"), *AGAIN))
    restore(watcher)
    recover(watcher, export(signer))
    assert "1 row is paid" in watcher.ok(*PAYING, "--batch", "july").text
    watcher.fails(3, "may-pay-twice", *PAYING, "--batch", "june")


@pytest.mark.parametrize("has_backup", [False, True])
def test_a_safes_row_may_have_been_paid_in_another_batch(net, watcher, signer, pairing, has_backup):
    treasury, rows = open_treasury(net, watcher, signer, pairing), [(A, 1, "ETH", "")]
    signer.ok("contact", "add", "treasury", treasury.safe.address, "--yes", *signer.unlock)
    signer.sign(treasury.pay(rows))
    watcher.ok("backup", "old.sqlite")
    watcher.ok("discard", "june")
    treasury.complete(treasury.pay(rows, batch="july"))
    restore(watcher) if has_backup else lose(watcher, net)
    recover(watcher, export(signer))
    for batch in ("june", "july"):
        said = watcher.run(*treasury.paying(rows, batch=batch)).text
        assert "1 row is paid" in said or "may-pay-twice" in said


def test_the_draft_that_was_signed_last_stands(net, watcher, signer):
    for amount in (1, 5):
        request = watcher.send(BOB, amount)
        signer.sign(request, *AGAIN)
        watcher.ok("discard", only(request)["id"])
    response = signer.sign(watcher.send(BOB, 1), *AGAIN)
    lose(watcher, net)
    recover(watcher, export(signer))
    watcher.ok("broadcast", response, "--wait")
    assert net.balance(BOB) == ETHER


def test_a_backups_discard_does_not_free_a_nonce_that_was_signed_since(net, watcher, signer):
    id = only(watcher.send(BOB, 1))["id"]
    watcher.ok("discard", id)
    watcher.ok("backup", "old.sqlite")
    signer.sign(watcher.send(BOB, 1, *CHEAP))
    restore(watcher)
    recover(watcher, export(signer))
    assert placed(watcher.send(CAROL, 2)) == {1: (CAROL, 2)}
    watcher.ok("discard", id)
    recover(watcher, export(signer))
    assert status(watcher, id)[0]["state"] == "discarded"


def test_a_backups_draft_that_was_corrected_since_is_not_offered_again(net, watcher, signer):
    id = only(watcher.send(BOB, 1))["id"]
    watcher.ok("backup", "old.sqlite")
    watcher.ok("discard", id)
    watcher.ok("broadcast", signer.sign(watcher.send(BOB, 2)))
    finalise(net)
    restore(watcher)
    recover(watcher, export(signer))
    assert status(watcher) == []


def test_a_batch_on_a_missing_network_is_not_paid_on_another(net, watcher, signer):
    with Devnet(7) as other:
        other.fund(ALICE, 10 * ETHER)
        adding = ["network", "add", "other", "--rpc", other.url, "--symbol", "ETH"]
        paying = pay_arguments(sheet(watcher, (A, 1, "")))
        watcher.ok(*adding)
        watcher.ok("broadcast", signer.sign(watcher.draft(*paying, "--network", "other")))
        lose(watcher, net)
        recover(watcher, export(signer))
        assert "chain id 7" in watcher.fails(3, "restored", *paying)

        # The first export is gone by now, and a newer one takes its place.
        signer.sign(watcher.send(BOB, 1))
        watcher.ok(*adding)
        recover(watcher, export(signer))
        watcher.fails(3, "batch-changed", *paying, "--network", "dev")
        assert "1 row is paid" in watcher.ok(*paying, "--network", "other").text


def test_an_old_signers_rows_with_no_reference_find_their_batch(net, watcher, signer):
    """A signer of release 0.1.0 drops the claim of the batch."""
    request = pay(watcher, (A, 1, ""))
    content = json.loads(request.read_text())
    del content["requests"][0]["claims"]["batch"]
    watcher.ok("broadcast", signer.sign(watcher.file("old.json", content)))
    lose(watcher, net)
    recover(watcher, export(signer))
    corrected = watcher.run(*pay_arguments(sheet(watcher, (A, 2, "")), "--dry-run"))
    assert corrected.status == 3
    rerun = pay_arguments(sheet(watcher, (A, 1, "")), "--allow", "paid-before")
    assert "1 row is paid" in watcher.ok(*rerun).text
