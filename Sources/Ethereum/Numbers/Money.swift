import Codecs
import Failures

/// An exact amount of a currency that prices are stated in, such as 4200.50 USD.
public struct Money: Hashable, Sendable, CustomStringConvertible {
    static let decimals: UInt8 = 18

    /// The currency's code, in upper case.
    public let currency: String
    /// The amount, times ten to the power of `decimals`.
    let units: UInt256

    public init(_ number: String, currency: String) throws {
        self.currency = try Self.currency(parsing: currency)
        units = try Denomination(symbol: self.currency, decimals: Self.decimals).parse(number)
    }

    /// Reads `3120.55USD` or `3120.55 USD`.
    public init(parsing text: String) throws {
        let number: Substring = text.prefix { $0.isNumber || $0 == "." || $0 == "," }
        try self.init(String(number), currency: String(text[number.endIndex...]).trimmed)
    }

    private init(units: UInt256, currency: String) {
        self.units = units
        self.currency = currency
    }

    public static func currency(parsing text: String) throws -> String {
        guard (3...8).contains(text.count), text.allSatisfy({ $0.isASCII && $0.isLetter }) else {
            throw Failure(.usage, "\(text.quoted) is not a currency's code", next: "Write it as USD or EUR")
        }
        return text.uppercased()
    }

    public var isZero: Bool { units == 0 }
    /// The shortest text that states the amount exactly.
    public var number: String { Denomination(symbol: currency, decimals: Self.decimals).number(units) }

    /// One decimal is shown as two, as in `4200.50 USD`.
    public var description: String {
        let number: String = number
        return "\(number)\(number.dropLast().last == "." ? "0" : "") \(currency)"
    }

    /// The sum for each currency, in the order in which they first occur.
    public static func totals(of amounts: [Money]) throws -> [Money] {
        let byCurrency: [String: [Money]] = Dictionary(grouping: amounts, by: \.currency)
        return try amounts.map(\.currency).distinct.map { currency in
            Money(units: try byCurrency[currency, default: []].map(\.units).sum(), currency: currency)
        }
    }
}

extension Money: JSONConvertible {
    public var json: JSON { ["amount": number, "currency": currency] }
}
