"""What a Safe's payroll costs in gas and in time, and how much of it crosses the gap."""

import json
import random
import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import programs
from figure import Figure
from timing import Run, growth

from devnet import ETHER, Devnet
from harness import Watcher, ur
from harness.company import Company, Row, payroll


def safe(folder: Path) -> Iterator[Figure]:
    with Devnet() as net:
        company, rows = Company(folder, net), payroll(100)
        cfo, ceo = company.cfo, company.ceo
        request = cfo.watcher.draft(*company.paying(rows, cfo))
        yield from _sizes("the first owner's request", request, cfo.watcher, "show", "june")

        cfo.watcher.ok("broadcast", cfo.signer.sign(request))
        ceo.watcher.ok("safe", "import", cfo.watcher.draft("safe", "share", "june"))
        execute = ("safe", "execute", "june", "--from", "ceo")
        execution = ceo.watcher.draft(*execute)
        yield from _sizes("the execution's request", execution, ceo.watcher, *execute)

        [sent] = ceo.watcher.json("broadcast", ceo.signer.sign(execution), "--wait")["transactions"]
        if any(company.received(row) != row.units for row in rows):
            sys.exit("the Safe did not pay every row")
        receipt = net.rpc("eth_getTransactionReceipt", sent["hash"])
        yield Figure("Safe: gas used by 100 rows", int(receipt["gasUsed"], 16), "")


def safe_frames(folder: Path) -> Iterator[Figure]:
    with Devnet() as net:
        company, rows = Company(folder, net), _token_payroll(100)
        request = company.cfo.watcher.draft(*company.paying(rows, company.cfo), form="ur")
        response = company.cfo.signer.sign(request, form="ur")
        # The frames count only if the watcher takes the signature that comes back.
        company.cfo.watcher.ok("broadcast", response)
    out, back = (len(file.read_text().split()) for file in (request, response))
    yield Figure("Safe: frames to carry 100 token payouts out", out, "", at_most=30, aim=24)
    yield Figure("Safe: frames to carry their signature back", back, "", at_most=1, aim=1)


def safe_payroll(folder: Path) -> Iterator[Figure]:
    with Devnet() as net:
        company = Company(folder, net)
        net.fund(company.safe, 20_000 * ETHER)
        watcher = programs.Watcher(folder / "timed")
        shutil.copytree(company.cfo.watcher.home, watcher.home)
        usual, tenfold = (_draft(company, watcher, count) for count in (100, 1000))
    yield Figure("Safe payroll: processor time to draft 100 rows", 1000 * usual.seconds, "ms")
    yield from growth("Safe payroll", usual, tenfold)


def _token_payroll(count: int) -> list[Row]:
    """Salaries differ from row to row as real ones do, so their digits compress no better."""
    draw = random.Random(count)
    return [Row(row.to, draw.randrange(100_000, 900_000), "USD") for row in payroll(count)]


def _draft(company: Company, watcher: programs.Watcher, count: int) -> Run:
    """The local chain's simulations are slow, so only the watcher's processor time counts."""
    file = watcher.folder / "request.json"
    with watcher.forgetting():
        run = watcher.run(
            *company.paying(payroll(count), company.cfo), "--timeout", 600, output=file
        )
    requests = json.loads(file.read_text())["requests"]
    if sum(len(request["claims"]["rows"]) for request in requests) != count:
        sys.exit(f"the request does not hold all {count} rows")
    return replace(run, seconds=run.processor_seconds)


def _sizes(name: str, file: Path, watcher: Watcher, *emit_again: str) -> Iterator[Figure]:
    frames = watcher.draft(*emit_again, form="ur").read_text().split()
    [(_, message)] = ur.messages(frames)
    yield Figure(f"Safe: {name}, as JSON", file.stat().st_size, "bytes")
    yield Figure(f"Safe: {name}, as a QR message", len(message), "bytes")
    yield Figure(f"Safe: {name}, in QR frames", len(frames), "")
