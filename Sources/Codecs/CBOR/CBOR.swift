import Failures

/// The part of RFC 8949 that Uniform Resources use: definite lengths, no floats, and maps with integer keys.
public enum CBOR: Equatable, Sendable {
    case unsigned(UInt64)
    /// The number -1 - n.
    case negative(UInt64)
    case bytes(Bytes)
    case text(String)
    case array([CBOR])
    case map([UInt64: CBOR])
    indirect case tagged(UInt64, CBOR)
    case bool(Bool)
    case null

    /// Makes a map of the entries that have a value.
    public static func map(omittingNil entries: KeyValuePairs<UInt64, CBOR?>) -> CBOR {
        var present: [UInt64: CBOR] = [:]
        for case (let key, let item?) in entries { present[key] = item }
        return .map(present)
    }

    /// The encoding is the shortest form with ascending keys, so that equal values give equal bytes.
    public var encoded: Bytes {
        var output: Bytes = []
        output.reserveCapacity(400)
        output.append(self)
        return output
    }
}

extension Bytes {
    fileprivate mutating func append(_ item: CBOR) {
        switch item {
        case .unsigned(let number): appendHead(0, number)
        case .negative(let number): appendHead(1, number)
        case .bytes(let bytes):
            appendHead(2, UInt64(bytes.count))
            self += bytes
        case .text(let text):
            appendHead(3, UInt64(text.utf8.count))
            text.withBytes { self += $0 }
        case .array(let items):
            appendHead(4, UInt64(items.count))
            for item in items { append(item) }
        case .map(let entries):
            appendHead(5, UInt64(entries.count))
            for (key, item) in entries.sorted(by: { $0.key < $1.key }) {
                appendHead(0, key)
                append(item)
            }
        case .tagged(let tag, let item):
            appendHead(6, tag)
            append(item)
        case .bool(let value): append(value ? 0xf5 : 0xf4)
        case .null: append(0xf6)
        }
    }

    private mutating func appendHead(_ majorType: UInt8, _ argument: UInt64) {
        let (code, size): (UInt8, Int) =
            switch argument {
            case ..<24: (UInt8(argument), 0)
            case ...0xff: (24, 1)
            case ...0xffff: (25, 2)
            case ...0xffff_ffff: (26, 4)
            default: (27, 8)
            }
        append(majorType << 5 | code)
        for place in (0..<size).reversed() { append(UInt8(truncatingIfNeeded: argument >> (8 * place))) }
    }
}
