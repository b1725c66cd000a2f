import Codecs

/// A call that a Safe makes.
public struct SafeCall: Hashable, Sendable {
    public let target: Address
    public let value: UInt256
    public let data: Bytes
    /// 0 is a call and 1 a delegatecall.
    public let operation: UInt256

    public init(target: Address, value: UInt256 = 0, data: Bytes = [], operation: UInt256 = 0) {
        self.target = target
        self.value = value
        self.data = data
        self.operation = operation
    }

    /// Gives nil for a call that creates a contract, which a Safe cannot make.
    public init?(_ call: Call) {
        guard let target = call.to else { return nil }
        self.init(target: target, value: call.value, data: call.data)
    }

    public var call: Call { Call(to: target, value: value, data: data) }

    /// The calls of a batch, if this is a delegatecall to one of Safe's MultiSend contracts that makes plain calls only.
    public var batch: [SafeCall]? {
        let role = SafeContract(at: target)?.role
        guard operation == 1, role == .multiSendCallOnly || role == .multiSend,
            let packed = MultiSend.function.decode(calldata: data)?.values[0].bytes,
            let calls = MultiSend.calls(in: packed), calls.allSatisfy({ $0.operation == 0 })
        else { return nil }
        return calls
    }
}

/// Safe's batch of calls. Each record is operation, target, value, length and data, with no padding.
public enum MultiSend {
    public static let function = ABIFunction(constant: "multiSend(bytes calls)")

    /// Returns nil if bytes are missing or left over.
    public static func calls(in packed: Bytes) -> [SafeCall]? {
        var rest: ArraySlice<UInt8> = packed[...]
        var calls: [SafeCall] = []
        while let operation = rest.popFirst() {
            guard let target = rest.take(20).flatMap({ Address(exactly: Bytes($0)) }),
                let value = rest.take(32).flatMap({ UInt256(bigEndian: $0) }),
                let size = rest.take(32).flatMap({ UInt256(bigEndian: $0)?.asUInt64 }), let data = rest.take(size)
            else { return nil }
            calls.append(
                SafeCall(target: target, value: value, data: Bytes(data), operation: UInt256(UInt64(operation))))
        }
        return calls
    }

    /// Returns the delegatecall that makes all of `calls`, or none of them.
    public static func batch(_ calls: [SafeCall], through contract: Address) -> SafeCall {
        var packed: Bytes = []
        for call in calls {
            packed += call.operation.word.suffix(1)
            packed += call.target.bytes + call.value.word
            packed += UInt256(UInt64(call.data.count)).word + call.data
        }
        return SafeCall(target: contract, data: function.calldata([.bytes(packed)]), operation: 1)
    }
}
