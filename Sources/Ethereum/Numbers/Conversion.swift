import Codecs
import Failures

/// A price that was agreed in a currency, and the rate at which it is paid in an asset.
public struct Conversion: Hashable, Sendable {
    public let price: Money
    /// What one whole unit of the asset costs, in the price's currency.
    public let rate: Money

    public init(amount: String, currency: String, rate: String) throws {
        price = try Money(amount, currency: currency)
        self.rate = try Money(rate, currency: currency)
    }

    /// The price in the asset's smallest units, rounded down.
    public func amount(in asset: Denomination) throws -> UInt256 {
        // Both figures have the same scale, so it cancels. The rate's last zeros move into the power of ten.
        var (divisor, exponent): (UInt256, Int) = (rate.units, Int(asset.decimals))
        while divisor != 0, divisor.divided(by: 10).remainder == 0 {
            (divisor, exponent) = (divisor.divided(by: 10).quotient, exponent - 1)
        }
        guard let digits = divisor.asUInt64, digits > 0 else {
            throw Failure(
                .badAmount, "the rate \(rate) is 0 or has too many digits", next: "Give one of 1 to 19 digits")
        }
        var scaled: UInt256 = price.units
        for _ in 0..<abs(exponent) { scaled = exponent > 0 ? try scaled.times(10) : scaled.divided(by: 10).quotient }
        return scaled.divided(by: digits).quotient
    }

    /// Both figures, as in `4200 USD at 3120.55 USD/ETH`.
    public func text(paidIn asset: Denomination) -> String { "\(price) at \(rate)/\(asset.symbol.escaped)" }
}

extension Conversion: JSONConvertible, JSONReadable {
    public var json: JSON { price.json.merging(["rate": rate.number]) }

    public init(json: JSON) throws {
        try self.init(amount: json.required("amount"), currency: json.required("currency"), rate: json.required("rate"))
    }
}
