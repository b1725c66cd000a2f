"""Measures the release programs beside eth-account and the C libraries, and prints one table.

Give the names of some measures to run only those. The exit status is 1 if a floor is missed.
"""

import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from aging import aged
from custody import addresses, unlock
from descriptors import registry
from drafting import draft, payouts, workbook
from figure import HEADING, Figure
from history import history
from prices import prices
from safe_payroll import safe, safe_frames, safe_payroll
from safe_review import safe_review
from scanning import frames
from signing import batch, journal, start
from syncing import sync

SIGNER_MEASURES = (batch, start, registry, journal, safe_review, addresses, unlock, frames)
WATCHER_MEASURES = (
    draft,
    payouts,
    workbook,
    safe,
    safe_frames,
    safe_payroll,
    history,
    prices,
    sync,
    aged,
)
MEASURES: dict[str, Callable[[Path], Iterator[Figure]]] = {
    measure.__name__: measure for measure in (*SIGNER_MEASURES, *WATCHER_MEASURES)
}


def machine() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    model = models[0] if models else os.uname().machine
    return f"{model}, {len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.2f}"


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in MEASURES]:
        print(f"{unknown[0]} is not one of {', '.join(MEASURES)}", file=sys.stderr)
        return 2
    print(f"{machine()}\n\n{HEADING}", flush=True)
    missed: list[Figure] = []
    for name in names or MEASURES:
        with tempfile.TemporaryDirectory(prefix="coldpair-bench-") as folder:
            for figure in MEASURES[name](Path(folder)):
                print(figure, flush=True)
                missed += [] if figure.holds else [figure]
    for figure in missed:
        print(f"Floor missed: {figure.name}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
