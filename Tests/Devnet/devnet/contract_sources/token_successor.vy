#pragma version ~=0.4.3
"""
@notice A token's new contract, which keeps the balances. Its predecessor logs each transfer too.
"""

import ledger

initializes: ledger
exports: ledger.__interface__

interface Predecessor:
    def logTransfer(sender: address, receiver: address, amount: uint256): nonpayable

symbol: public(String[128])
predecessor: address


@deploy
def __init__(label: String[128], places: uint8, holder: address, amount: uint256):
    ledger.__init__(places, holder, amount)
    self.symbol = label


@external
def setPredecessor(predecessor: address):
    assert msg.sender == ledger.admin, "caller is not the admin"
    self.predecessor = predecessor


@external
def transfer(receiver: address, amount: uint256) -> bool:
    self._pay(msg.sender, receiver, amount)
    return True


@external
def transferFor(owner: address, receiver: address, amount: uint256):
    assert msg.sender == self.predecessor, "caller is not the predecessor"
    self._pay(owner, receiver, amount)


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
    problem: String[32] = ledger._move(owner, receiver, amount)
    assert len(problem) == 0, problem
    extcall Predecessor(self.predecessor).logTransfer(owner, receiver, amount)
