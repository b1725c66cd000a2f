"""What `sync` and `broadcast --wait` ask of a node. The local chain does the counting."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from figure import Figure
from programs import ALLOW_LOOKALIKES, Signer, Watcher
from workload import ACCOUNT, payee

from devnet import ETHER, Devnet

DAY = 7200  # blocks
BLOCKS_BEFORE_PAYMENT = 2777  # no round share of the day, which a bisection would hit early
ROWS = 500
POOL_ROOM = 64  # for one sender


def sync(folder: Path) -> Iterator[Figure]:
    signer = Signer(folder / "signer", is_light=True)
    for state_depth, node in ((None, "all state"), (128, "128 states")):
        with Devnet() as net:
            watcher = _synced_watcher(folder / node, net, signer)
            net.faults.state_depth = state_depth
            net.mine(BLOCKS_BEFORE_PAYMENT)
            _pay(watcher, signer)
            requests, blocks = _sync_at_end_of_day(watcher, net)
        name = f"Sync: a day with one payment of ours, {node}"
        yield Figure(f"{name}: HTTP requests", requests, "", at_most=20)
        yield Figure(f"{name}: full blocks", blocks, "", at_most=10)

    with Devnet() as net:
        watcher = _synced_watcher(folder / "incoming", net, signer)
        net.mine(BLOCKS_BEFORE_PAYMENT)
        net.fund(ACCOUNT.address, ETHER)
        requests, blocks = _sync_at_end_of_day(watcher, net)
    name = "Sync: a day with one incoming payment, all state"
    yield Figure(f"{name}: HTTP requests", requests, "")
    yield Figure(f"{name}: full blocks", blocks, "", at_most=10)


def waiting(folder: Path) -> Iterator[Figure]:
    usual, fourfold = (_calls_to_confirm(folder / str(rows), rows) for rows in (ROWS, 4 * ROWS))
    yield Figure(f"Broadcast --wait: calls for {ROWS:,} rows", usual, "")
    yield Figure(f"Broadcast --wait: calls for {4 * ROWS:,} rows", fourfold, "")
    yield Figure(
        "Broadcast --wait: calls at four times the size", fourfold / usual, "x", at_most=4.4
    )


def _synced_watcher(folder: Path, net: Devnet, signer: Signer) -> Watcher:
    net.fund(ACCOUNT.address, 1000 * ETHER)
    token = net.deploy_token("standard", "USD", 6, ACCOUNT.address, 10**9)
    watcher = Watcher(folder)
    watcher.run("network", "add", "dev", "--rpc", net.url, "--symbol", "ETH")
    signer.unlocked("pair", "cold", "--out", folder / "pairing.json")
    watcher.run("wallet", "add", "cold", folder / "pairing.json")
    watcher.run("token", "add", token)
    watcher.run("sync")
    return watcher


def _pay(watcher: Watcher, signer: Signer) -> None:
    request = watcher.folder / "request.json"
    watcher.run("send", "--from", "cold", "--to", payee(0), "--amount", 1, output=request)
    with signer.forgetting():
        signer.sign(request)
    watcher.run("broadcast", signer.response)


def _sync_at_end_of_day(watcher: Watcher, net: Devnet) -> tuple[int, int]:
    """The HTTP requests and the full blocks that it takes to book the day's payment."""
    net.mine(DAY - BLOCKS_BEFORE_PAYMENT - 1)
    net.reset_counts()
    result = watcher.json("sync")
    counts = net.http_requests(), net.full_blocks()
    amounts = [entry["amount"] for entry in watcher.json("history")["entries"]]
    if result["unexplained"] or amounts != [str(ETHER)]:
        sys.exit("the sync has not booked the day's payment")
    return counts


def _mine_at_each_look(net: Devnet) -> None:
    """A small pool makes the wait take many rounds. No clock decides how many, so counts repeat."""

    def block(reference: str, is_full: bool) -> Any:
        if reference == "latest" and net.pending():
            net.mine()
        return net.rpc("eth_getBlockByNumber", reference, is_full)

    net.automine = False
    net.set_pool_limit(POOL_ROOM)
    net.faults.results["eth_getBlockByNumber"] = block


def _calls_to_confirm(folder: Path, rows: int) -> int:
    folder.mkdir()
    sheet, request = folder / "payroll.csv", folder / "request.json"
    sheet.write_text("\n".join(["to,amount", *(f"{payee(row)},0.001" for row in range(rows))]))
    signer = Signer(folder / "signer", is_light=True)
    with Devnet() as net:
        watcher = _synced_watcher(folder / "watcher", net, signer)
        options = ["--from", "cold", "--batch", "payroll", "--token", "ETH", *ALLOW_LOOKALIKES]
        watcher.run("pay", sheet, *options, output=request)
        signer.sign(request)
        _mine_at_each_look(net)
        net.reset_counts()
        payments = watcher.json("broadcast", signer.response, "--wait")["transactions"]
        if sum(payment["state"] in ("confirmed", "final") for payment in payments) != rows:
            sys.exit(f"not all {rows} rows are confirmed")
        return len(net.methods())
