"""Every command, option, state and code is named in an end-to-end test.

It only reads the tests, so it finds what was forgotten, not what is tested badly.
"""

import ast
import re
from pathlib import Path

import pytest

from harness import REPOSITORY

TESTS = [path for path in Path(__file__).parent.rglob("*.py") if path != Path(__file__)]


def phrases(path):
    """The strings that stand side by side in a call or a list, as one line each."""
    for node in ast.walk(ast.parse(path.read_text())):
        parts = getattr(node, "args", None) or getattr(node, "elts", None)
        if isinstance(parts, list):
            yield " ".join(str(p.value) if isinstance(p, ast.Constant) else "_" for p in parts)
        elif isinstance(node, ast.Compare | ast.Dict):
            constants = (p for p in ast.iter_child_nodes(node) if isinstance(p, ast.Constant))
            yield from (str(constant.value) for constant in constants)


@pytest.fixture(scope="module")
def unnamed():
    text = "\n".join(phrase for path in TESTS for phrase in phrases(path))
    return lambda names: sorted(
        {name for name in names if not re.search(rf"(?<!\S){name}(?![\w-])", text)}
    )


def cases(enum):
    """The raw values of a Swift enum of strings."""
    sources = "".join(path.read_text() for path in (REPOSITORY / "Sources").rglob(enum[0]))
    [body] = re.findall(
        rf"enum {enum[1]}: String.*?\n(.*?)(?:\n *\}}|\n *package )", sources, re.DOTALL
    )
    declared = ",".join(re.findall(r"^ *case ([^.].*)", body, re.MULTILINE)).split(",")
    return [case.split("=")[-1].strip(' "`') for case in declared]


@pytest.mark.parametrize("fixture", ["blank_signer", "blank_watcher"])
def test_every_command_and_option(request, unnamed, fixture):
    commands = request.getfixturevalue(fixture).declarations()
    options = [option["name"] for command in commands for option in command["options"]]
    assert unnamed([command["name"] for command in commands] + options) == []


@pytest.mark.parametrize(
    ("enum", "one_case"),
    [
        (("FailureCode.swift", "FailureCode"), "may-pay-twice"),
        (("Finding.swift", "Code"), "nonce-gap"),
        (("Payment.swift", "State"), "confirmed"),
    ],
    ids=["errors", "findings", "states"],
)
def test_every_code_and_state(unnamed, enum, one_case):
    assert one_case in cases(enum)
    assert unnamed(cases(enum)) == []
