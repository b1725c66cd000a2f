"""A watched Safe whose owners are addresses of the test wallet, and the steps of paying from it."""

import json
from dataclasses import dataclass
from pathlib import Path

from devnet import ETHER, Devnet, calldata
from devnet.safe import ADDRESSES
from harness.accounts import account
from harness.payments import only, payee, requests_in
from harness.programs import Signer, Watcher
from harness.safes import Safe, create_safe

USD = 10**6
# The first two are `cold` and `cold/1`. The third is watched by nobody.
OWNERS = (0, 1, 7)
RELAYER = ADDRESSES["1.4.1"]["multiSendCallOnly"]


@dataclass
class Treasury:
    net: Devnet
    watcher: Watcher
    signer: Signer
    safe: Safe

    def send(self, to, amount, *more):
        return self.watcher.draft(*self.sending(to, amount, *more))

    def sending(self, to, amount, *more):
        return ["send", "--from", "treasury", "--to", to, "--amount", amount, *more]

    def paying(self, rows, *more, batch="june"):
        """`rows` have a recipient, an amount, a token and perhaps a reference."""
        lines = ["to,amount,token,reference", *(",".join(map(str, row)) for row in rows)]
        path = self.watcher.file("rows.csv", "\n".join(lines))
        return ["pay", path, "--from", "treasury", "--batch", batch, *more]

    def pay(self, rows, *more, batch="june"):
        return self.watcher.draft(*self.paying(rows, *more, batch=batch))

    def answer(self, request, *more):
        """One trip across the gap. It returns what `broadcast` says."""
        return self.watcher.json("broadcast", self.signer.sign(request, *more))

    def execute(self, reference, *more):
        """The second owner signs and sends the execution."""
        request = self.watcher.draft("safe", "execute", reference, "--from", "cold/1")
        return self.answer(request, *more)

    def complete(self, request, *more):
        self.answer(request, *more)
        return self.execute(requests_in(request)[0]["id"], *more)

    def transaction(self, request):
        """The request as safe-eth-py reads it."""
        request = only(request) if isinstance(request, Path) else request
        return self.safe.from_typed_data(request["typedData"])

    def execute_elsewhere(self, request):
        """Two owners sign it with other tools, and a stranger sends it."""
        return self.safe.execute(self.transaction(request))

    def queue(self, *reference):
        return self.watcher.json("status", *reference)["safeTransactions"]

    def entry(self, request):
        (entry,) = self.queue(only(request)["id"])
        return entry

    def add_token(self, kind="standard", symbol="USD"):
        token = self.net.deploy_token(kind, symbol, 6, self.safe.address, 1_000_000 * USD)
        self.watcher.ok("token", "add", token)
        return token


def open_treasury(net, watcher, signer, pairing, threshold=2, version="1.4.1"):
    """A Safe of three owners with 100 coins, watched as `treasury`."""
    safe = create_safe(net, [account(index) for index in OWNERS], threshold, version)
    net.fund_many({account(1).address: ETHER})
    net.fund(safe.address, 100 * ETHER)
    watcher.ok("wallet", "add", "cold", pairing, "--count", 2, "--force")
    watcher.ok("safe", "add", "treasury", safe.address)
    return Treasury(net, watcher, signer, safe)


def coin_rows(count, amount=1):
    return [(payee(index), amount, "ETH", f"r{index}") for index in range(count)]


def safe_nonces(request):
    return [int(item["typedData"]["message"]["nonce"]) for item in requests_in(request)]


def references(request):
    """For each Safe transaction in the file, the references of its rows."""
    claims = (item.get("claims", {}) for item in requests_in(request))
    return [[row.get("reference") for row in claim.get("rows", [])] for claim in claims]


def row_states(entry):
    return [row["state"] for row in entry["rows"]]


def relay(net, calls):
    """A stranger makes all the calls in one transaction, through the contract `RELAYER`."""
    packed = b"".join(
        bytes(1) + bytes.fromhex(to[2:]) + bytes(32) + len(data).to_bytes(32) + data
        for to, data in calls
    )
    return net.send(RELAYER, calldata("multiSend(bytes)", packed), gas=3_000_000)


def edited(watcher, path, change):
    """A copy of a JSON file, after `change` has worked on its content."""
    content = json.loads(path.read_text())
    change(content)
    return watcher.file(watcher.unused_path("edited", "json").name, content)
