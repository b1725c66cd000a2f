#pragma version ~=0.4.3
"""
@notice Reverts every call and payment with one reason.
"""

REASON: immutable(String[1024])


@deploy
def __init__(reason: String[1024]):
    REASON = reason


@external
@payable
def __default__():
    raise REASON
