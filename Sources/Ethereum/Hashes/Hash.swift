import Codecs
import Failures

/// A 32-byte digest or storage key.
public struct Hash: Hashable, Sendable {
    /// A number needs no allocation, where an array would. A long journal holds millions of hashes.
    let number: UInt256

    public init(bytes: Bytes) throws {
        guard bytes.count == 32, let number = UInt256(bigEndian: bytes) else {
            throw Failure.malformed("32 bytes were expected, not \(bytes.count)")
        }
        self.number = number
    }

    public init(keccak message: Bytes) { self = message.withUnsafeBytes(Hash.init(keccak:)) }
    init(keccak message: UnsafeRawBufferPointer) { number = UInt256 { Keccak.hash(message, into: $0) } }

    public init(keccak text: String) { self.init(keccak: Bytes(text.utf8)) }
    /// Takes a hash that is written in this source, never outside input.
    public init(constant text: StaticString) {
        guard let bytes = Hex.decode(prefixed: text.description), bytes.count == 32,
            let number = UInt256(bigEndian: bytes)
        else { preconditionFailure("a built-in hash is misspelt") }
        self.number = number
    }

    public init(word: UInt256) { number = word }

    public var bytes: Bytes { number.word }
}

extension Hash: TextValue {
    public init(parsing text: String) throws { try self.init(bytes: JSON.string(text).data()) }
    public var description: String { number.withLastBytes(32) { $0.hex(isPrefixed: true) } }
}
