import Failures

extension CBOR {
    public func required<Value>(_ key: UInt64, _ read: (CBOR) throws -> Value) throws -> Value {
        guard let value = try optional(key, read) else { throw Failure.malformed("the CBOR key \(key) is missing") }
        return value
    }

    public func optional<Value>(_ key: UInt64, _ read: (CBOR) throws -> Value) throws -> Value? {
        try entries()[key].map { item in try withContext("key \(key)") { try read(item) } }
    }

    public func refuseKeys(above last: UInt64) throws {
        if let unknown = try entries().keys.first(where: { $0 == 0 || $0 > last }) {
            throw Failure(.malformed, "the CBOR key \(unknown) is unknown", next: "Install a newer coldpair")
        }
    }

    /// Checks the version of one of our own formats, which is under key 1.
    public func requireVersion(_ supported: UInt64, of format: String) throws {
        let version: UInt64 = try required(1) { try $0.unsigned() }
        guard version <= supported else { throw Failure.newerVersion(version, of: format) }
        guard version > 0 else { throw Failure.malformed("\(format) has no version 0") }
    }

    public func unsigned<Number: FixedWidthInteger>() throws -> Number {
        guard case .unsigned(let wide) = self, let number = Number(exactly: wide) else {
            throw Self.noNumber(upTo: Number.max)
        }
        return number
    }

    /// This overload is for the journal, since the generic form is not specialised in another module.
    public func unsigned() throws -> UInt64 {
        guard case .unsigned(let number) = self else { throw Self.noNumber(upTo: UInt64.max) }
        return number
    }

    private static func noNumber(upTo most: some BinaryInteger) -> Failure {
        .malformed("a whole number from 0 to \(most) was expected")
    }

    public func bytes(count: Int? = nil) throws -> Bytes {
        guard case .bytes(let bytes) = self else { throw Failure.malformed("a byte string was expected") }
        if let count, bytes.count != count { throw Failure.malformed("\(count) bytes were expected") }
        return bytes
    }

    public func text() throws -> String {
        guard case .text(let text) = self else { throw Failure.malformed("text was expected") }
        return text
    }

    public func bool() throws -> Bool {
        guard case .bool(let value) = self else { throw Failure.malformed("true or false was expected") }
        return value
    }

    public func items() throws -> [CBOR] {
        guard case .array(let items) = self else { throw Failure.malformed("an array was expected") }
        return items
    }

    public func untagged(_ expected: UInt64) throws -> CBOR {
        guard case .tagged(expected, let item) = self else { throw Failure.malformed("tag \(expected) was expected") }
        return item
    }

    private func entries() throws -> [UInt64: CBOR] {
        guard case .map(let entries) = self else { throw Failure.malformed("a map was expected") }
        return entries
    }
}
