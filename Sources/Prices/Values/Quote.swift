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
