import Codecs
import Failures

/// A denomination relates an asset's smallest unit to the whole units that people type and read.
public struct Denomination: Hashable, Sendable {
    public static let wei = Denomination(symbol: "wei", decimals: 0)
    public static let gwei = Denomination(symbol: "gwei", decimals: 9)

    public let symbol: String
    public let decimals: UInt8

    public init(symbol: String, decimals: UInt8) {
        self.symbol = symbol
        self.decimals = decimals
    }

    /// Reads `1.5`. Signs, exponents and separators are refused, because each can be read in two ways.
    public func parse(_ text: String) throws -> UInt256 {
        let parts: [Substring] = text.split(separator: ".", maxSplits: 1, omittingEmptySubsequences: false)
        guard parts.joined().utf8.allSatisfy(\.isDigit), parts.contains(where: { !$0.isEmpty }) else {
            throw Failure(
                .badAmount, "\(text.quoted) is not a plain decimal amount",
                next: "Write digits with at most one point, such as 1500 or 1.5, with no comma, sign or exponent")
        }
        let fraction: Substring = parts.count == 2 ? Self.withoutTrailingZeros(parts[1]) : ""
        guard fraction.count <= decimals else {
            throw Failure(
                .badAmount, "\(text.quoted) has more decimals than the \(decimals) of \(symbol.escaped)",
                next: "Round it yourself to \(pluralized(decimals, "decimal"))")
        }
        return try UInt256(
            parsing: "0" + parts[0] + fraction + String(repeating: "0", count: Int(decimals) - fraction.count))
    }

    /// Writes the amount in whole units, without rounding.
    public func number(_ amount: UInt256) -> String {
        var digits = Bytes(amount.description.zeroPadded(to: Int(decimals) + 1).utf8)
        digits.insert(UInt8(ascii: "."), at: digits.count - Int(decimals))
        while digits.last == UInt8(ascii: "0") { digits.removeLast() }
        if digits.last == UInt8(ascii: ".") { digits.removeLast() }
        return String(decoding: digits, as: UTF8.self)
    }

    public func format(_ amount: UInt256) -> String { "\(number(amount)) \(symbol.escaped)" }

    public func format(allowance amount: UInt256) -> String {
        amount.fits(bits: 128) ? format(amount) : "unlimited \(symbol.escaped)"
    }

    /// Reads `30gwei`. The unit is required: a guess could be wrong by a factor of a billion.
    public static func parseFeePerGas(_ text: String) throws -> UInt256 {
        let lowercased: String = text.lowercased()
        let units: [Denomination] = [
            .gwei, .wei, .init(symbol: "ether", decimals: 18), .init(symbol: "eth", decimals: 18),
        ]
        guard let unit = units.first(where: { lowercased.hasSuffix($0.symbol) }) else {
            throw Failure(.badAmount, "the fee \(text.quoted) has no unit", next: "Write it as 30gwei or 500wei")
        }
        return try unit.parse(String(lowercased.dropLast(unit.symbol.count)).trimmed)
    }

    private static func withoutTrailingZeros(_ digits: Substring) -> Substring {
        digits.dropLast(digits.reversed().prefix { $0 == "0" }.count)
    }
}
