"""Reviewing and signing: a large batch, one request from a cold start, and a long journal."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import libraries
from figure import Figure
from programs import Signer
from timing import best, growth, run, timed
from workload import ACCOUNT, SAMPLE, transaction, write_request


def batch(folder: Path) -> Iterator[Figure]:
    signer = Signer(folder / "light", is_light=True)
    usual, tenfold = write_request(folder, range(10_000)), write_request(folder, range(100_000))
    sample = [transaction(nonce) for nonce in range(SAMPLE)]
    unlocking, long, short, theirs, limit, bare = best(
        signer.unlock,
        lambda: signer.sign_and_forget(tenfold),
        lambda: signer.sign_and_forget(usual),
        lambda: timed(lambda: [ACCOUNT.sign_transaction(fields) for fields in sample]),
        lambda: libraries.checked_signatures(SAMPLE),
        lambda: libraries.checked_signatures_on_all_cores(10_000),
    )
    _require_same_bytes(signer.response, count=10_000)
    short, long = short.beyond(unlocking), long.beyond(unlocking)
    rate, their_rate = 10_000 / short.seconds, SAMPLE / theirs.seconds
    share = 10_000 / SAMPLE * limit.seconds / short.processor_seconds
    peak = Signer(folder / "standard", is_light=False).sign(usual).mebibytes
    yield Figure("Batch: 10,000 read, reviewed, signed, verified, journalled, written", rate, "/s")
    yield Figure("Batch: eth-account, signing alone", their_rate, "/s")
    yield Figure("Batch: libsecp256k1, sign and recover, one core", SAMPLE / limit.seconds, "/s")
    yield Figure("Batch: against eth-account", rate / their_rate, "x", at_least=9, aim=13)
    bare_ratio = 10_000 / bare.seconds / their_rate
    yield Figure("Batch: libsecp256k1 alone, on all cores, against eth-account", bare_ratio, "x")
    yield Figure("Batch: libsecp256k1's share of the processor time", 100 * share, "%")
    yield Figure("Batch: cores kept busy", short.processor_seconds / short.seconds, "")
    yield Figure("Batch: peak memory, with a standard unlock", peak, "MiB", at_most=300)
    yield from growth("Batch", short, long)


def start(folder: Path) -> Iterator[Figure]:
    signer = Signer(folder / "signer", is_light=True)
    request = write_request(folder, range(1, 2))
    script = f"import eth_account as e; e.Account.sign_transaction({transaction(1)}, b'F' * 32)"
    ours, theirs = best(
        lambda: signer.run("review", request), lambda: run(sys.executable, "-c", script), rounds=7
    )
    ratio = theirs.seconds / ours.seconds
    yield Figure("Start: to a finished review", 1000 * ours.seconds, "ms")
    yield Figure("Start: eth-account, to one signature", 1000 * theirs.seconds, "ms")
    yield Figure("Start: against eth-account", ratio, "x", at_least=70, aim=150)


def journal(folder: Path) -> Iterator[Figure]:
    young, old = Signer(folder / "young", is_light=True), Signer(folder / "old", is_light=True)
    young.sign(write_request(folder, range(90_000, 100_000)))
    old.sign(write_request(folder, range(100_000)))
    request = write_request(folder, range(100_000, 100_001))
    new = Signer(folder / "new", is_light=True)
    unlocking, *signatures = best(
        new.unlock,
        lambda: new.sign_and_forget(request),
        lambda: young.sign_and_forget(request),
        lambda: old.sign_and_forget(request),
        rounds=15,
    )
    fresh, usual, tenfold = (signature.beyond(unlocking) for signature in signatures)
    name, aim = "Journal: one signature {}, beyond the unlock", round(1000 * fresh.seconds)
    yield Figure(name.format("in a fresh vault"), 1000 * fresh.seconds, "ms")
    yield Figure(name.format("after 100,000"), 1000 * tenfold.seconds, "ms", at_most=156, aim=aim)
    yield from growth("Journal", usual, tenfold)


def _require_same_bytes(response: Path, count: int) -> None:
    """A rate counts only if the work was done, and done right."""
    raw = [answer["raw"] for answer in json.loads(response.read_text())["responses"]]
    signed = [ACCOUNT.sign_transaction(transaction(nonce)) for nonce in range(0, count, 99)]
    if len(raw) != count or raw[::99] != [one.raw_transaction.to_0x_hex() for one in signed]:
        sys.exit("coldpair and eth-account signed different bytes")
