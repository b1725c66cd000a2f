"""Types each command of the README and of every page in docs/, in order, as a reader would.

A new page is found by itself. If its commands lean on something new, add that to `Stage`.
"""

import re

import pytest

from devnet import Devnet
from harness import REPOSITORY
from harness.guide_company import CompanyStage
from harness.guide_reader import Reader
from harness.guide_stage import Stage

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
CODE = re.compile(r"^ *```.*?^ *```$|(?<=\n\n)(?: {4}[^\n]*\n)+", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^ *(?:(\w*)\$ +)?(?:\./)?(coldpair-(?:sign|watch) +[a-z-].*)", re.MULTILINE)


def steps(page):
    """Each command, after the name in its prompt."""
    code = "\n".join(CODE.findall(page.read_text())).replace("\\\n", "")
    return COMMAND.findall(code)


def commands(page):
    return [line for _, line in steps(page)]


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_of_a_page_work(tmp_path, page):
    kind = CompanyStage if page.name == "safes.md" else Stage
    with Devnet(chain_id=1) as net, kind(tmp_path, net, page.read_text()) as stage:
        reader = Reader(tmp_path, stage.env)
        for prompt, line in steps(page):
            reader.type(stage.prepare(line, prompt))
        if page.name == "safes.md":
            [payroll] = stage.watcher.json("status", "2026-12")["safeTransactions"]
            assert [row["state"] for row in payroll["rows"]] == ["paid"] * 3
        if page.name == "README.md":
            [payment] = stage.watcher.json("status")["transactions"]
            assert payment["state"] == "confirmed"


def test_each_kind_of_code_block_is_found():
    found = {page.name: commands(page) for page in PAGES}
    assert "coldpair-sign wallet create savings" in found["README.md"]  # fenced, in a list
    assert "coldpair-sign selftest" in found["offline-machine.md"]  # indented
    assert "coldpair-sign sign --camera" in found["qr-codes.md"]  # after a prompt
