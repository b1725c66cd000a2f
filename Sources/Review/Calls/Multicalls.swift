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
    private static let multicall3 = Address(constant: "0xcA11bde05977b3631167028862bE2a173976CA11")

    /// The contract runs each call on itself, for the same caller.
    fileprivate func multicall(_ call: DecodedCall) {
        let calls: [Call] = (call.arguments.datum["calls"].elements ?? []).compactMap(\.bytes).map {
            Call(to: call.target, data: $0)
        }
        introduce(call, count: calls.count)
        inspect(inner: calls, by: call.caller)
    }

    /// Multicall3 makes each call in its own name.
    fileprivate func aggregate(_ call: DecodedCall) {
        let records: [Arguments] = call.arguments.records("calls")
        let calls: [Call] = records.map {
            Call(to: $0.address("to"), value: $0.datum["value"].uint ?? 0, data: $0.bytes("data"))
        }
        introduce(call, count: calls.count)
        trust(relay: call, if: call.target == Self.multicall3, toMake: calls)
        inspect(inner: calls, by: call.target) { index in
            if records[index].datum["allowFailure"].bool == true { show("May fail", "yes, while the others go on") }
        }
    }

    /// A known relay passes the coin on, which must not count twice. Any other may do as it likes.
    func trust(relay call: DecodedCall, if isKnown: Bool, toMake calls: [Call]) {
        guard isKnown else {
            return raiseUncountable(
                .unknownCall, "The contract \(call.target) is not known here, so it may not make the calls shown.")
        }
        if calls.reduce(0, { $0.plusOrMax($1.value) }) == call.unexplainedValue { call.unexplainedValue = 0 }
    }

    func introduce(_ call: DecodedCall, count: Int) {
        say("Make \(counted(count, "call")) through \(describe(call.target)).")
        show("Contract", address: call.target)
        show("Function", call.function.name)
        for member in call.arguments.datum.members where member.name != "calls" { show(member.name, all: member.value) }
    }
}
