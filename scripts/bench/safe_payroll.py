"""What a Safe's payroll costs in gas, and how much of it crosses the gap."""

import sys
from collections.abc import Iterator
from pathlib import Path

from figure import Figure

from devnet import Devnet
from harness import Watcher, ur
from harness.company import Company, payroll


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


def _sizes(name: str, file: Path, watcher: Watcher, *emit_again: str) -> Iterator[Figure]:
    frames = watcher.draft(*emit_again, form="ur").read_text().split()
    [(_, message)] = ur.messages(frames)
    yield Figure(f"Safe: {name}, as JSON", file.stat().st_size, "bytes")
    yield Figure(f"Safe: {name}, as a QR message", len(message), "bytes")
    yield Figure(f"Safe: {name}, in QR frames", len(frames), "")
