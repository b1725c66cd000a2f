"""What the tests of prices, values and exports share."""

import csv
import io
import subprocess
import sys
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from math import floor

import eth_abi
import pytest

from devnet import ETHER, bytecode
from harness.tracking import USD, approve

DAY, HOUR = 86400, 3600
DOLLAR = 10**8  # in a feed's answer
MAINNET = pytest.mark.parametrize("net", [{"chain_id": 1}], indirect=True)


def at(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


def rounded(value, digits=2):
    """Half a cent goes away from zero."""
    units = floor(abs(value) * 10**digits + Fraction(1, 2))
    return f"{Decimal(units if value >= 0 else -units).scaleb(-digits):f}"


def import_prices(watcher, *rows, options=()):
    path = watcher.file("prices.csv", "\n".join(["date,asset,currency,price", *rows]))
    return watcher.ok("price", "import", path, *options)


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def open_exchange(watcher, net, token):
    """A contract that has coin and the token, and may take the token from `cold`."""
    exchange = net.deploy(bytecode("token_buyer") + eth_abi.encode(["address"], [token]))
    net.fund(exchange, 100 * ETHER)
    net.token_transfer(token, exchange, 10_000 * USD)
    approve(watcher, net, token, exchange)
    return exchange


def check_ledger(form, path):
    """The real tool's verdict on a file."""
    command = {
        "hledger": ["hledger", "check", "--strict", "-f"],
        "beancount": [sys.executable, "-m", "beancount.scripts.check", "--no-cache"],
    }[form]
    return subprocess.run(
        [*command, path], capture_output=True, text=True, env={"LANG": "C.UTF-8"}, check=False
    )


def ledger(watcher, form, *options):
    """Exports the books, and expects the real tool to accept them."""
    path = watcher.unused_path("books", form)
    watcher.ok("history", *options, "--format", form, "--out", path)
    verdict = check_ledger(form, path)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr + path.read_text()
    return path


def hledger(path, *arguments):
    command = ["hledger", "-f", path, *arguments, "-O", "csv"]
    return table(subprocess.check_output(command, text=True, env={"LANG": "C.UTF-8"}))
