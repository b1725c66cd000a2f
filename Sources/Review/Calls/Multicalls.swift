import Codecs
import Ethereum
import Failures

extension KnownFunction {
    static let multicalls: [KnownFunction] =
        [
            "multicall(bytes[] calls)", "multicall(uint256 deadline, bytes[] calls)",
            "multicall(bytes32 previousBlockhash, bytes[] calls)",
        ].map { KnownFunction(ABIFunction(constant: $0), hides: .unlimitedApproval, Inspection.multicall) }
        + [
            "aggregate((address to, bytes data)[] calls)",
            "blockAndAggregate((address to, bytes data)[] calls)",
            "tryAggregate(bool requireSuccess, (address to, bytes data)[] calls)",
            "tryBlockAndAggregate(bool requireSuccess, (address to, bytes data)[] calls)",
            "aggregate3((address to, bool allowFailure, bytes data)[] calls)",
            "aggregate3Value((address to, bool allowFailure, uint256 value, bytes data)[] calls)",
        ].map { KnownFunction(ABIFunction(constant: $0), hides: .unlimitedApproval, Inspection.aggregate) }
}

extension Inspection {
    /// The contract runs each call on itself, for the same caller.
    fileprivate func multicall(_ call: DecodedCall) {
        let calls: [Call] = (call.arguments.datum["calls"].elements ?? []).compactMap(\.bytes).map {
            Call(to: call.target, data: $0)
        }
        introduce(call, count: calls.count)
        if calls.isEmpty {
            raiseUncountable(.unknownCall, "This holds no call, so nothing says what \(call.target) will do with it.")
        }
        inspect(inner: calls, by: call.caller)
    }

    /// Multicall3 makes each call in its own name.
    fileprivate func aggregate(_ call: DecodedCall) {
        let records: [Arguments] = call.arguments.records("calls")
        let calls: [Call] = records.map {
            Call(to: $0.address("to"), value: $0.datum["value"].uint ?? 0, data: $0.bytes("data"))
        }
        introduce(call, count: calls.count)
        trust(relay: call, if: call.target == Multicall3.address, toSend: calls.map(\.value))
        inspect(inner: calls, by: call.target) { index in
            guard records[index].datum["allowFailure"].bool == true else { return }
            show("May fail", "yes, while the others go on")
            if calls[index].value > 0 { checkRelay(call.target, holding: "keeps of a payment that fails") }
        }
    }

    func introduce(_ call: DecodedCall, count: Int) {
        say("Make \(pluralized(count, "call")) through \(describe(call.target)).")
        show("Contract", address: call.target)
        show("Function", call.function.name)
        for member in call.arguments.datum.members where member.name != "calls" { show(member.name, all: member.value) }
    }
}
