"""Drives the built programs as a person or a script would."""

from harness.accounts import ALICE, BOB, CAROL, MNEMONIC, PASSWORD, account
from harness.programs import REPOSITORY, SHIMS, Outcome, Program, Signer, Watcher, binary
from harness.terminal import Terminal

__all__ = [
    "ALICE",
    "BOB",
    "CAROL",
    "MNEMONIC",
    "PASSWORD",
    "REPOSITORY",
    "SHIMS",
    "Outcome",
    "Program",
    "Signer",
    "Terminal",
    "Watcher",
    "account",
    "binary",
]
