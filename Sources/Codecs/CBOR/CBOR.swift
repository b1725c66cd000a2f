import Failures

/// The part of RFC 8949 that Uniform Resources use: definite lengths, no floats, and maps with integer keys.
package indirect enum CBOR: Equatable, Sendable {
    case unsigned(UInt64)
    /// The number -1 - n.
    case negative(UInt64)
    case bytes(Bytes)
    case text(String)
    case array([CBOR])
    case map([UInt64: CBOR])
    case tagged(UInt64, CBOR)
    case bool(Bool)
    case null

    /// A map of those entries that have a value.
    package static func map(omittingNil entries: [UInt64: CBOR?]) -> CBOR {
        .map(entries.compactMapValues { $0 })
    }

    /// Shortest form with ascending keys, so that equal values give equal bytes.
    package var encoded: Bytes {
        switch self {
        case .unsigned(let number): Self.head(0, number)
        case .negative(let number): Self.head(1, number)
        case .bytes(let bytes): Self.head(2, bytes.count) + bytes
        case .text(let text): Self.head(3, text.utf8.count) + text.utf8
        case .array(let items): Self.head(4, items.count) + items.flatMap(\.encoded)
        case .map(let entries):
            Self.head(5, entries.count) + entries.sorted { $0.key < $1.key }.flatMap { Self.head(0, $0) + $1.encoded }
        case .tagged(let tag, let item): Self.head(6, tag) + item.encoded
        case .bool(let value): [value ? 0xf5 : 0xf4]
        case .null: [0xf6]
        }
    }

    private static func head(_ majorType: UInt8, _ argument: some BinaryInteger) -> Bytes {
        let type: UInt8 = majorType << 5
        return switch UInt64(argument) {
        case ..<24: [type | UInt8(argument)]
        case ...0xff: [type | 24, UInt8(argument)]
        case ...0xffff: [type | 25] + UInt16(argument).bigEndianBytes
        case ...0xffff_ffff: [type | 26] + UInt32(argument).bigEndianBytes
        default: [type | 27] + UInt64(argument).bigEndianBytes
        }
    }
}
