import Codecs
import Database
import Ethereum

/// An amount with a sign.
package struct SignedAmount: Equatable, Sendable, TextValue, Storable {
    package static let zero = SignedAmount(0)

    package let magnitude: UInt256
    package let isNegative: Bool

    package init(_ magnitude: UInt256, isNegative: Bool = false) {
        self.magnitude = magnitude
        self.isNegative = isNegative && magnitude > 0
    }

    package init(parsing text: String) throws {
        self.init(try UInt256(parsing: String(text.trimmingPrefix("-"))), isNegative: text.hasPrefix("-"))
    }

    package var description: String { (isNegative ? "-" : "") + magnitude.description }

    package var negated: SignedAmount { SignedAmount(magnitude, isNegative: !isNegative) }

    /// In whole units.
    package func number(in denomination: Denomination) -> String {
        (isNegative ? "-" : "") + denomination.number(magnitude)
    }

    package func plus(_ other: SignedAmount) throws -> SignedAmount {
        if isNegative == other.isNegative {
            return SignedAmount(try magnitude.plus(other.magnitude), isNegative: isNegative)
        }
        let (larger, smaller): (SignedAmount, SignedAmount) =
            magnitude < other.magnitude ? (other, self) : (self, other)
        return SignedAmount(larger.magnitude.minus(smaller.magnitude) ?? 0, isNegative: larger.isNegative)
    }

    package func minus(_ other: SignedAmount) throws -> SignedAmount {
        try plus(other.negated)
    }
}
