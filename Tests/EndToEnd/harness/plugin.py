"""Keeps the record of runs under pytest, and fails a whole run that leaves a gap in it.

A whole run starts a new record. A partial run adds to the last one and is not checked.
"""

from pathlib import Path

import pytest

from harness import coverage, record

NARROWING_OPTIONS = (
    *("keyword", "markexpr", "deselect", "ignore", "ignore_glob", "lf", "stepwise"),
    *("collectonly", "setuponly", "setupplan", "showfixtures", "show_fixtures_per_test"),
)
REPORT = pytest.StashKey[str]()


def record_path(config: pytest.Config) -> Path:
    return config.rootpath.parent / ".build" / "record.jsonl"


def leads_whole_run(config: pytest.Config) -> bool:
    is_xdist_worker = hasattr(config, "workerinput")
    is_narrowed = any(config.getoption(name, None) for name in NARROWING_OPTIONS)
    suite = (config.rootpath / "EndToEnd").resolve()
    targets = [(config.invocation_params.dir / target).resolve() for target in config.args]
    takes_suite = any(suite.is_relative_to(target) for target in targets)
    return takes_suite and not is_narrowed and not is_xdist_worker


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session: pytest.Session) -> None:
    record.destination = record_path(session.config)
    record.destination.parent.mkdir(exist_ok=True)
    if leads_whole_run(session.config):
        record.destination.write_text("")


def pytest_sessionfinish(session: pytest.Session, exitstatus: int) -> None:
    has_ended = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
    was_cut_short = session.shouldfail or session.shouldstop
    if not leads_whole_run(session.config) or not has_ended or was_cut_short:
        return
    record.destination = None  # The check's own calls of `--help` are no tests.
    is_complete, session.config.stash[REPORT] = coverage.check(record_path(session.config))
    if not is_complete:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.hookimpl(trylast=True)
def pytest_unconfigure(config: pytest.Config) -> None:
    """The report comes last, because pytest's own last line counts only the tests."""
    if REPORT in config.stash:
        print(config.stash[REPORT])
