#pragma version ~=0.4.3
"""
@notice An ERC-20 that takes a hundredth of each transfer for its deployer, and logs both parts.
"""

import ledger

initializes: ledger
exports: ledger.__interface__

name: public(String[128])
symbol: public(String[128])


@deploy
def __init__(label: String[128], places: uint8, holder: address, amount: uint256):
    ledger.__init__(places, holder, amount)
    self.name = label
    self.symbol = label


@external
def transfer(receiver: address, amount: uint256) -> bool:
    self._pay(msg.sender, receiver, amount)
    return True


@external
def transferFrom(owner: address, receiver: address, amount: uint256) -> bool:
    ledger.allowance[owner][msg.sender] -= amount
    self._pay(owner, receiver, amount)
    return True


@external
def approve(spender: address, amount: uint256) -> bool:
    ledger._approve(spender, amount)
    return True


@internal
def _pay(owner: address, receiver: address, amount: uint256):
    tax: uint256 = amount // 100
    problem: String[32] = ledger._move(owner, receiver, amount - tax)
    assert len(problem) == 0, problem
    if tax != 0:
        problem = ledger._move(owner, ledger.admin, tax)
        assert len(problem) == 0, problem
