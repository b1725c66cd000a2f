"""A plugin for the released test suite. It expects the failures in outdated.toml, and no others."""

import tomllib
from pathlib import Path

import pytest

LISTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["test"]


def name_of(item):
    """An entry stands for all of a test's cases."""
    return f"{item.path.name}::{item.originalname}"


def pytest_collection_modifyitems(config, items):
    is_whole_suite = all(Path(target).is_dir() for target in config.args)
    unknown = {entry["id"] for entry in LISTED} - set(map(name_of, items))
    if unknown and is_whole_suite and not config.getoption("keyword"):
        raise pytest.UsageError(f"outdated.toml lists tests that do not exist: {sorted(unknown)}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    entry = next((entry for entry in LISTED if entry["id"] == name_of(item)), None)
    if entry is None:
        return (yield)
    try:
        yield
    except Exception:
        frames = pytest.ExceptionInfo.from_current().traceback
        # A failure at another line has another cause than the one that was judged.
        if any((frame.path, frame.lineno + 1) == (item.path, entry["line"]) for frame in frames):
            pytest.xfail(entry["reason"])
        raise
    pytest.fail("It passes, so take it out of outdated.toml.", pytrace=False)
