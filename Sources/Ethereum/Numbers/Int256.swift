import Codecs

/// A signed word. It is only read, shown and encoded, so it has no arithmetic.
public struct Int256: Hashable, Sendable, CustomStringConvertible {
    public let twosComplement: UInt256

    public init(twosComplement: UInt256) { self.twosComplement = twosComplement }

    /// Gives nil outside -2^255 ..< 2^255.
    public init?(magnitude: UInt256, isNegative: Bool) {
        twosComplement = isNegative ? magnitude.negated : magnitude
        guard magnitude == 0 || self.isNegative == isNegative else { return nil }
    }

    public var isNegative: Bool { twosComplement.word[0] >= 0x80 }
    public var description: String { isNegative ? "-\(twosComplement.negated)" : "\(twosComplement)" }

    public func fits(bits: Int) -> Bool {
        let bytes: Bytes = twosComplement.word
        let extensionSize: Int = 32 - bits / 8
        return bytes[..<extensionSize].allSatisfy { $0 == (bytes[extensionSize] >= 0x80 ? 0xff : 0) }
    }
}
