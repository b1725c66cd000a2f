#pragma version ~=0.4.3
"""
@notice Answers `resolve` as ENS's Universal Resolver does, from records that anyone may set.
"""

records: HashMap[bytes32, Bytes[96]]
is_offchain: HashMap[bytes32, bool]


@external
def set_record(name: Bytes[256], data: Bytes[68], result: Bytes[96]):
    self.records[keccak256(concat(name, data))] = result


@external
def set_offchain(name: Bytes[256]):
    self.is_offchain[keccak256(name)] = True


@external
@view
def resolve(name: Bytes[256], data: Bytes[68]) -> (Bytes[96], address):
    if self.is_offchain[keccak256(name)]:
        raw_revert(method_id("OffchainLookup(address,string[],bytes,bytes4,bytes)"))
    result: Bytes[96] = self.records[keccak256(concat(name, data))]
    if len(result) == 0:
        raw_revert(abi_encode(name, method_id=method_id("ResolverNotFound(bytes)")))
    return result, self
