"""Two officers, each with a signer, a watcher and a key of their own, and their 2-of-3 Safe."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eth_utils import keccak, to_checksum_address

from devnet import ETHER, Devnet
from devnet.safe import install
from harness.accounts import MNEMONIC, account
from harness.programs import Signer, Watcher

WORDS = {"cfo": MNEMONIC, "ceo": "abandon " * 11 + "about"}
RESERVE = account(7).address
DECIMALS = {"ETH": 18, "USD": 6, "EUR": 18}


class Officer:
    def __init__(self, folder: Path, name: str, net: Devnet) -> None:
        self.name = name
        self.signer, self.watcher = Signer(folder / name), Watcher(folder / name)
        self.signer.import_mnemonic(name, WORDS[name])
        self.watcher.ok("network", "add", "dev", "--rpc", net.url, "--symbol", "ETH")
        self.watcher.ok("wallet", "add", name, self.signer.pair(name))
        self.address: str = self.watcher.json("wallet", "list")["wallets"][0]["addresses"][0]
        net.fund(self.address, ETHER)

    def trust(self, *arguments: object) -> Any:
        return self.signer.json(*arguments, *self.signer.unlock, "--yes")

    def meet(self, owners: dict[str, str]) -> None:
        lines = [f"{name},{address}\n" for name, address in owners.items() if name != self.name]
        contacts = self.watcher.file("owners.csv", "name,address\n" + "".join(lines))
        self.watcher.ok("contact", "import", contacts)
        self.trust("contact", "import", contacts)


@dataclass(frozen=True)
class Row:
    to: str
    cents: int
    symbol: str

    @property
    def units(self) -> int:
        return int(self.cents * 10 ** DECIMALS[self.symbol] // 100)


def payroll(count: int) -> list[Row]:
    """The assets take turns. Addresses are hashes, so they compress no better than real ones."""
    symbols = list(DECIMALS)
    return [
        Row(to_checksum_address(keccak(n)[:20]), 101 + 7 * n, symbols[n % len(symbols)])
        for n in range(count)
    ]


class Company:
    """The CFO creates the Safe, and both watch it. It holds the coin and two tokens."""

    def __init__(self, folder: Path, net: Devnet) -> None:
        install(net, "1.4.1")
        self.net = net
        self.cfo, self.ceo = Officer(folder, "cfo", net), Officer(folder, "ceo", net)
        self.owners = {"cfo": self.cfo.address, "ceo": self.ceo.address, "reserve": RESERVE}
        for officer in (self.cfo, self.ceo):
            officer.meet(self.owners)
        self.safe = self._create()
        self.ceo.watcher.ok("safe", "add", "treasury", self.safe)
        self.tokens = {symbol: self._issue(symbol) for symbol in DECIMALS if symbol != "ETH"}
        net.fund(self.safe, 1000 * ETHER)

    def _create(self) -> str:
        owners = [word for name in self.owners for word in ("--owner", name)]
        terms = [*owners, "--threshold", 2, "--from", "cfo"]
        request = self.cfo.watcher.draft("safe", "create", "treasury", *terms)
        self.cfo.watcher.ok("broadcast", self.cfo.signer.sign(request), "--wait")
        return str(self.cfo.watcher.json("safe", "show", "treasury")["address"])

    def _issue(self, symbol: str) -> str:
        decimals = DECIMALS[symbol]
        token = self.net.deploy_token("standard", symbol, decimals, self.safe, 10 ** (decimals + 6))
        for officer in (self.cfo, self.ceo):
            officer.watcher.ok("token", "add", token)
        return token

    def paying(self, rows: list[Row], officer: Officer) -> list[object]:
        """The arguments with which this officer's watcher drafts the rows, as the batch `june`."""
        lines = [
            f"{row.to},{row.cents / 100:.2f},{row.symbol},2026-06-{number:03}\n"
            for number, row in enumerate(rows)
        ]
        sheet = officer.watcher.file("june.csv", "to,amount,token,reference\n" + "".join(lines))
        return ["pay", sheet, "--from", "treasury", "--batch", "june"]

    def received(self, row: Row) -> int:
        if row.symbol == "ETH":
            return self.net.balance(row.to)
        return self.net.token_balance(self.tokens[row.symbol], row.to)
