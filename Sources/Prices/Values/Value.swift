import Accounts
import Codecs
import Ethereum

/// What an amount is worth, rounded to its currency's minor unit.
package struct Value: Equatable, Sendable, CustomStringConvertible, JSONConvertible {
    package let currency: Currency
    package let minorUnits: SignedAmount

    init(_ minorUnits: SignedAmount, in currency: Currency) {
        self.minorUnits = minorUnits
        self.currency = currency
    }

    package static func zero(in currency: Currency) -> Value { Value(.zero, in: currency) }

    /// The number with all of the currency's digits, as in `5000.20`.
    package var number: String {
        let count = Int(currency.digits)
        let digits: String = minorUnits.magnitude.description.zeroPadded(to: count + 1)
        let fraction: String = count > 0 ? "." + digits.suffix(count) : ""
        return (minorUnits.isNegative ? "-" : "") + digits.dropLast(count) + fraction
    }

    package var description: String { "\(number) \(currency)" }
    package var json: JSON { .string(number) }

    package func plus(_ other: Value) throws -> Value { Value(try minorUnits.plus(other.minorUnits), in: currency) }
}
