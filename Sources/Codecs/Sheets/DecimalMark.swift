import Failures

/// Whether a file's amounts use a decimal comma or a decimal point, as far as the file itself shows.
///
/// `1,500` is fifteen hundred in one country and one and a half in the next. Such an amount is read only where the
/// file's other amounts leave no doubt.
public struct DecimalMark {
    private let showsComma: Bool
    private let showsPoint: Bool
    /// Whether it is an amount that shows the point, and not just the file's separator.
    private let isPointSeen: Bool
    /// The marks that an amount such as `4,000.00` shows to stand between thousands.
    private let groupMarks: Set<Character>

    public init(amounts: [String], separator: Unicode.Scalar?) {
        let grouped: [GroupedNumber] = amounts.compactMap(GroupedNumber.init)
        let marks = Set(
            amounts.filter { !Self.mayBeGrouped($0) }.compactMap(Self.mark) + grouped.compactMap(\.decimalMark))
        groupMarks = Set(grouped.map(\.groupMark))
        showsComma = marks.contains(",")
        isPointSeen = marks.contains(".")
        // Where the comma separates cells, the spreadsheet's decimal mark was a point.
        showsPoint = isPointSeen || (separator == "," && !showsComma)
    }

    /// The amount with a decimal point, and no mark between its thousands. A price seldom has three decimals, so
    /// only another amount can show that `4.200` is not thousands.
    public func normalized(_ amount: String, isPrice: Bool = false) throws -> String {
        if let grouped = GroupedNumber(amount) { return grouped.plain }
        guard let mark = Self.mark(in: amount) else { return amount }
        let isGroupable: Bool = Self.mayBeGrouped(amount)
        if isGroupable, groupMarks.contains(mark) {
            guard !(mark == "," ? showsComma : showsPoint) else { throw Self.doubt(about: amount, isGroupable: true) }
            return amount.filter(\.isNumber)
        }
        // Spreadsheets drop a decimal's last zeros, so beside 2,5 an amount of 1,500 is still suspect.
        let isClear: Bool =
            mark == ","
            ? showsComma && !showsPoint && !(isGroupable && amount.hasSuffix("0"))
            : !isGroupable || ((isPrice ? isPointSeen : showsPoint) && !showsComma)
        guard isClear else { throw Self.doubt(about: amount, isGroupable: isGroupable) }
        return amount.replacing(",", with: ".")
    }

    private static func doubt(about amount: String, isGroupable: Bool) -> Failure {
        let reason: String =
            isGroupable ? "could be thousands or a decimal" : "has a decimal comma, and other amounts have a point"
        return Failure(
            .badAmount, "\(amount.quoted) \(reason)",
            next: "Write amounts with a decimal point and no thousands mark, such as 1500, 1.5 or 1.1250")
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
