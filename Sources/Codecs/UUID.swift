import Failures

package struct UUID: Hashable, Sendable, CustomStringConvertible {
    package let bytes: Bytes

    package init(bytes: Bytes) throws {
        guard bytes.count == 16 else { throw Failure.malformed("a UUID has 16 bytes, not \(bytes.count)") }
        self.bytes = bytes
    }

    /// The first 16 bytes of `material`, with the version and variant bits of RFC 9562 set.
    package init(version: UInt8, material: Bytes) {
        var bytes = Bytes(material[..<16])
        bytes[6] = version << 4 | bytes[6] & 0x0f
        bytes[8] = 0x80 | bytes[8] & 0x3f
        self.bytes = bytes
    }

    package init(parsing text: String) throws {
        let groups: [Substring] = text.split(separator: "-", omittingEmptySubsequences: false)
        guard groups.map(\.utf8.count) == [8, 4, 4, 4, 12], let bytes = Hex.decode(groups.joined()) else {
            throw Failure(.malformed, "\(text.quoted) is not a UUID", next: "Write it as 8-4-4-4-12 hex digits")
        }
        self.bytes = bytes
    }

    package var description: String {
        [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { Bytes(bytes[$0]).hex }.joined(separator: "-")
    }
}
