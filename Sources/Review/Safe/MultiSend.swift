import Codecs
import Ethereum

/// A call that a Safe makes.
struct SafeCall: Equatable {
    let target: Address
    let value: UInt256
    let data: Bytes
    /// 0 is a call and 1 a delegatecall.
    let operation: UInt256

    var call: Call { Call(to: target, value: value, data: data) }
}

/// Safe's batch of calls.
enum MultiSend {
    static let function = ABIFunction(constant: "multiSend(bytes calls)")

    /// Safe's deployments of MultiSendCallOnly, which makes no delegatecall of its own: 1.3.0 (two), 1.4.1 and 1.5.0.
    static let callOnly: Set<Address> = [
        Address(constant: "0x40A2aCCbd92BCA938b02010E17A5b8929b49130D"),
        Address(constant: "0xA1dabEF33b3B82c7814B6D82A79e50F4AC44102B"),
        Address(constant: "0x9641d764fc13c8B624c04430C7356C1C7C8102e2"),
        Address(constant: "0xA83c336B20401Af773B6219BA5027174338D1836"),
    ]

    /// Each record is operation, target, value, length and data, with no padding. Returns nil if bytes are missing or
    /// left over.
    static func calls(in packed: Bytes) -> [SafeCall]? {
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
}
