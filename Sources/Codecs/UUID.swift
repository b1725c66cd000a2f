import Failures

public struct UUID: Hashable, Sendable, CustomStringConvertible {
    private static let hyphen = UInt8(ascii: "-")
    private static let hyphenPlaces: [Int] = [8, 13, 18, 23]

    public let bytes: Bytes

    public init(bytes: Bytes) throws {
        guard bytes.count == 16 else { throw Failure.malformed("a UUID has 16 bytes, not \(bytes.count)") }
        self.bytes = bytes
    }

    /// The first 16 bytes of `material`, with the version and variant bits of RFC 9562 set.
    public init(version: UInt8, material: Bytes) {
        var bytes = Bytes(material[..<16])
        bytes[6] = version << 4 | bytes[6] & 0x0f
        bytes[8] = 0x80 | bytes[8] & 0x3f
        self.bytes = bytes
    }

    public init(parsing text: String) throws {
        var digits = Bytes(text.utf8)
        let isGrouped: Bool = digits.count == 36 && Self.hyphenPlaces.allSatisfy { digits[$0] == Self.hyphen }
        digits.removeAll { $0 == Self.hyphen }
        guard isGrouped, let bytes = digits.withUnsafeBufferPointer(Hex.decode(digits:)), bytes.count == 16 else {
            throw Failure(.malformed, "\(text.quoted) is not a UUID", next: "Write it as 8-4-4-4-12 hex digits")
        }
        self.bytes = bytes
    }

    public var description: String {
        var characters: Bytes = []
        characters.reserveCapacity(36)
        for byte in bytes {
            if Self.hyphenPlaces.contains(characters.count) { characters.append(Self.hyphen) }
            characters.append(Hex.digit(for: byte >> 4))
            characters.append(Hex.digit(for: byte & 0x0f))
        }
        return String(decoding: characters, as: UTF8.self)
    }
}
