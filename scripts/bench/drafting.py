"""Drafting on the watcher: one payment, and a large payout run."""

import json
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

from figure import Figure
from programs import ALLOW_LOOKALIKES, Watcher
from timing import Run, best, growth
from workload import ACCOUNT, payee

from devnet import ETHER, Devnet
from harness.workbooks import Rows, xlsx


def draft(folder: Path) -> Iterator[Figure]:
    with Devnet() as net:
        watcher = _funded_watcher(folder, net, net.url)
        net.calls.clear()
        watcher.run("send", "--from", "cold", "--to", payee(0), "--amount", 1)
        name = "Drafting: HTTP requests for a coin payment"
        yield Figure(name, len(net.calls), "", at_most=3, aim=2)


def payouts(folder: Path) -> Iterator[Figure]:
    usual, tenfold = _pay_both_sizes(folder, "payroll.csv", _csv)
    yield Figure("Payouts: 1,000 rows from a CSV to a stored request", 1000 * usual.seconds, "ms")
    yield from growth("Payouts", usual, tenfold)


def workbook(folder: Path) -> Iterator[Figure]:
    usual, tenfold = _pay_both_sizes(folder, "payroll.xlsx", xlsx)
    yield Figure("Workbook: 1,000 rows from .xlsx to a stored request", 1000 * usual.seconds, "ms")
    yield from growth("Workbook", usual, tenfold)


def _pay_both_sizes(folder: Path, name: str, save: Callable[[Rows], bytes]) -> list[Run]:
    with Devnet() as net, _quick_node(net) as url:
        watcher = _funded_watcher(folder, net, url)
        return best(
            lambda: _pay(watcher, 1000, name, save),
            lambda: _pay(watcher, 10_000, name, save),
            rounds=3,
        )


def _csv(rows: Rows) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def _funded_watcher(folder: Path, net: Devnet, url: str) -> Watcher:
    net.fund(ACCOUNT.address, 1000 * ETHER)
    watcher = Watcher(folder / "watcher")
    watcher.run("network", "add", "dev", "--rpc", url, "--symbol", "ETH")
    watcher.run("wallet", "add", "cold", ACCOUNT.address)
    return watcher


def _pay(watcher: Watcher, count: int, name: str, save: Callable[[Rows], bytes]) -> Run:
    sheet, request = watcher.folder / name, watcher.folder / "request.json"
    rows = [(payee(row), float(f"0.001{row}"), f"payroll-{row}") for row in range(count)]
    sheet.write_bytes(save([("to", "amount", "reference"), *rows]))
    options = ["--from", "cold", "--batch", "payroll", "--token", "ETH", *ALLOW_LOOKALIKES]
    with watcher.forgetting():
        run = watcher.run("pay", sheet, *options, output=request)
    if len(json.loads(request.read_text())["requests"]) != count:
        sys.exit(f"the request does not hold all {count} rows")
    return run


@contextmanager
def _quick_node(net: Devnet) -> Iterator[str]:
    """The local chain, but for its slow estimates: each is answered as a plain payment."""

    def answer(call: dict[str, Any]) -> dict[str, Any]:
        method, parameters = call["method"], call.get("params", [])
        result = hex(21_000) if method == "eth_estimateGas" else net.rpc(method, *parameters)
        return {"jsonrpc": "2.0", "id": call["id"], "result": result}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reply = [answer(call) for call in asked] if isinstance(asked, list) else answer(asked)
            self.send_response_only(200)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
