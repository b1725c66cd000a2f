"""Measures the release signer beside eth-account and the C libraries, in one run.

Give the names of some measures to run only those. The exit status is 1 if a floor is missed.
"""

import os
import sys
import tempfile
from pathlib import Path

from measures import MEASURES


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in MEASURES]:
        print(f"{unknown[0]} is not one of {', '.join(MEASURES)}", file=sys.stderr)
        return 2
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.2f}")
    floors_hold = True
    for name in names or MEASURES:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory(prefix="coldpair-bench-") as folder:
            for figure in MEASURES[name](Path(folder)):
                print(f"  {figure}", flush=True)
                floors_hold &= figure.holds
    return 0 if floors_hold else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
