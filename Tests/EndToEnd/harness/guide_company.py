"""The stage of a guide for two people, whose prompts say who types each line."""

import re

from devnet import ETHER
from devnet.safe import install
from harness import Watcher
from harness.company import RESERVE
from harness.guide_stage import Stage

# The first of them has the home of any other guide.
HOMES = {"cfo": "home", "ceo": "other-home"}


class CompanyStage(Stage):
    """The page writes `$CFO` for the address of the wallet `cfo`, as soon as that is watched."""

    def __enter__(self):
        super().__enter__()
        install(self.net, "1.4.1")
        self.watchers = [Watcher(self.folder, home) for home in HOMES.values()]
        self.watchers[1].ok("network", "add", "mainnet", "--rpc", self.net.url)
        self.env["RESERVE"] = RESERVE
        return self

    def prepare(self, line, prompt=""):
        self.env["COLDPAIR_HOME"] = str(self.folder / HOMES[prompt])
        for name in re.findall(r"\$([A-Z]+)", line):
            self.env[name] = self.env.get(name) or self.address(name.lower())
        if match := re.search(r" receive (\w+)", line):
            self.pay_in(self.address(match[1]))
        return super().prepare(line)

    def address(self, name):
        wallets = (wallet for w in self.watchers for wallet in w.json("wallet", "list")["wallets"])
        return next(wallet["addresses"][0] for wallet in wallets if wallet["name"] == name)

    def pay_in(self, address):
        self.net.fund(address, 10 * ETHER)
        self.issue_tokens(address)
