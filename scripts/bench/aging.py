"""What everyday commands cost once a home has grown."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from aged_home import Past, synced_watcher
from figure import Figure
from many_tokens import install_tokens
from page import poll
from programs import Watcher
from syncing import waiting
from timing import Run
from workload import ACCOUNT, payee

from devnet import ETHER, Devnet

YEARS = Past(payments=50_000, contacts=5000)
TOKENS = 300
WALLETS = 10_000
FEW_WALLETS = 100  # enough to fill the list that a poll holds
QUIET_ADDRESSES = 100
ROUNDS = 5


def aged(folder: Path) -> Iterator[Figure]:
    with Devnet() as net:
        tokens = install_tokens(net, TOKENS)
        net.fund(ACCOUNT.address, 1000 * ETHER)
        net.set_nonce(ACCOUNT.address, YEARS.payments)
        net.mine(YEARS.payrolls)
        yield from _against_a_fresh_home(folder, net, tokens)
        yield from _many_wallets(folder, net)
        yield from _quiet_block(folder, net, tokens)
    yield from waiting(folder)


def _against_a_fresh_home(folder: Path, net: Devnet, tokens: Sequence[str]) -> Iterator[Figure]:
    fresh = synced_watcher(folder / "fresh", net, tokens, Past())
    old = synced_watcher(folder / "aged", net, tokens, YEARS)
    net.fund(ACCOUNT.address, ETHER)  # the block that `sync` has to read
    for name, work in (
        ("send", _send),
        ("status", _status),
        ("sync of one block", _sync),
        ("the page's poll", poll),
    ):
        when_fresh, when_aged = _least_processor_seconds(work, fresh, old)
        yield Figure(f"Aged home: {name}", 1000 * when_aged, "ms")
        yield Figure(
            f"Aged home: {name}, against a fresh one", when_aged / when_fresh, "x", at_most=3
        )


def _many_wallets(folder: Path, net: Devnet) -> Iterator[Figure]:
    """The homes have no tokens, since the local chain is too slow for millions of balances."""
    few = synced_watcher(folder / "few-wallets", net, (), Past())
    many = synced_watcher(folder / "many-wallets", net, (), Past())
    _add_wallets(few, FEW_WALLETS - 1)
    _add_wallets(many, WALLETS - 1)
    with_few, with_many = _least_processor_seconds(poll, few, many)
    name = f"The page's poll: {WALLETS:,} wallets"
    yield Figure(name, 1000 * with_many, "ms")
    yield Figure(f"{name}, against {FEW_WALLETS}", with_many / with_few, "x", at_most=1.5)


def _quiet_block(folder: Path, net: Devnet, tokens: Sequence[str]) -> Iterator[Figure]:
    watcher = synced_watcher(folder / "quiet", net, tokens, Past())
    _add_wallets(watcher, QUIET_ADDRESSES - 1)
    watcher.run("sync")
    runs: list[Run] = []
    for _ in range(ROUNDS):
        net.mine()
        runs.append(watcher.run("sync"))
    name = f"Sync: a quiet block, {QUIET_ADDRESSES} addresses, {len(tokens)} tokens"
    yield Figure(name, 1000 * min(run.processor_seconds for run in runs), "ms")
    yield Figure(f"{name}: written", max(run.bytes_written for run in runs) / 1024, "KiB")


def _least_processor_seconds(work: Callable[[Watcher], Run], *watchers: Watcher) -> list[float]:
    rounds = [[work(watcher).processor_seconds for watcher in watchers] for _ in range(ROUNDS)]
    return [min(column) for column in zip(*rounds, strict=True)]


def _send(watcher: Watcher) -> Run:
    with watcher.forgetting():
        return watcher.run("send", "--from", "cold", "--to", payee(0), "--amount", 1)


def _status(watcher: Watcher) -> Run:
    """One draft is open, so that there is something to ask the node about."""
    with watcher.forgetting():
        watcher.run("send", "--from", "cold", "--to", payee(0), "--amount", 1)
        return watcher.run("status")


def _sync(watcher: Watcher) -> Run:
    output = watcher.folder / "sync.json"
    with watcher.forgetting():
        run = watcher.run("--json", "sync", output=output)
    if json.loads(output.read_text())["unexplained"]:
        sys.exit("the sync has not explained the block's payment")
    return run


def _add_wallets(watcher: Watcher, count: int) -> None:
    sheet = watcher.folder / "wallets.csv"
    rows = (f"wallet-{index},{payee(10**6 + index)}" for index in range(count))
    sheet.write_text("\n".join(["name,address", *rows]))
    watcher.run("wallet", "import", sheet)
