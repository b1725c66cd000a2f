#pragma version ~=0.4.3
"""
@notice Buys and sells a token for coin, at whatever price the caller names.
"""

from ethereum.ercs import IERC20

token: IERC20


@deploy
def __init__(token: IERC20):
    self.token = token


@external
def sell(amount: uint256, price: uint256):
    assert extcall self.token.transferFrom(msg.sender, self, amount)
    raw_call(msg.sender, b"", value=price)


@external
@payable
def buy(amount: uint256):
    assert extcall self.token.transfer(msg.sender, amount)


@external
@payable
def __default__():
    pass
