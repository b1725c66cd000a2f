import Failures

/// Whether a file's amounts use a decimal comma or a decimal point, as far as the file itself shows.
///
/// `1,500` is fifteen hundred in one country and one and a half in the next. Such an amount is read only where the
/// file's other amounts leave no doubt.
package struct DecimalMark {
    private let showsComma: Bool
    private let showsPoint: Bool

    package init(amounts: [String], separator: Unicode.Scalar) {
        let plain: [String] = amounts.filter { !Self.mayBeGrouped($0) }
        showsComma = plain.contains { Self.mark(in: $0) == "," }
        // Where the comma separates cells, the spreadsheet's decimal mark was a point.
        showsPoint = plain.contains { Self.mark(in: $0) == "." } || (separator == "," && !showsComma)
    }

    /// The amount with a decimal point.
    package func normalized(_ amount: String) throws -> String {
        guard let mark = Self.mark(in: amount) else { return amount }
        let isGroupable: Bool = Self.mayBeGrouped(amount)
        // Spreadsheets drop a decimal's last zeros, so beside 2,5 an amount of 1,500 is still suspect.
        let isClear: Bool =
            mark == ","
            ? showsComma && !showsPoint && !(isGroupable && amount.hasSuffix("0"))
            : !isGroupable || (showsPoint && !showsComma)
        guard isClear else {
            let reason: String =
                isGroupable ? "could be thousands or a decimal" : "has a decimal comma, and other amounts have a point"
            throw Failure(
                .badAmount, "\(amount.quoted) \(reason)",
                next: "Write amounts with a decimal point and no thousands mark, such as 1500, 1.5 or 1.1250")
        }
        return amount.replacing(",", with: ".")
    }

    /// The one mark among the digits. Anything else is left for the amount's parser to refuse.
    private static func mark(in amount: String) -> Character? {
        let others: String = amount.filter { !$0.isNumber }
        return others == "," || others == "." ? others.first : nil
    }

    private static func mayBeGrouped(_ amount: String) -> Bool {
        guard let mark = mark(in: amount) else { return false }
        let (whole, fraction) = amount[...].cut(at: mark)
        return (1...3).contains(whole.count) && whole.first != "0" && fraction?.count == 3
    }
}
