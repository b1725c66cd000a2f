import Codecs
import Failures

extension Hash {
    /// ERC-191's prefix keeps a signed message from being a transaction.
    public init(personalMessage message: Bytes) {
        self.init(keccak: Bytes("\u{19}Ethereum Signed Message:\n\(message.count)".utf8) + message)
    }
}

/// A message that is hashed with no prefix. It is printable ASCII, since other bytes could be a transaction.
public struct PlainMessage: Equatable, Sendable {
    public let bytes: Bytes

    public init(_ bytes: Bytes) throws {
        guard bytes.allSatisfy({ (0x20...0x7e).contains($0) }) else {
            throw Failure(
                .malformed, "a plain message may hold only printable ASCII, since other bytes could be a transaction",
                next: "Sign it as a personal message")
        }
        self.bytes = bytes
    }

    public var signingHash: Hash { Hash(keccak: bytes) }
}

extension UInt8 {
    public var isLetterOrDigit: Bool { isDigit || (0x61...0x7a).contains(self | 0x20) }
}
