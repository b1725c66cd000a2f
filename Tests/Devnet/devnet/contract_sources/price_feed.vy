#pragma version ~=0.4.3
"""
@notice Answers as Chainlink's proxy does. Each phase is a series of evenly spaced rounds.
@dev A missing round reverts, or returns zeros as an OCR2 aggregator does.
"""

struct Phase:
    start: uint256
    interval: uint256
    count: uint256
    answer: int256
    step: int256
    firstMissing: uint256
    lastMissing: uint256

phases: HashMap[uint256, Phase]
phaseId: public(uint256)
returnsZeros: bool


@external
def addPhase(
    start: uint256,
    interval: uint256,
    count: uint256,
    answer: int256,
    step: int256,
    firstMissing: uint256,
    lastMissing: uint256,
    returnsZeros: bool,
):
    self.phaseId += 1
    self.phases[self.phaseId] = Phase(
        start=start,
        interval=interval,
        count=count,
        answer=answer,
        step=step,
        firstMissing=firstMissing,
        lastMissing=lastMissing,
    )
    self.returnsZeros = returnsZeros


@external
@view
def decimals() -> uint8:
    return 8


@external
@view
def latestRoundData() -> (uint256, int256, uint256, uint256, uint256):
    return self._round(self.phaseId, self._last(self.phases[self.phaseId]))


@external
@view
def getRoundData(id: uint80) -> (uint256, int256, uint256, uint256, uint256):
    return self._round(convert(id, uint256) >> 64, convert(id, uint256) % 2**64)


@internal
@view
def _last(phase: Phase) -> uint256:
    if phase.count == 0 or block.timestamp < phase.start:
        return 0
    return min(phase.count, (block.timestamp - phase.start) // phase.interval + 1)


@internal
@view
def _round(phaseId: uint256, n: uint256) -> (uint256, int256, uint256, uint256, uint256):
    phase: Phase = self.phases[phaseId]
    id: uint256 = (phaseId << 64) | n
    if n == 0 or n > self._last(phase) or (phase.firstMissing <= n and n <= phase.lastMissing):
        assert self.returnsZeros, "No data present"
        return id, 0, 0, 0, phaseId << 64
    updatedAt: uint256 = phase.start + (n - 1) * phase.interval
    return id, phase.answer + convert(n - 1, int256) * phase.step, updatedAt, updatedAt, id
