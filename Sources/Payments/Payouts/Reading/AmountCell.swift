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
        if case .number(let sign) = row.kind(of: .amount) {
            (number, isExact, self.sign) = (text, true, sign)
            return
        }
        let end: Character? = [text.first, text.last].compactMap { $0 }.first(where: \.isCurrencySymbol)
        let rest: Substring = end == nil ? text[...] : text.first == end ? text.dropFirst() : text.dropLast()
        (number, isExact, sign) = (String(rest).trimmed, false, end.map(String.init))
    }

    /// The text whose marks tell how the file writes numbers. A workbook's number has none of its own.
    var typed: String? { isExact ? nil : number }

    /// The amount with a decimal point. A sign must be that of `unit`, the currency or asset that the row counts in.
    func number(in unit: String, by mark: DecimalMark, isPriced: Bool) throws -> String {
        if let sign, sign.uppercased() != unit.uppercased() {
            guard isPriced, sign == "¤" || Self.currencies[sign]?.contains(unit) == true else {
                throw Failure(
                    .badAmount, "its amount is shown in \(sign.quoted), but counts in \(unit.escaped)",
                    next: "Name the currency in a column \"priced in\", or format the amount as a plain number")
            }
        }
        return isExact ? number : try mark.normalized(number)
    }
}
