#pragma version ~=0.4.3
"""
@notice The balances and events of an ERC-1155, whose items anyone may mint or burn.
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
    ids: DynArray[uint256, 8]
    values: DynArray[uint256, 8]

balanceOf: public(HashMap[address, HashMap[uint256, uint256]])


@external
def mint(holder: address, ids: DynArray[uint256, 8], counts: DynArray[uint256, 8]):
    for index: uint256 in range(len(ids), bound=8):
        self.balanceOf[holder][ids[index]] += counts[index]
    log TransferBatch(operator=msg.sender, sender=empty(address), receiver=holder, ids=ids, values=counts)


@external
def burn(holder: address, id: uint256, count: uint256):
    self.balanceOf[holder][id] -= count
    log TransferSingle(operator=msg.sender, sender=holder, receiver=empty(address), id=id, value=count)
