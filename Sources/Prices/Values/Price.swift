import Accounts
import Codecs
import Database
import Ethereum
import Failures

/// One figure as a feed or a file states it: a decimal above zero, kept exactly.
package struct Quote: Hashable, Sendable, TextValue, Storable {
    let digits: UInt64
    let decimals: UInt8

    /// Gives nil for zero, which is never a price.
    init?(digits: UInt64, decimals: UInt8) {
        guard digits > 0 else { return nil }
        var (digits, decimals): (UInt64, UInt8) = (digits, decimals)
        while decimals > 0, digits.isMultiple(of: 10) { (digits, decimals) = (digits / 10, decimals - 1) }
        (self.digits, self.decimals) = (digits, decimals)
    }

    package init(parsing text: String) throws {
        let fraction: Substring = text[...].cut(at: ".").1 ?? ""
        let decimals = UInt8(clamping: fraction.reversed().drop { $0 == "0" }.count)
        let digits: UInt256 = try Denomination(symbol: "a price", decimals: decimals).parse(text)
        guard let quote = digits.asUInt64.flatMap({ Quote(digits: $0, decimals: decimals) }) else {
            throw Failure(
                .badAmount, "the price \(text.quoted) is 0 or has too many digits",
                next: "Give one of 1 to 19 digits, or leave the row out where no price is known")
        }
        self = quote
    }

    package var description: String { Denomination(symbol: "", decimals: decimals).number(UInt256(digits)) }
}

/// What one whole unit of an asset costs. A price in euros is a price in dollars over the euro's, which no decimal
/// holds, so the quotes are kept apart and only a value is rounded.
package struct Price: Equatable, Sendable {
    private var factors: [Quote] = []
    private var divisors: [Quote] = []

    /// The price of a currency in itself.
    static let one = Price()

    private init() {}
    init(_ quote: Quote) { factors = [quote] }

    func times(_ other: Price) -> Price {
        var product: Price = self
        product.factors += other.factors
        product.divisors += other.divisors
        return product
    }

    var inverse: Price {
        var inverse: Price = self
        swap(&inverse.factors, &inverse.divisors)
        return inverse
    }

    /// Half a minor unit is rounded away from zero. It throws if the value does not fit in 256 bits.
    func value(of amount: SignedAmount, decimals: UInt8, in currency: Currency) throws -> Value {
        let units: UInt256 = try scaled(amount.magnitude, byPowerOfTen: Int(currency.digits) - Int(decimals))
        return Value(SignedAmount(units, isNegative: amount.isNegative), in: currency)
    }

    /// The price as one decimal, rounded to so many places.
    package func number(decimals: UInt8) throws -> String {
        Denomination(symbol: "", decimals: decimals).number(try scaled(1, byPowerOfTen: Int(decimals)))
    }

    /// Dividing in steps rounds down just as one division does, so twice the result tells how to round it.
    private func scaled(_ amount: UInt256, byPowerOfTen power: Int) throws -> UInt256 {
        var exponent: Int = power
        var twice: UInt256 = try amount.times(2)
        for factor in factors {
            twice = try twice.times(factor.digits)
            exponent -= Int(factor.decimals)
        }
        for divisor in divisors { exponent += Int(divisor.decimals) }
        for _ in 0..<abs(exponent) { twice = exponent > 0 ? try twice.times(10) : twice.divided(by: 10).quotient }
        for divisor in divisors { twice = twice.divided(by: divisor.digits).quotient }
        return try twice.plus(1).divided(by: 2).quotient
    }
}
