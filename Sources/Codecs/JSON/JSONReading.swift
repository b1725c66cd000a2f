import Failures

/// A type that can be read, with all its checks, from a JSON value.
public protocol JSONReadable {
    init(json: JSON) throws
}

extension JSON {
    /// Reads a member that must be there. Its key goes in front of any failure.
    public func required<Value>(_ key: String, _ read: (JSON) throws -> Value) throws -> Value {
        guard let value = try optional(key, read) else { throw Failure.malformed("the key \(key.quoted) is missing") }
        return value
    }

    /// Reads a member that may be absent or null.
    public func optional<Value>(_ key: String, _ read: (JSON) throws -> Value) throws -> Value? {
        guard case .object = self else { throw Self.notAnObject }
        guard let member = self[key], !member.isNull else { return nil }
        return try withContext(key) { try read(member) }
    }

    public func required<Value: JSONReadable>(_ key: String) throws -> Value {
        try required(key, Value.init(json:))
    }

    public func optional<Value: JSONReadable>(_ key: String) throws -> Value? {
        try optional(key, Value.init(json:))
    }

    /// An unknown key is refused, since it may carry a meaning that we would not show.
    public func refuseKeys(otherThan known: [String]) throws {
        let members: [Member] = try members()
        for index in members.indices where !known.contains(where: { $0.hasSameBytes(as: members[index].key) }) {
            throw Failure(
                .malformed, "the key \(members[index].key.quoted) is unknown",
                next: "Correct or remove it, or install a newer coldpair")
        }
    }

    /// Checks the `version` of one of our own formats, before any key that a newer one may have added.
    public func requireVersion(_ supported: UInt64, of format: String) throws {
        let version: UInt64 = try required("version")
        guard version <= supported else { throw Failure.newerVersion(version, of: format) }
        guard version > 0 else { throw Failure.malformed("\(format) has no version 0") }
    }

    public func members() throws -> [Member] {
        guard case .object(let members) = self else { throw Self.notAnObject }
        return members
    }

    static var notAnObject: Failure { .malformed("an object was expected") }

    public func elements<Value>(_ read: (JSON) throws -> Value) throws -> [Value] {
        guard case .array(let elements) = self else { throw Failure.malformed("an array was expected") }
        return try elements.enumerated().map { index, element in
            try withContext("item \(index + 1)") { try read(element) }
        }
    }

    /// Bytes written as 0x and hex digits.
    public func data() throws -> Bytes {
        guard let bytes = Hex.decode(prefixed: try String(json: self)) else {
            throw Failure.malformed("0x and an even number of hex digits were expected")
        }
        return bytes
    }

    /// Bytes written as hex digits, as keystore files have them.
    public func bareHex() throws -> Bytes {
        guard let bytes = Hex.decode(prefixedOrNot: try String(json: self)) else {
            throw Failure.malformed("an even number of hex digits was expected")
        }
        return bytes
    }
}

extension JSON: JSONReadable {
    public init(json: JSON) { self = json }
}

extension String: JSONReadable {
    public init(json: JSON) throws {
        guard case .string(let text) = json else { throw Failure.malformed("a string was expected") }
        self = text
    }
}

extension Bool: JSONReadable {
    public init(json: JSON) throws {
        guard case .bool(let value) = json else { throw Failure.malformed("true or false was expected") }
        self = value
    }
}

extension JSONReadable where Self: FixedWidthInteger & UnsignedInteger {
    public init(json: JSON) throws {
        guard case .number(let text) = json, let number = Self(decimal: text) else {
            throw Failure.malformed("a whole number from 0 to \(Self.max) was expected, with no quotes or point")
        }
        self = number
    }
}

extension UInt8: JSONReadable {}
extension UInt32: JSONReadable {}
extension UInt64: JSONReadable {}

extension Array: JSONReadable where Element: JSONReadable {
    public init(json: JSON) throws { self = try json.elements(Element.init(json:)) }
}

/// A value whose JSON form is the text that people type and read.
public protocol TextValue: JSONReadable, JSONConvertible, CustomStringConvertible {
    init(parsing text: String) throws
}

extension TextValue {
    public init(json: JSON) throws { try self.init(parsing: String(json: json)) }
    public var json: JSON { .string(description) }
}

extension UUID: TextValue {}

extension JSONReadable where Self: RawRepresentable<String> & CaseIterable {
    public init(json: JSON) throws {
        let text: String = try String(json: json)
        guard let value = Self(rawValue: text) else {
            let known: String = Self.allCases.map(\.rawValue).joined(separator: ", ")
            throw Failure.malformed("\(text.quoted) is not one of \(known)")
        }
        self = value
    }
}
