import Accounts
import Ethereum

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
