"""Contacts of some chains, and other wallets' address books."""

import re
import shlex

import pytest

from harness import BOB, CAROL
from harness.payments import payee, payment
from harness.workbooks import xlsx

SAFE_BOOK = f"address,name,chainId\n{BOB},Treasury,100\n{BOB},Treasury,10\n{CAROL},Carol,1337\n"


@pytest.fixture(params=["watcher", "signer"])
def contact(request):
    """Runs a `contact` command in either program, and gives the chains of each contact."""
    program = request.getfixturevalue(request.param)
    consent = [*program.unlock, "--yes"] if request.param == "signer" else []

    def run(*arguments, refused=False):
        if refused:
            program.fails(2, "exists", "contact", *arguments, *consent)
        else:
            program.ok("contact", *arguments, *consent)
        listed = program.json("contact", "list")["contacts"]
        return {entry["name"]: entry.get("chainIds") for entry in listed}

    return run


def test_address_books_keep_their_chains(contact, tmp_path):
    (tmp_path / "safe.csv").write_text(SAFE_BOOK)
    assert contact("import", "safe.csv") == {"Treasury": [10, 100], "Carol": [1337]}
    assert contact("add", "Carol", CAROL, "--chain-id", 1)["Carol"] == [1, 1337]
    assert contact("add", "Carol", CAROL, refused=True)["Carol"] == [1, 1337]
    assert contact("add", "Carol", CAROL, "--force")["Carol"] is None
    assert contact("import", "safe.csv")["Carol"] == [1337]

    entry = '"{0}": {{"address": "{0}", "name": "{1}"}}'.format
    book = f'{{"0x2105": {{{entry(payee(0), "Kim")}, {entry(payee(1), "")}}}}}'
    (tmp_path / "fox.json").write_text(f'{{"addressBook": {{"addressBook": {book}}}}}')
    assert contact("import", "fox.json", "--replace") == {"Kim": [8453]}


def test_a_contact_of_another_chain_is_no_contact_here(watcher, signer):
    watcher.ok(
        "contact", "import", watcher.file("book", xlsx([["name", "address"], ["Kim", payee(0)]]))
    )
    watcher.ok("contact", "import", watcher.file("safe.csv", SAFE_BOOK))
    assert "10, 100 only" in watcher.fails(3, "wrong-chain", *payment("Treasury", 1))
    shown = " ".join(watcher.ok(*payment(BOB, 1, "--dry-run")).text.split())
    assert "may be nobody's" in shown and "(contact Treasury)" not in shown

    watcher.ok("contact", "export", "--out", "all.csv")
    signer.ok("contact", "import", "all.csv", *signer.unlock, "--yes")
    assert signer.json("contact", "list") == watcher.json("contact", "list")
    assert "Treasury" not in signer.ok("review", watcher.send(BOB, "1")).text
    assert "contact Carol" in signer.ok("review", watcher.send("Carol", "1")).text


def test_the_command_that_extends_a_contact_runs_as_shown(watcher):
    watcher.ok("contact", "add", "Kim O'Neil", BOB, "--chain-id", 10)
    paying = payment("Kim O'Neil", 1, "--dry-run")
    command = re.search(r"`coldpair-watch (.*?)`", watcher.run(*paying).text)
    watcher.ok(*shlex.split(command[1]))
    watcher.ok(*paying)
