#pragma version ~=0.4.3
"""
@notice A contract that takes its owner's signatures as its own (ERC-1271).
"""

owner: public(address)


@deploy
@payable
def __init__(owner: address):
    self.owner = owner


@external
@view
def isValidSignature(digest: bytes32, signature: Bytes[65]) -> bytes4:
    r: bytes32 = extract32(signature, 0)
    s: bytes32 = extract32(signature, 32)
    v: uint256 = convert(slice(signature, 64, 1), uint256)
    return 0x1626ba7e if ecrecover(digest, v, r, s) == self.owner else 0xffffffff


@external
@pure
def echo(
    flag: bool, change: int8, note: String[32], pairs: DynArray[uint256[2], 4], seal: bytes4
) -> (bool, int8, String[32], DynArray[uint256[2], 4], bytes4):
    return flag, change, note, pairs, seal
