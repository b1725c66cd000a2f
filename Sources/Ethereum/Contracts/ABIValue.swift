import Codecs

/// A value of an `ABIType`.
public indirect enum ABIValue: Hashable, Sendable {
    case uint(UInt256)
    case int(Int256)
    case address(Address)
    case bool(Bool)
    case bytes(Bytes)
    /// A string is held as bytes, since nothing makes a contract's strings UTF-8.
    case string(Bytes)
    /// An array or a tuple.
    case list([ABIValue])

    /// Each value must be of the type at its index.
    public static func encode(_ values: [ABIValue], as types: [ABIType]) -> Bytes {
        let parts: [(bytes: Bytes, isDynamic: Bool)] = zip(values, types).map { ($0.encoded(as: $1), $1.isDynamic) }
        let headSize: Int = parts.reduce(0) { $0 + ($1.isDynamic ? 32 : $1.bytes.count) }
        var head: Bytes = []
        var tail: Bytes = []
        for part in parts {
            head += part.isDynamic ? word(headSize + tail.count) : part.bytes
            if part.isDynamic { tail += part.bytes }
        }
        return head + tail
    }

    public func encoded(as type: ABIType) -> Bytes {
        switch self {
        case .uint(let number): return number.word
        case .int(let number): return number.twosComplement.word
        case .address(let address): return address.word
        case .bool(let value): return Self.word(value ? 1 : 0)
        case .bytes(let bytes), .string(let bytes):
            let padding = Bytes(repeating: 0, count: (32 - bytes.count % 32) % 32)
            return (type.isDynamic ? Self.word(bytes.count) : []) + bytes + padding
        case .list(let values):
            let encoded: Bytes = Self.encode(values, as: type.memberTypes(count: values.count))
            if case .array(_, nil) = type { return Self.word(values.count) + encoded }
            return encoded
        }
    }

    private static func word(_ count: Int) -> Bytes { UInt256(UInt64(count)).word }
}

extension ABIType {
    /// The types of a tuple's members, or of `count` elements of an array.
    public func memberTypes(count: Int) -> [ABIType] {
        switch self {
        case .array(let element, _): Array(repeating: element, count: count)
        case .tuple(let members): members.map(\.type)
        default: []
        }
    }
}

extension ABIValue {
    public var uint: UInt256? { if case .uint(let number) = self { number } else { nil } }
    public var address: Address? { if case .address(let address) = self { address } else { nil } }
    public var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
    public var list: [ABIValue]? { if case .list(let values) = self { values } else { nil } }

    public var bytes: Bytes? {
        switch self {
        case .bytes(let bytes), .string(let bytes): bytes
        default: nil
        }
    }
}
