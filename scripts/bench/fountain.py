"""An endless stream of UR frames (Blockchain Commons, BCR-2024-001), written apart from ours."""

import hashlib
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import count

import cbor2

from harness.ur import PAIRS

MASK = 2**64 - 1


def stream(kind: str, message: bytes, fragment_count: int, start: int) -> Iterator[str]:
    """The mixed frames from number `start` on, which is past the plain ones."""
    size, checksum = -(-len(message) // fragment_count), zlib.crc32(message)
    padded = message.ljust(size * fragment_count, b"\0")
    fragments = [int.from_bytes(padded[at : at + size]) for at in range(0, len(padded), size)]
    for number in count(start):
        draws = _xoshiro(number.to_bytes(4) + checksum.to_bytes(4))
        unused, mixed = fragments.copy(), 0
        for _ in range(_degree(fragment_count, draws)):
            mixed ^= unused.pop(int(next(draws) * len(unused)))
        part = cbor2.dumps([number, fragment_count, len(message), checksum, mixed.to_bytes(size)])
        words = "".join(PAIRS[byte] for byte in part + zlib.crc32(part).to_bytes(4))
        yield f"ur:{kind}/{number}-{fragment_count}/{words}"


def _xoshiro(seed: bytes) -> Iterator[float]:
    digest = hashlib.sha256(seed).digest()
    a, b, c, d = (int.from_bytes(digest[at : at + 8]) for at in range(0, 32, 8))
    while True:
        yield (_rotated(b * 5 & MASK, 7) * 9 & MASK) / 2**64
        a, b, c, d = a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17 & MASK), _rotated(b ^ d, 45)


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> 64 - bits) & MASK


def _degree(fragment_count: int, draws: Iterator[float]) -> int:
    index = int(next(draws) * fragment_count)
    keep, alias = _alias_table(fragment_count).get(index, (1, index))
    return 1 + (index if next(draws) < keep else alias)


@cache
def _alias_table(size: int) -> dict[int, tuple[float, int]]:
    """For drawing n with a weight of 1/n."""
    weights = [1 / n for n in range(1, size + 1)]
    odds = [weight * size / sum(weights) for weight in weights]
    small = [index for index in reversed(range(size)) if odds[index] < 1]
    large = [index for index in reversed(range(size)) if odds[index] >= 1]
    table = {}
    while small and large:
        lesser, greater = small.pop(), large.pop()
        table[lesser] = (odds[lesser], greater)
        odds[greater] += odds[lesser] - 1
        (small if odds[greater] < 1 else large).append(greater)
    return table
