"""A batch's rows are each paid exactly once, however often it is run."""

import json
import random
import subprocess
import threading
import time

import pytest

from devnet import ETHER, GWEI
from harness import ALICE
from harness.payments import (
    finalise,
    nonces,
    pay_arguments,
    payee,
    requests_in,
    signed_elsewhere,
    states,
    status,
)
from harness.payouts import A, B, C, D, pay, placed, refusal


def test_the_same_rows_give_the_same_request_before_and_after_paying(watcher, net, signer):
    first = pay(watcher, (A, 1), (B, 2), (A, 1))
    net.set_base_fee(9 * GWEI)
    assert pay(watcher, (B, "2.0"), (A.lower(), 1), (A, 1)).read_text() == first.read_text()
    net.set_base_fee(GWEI // 2)
    watcher.ok("broadcast", signer.sign(first), "--wait")
    finalise(net)
    again = pay(watcher, (A, 1), (A, 1), (B, 2))
    assert again.read_text() == first.read_text()
    assert states(watcher.json("broadcast", signer.sign(again))) == ["final"] * 3
    assert (net.balance(A), net.balance(B)) == (2 * ETHER, 2 * ETHER)


@pytest.mark.parametrize("references", [False, True])
def test_changed_rows_wait_for_a_discard_and_then_take_the_old_nonces(watcher, references):
    def rows(*triples):
        return [triple if references else triple[:2] for triple in triples]

    pay(watcher, *rows((A, 1, "a"), (B, 2, "b"), (C, 3, "c")))
    corrected = rows((D, 3, "c"), (B, "2.5", "b"), (A, 1, "a"))
    message = refusal(watcher, "batch-changed", *corrected)
    assert f"2 ETH to {B}" in message and f"2.5 ETH to {B}" in message and A not in message
    watcher.ok("discard", "june")
    path = pay(watcher, *corrected)
    assert placed(path) == {0: (A, 1), 1: (B, 2.5), 2: (D, 3)}
    assert pay(watcher, *corrected).read_text() == path.read_text()
    assert len(status(watcher, "june")) == 3


def test_a_removed_row_leaves_no_gap(watcher, net, signer):
    pay(watcher, (A, 1), (B, 2), (C, 3))
    refusal(watcher, "batch-changed", (A, 1), (C, 3))
    watcher.ok("discard", "june")
    path = pay(watcher, (A, 1), (C, 3))
    assert placed(path) == {0: (A, 1), 1: (ALICE, 0), 2: (C, 3)}
    assert states(watcher.json("broadcast", signer.sign(path))) == ["confirmed"] * 3


def test_a_discarded_batch_under_a_new_name_keeps_its_nonces(watcher):
    pay(watcher, (A, 1), (B, 2))
    watcher.ok("discard", "june")
    assert placed(pay(watcher, (B, 2), (A, 1), batch="july")) == {0: (A, 1), 1: (B, 2)}


def test_a_row_whose_nonce_was_taken_is_refused(watcher):
    pay(watcher, (A, 1, "a"))
    watcher.ok("discard", "june")
    watcher.send(D, "1")
    refusal(watcher, "may-pay-twice", (A, 2, "a"))


def test_a_paid_row_is_never_corrected(watcher, net):
    first = pay(watcher, (A, 1), (B, 2, "b"), (C, 3))
    watcher.ok("discard", "june")
    for request in requests_in(first)[:2]:
        net.rpc("eth_sendRawTransaction", signed_elsewhere(request))
    refusal(watcher, "batch-changed", (A, 1), (B, "2.5", "b"), (C, 3))
    refusal(watcher, "may-pay-twice", (A, "1.5"), (B, 2, "b"), (C, 3))
    assert placed(pay(watcher, (A, 1), (B, 2, "b"), (C, 4))) == {2: (C, 4)}


def test_a_finished_batch_takes_no_new_rows(watcher, signer):
    watcher.ok("broadcast", signer.sign(pay(watcher, (A, 1))))
    assert "another batch name" in refusal(watcher, "batch-changed", (A, 1), (B, 1))


def test_a_rerun_drafts_only_what_finally_failed(watcher, net, signer):
    strict = net.deploy_token("standard", "USDX", 0, ALICE, 100)
    silent = net.deploy_token("returns-false", "ZRX", 0, ALICE, 100)
    rows = watcher.file("rows.csv", f"{A},1,ETH\n{B},2,{strict}\n{C},3,{silent}\n")
    first = watcher.draft(*pay_arguments(rows))
    response = signer.sign(first)
    for token in (strict, silent):
        net.freeze_token(token)
    assert states(watcher.json("broadcast", response)) == ["confirmed", "failed", "unknown"]
    for token in (strict, silent):
        net.freeze_token(token, False)
    assert watcher.draft(*pay_arguments(rows)).read_text() == first.read_text()

    finalise(net)
    second = watcher.draft(*pay_arguments(rows))
    assert nonces(second) == [3]
    watcher.ok("broadcast", signer.sign(second, "--allow", "paid-before"))
    assert watcher.draft(*pay_arguments(rows)).read_text() == second.read_text()
    assert (net.balance(A), net.token_balance(strict, B), net.token_balance(silent, C)) == (
        ETHER,
        2,
        0,
    )


def test_a_pool_that_holds_few_gets_the_rest_as_room_comes(watcher, net, signer):
    response = signer.sign(pay(watcher, *[(payee(n), "0.1") for n in range(7)]))
    net.automine = False
    net.set_pool_limit(2, refuse=True)
    assert "2 of 7" in watcher.fails(1, "node-refused", "broadcast", response)
    done = threading.Event()

    def mine():
        while not done.wait(0.1):
            net.mine()

    miner = threading.Thread(target=mine)
    miner.start()
    try:
        assert (
            states(watcher.json("broadcast", response, "--wait-seconds", 60)) == ["confirmed"] * 7
        )
    finally:
        done.set()
        miner.join()


def kill_after(watcher, net, http_requests, pause, *arguments):
    """SIGKILL the command after so many more requests. True if it was still running."""
    goal = len(net.calls) + http_requests
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        subprocess.Popen(watcher.command(*arguments), env=watcher.env, **quiet) as process,
        # A further request waits for the kill, so a fast machine cannot finish in the pause.
        net.before_each_request(lambda: len(net.calls) >= goal and process.wait()),
    ):
        while len(net.calls) < goal and process.poll() is None:
            time.sleep(0.001)
        time.sleep(pause)
        process.kill()
    return process.returncode == -9


def test_200_rows_are_paid_once_through_kills_faults_and_a_reorganisation(watcher, net, signer):
    seeded = random.Random(5)
    token = net.deploy_token("no-return", "USDT", 6, ALICE, 10**12)
    rows = [(payee(n), n + 1, token if n % 10 == 0 else None) for n in range(200)]
    lines = [f"{to},0.{units:06d},{asset or 'ETH'}" for to, units, asset in rows]
    arguments = pay_arguments(watcher.file("rows.csv", "\n".join(lines)), "--ladder", 1)
    net.set_base_fee(GWEI)
    net.faults.shuffle_batches, net.faults.max_batch, net.faults.retry_after = True, 150, None

    kills = 0
    for http_requests in (1, 4, 8, 9):
        kills += kill_after(watcher, net, http_requests, seeded.uniform(0, 0.2), *arguments)
    response = signer.sign(watcher.draft(*arguments))

    net.automine = False
    for turn in range(6):
        net.faults.drop_after_send, net.faults.rate_limit = 2, turn % 2
        kills += kill_after(
            watcher, net, seeded.randint(20, 50), seeded.uniform(0, 0.01), "broadcast", response
        )
        net.mine()
        if turn == 3:
            assert "confirmed" in states(watcher.json("status", "june"))
            net.reorg(2, requeue=False)
    assert kills >= 7

    assert json.loads(signer.sign(watcher.draft(*arguments)).read_text()) == json.loads(
        response.read_text()
    )
    watcher.ok("broadcast", response)
    net.mine()
    assert states(watcher.json("broadcast", response, "--wait-seconds", 60)) == ["confirmed"] * 200
    for to, units, asset in rows:
        assert (net.token_balance(asset, to) if asset else net.balance(to) / 10**12) == units
    assert int(net.rpc("eth_getTransactionCount", ALICE, "latest"), 16) == 200
