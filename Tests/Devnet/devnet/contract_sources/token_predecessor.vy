#pragma version ~=0.4.3
"""
@notice A token's old contract, which forwards to the new one and shows its balances.
"""

interface Successor:
    def decimals() -> uint8: view
    def balanceOf(owner: address) -> uint256: view
    def transferFor(owner: address, receiver: address, amount: uint256): nonpayable

event Transfer:
    sender: indexed(address)
    receiver: indexed(address)
    value: uint256

symbol: public(String[128])
successor: Successor


@deploy
def __init__(label: String[128], successor: Successor):
    self.symbol = label
    self.successor = successor


@external
@view
def decimals() -> uint8:
    return staticcall self.successor.decimals()


@external
@view
def balanceOf(owner: address) -> uint256:
    return staticcall self.successor.balanceOf(owner)


@external
def transfer(receiver: address, amount: uint256) -> bool:
    extcall self.successor.transferFor(msg.sender, receiver, amount)
    return True


@external
def logTransfer(sender: address, receiver: address, amount: uint256):
    assert msg.sender == self.successor.address, "caller is not the successor"
    log Transfer(sender=sender, receiver=receiver, value=amount)
