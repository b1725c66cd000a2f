#pragma version ~=0.4.3
"""
@notice An ERC-20 that takes anyone's word: for a permit, and for what to log.
"""

import ledger

initializes: ledger
exports: ledger.__interface__

event Deposit:
    owner: indexed(address)
    value: uint256

event Withdrawal:
    owner: indexed(address)
    value: uint256

symbol: public(String[128])


@deploy
def __init__(label: String[128], places: uint8, holder: address, amount: uint256):
    ledger.__init__(places, holder, amount)
    self.symbol = label


@external
def permit(owner: address, spender: address, amount: uint256):
    self._allow(owner, spender, amount)


@external
def transferFrom(owner: address, receiver: address, amount: uint256) -> bool:
    problem: String[32] = ledger._spend(owner, receiver, amount)
    assert len(problem) == 0, problem
    # Older tokens log what is left.
    self._allow(owner, msg.sender, ledger.allowance[owner][msg.sender])
    return True


@external
def forge(sender: address, receiver: address, amount: uint256):
    log ledger.Transfer(sender=sender, receiver=receiver, value=amount)


@external
@payable
def deposit():
    ledger.balanceOf[msg.sender] += msg.value
    log Deposit(owner=msg.sender, value=msg.value)


@external
def withdraw(amount: uint256):
    ledger.balanceOf[msg.sender] -= amount
    log Withdrawal(owner=msg.sender, value=amount)
    raw_call(msg.sender, b"", value=amount)


@external
def unwrap(owner: address, amount: uint256):
    ledger.balanceOf[owner] -= amount
    log Withdrawal(owner=owner, value=amount)


@external
def approve(spender: address, amount: uint256) -> bool:
    raise "no revoking"


@internal
def _allow(owner: address, spender: address, amount: uint256):
    ledger.allowance[owner][spender] = amount
    log ledger.Approval(owner=owner, spender=spender, value=amount)
