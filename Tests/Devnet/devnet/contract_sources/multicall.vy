#pragma version ~=0.4.3
"""
@notice The part of Multicall3's interface that reads balances.
"""

struct Call:
    target: address
    allowFailure: bool
    callData: Bytes[68]

struct Result:
    success: bool
    returnData: Bytes[64]


@external
@view
def getEthBalance(owner: address) -> uint256:
    return owner.balance


@external
def aggregate3(calls: DynArray[Call, 500]) -> DynArray[Result, 500]:
    results: DynArray[Result, 500] = []
    for item: Call in calls:
        success: bool = False
        output: Bytes[64] = b""
        success, output = raw_call(item.target, item.callData, max_outsize=64, revert_on_failure=False)
        assert success or item.allowFailure, "Multicall3: call failed"
        results.append(Result(success=success, returnData=output))
    return results
