/// A JSON value that loses nothing: numbers keep their text and members their order.
public enum JSON: Equatable, Sendable {
    case null
    case bool(Bool)
    case number(String)
    case string(String)
    case array([JSON])
    case object([Member])

    public struct Member: Equatable, Sendable {
        public let key: String
        public let value: JSON

        public init(_ key: String, _ value: JSON) {
            self.key = key
            self.value = value
        }
    }

    /// Keys match as bytes: `String` would take two spellings of one accented letter as equal.
    public subscript(key: String) -> JSON? {
        guard case .object(let members) = self else { return nil }
        for index in members.indices where members[index].key.hasSameBytes(as: key) { return members[index].value }
        return nil
    }

    /// This object with the members of `other` after its own. They replace any that have the same keys.
    public func merging(_ other: JSON) -> JSON {
        guard case .object(let first) = self, case .object(let second) = other else { return self }
        return .object(first.filter { member in !second.contains { $0.key == member.key } } + second)
    }

    /// This object without its null members, for formats that leave optional keys out.
    public var omittingNulls: JSON {
        guard case .object(let members) = self, members.contains(where: \.value.isNull) else { return self }
        return .object(members.filter { !$0.value.isNull })
    }

    var isNull: Bool { if case .null = self { true } else { false } }
}

public protocol JSONConvertible {
    var json: JSON { get }
}

extension JSON: JSONConvertible, ExpressibleByDictionaryLiteral {
    public var json: JSON { self }

    public init(dictionaryLiteral members: (String, any JSONConvertible)...) {
        self = .object(members.map { Member($0, $1.json) })
    }
}

extension String: JSONConvertible {
    public var json: JSON { .string(self) }
}

extension Bool: JSONConvertible {
    public var json: JSON { .bool(self) }
}

extension JSONConvertible where Self: BinaryInteger {
    public var json: JSON { .number(description) }
}

extension Int: JSONConvertible {}
extension UInt8: JSONConvertible {}
extension UInt32: JSONConvertible {}
extension UInt64: JSONConvertible {}

extension Array: JSONConvertible where Element: JSONConvertible {
    public var json: JSON { .array(map { $0.json }) }
}

extension Optional: JSONConvertible where Wrapped: JSONConvertible {
    public var json: JSON { self?.json ?? .null }
}
