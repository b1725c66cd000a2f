#pragma version ~=0.4.3
"""
@notice An ERC-1155 collection that starts with some copies of one item. Anyone may mint more.
"""

event TransferSingle:
    operator: indexed(address)
    sender: indexed(address)
    receiver: indexed(address)
    id: uint256
    value: uint256

event TransferBatch:
    operator: indexed(address)
    sender: indexed(address)
    receiver: indexed(address)
    ids: DynArray[uint256, 16]
    values: DynArray[uint256, 16]

event ApprovalForAll:
    owner: indexed(address)
    operator: indexed(address)
    approved: bool

balanceOf: public(HashMap[address, HashMap[uint256, uint256]])
isApprovedForAll: public(HashMap[address, HashMap[address, bool]])


@deploy
def __init__(holder: address, item: uint256, copies: uint256):
    self._mint(holder, item, copies)


@external
@pure
def supportsInterface(identifier: bytes4) -> bool:
    # ERC-165 and ERC-1155.
    return identifier == 0x01ffc9a7 or identifier == 0xd9b67a26


@external
def mint(holder: address, item: uint256, copies: uint256):
    self._mint(holder, item, copies)


@external
def setApprovalForAll(operator: address, approved: bool):
    self.isApprovedForAll[msg.sender][operator] = approved
    log ApprovalForAll(owner=msg.sender, operator=operator, approved=approved)


@external
def safeTransferFrom(
    owner: address, receiver: address, item: uint256, copies: uint256, data: Bytes[1024]
):
    self._move(owner, receiver, item, copies)
    log TransferSingle(operator=msg.sender, sender=owner, receiver=receiver, id=item, value=copies)


@external
def safeBatchTransferFrom(
    owner: address,
    receiver: address,
    items: DynArray[uint256, 16],
    copies: DynArray[uint256, 16],
    data: Bytes[1024],
):
    for index: uint256 in range(len(items), bound=16):
        self._move(owner, receiver, items[index], copies[index])
    log TransferBatch(
        operator=msg.sender, sender=owner, receiver=receiver, ids=items, values=copies
    )


@internal
def _mint(holder: address, item: uint256, copies: uint256):
    self.balanceOf[holder][item] += copies
    log TransferSingle(
        operator=msg.sender, sender=empty(address), receiver=holder, id=item, value=copies
    )


@internal
def _move(owner: address, receiver: address, item: uint256, copies: uint256):
    assert msg.sender == owner or self.isApprovedForAll[owner][msg.sender], "caller may not transfer"
    assert self.balanceOf[owner][item] >= copies, "too few copies"
    self.balanceOf[owner][item] -= copies
    self.balanceOf[receiver][item] += copies
