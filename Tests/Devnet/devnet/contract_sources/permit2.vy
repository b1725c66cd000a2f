#pragma version ~=0.4.3
"""
@notice Permit2's allowances and their events. It checks no signature and moves no token.
"""

event Approval:
    owner: indexed(address)
    token: indexed(address)
    spender: indexed(address)
    amount: uint160
    expiration: uint48

event Permit:
    owner: indexed(address)
    token: indexed(address)
    spender: indexed(address)
    amount: uint160
    expiration: uint48
    nonce: uint48

struct Allowance:
    amount: uint160
    expiration: uint48
    nonce: uint48

allowance: public(HashMap[address, HashMap[address, HashMap[address, Allowance]]])


@external
def approve(token: address, spender: address, amount: uint160, expiration: uint48):
    self.allowance[msg.sender][token][spender] = Allowance(amount=amount, expiration=expiration, nonce=0)
    log Approval(owner=msg.sender, token=token, spender=spender, amount=amount, expiration=expiration)


@external
def permit(owner: address, token: address, spender: address, amount: uint160, expiration: uint48):
    self.allowance[owner][token][spender] = Allowance(amount=amount, expiration=expiration, nonce=1)
    log Permit(owner=owner, token=token, spender=spender, amount=amount, expiration=expiration, nonce=0)
