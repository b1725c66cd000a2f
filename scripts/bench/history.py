"""Reading the books. The rows are written straight into the database: no test chain has so many."""

import hashlib
import re
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from figure import Figure
from programs import Watcher
from timing import Run, best, growth
from workload import USDC

ROWS = 1_000_000
WALLETS = 10
START, END = 1_609_459_200, 1_767_225_600  # the years 2021 to 2025
MONTH = ("--since", "2023-06", "--until", "2023-06")
# What a line with a value looks like.
VALUED_FORMS = {
    "csv": rb"\.\d\d,[\d.]*,EUR$",
    "koinly": rb"\.\d\d,EUR,",
    "beancount": rb"value: -?\d+\.\d\d EUR",
}
COLUMNS = (
    *("chain_id", "time", "block", "position", "step", "part", "address", "hash", "token", "item"),
    *("sender", "recipient", "amount", "fee", "is_signed", "is_failed", "payment"),
)


def history(folder: Path) -> Iterator[Figure]:
    small, large = _books(folder / "small", ROWS // 10), _books(folder / "large", ROWS)
    output = folder / "output"
    (month,) = best(lambda: large.run("--json", "history", "wallet-3", *MONTH, output=output))
    rows = output.read_text().count('"hash"')
    if abs(rows - ROWS / WALLETS * 30 * 86400 / (END - START)) > 1:
        sys.exit(f"the month has {rows} entries")
    name = f"History: a wallet's month ({rows:,} rows) out of {ROWS:,}"
    yield Figure(name, 1000 * month.seconds, "ms", at_most=1000)

    usual, tenfold = best(
        lambda: _export(small, output, ROWS // 10), lambda: _export(large, output, ROWS), rounds=2
    )
    yield Figure(f"History: CSV of {ROWS:,} rows", ROWS / tenfold.seconds, "/s")
    yield Figure("History: peak memory for that CSV", tenfold.mebibytes, "MiB", at_most=100)
    yield from growth("History as CSV", usual, tenfold)

    large.run("price", "import", _prices(folder))
    for form, mark in VALUED_FORMS.items():
        (valued,) = best(partial(_valued_export, large, output, form, mark), rounds=1)
        name = f"History: {ROWS:,} rows with values, as {form}"
        yield Figure(name, ROWS / valued.seconds, "/s")
        yield Figure(f"{name}: peak memory", valued.mebibytes, "MiB", at_most=100)


def _prices(folder: Path) -> Path:
    days = (datetime.fromtimestamp(time, UTC).date() for time in range(START, END, 86400))
    rows = (f"{day},ETH,EUR,{3000 + day.day}.25\n{day},USDC,EUR,0.91\n" for day in days)
    path = folder / "prices.csv"
    path.write_text("date,asset,currency,price\n" + "".join(rows))
    return path


def _valued_export(watcher: Watcher, output: Path, form: str, mark: bytes) -> Run:
    choice = ["--csv"] if form == "csv" else ["--format", form]
    result = watcher.run("history", *choice, "--currency", "EUR", output=output)
    with output.open("rb") as lines:
        if sum(1 for line in lines if re.search(mark, line)) < ROWS:
            sys.exit(f"the export as {form} lacks values")
    return result


def _export(watcher: Watcher, output: Path, rows: int) -> Run:
    result = watcher.run("history", "--csv", output=output)
    with output.open("rb") as lines:
        if sum(1 for _ in lines) != rows + 1:
            sys.exit("the CSV lacks rows")
    return result


def _books(folder: Path, rows: int) -> Watcher:
    watcher = Watcher(folder)
    for index in range(WALLETS):
        watcher.run("wallet", "add", f"wallet-{index}", _digest(-1 - index)[:42])
    watcher.run("network", "use", "mainnet")  # for its built-in USDC; `history` dials nothing
    with closing(sqlite3.connect(watcher.home / "watch" / "watch.sqlite")) as database, database:
        insert = (
            f"INSERT INTO movements ({', '.join(COLUMNS)}) VALUES ({', '.join('?' * len(COLUMNS))})"
        )
        database.executemany(insert, (_movement(index, rows) for index in range(rows)))
    return watcher


def _movement(index: int, rows: int) -> tuple[object, ...]:
    """In and out, coin and token, each with a party of its own."""
    own, turn, digest = _digest(-1 - index % WALLETS)[:42], index // WALLETS, _digest(index)
    is_sent, is_token = turn % 2 == 1, turn % 4 >= 2
    place = (1, START + (END - START) * index // rows, index, 0, 0 if is_token else -2, 0)
    asset = (USDC.lower() if is_token else None, None)
    parties = (own, digest[:42]) if is_sent else (digest[:42], own)
    amounts = (str(10**9 + index), str(21_000 * 10**9) if is_sent else None)
    return (*place, own, digest, *asset, *parties, *amounts, is_sent, False, None)


def _digest(number: int) -> str:
    return "0x" + hashlib.sha256(str(number).encode()).hexdigest()
