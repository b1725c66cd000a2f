"""Types each command of the README and of every page under docs/, in order, as a reader would.

A new page is found by itself. If its commands lean on something new, add that to `Stage`.
"""

import re

import pytest

from devnet import ETHER, Devnet
from harness import ALICE, REPOSITORY
from harness.guide_company import CompanyStage
from harness.guide_reader import Reader
from harness.guide_stage import Stage
from harness.guide_theft import TheftStage

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]
STAGES = {"docs/safes.md": CompanyStage, "docs/alarm-went-off.md": TheftStage}
CODE = re.compile(r"^ *```.*?^ *```$|(?<=\n\n)(?: {4}[^\n]*\n)+", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^ *(?:(\w*)\$ +)?(?:\./)?(coldpair-(?:sign|watch) +[a-z-].*)", re.MULTILINE)


def name_of(page):
    return str(page.relative_to(REPOSITORY))


def steps(page):
    """Each command, after the name in its prompt."""
    code = "\n".join(CODE.findall(page.read_text())).replace("\\\n", "")
    return COMMAND.findall(code)


def commands(page):
    return [line for _, line in steps(page)]


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=name_of)
def test_the_commands_of_a_page_work(tmp_path, page):
    kind = STAGES.get(name_of(page), Stage)
    with Devnet(chain_id=1) as net, kind(tmp_path, net, page.read_text()) as stage:
        reader = Reader(tmp_path, stage.env)
        for prompt, line in steps(page):
            reader.type(stage.prepare(line, prompt))
        if kind is TheftStage:
            assert net.balance(ALICE) < ETHER // 1000
            assert net.balance(stage.watcher.json("receive", "rescue")["address"]) > 59 * ETHER
            assert stage.watcher.json("sync")["alarms"] == []
        if kind is CompanyStage:
            [payroll] = stage.watcher.json("status", "2026-12")["safeTransactions"]
            assert [row["state"] for row in payroll["rows"]] == ["paid"] * 3
        if page.name == "README.md":
            [payment] = stage.watcher.json("status")["transactions"]
            assert payment["state"] == "confirmed"


def test_each_kind_of_code_block_is_found():
    found = {name_of(page): commands(page) for page in PAGES}
    assert "coldpair-sign wallet create savings" in found["README.md"]  # fenced, in a list
    assert "coldpair-sign selftest" in found["docs/offline-machine.md"]  # indented
    assert "coldpair-sign sign --camera" in found["docs/qr-codes.md"]  # after a prompt
    assert "coldpair-sign safe list" in found["docs/reference/safes-signer.md"]  # in a folder
