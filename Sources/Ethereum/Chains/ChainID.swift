import Codecs

/// A chain's id by EIP-155. It has a type of its own so that it cannot be taken for a nonce, a block or a time.
public struct ChainID: Hashable, Comparable, Sendable, ExpressibleByIntegerLiteral, CustomStringConvertible {
    public let value: UInt64

    public init(_ value: UInt64) { self.value = value }
    public init(integerLiteral value: UInt64) { self.value = value }

    public init?(decimal text: some StringProtocol) {
        guard let value = UInt64(decimal: text) else { return nil }
        self.value = value
    }

    public var description: String { String(value) }

    public static func < (left: ChainID, right: ChainID) -> Bool { left.value < right.value }
}

extension ChainID: JSONConvertible, JSONReadable {
    public var json: JSON { value.json }

    public init(json: JSON) throws { value = try UInt64(json: json) }
}

extension UInt256 {
    /// Typed data and authorizations state their chain in 256 bits. This is nil for a number that no chain has.
    public var asChainID: ChainID? { asUInt64.map { ChainID($0) } }
}
