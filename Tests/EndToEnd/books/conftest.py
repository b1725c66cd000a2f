"""The parties to a proof of control."""

import pytest

from devnet import ETHER
from harness import ALICE, BOB, CAROL, Watcher, account
from harness.safes import create_safe
from harness.tracking import add_token


@pytest.fixture
def auditor(tmp_path):
    return Watcher(tmp_path, home="auditor")


@pytest.fixture
def company(net, watcher, pairing):
    """Two keys, their 2-of-3 Safe, and an address that is only watched."""
    watcher.ok("wallet", "add", "cold", pairing, "--count", 2, "--force")
    safe = create_safe(net, [account(0), account(1), CAROL], 2)
    net.fund(safe.address, 5 * ETHER)
    net.fund(BOB, ETHER)
    add_token(watcher, net)
    watcher.ok("safe", "add", "treasury", safe.address)
    watcher.ok("wallet", "add", "custodian", BOB)
    watcher.ok("wallet", "add", "twin", ALICE)
    watcher.ok("group", "add", "company", "cold", "treasury", "custodian", "twin")
    return safe
