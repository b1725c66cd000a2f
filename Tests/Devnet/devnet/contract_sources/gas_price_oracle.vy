#pragma version ~=0.4.3
"""
@notice The OP stack's GasPriceOracle, quoting fixed fees.
"""

# Immutables rather than storage, because only the code is copied to the oracle's address.
L1_FEE: immutable(uint256)
OPERATOR_FEE: immutable(uint256)
HAS_OPERATOR_FEE: immutable(bool)


@deploy
def __init__(l1_fee: uint256, operator_fee: uint256, has_operator_fee: bool):
    L1_FEE = l1_fee
    OPERATOR_FEE = operator_fee
    HAS_OPERATOR_FEE = has_operator_fee


@external
@view
def getL1Fee(transaction: Bytes[131072]) -> uint256:
    return L1_FEE


@external
@view
def getOperatorFee(gas_used: uint256) -> uint256:
    assert HAS_OPERATOR_FEE
    return OPERATOR_FEE
