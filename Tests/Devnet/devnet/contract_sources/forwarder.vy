#pragma version ~=0.4.3
"""
@notice Pays coin on for anyone, so that no transaction names the payee.
"""


@external
@payable
def forward(receiver: address, amount: uint256):
    raw_call(receiver, b"", value=amount)


@external
@payable
def __default__():
    pass
