import Codecs
import Ethereum
import Failures

/// A row's amount, and the currency that a sign beside it or the cell's format shows.
struct AmountCell {
    private let number: String
    private let isExact: Bool
    private let sign: String?

    /// The currencies that share a sign. `¤` is a format's sign for the currency of the reader's region.
    private static let currencies: [String: [String]] = [
        "$": ["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"], "€": ["EUR"], "£": ["GBP"], "¥": ["JPY", "CNY"],
    ]

    /// Gives nil if the cell is empty.
    init?(of row: Sheet<PayoutColumn>.Row) {
        guard let text = row[.amount] else { return nil }
        if case .number(let sign, _) = row.kind(of: .amount) {
            (number, isExact, self.sign) = (text, true, sign)
            return
        }
        let end: Character? = [text.first, text.last].compactMap { $0 }.first(where: \.isCurrencySymbol)
        let rest: Substring = end == nil ? text[...] : text.first == end ? text.dropFirst() : text.dropLast()
        (number, isExact, sign) = (String(rest).trimmed, false, end.map(String.init))
    }

    /// The text whose marks tell how the file writes numbers. A workbook's number has none of its own.
    var typed: String? { isExact ? nil : number }

    /// The signs in a heading such as `Amount ($)`, which count as those of every cell under it.
    static func signs(inHeading heading: String) -> [String] {
        heading.filter { $0.isCurrencySymbol || $0 == "%" }.map(String.init).distinct
    }

    static func isSign(_ sign: String, of currency: String) -> Bool {
        sign == "¤" || currencies[sign]?.contains(currency) == true
    }

    /// The amount with a decimal point. A sign must be that of `unit`, the currency or asset that the row counts in.
    func number(in unit: String, under headingSigns: [String], by mark: DecimalMark, isPriced: Bool) throws -> String {
        for sign in [sign].compactMap({ $0 }) + headingSigns where sign.uppercased() != unit.uppercased() {
            guard isPriced, Self.isSign(sign, of: unit) else {
                throw Failure(
                    .badAmount, "its amount is shown in \(sign.quoted), but counts in \(unit.escaped)",
                    next: "Name the currency in a column \"priced in\", or take the sign off the cell and its heading")
            }
        }
        return isExact ? number : try mark.normalized(number, isPrice: isPriced)
    }
}
