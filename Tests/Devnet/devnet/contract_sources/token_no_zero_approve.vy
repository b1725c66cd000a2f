#pragma version ~=0.4.3
"""
@notice An ERC-20 that reverts `approve(spender, 0)`. Its `decreaseAllowance` can be switched off.
"""

import ledger

initializes: ledger
exports: ledger.__interface__

name: public(String[128])
symbol: public(String[128])
isDecreaseOff: bool


@deploy
def __init__(label: String[128], places: uint8, holder: address, amount: uint256):
    ledger.__init__(places, holder, amount)
    self.name = label
    self.symbol = label


@external
def transfer(receiver: address, amount: uint256) -> bool:
    problem: String[32] = ledger._move(msg.sender, receiver, amount)
    assert len(problem) == 0, problem
    return True


@external
def transferFrom(owner: address, receiver: address, amount: uint256) -> bool:
    problem: String[32] = ledger._spend(owner, receiver, amount)
    assert len(problem) == 0, problem
    return True


@external
def approve(spender: address, amount: uint256) -> bool:
    assert amount != 0, "approval of zero"
    ledger._approve(spender, amount)
    return True


@external
def decreaseAllowance(spender: address, amount: uint256) -> bool:
    assert not self.isDecreaseOff
    ledger._approve(spender, ledger.allowance[msg.sender][spender] - amount)
    return True


@external
def setDecreaseAllowance(enabled: bool):
    assert msg.sender == ledger.admin, "caller is not the admin"
    self.isDecreaseOff = not enabled
