#pragma version ~=0.4.3
"""
@notice A Safe's guard that lets every transaction pass, until it is told to block them all.
"""

blocking: public(bool)


@external
def setBlocking(blocking: bool):
    self.blocking = blocking


@external
@pure
def supportsInterface(interfaceId: bytes4) -> bool:
    return True


@external
def __default__():
    assert not self.blocking, "the guard says no"
