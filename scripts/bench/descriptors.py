"""A plain review on a signer that holds a whole registry of descriptors."""

import json
import random
import string
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from figure import Figure
from programs import Signer
from timing import best
from workload import write_request

# The public ERC-7730 registry has about this many. Random words pack worse than its own do.
COUNT = 350
FUNCTIONS, ARGUMENTS, DEPLOYMENTS = 6, 4, 4


def registry(folder: Path) -> Iterator[Figure]:
    bare, full = Signer(folder / "bare", is_light=True), Signer(folder / "full", is_light=True)
    (folder / "registry").mkdir()
    for number in range(COUNT):
        descriptor = _descriptor(random.Random(number))
        (folder / "registry" / f"calldata-{number}.json").write_text(json.dumps(descriptor))
    full.unlocked("descriptor", "add", folder / "registry")
    if len(full.json("descriptor", "list")["descriptors"]) != COUNT:
        sys.exit("the signer did not take every descriptor")
    request = write_request(folder, range(1, 2))
    without, holding = best(
        lambda: bare.run("review", request), lambda: full.run("review", request), rounds=15
    )
    ratio = holding.seconds / without.seconds
    yield Figure(
        f"Registry: a plain review, with {COUNT} descriptors", 1000 * holding.seconds, "ms"
    )
    yield Figure("Registry: against a signer with none", ratio, "x", at_most=2)


def _descriptor(chance: random.Random) -> dict[str, Any]:
    def word() -> str:
        return "".join(chance.choices(string.ascii_lowercase, k=10))

    formats = {}
    for _ in range(FUNCTIONS):
        names = [word() for _ in range(ARGUMENTS)]
        declaration = f"{word()}({', '.join(f'uint256 {name}' for name in names)})"
        fields = [{"path": name, "label": word(), "format": "raw"} for name in names]
        formats[declaration] = {"intent": word(), "fields": fields}
    deployments = [
        {"chainId": 1, "address": "0x" + chance.randbytes(20).hex()} for _ in range(DEPLOYMENTS)
    ]
    return {
        "context": {"contract": {"deployments": deployments}},
        "metadata": {"owner": word()},
        "display": {"formats": formats},
    }
