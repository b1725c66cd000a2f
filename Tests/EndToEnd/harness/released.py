"""How the files that a release has left in Tests/Released are read, by it and by each later one."""

from contextlib import contextmanager

from devnet import ETHER, Devnet
from harness import ALICE, REPOSITORY

RELEASED = REPOSITORY / "Tests" / "Released"
OPEN_CHAIN = 31337
ALLOWED = ["--allow", "delegation", "--allow", "blind-hash"]
# A release's readings name their own commands, so these lists may grow.
SIGNER_COMMANDS = [
    "wallet list",
    "contact list",
    "token list",
    "descriptor list",
    "safe list",
    "contract list",
    "policy show",
    "log --all",
    "log verify",
    "addresses cold --count 2",
    "addresses key",
    "addresses shared --count 2",
    "addresses hidden --count 2 --passphrase-file passphrase.txt",
]
WATCHER_COMMANDS = [
    "wallet list",
    "contact list",
    "site list",
    "group list",
    "alarm list",
    "status --offline --network open",
    "status june --offline --network open",
    "status may --offline --network past",
    "status april --offline --network past",
    "status bonus --offline --network past",
    "token list --all --network past",
    "token search dollar --network past",
    "balance --network past",
    "history --all --network past",
    "statement --network past",
    "price list",
    "history company --currency EUR --network past",
    "proof export --network past",
    "proof verify proof.json",
]


def signer_readings(signer, commands=SIGNER_COMMANDS):
    signer.file("passphrase.txt", "a passphrase\n")
    return {command: signer.json(*command.split(), *signer.unlock) for command in commands}


def watcher_readings(watcher, commands=WATCHER_COMMANDS):
    return {command: watcher.json(*command.split()) for command in commands}


@contextmanager
def new_nodes(watcher):
    """Yields a new chain for `open`. The node of `past` answers nothing, so all must be stored."""
    with Devnet() as past, Devnet(OPEN_CHAIN) as fresh:
        for name, net in (("past", past), ("open", fresh)):
            watcher.ok("network", "add", name, "--rpc", net.url, "--force")
        past.faults.raw_reply = (503, b"")
        fresh.fund(ALICE, 10 * ETHER)
        yield fresh
