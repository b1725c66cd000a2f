"""What `broadcast --wait` does, and what it costs, until the payments are mined."""

from harness import BOB
from harness.payments import (
    CHEAP,
    LOOKUP,
    SEND,
    hashes,
    payee,
    states,
)
from harness.payouts import A, B, C, pay


def calls_to_wait_for(watcher, net, signer, rows):
    """The pool takes four payments, and a block comes each time that the watcher has looked."""
    payees = [(payee(rows + n), "0.01") for n in range(rows)]
    response = signer.sign(pay(watcher, *payees, batch=f"of-{rows}"))
    net.reset_counts()
    looks = 0

    def mine_once_for_each_look():
        nonlocal looks
        now = net.methods().count("eth_feeHistory")
        if now > looks and len(net.pending()) == 4:
            looks = now
            net.mine()

    with net.before_each_request(mine_once_for_each_look):
        assert states(watcher.json("broadcast", response, "--wait")) == ["confirmed"] * rows
    return len(net.methods())


def test_waiting_costs_the_same_for_each_row(watcher, net, signer):
    net.automine = False
    net.set_pool_limit(4)
    few, many = (calls_to_wait_for(watcher, net, signer, rows) for rows in (20, 80))
    assert many <= 6 * few


def test_waiting_sends_again_all_that_the_pool_loses(watcher, net, signer):
    response = signer.sign(pay(watcher, (A, 1), (B, 2), (C, 3)))
    net.automine = False
    lost = []

    def lose_them_once_and_then_mine():
        if len(net.pending()) < 3:
            return
        if lost:
            net.mine()
            return
        lost.extend(net.pending())
        for tx_hash in lost:
            net.evict(tx_hash)

    with net.before_each_request(lose_them_once_and_then_mine):
        result = watcher.json("broadcast", response, "--wait-seconds", 60)
    assert states(result) == ["confirmed"] * 3 and lost == hashes(response)


def test_waiting_outlasts_a_relay_that_hides_its_transactions(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1", "--ladder", 3, *CHEAP))
    net.automine = False
    net.faults.results[LOOKUP] = None
    net.reset_counts()
    with net.before_each_request(
        lambda: net.methods().count(SEND) >= 4 and net.pending() and net.mine()
    ):
        (entry,) = watcher.json("broadcast", response, "--wait-seconds", 60)["transactions"]
    assert (entry["state"], entry["hash"]) == ("confirmed", hashes(response)[0])


def test_waiting_climbs_and_gives_up_only_as_blocks_pass(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1", "--ladder", 1, *CHEAP))
    net.automine = False
    net.set_pool_limit(0)
    first_seen = {}

    def mine_and_note_what_was_sent():
        head = int(net.rpc("eth_blockNumber"), 16)
        for tx_hash in net.unpooled():
            first_seen.setdefault(tx_hash, head)
        if first_seen and net.methods().count(SEND) >= 2:
            net.reset_counts()
            net.mine(25)

    net.reset_counts()
    with net.before_each_request(mine_and_note_what_was_sent):
        watcher.fails(1, "node-refused", "broadcast", response, "--wait-seconds", 60)
    low, high = (first_seen[tx_hash] for tx_hash in hashes(response)[:2])
    assert high - low >= 25
