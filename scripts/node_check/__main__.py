"""The exit status is 0 if every scenario passes, 1 at the first that fails, and 2 for bad input."""

import subprocess
import sys
import tempfile
from pathlib import Path

from node_check.client import Client
from node_check.errors import BadInput, CheckFailed
from node_check.inputs import LoopbackURL, read_key
from node_check.scenarios import Scenarios


def check(arguments: list[str], folder: Path) -> int:
    if len(arguments) != 2 or not all(arguments):
        raise BadInput("name a node and a key: make node-check RPC=http://127.0.0.1:8545 KEY=FILE")
    url, funder = LoopbackURL.parse(arguments[0]), read_key(Path(arguments[1]))
    node = Client(url)
    scenarios = Scenarios(node, funder, folder)
    scenarios.refuse_unfit_node()
    print(f"Chain {node.chain_id} at {url}", flush=True)
    for name, scenario in scenarios.in_order().items():
        try:
            scenario()
        # The harness asserts that each program ends with the status that it should.
        except (CheckFailed, AssertionError, subprocess.TimeoutExpired) as error:
            print(f"FAILED  {name}: {error}")
            return 1
        print(f"ok      {name}", flush=True)
    return 0


def main() -> int:
    try:
        with tempfile.TemporaryDirectory(prefix="coldpair-node-check-") as folder:
            return check(sys.argv[1:], Path(folder))
    except (BadInput, CheckFailed) as error:
        print(f"node-check: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1


if __name__ == "__main__":
    sys.exit(main())
