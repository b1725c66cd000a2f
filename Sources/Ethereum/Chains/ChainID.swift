import Codecs

/// A chain's id by EIP-155. It has a type of its own so that it cannot be taken for a nonce, a block or a time.
package struct ChainID: Hashable, Comparable, Sendable, ExpressibleByIntegerLiteral, CustomStringConvertible {
    package let value: UInt64

    package init(_ value: UInt64) { self.value = value }
    package init(integerLiteral value: UInt64) { self.value = value }

    package init?(decimal text: some StringProtocol) {
        guard let value = UInt64(decimal: text) else { return nil }
        self.value = value
    }

    package var description: String { String(value) }

    package static func < (left: ChainID, right: ChainID) -> Bool { left.value < right.value }
}

extension ChainID: JSONConvertible, JSONReadable {
    package var json: JSON { value.json }

    package init(json: JSON) throws { value = try UInt64(json: json) }
}

extension UInt256 {
    /// Typed data and authorizations state their chain in 256 bits. This is nil for a number that no chain has.
    package var asChainID: ChainID? { asUInt64.map { ChainID($0) } }
}
