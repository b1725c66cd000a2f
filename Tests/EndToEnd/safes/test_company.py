"""A 2-of-3 Safe whose owners share no key, no signer and no watcher."""

import json
import shutil
import subprocess
import zlib
from itertools import count

import cbor2
import pytest

from harness import BOB, CAROL, ur
from harness.bridge import PATIENCE_SECONDS, until
from harness.company import Company, payroll
from harness.payments import finalise, only
from harness.released import RELEASED
from harness.safes import Safe
from harness.treasury import coin_rows, row_states, safe_nonces

EXECUTE = ["safe", "execute", "june", "--from", "ceo"]


@pytest.fixture
def company(tmp_path, net):
    return Company(tmp_path, net)


def signatures(officer):
    entries = officer.signer.json("log", "--all")["entries"]
    return sum(entry["kind"] in ("transaction", "typed-data") for entry in entries)


def assert_paid_once(company, rows, *officers):
    assert [company.received(row) for row in rows] == [row.units for row in rows]
    for officer in officers:
        (entry,) = officer.watcher.json("status", "june")["safeTransactions"]
        assert row_states(entry) == ["paid"] * len(rows)


@pytest.mark.parametrize(("out", "back"), [("json", "json"), ("gif", "png")], ids=["file", "qr"])
def test_100_mixed_rows_take_one_trip_for_each_owner(company, net, out, back):
    cfo, ceo, rows = company.cfo, company.ceo, payroll(100)
    card = cfo.watcher.draft("safe", "export", "treasury", form=out)
    for officer in (cfo, ceo):
        trusted = officer.trust("safe", "add", "treasury", card)
        assert (trusted["address"], trusted["proven"], trusted["standing"]) == (
            company.safe,
            True,
            "own",
        )
    state = Safe(net, company.safe).state()
    assert (state.owners, state.threshold) == (list(company.owners.values()), 2)
    before = [signatures(cfo), signatures(ceo)]

    request = cfo.watcher.draft(*company.paying(rows, cfo), form=out)
    said = cfo.watcher.ok("broadcast", cfo.signer.sign(request, form=back)).text
    assert "1 of 2, waiting for ceo or reserve" in said
    ceo.watcher.ok("safe", "import", cfo.watcher.draft("safe", "share", "june"))
    execution = ceo.watcher.draft(*EXECUTE, form=out)
    ceo.watcher.ok("broadcast", ceo.signer.sign(execution, form=back), "--wait")

    assert_paid_once(company, rows, cfo, ceo)
    assert [signatures(cfo), signatures(ceo)] == [signed + 1 for signed in before]
    assert Safe(net, company.safe).nonce() == 1


def kill_at(net, watcher, position, arguments):
    """SIGKILL the command at a request, which the node still acts on. False if it ends sooner."""
    arrivals = count()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    started = []

    def step():
        if next(arrivals) == position:
            until(lambda: started)[0].kill()

    with net.before_each_request(step):
        started.append(subprocess.Popen(watcher.command(*arguments), env=watcher.env, **quiet))
        status = started[0].wait(PATIENCE_SECONDS)
    assert status in (0, -9)
    return status == -9


def kills(net, watcher, *arguments):
    """Yields after a kill at each of the command's requests in turn, and after one whole run.

    Each run starts from the same home and chain, or the work of one would shorten the next.
    """
    home = shutil.copytree(watcher.home, watcher.unused_path("home", "saved"))
    head = int(net.rpc("eth_blockNumber"), 16)
    for position in count():
        was_killed = kill_at(net, watcher, position, arguments)
        yield
        if not was_killed:
            assert position > 0
            return
        shutil.rmtree(watcher.home)
        shutil.copytree(home, watcher.home)
        if mined := int(net.rpc("eth_blockNumber"), 16) - head:
            net.reorg(mined, requeue=False)
            head = int(net.rpc("eth_blockNumber"), 16)


def test_a_kill_at_any_request_ends_with_each_row_paid_once(company, net):
    cfo, ceo, rows = company.cfo, company.ceo, payroll(3)
    paying = company.paying(rows, cfo)
    drafts = [cfo.watcher.draft(*paying) for _ in kills(net, cfo.watcher, *paying)]
    assert [only(draft) for draft in drafts] == [only(drafts[0])] * len(drafts)

    signature = cfo.signer.sign(drafts[0])
    for _ in kills(net, cfo.watcher, "broadcast", signature):
        (entry,) = cfo.watcher.json("broadcast", signature)["safeTransactions"]
        assert entry["signedBy"] == [cfo.address]

    shared = cfo.watcher.draft("safe", "share", "june")
    for _ in kills(net, ceo.watcher, "safe", "import", shared):
        (copy,) = ceo.watcher.json("safe", "import", shared)["safeTransactions"]
        assert all(copy[key] == entry[key] for key in ("safeTxHash", "signedBy", "batch", "rows"))

    drafts = [ceo.watcher.draft(*EXECUTE) for _ in kills(net, ceo.watcher, *EXECUTE)]
    assert [only(draft) for draft in drafts] == [only(drafts[0])] * len(drafts)

    sending = ["broadcast", ceo.signer.sign(drafts[0]), "--wait"]
    for _ in kills(net, ceo.watcher, *sending):
        ceo.watcher.ok(*sending)
        assert_paid_once(company, rows, ceo)

    finalise(net)
    for officer in (cfo, ceo):
        assert safe_nonces(officer.watcher.draft(*company.paying(rows, officer))) == [0]
    assert_paid_once(company, rows, cfo, ceo)


def shape(request):
    """All that a signer must know to read a request. It passes over unknown claims."""
    return (
        request["kind"],
        frozenset(request) - {"claims"},
        *sorted(request.get("transaction", {})),
    )


def test_what_a_safe_adds_to_a_request_of_release_0_1_0_is_all_in_claims(treasury, watcher):
    kept = RELEASED / "0.1.0"
    treasury.answer(treasury.pay(coin_rows(2)))
    watcher.draft("safe", "execute", "june", "--from", "cold/1")
    watcher.draft("cancel", "june")
    watcher.draft("message", "--from", "treasury", "--text", "We hold this Safe")
    watcher.draft("safe", "create", "second", "--owner", "cold", "--threshold", 1, "--from", "cold")
    treasury.pay([(BOB, 2, "ETH", "bob"), (CAROL, 3, "ETH", "carol")], batch="july")

    now = json.loads(watcher.draft("show", "--unsigned").read_text())
    then = json.loads((kept / "requests.json").read_text())
    assert now | {"requests": []} == then | {"requests": []}
    assert set(map(shape, now["requests"])) <= set(map(shape, then["requests"]))
    claims = {key for request in now["requests"] for key in request.get("claims", {})}
    assert {"rows", "safeNonce", "safeMessage"} <= claims

    def fields(path):
        kind, message = ur.decode(path.read_text().split())
        requests = message.get(2) or cbor2.loads(zlib.decompress(message[4]))
        return {(kind, message[1], request[1], key) for request in requests for key in request}

    assert fields(watcher.draft("show", "--unsigned", form="ur")) <= fields(kept / "requests.ur")
