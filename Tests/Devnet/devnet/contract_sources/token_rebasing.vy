#pragma version ~=0.4.3
"""
@notice An ERC-20 whose balances all change, with no log, when its deployer rebases it.
@dev The ledger's balances are shares. Each is worth `percent` hundredths of a unit.
"""

import ledger

initializes: ledger
exports: (ledger.decimals, ledger.allowance)

name: public(String[128])
symbol: public(String[128])
percent: uint256


@deploy
def __init__(label: String[128], places: uint8, holder: address, amount: uint256):
    ledger.__init__(places, holder, amount)
    self.name = label
    self.symbol = label
    self.percent = 100


@external
def rebase(percent: uint256):
    assert msg.sender == ledger.admin, "caller is not the admin"
    self.percent = percent


@external
@view
def totalSupply() -> uint256:
    return ledger.totalSupply * self.percent // 100


@external
@view
def balanceOf(owner: address) -> uint256:
    return ledger.balanceOf[owner] * self.percent // 100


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
    shares: uint256 = amount * 100 // self.percent
    assert ledger.balanceOf[owner] >= shares, "amount exceeds balance"
    ledger.balanceOf[owner] -= shares
    ledger.balanceOf[receiver] += shares
    log ledger.Transfer(sender=owner, receiver=receiver, value=amount)
