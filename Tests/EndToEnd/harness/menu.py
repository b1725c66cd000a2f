"""A person at the signer's menu, on a terminal of 80 by 25."""

from __future__ import annotations

import re

from harness.accounts import PASSWORD
from harness.programs import Signer
from harness.terminal import Terminal

LIST = "Type a number, then Enter: "
PAUSE = "Press Enter to go on. "


def menu(signer: Signer, *arguments: object) -> Terminal:
    return signer.at_terminal(*arguments, rows=25)


def choose(terminal: Terminal, label: str) -> None:
    terminal.expect(LIST)
    item = re.compile(rf"^ +(\d+) +{re.escape(label)}", re.MULTILINE)
    terminal.wait_until(lambda: item.search(terminal.text))
    terminal.press(item.findall(terminal.text)[0] + "\r")
    terminal.expect("\x1b[2J" if label not in ("Quit", "Back", "Later") else "\n")


def command(terminal: Terminal, line: str) -> None:
    choose(terminal, "Any other command")
    terminal.answer("Command: ", line)


def unlock(terminal: Terminal) -> None:
    terminal.answer("Enter the vault's password: ", PASSWORD)


def agree(terminal: Terminal) -> None:
    terminal.answer("[y/N] ", "y")
    unlock(terminal)


def leave(terminal: Terminal) -> None:
    terminal.answer(PAUSE, "")
    choose(terminal, "Quit")
    assert terminal.finish() == 0
