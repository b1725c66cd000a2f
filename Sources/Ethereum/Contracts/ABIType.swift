import Codecs
import Failures

/// A type of Solidity's contract ABI.
public indirect enum ABIType: Hashable, Sendable {
    case uint(bits: Int)
    case int(bits: Int)
    case address
    case bool
    case fixedBytes(Int)
    case bytes
    case string
    /// An array with no count is dynamic: its encoding states the length.
    case array(ABIType, count: Int?)
    case tuple([Parameter])

    public struct Parameter: Hashable, Sendable {
        public let type: ABIType
        /// The name is empty if the declaration gives none.
        public let name: String

        public init(_ type: ABIType, name: String = "") {
            self.type = type
            self.name = name
        }
    }

    public static let uint256 = ABIType.uint(bits: 256)

    /// A type that is neither an array nor a tuple.
    public init?(elementary name: Substring) {
        let base: Substring = name.prefix { $0.isLetter }
        let digits: Substring = name.dropFirst(base.count)
        let size: Int? = digits.first == "0" ? nil : UInt16(decimal: digits).map(Int.init)
        switch (base, size) {
        case ("uint", .some(let bits)) where bits <= 256 && bits.isMultiple(of: 8): self = .uint(bits: bits)
        case ("int", .some(let bits)) where bits <= 256 && bits.isMultiple(of: 8): self = .int(bits: bits)
        case ("bytes", .some(let count)) where count <= 32: self = .fixedBytes(count)
        case _ where !digits.isEmpty: return nil
        case ("uint", _): self = .uint256
        case ("int", _): self = .int(bits: 256)
        case ("address", _): self = .address
        case ("bool", _): self = .bool
        case ("bytes", _): self = .bytes
        case ("string", _): self = .string
        default: return nil
        }
    }

    /// The canonical form is the one in a function's signature, with no names and no spaces.
    public var canonical: String {
        switch self {
        case .uint(let bits): "uint\(bits)"
        case .int(let bits): "int\(bits)"
        case .address: "address"
        case .bool: "bool"
        case .fixedBytes(let count): "bytes\(count)"
        case .bytes: "bytes"
        case .string: "string"
        case .array(let element, let count): "\(element.canonical)[\(count.map(String.init) ?? "")]"
        case .tuple(let members): "(\(members.map(\.type.canonical).joined(separator: ",")))"
        }
    }

    /// Whether a value is stored behind an offset rather than in place.
    var isDynamic: Bool {
        switch self {
        case .bytes, .string, .array(_, nil): true
        case .array(let element, _): element.isDynamic
        case .tuple(let members): members.contains(where: \.type.isDynamic)
        default: false
        }
    }
}
