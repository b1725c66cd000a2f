"""How many frames of an animated code the signer needs, when it has missed the plain ones."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean

import cbor2
import fountain
from figure import Figure
from programs import Signer

FRAGMENTS = 100
MESSAGES = 300


def frames(folder: Path) -> Iterator[Figure]:
    signer, random = Signer(folder / "signer", is_light=True), Random(1)
    counts = [_frames_needed(signer, _late_stream(random)) for _ in range(MESSAGES)]
    name = f"Scanning: mean frames to read {FRAGMENTS} fragments, joining late"
    yield Figure(name, float(mean(counts)), "", at_most=110, aim=104)


def _late_stream(random: Random) -> Iterator[str]:
    """An ERC-4527 request to sign some text, which comes to 20 bytes a fragment."""
    text = random.randbytes(10 * FRAGMENTS - 20).hex().encode()
    path = cbor2.CBORTag(304, {1: [44, True, 60, True, 0, True, 0, False, 0, False]})
    start = random.randint(FRAGMENTS + 1, 10 * FRAGMENTS)
    message = cbor2.dumps({2: text, 3: 3, 5: path})
    return fountain.stream("eth-sign-request", message, FRAGMENTS, start)


def _frames_needed(signer: Signer, stream: Iterator[str]) -> int:
    """One frame makes up for one fragment at most, so no step goes past the first success."""
    shown: list[str] = []
    missing = FRAGMENTS
    while missing:
        shown += islice(stream, missing)
        missing = _fragments_missing(signer, shown)
    return len(shown)


def _fragments_missing(signer: Signer, shown: list[str]) -> int:
    file = signer.folder / "frames.ur"
    file.write_text("\n".join(shown))
    command = [*signer.command, "--json", "review", str(file)]
    answer = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    if "error" not in answer:
        return 0
    if progress := re.search(rf"(\d+) of {FRAGMENTS} frames", answer["error"]["message"]):
        return FRAGMENTS - int(progress[1])
    sys.exit(f"the signer refused the frames: {answer['error']['message']}")
