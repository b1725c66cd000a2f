"""What the tests of a lost watcher share."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from harness.accounts import BOB


@dataclass(frozen=True)
class Export:
    path: Path
    code: str


def export(signer):
    path = signer.unused_path("export", "json")
    return Export(path, signer.json("export-watcher", "--out", path, *signer.unlock)["code"])


def lose(watcher, net):
    """The home is deleted, and the new one knows only the network."""
    shutil.rmtree(watcher.home)
    watcher.ok("network", "add", "dev", "--rpc", net.url, "--symbol", "ETH")


def recovering(*exports):
    return ["recover", *(word for each in exports for word in (each.path, "--code", each.code))]


def recover(watcher, *exports, options=()):
    """Expects no alarm."""
    result = watcher.json(*recovering(*exports), *options)
    assert (result["verified"], result["alarms"]) == (True, [])
    return result


def recover_with_alarms(watcher, *exports, options=()):
    outcome = watcher.run("--json", *recovering(*exports), *options)
    assert (outcome.status, outcome.json.get("error", {}).get("code")) == (3, "alarm"), outcome.text
    return outcome.json


def trip(watcher, signer, *command, allow=()):
    """Drafts, signs and sends, and returns the request's file."""
    allowed = [word for code in allow for word in ("--allow", code)]
    request = watcher.draft(*command, *allowed)
    watcher.ok("broadcast", signer.sign(request, *allowed))
    return request


def books(watcher):
    """The history and the statement. Wallets are listed in the order of adding, which is lost."""
    lines = watcher.json("statement")["statements"]
    history = watcher.json("history", "--all")
    # The first block differs, since a recovery has no need to read the genesis block.
    history["coverage"] = {each["wallet"]: each["lastBlock"] for each in history["coverage"]}
    return history, sorted(lines, key=lambda line: line["wallet"])


def assert_paid(watcher, paying, batch, count):
    """The same batch drafts nothing, and the same rows under another name are refused."""
    rerun = watcher.ok(*paying, "--batch", batch, "--out", watcher.unused_path("rerun", "json"))
    rows = f"{count} rows are" if count > 1 else "1 row is"
    assert f"{rows} paid. No row is drafted anew" in rerun.text
    assert "paid-before" in watcher.run(*paying, "--batch", "another").text
    watcher.fails(2, "not-found", "status", "another")


def trust_token(signer, token, symbol="USD", decimals=6):
    stated = ["--chain-id", 1337, "--symbol", symbol, "--decimals", decimals]
    signer.ok("token", "add", token, *stated, "--yes", *signer.unlock)


def delegate_and_call(watcher, signer, code):
    """The key's own transaction carries its authorization, which uses two nonces."""
    allow = ["--allow", "delegation"]
    request = watcher.draft("authorize", "--from", "cold", "--to", code, *allow)
    carrier = ["call", "--from", "cold", "--to", BOB, "--authorization"]
    trip(watcher, signer, *carrier, signer.sign(request, *allow), allow=["delegation"])
