import Codecs
import Failures

/// A 32-byte digest or storage key.
package struct Hash: Hashable, Sendable {
    package let bytes: Bytes

    package init(bytes: Bytes) throws {
        guard bytes.count == 32 else { throw Failure.malformed("32 bytes were expected, not \(bytes.count)") }
        self.bytes = bytes
    }

    package init(keccak message: Bytes) {
        var digest = Bytes(repeating: 0, count: 32)
        message.withUnsafeBytes { message in digest.withUnsafeMutableBytes { Keccak.hash(message, into: $0) } }
        bytes = digest
    }

    package init(keccak text: String) { self.init(keccak: Bytes(text.utf8)) }
    package init(word: UInt256) { bytes = word.word }

    /// An array would feed the hasher one byte at a time.
    package func hash(into hasher: inout Hasher) { bytes.withUnsafeBytes { hasher.combine(bytes: $0) } }
}

extension Hash: TextValue {
    package init(parsing text: String) throws { try self.init(bytes: JSON.string(text).data()) }
    package var description: String { bytes.prefixedHex }
}
