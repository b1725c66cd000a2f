"""Chainlink's price feeds on the local chain."""

from collections.abc import Iterator
from dataclasses import dataclass

from devnet.contracts import calldata
from devnet.facade import Devnet

# Ethereum's proxies.
ETH_USD = "0x5f4eC3Df9cbd43714FE2740f5E3616155c5b8419"
EUR_USD = "0xb49f677943BC038e9857d61E7d053CaA2C1734C1"
ADD_PHASE = "addPhase(uint256,uint256,uint256,int256,int256,uint256,uint256,bool)"


@dataclass(frozen=True)
class Phase:
    """`count` rounds from the time `start` on. Answers have 8 decimals, and each is `step` more."""

    start: int
    interval: int
    count: int
    answer: int
    step: int = 0
    missing: range = range(0)

    def rounds(self) -> Iterator[tuple[int, int, int]]:
        """The number, time and answer of each round that is not missing."""
        for n in range(1, self.count + 1):
            if n not in self.missing:
                yield n, self.start + (n - 1) * self.interval, self.answer + (n - 1) * self.step


def install_feed(net: Devnet, proxy: str, *phases: Phase, returns_zeros: bool = False) -> None:
    """A round exists once the chain's time has reached it."""
    net.install("price_feed", proxy)
    for phase in phases:
        series = (phase.start, phase.interval, phase.count, phase.answer, phase.step)
        gap = (phase.missing.start, max(phase.missing.stop - 1, 0))
        net.send(proxy, calldata(ADD_PHASE, *series, *gap, returns_zeros))
