import Codecs
import Ethereum
import Failures

/// Finds an amount such as `1,500` or `1,5` that a missing pair of quotes has cut into two cells.
struct SplitAmounts {
    private let isCutByCommas: Bool
    /// Whether the column after the amount is one of numbers, such as invoice numbers or hours.
    private let nextHoldsNumbers: Bool
    private let nextIsMemo: Bool

    init(in sheet: Sheet<PayoutColumn>) {
        isCutByCommas = sheet.separator == ","
        nextHoldsNumbers = sheet.rows.allSatisfy { $0.cell(after: .amount)?.looksNumeric == true }
        nextIsMemo = sheet.column(after: .amount) == .memo
    }

    func check(_ row: Sheet<PayoutColumn>.Row) throws {
        guard isCutByCommas, let amount = AmountCell(of: row)?.typed, amount.allSatisfy(\.isNumber),
            let next = row.cell(after: .amount), next.looksNumeric
        else { return }
        let digits: Int = next.prefix(while: \.isNumber).count
        let mayBeThousands: Bool = amount.count <= 3 && digits == 3
        guard row.isOverlong || (nextIsMemo && digits <= 3) || (mayBeThousands && !nextHoldsNumbers) else { return }
        throw Failure(
            .badAmount, "\("\(amount),\(next)".quoted) could be one amount or two cells",
            next: "Write amounts with a decimal point and no thousands mark: 1500, 1.5, or 1.0 if the cells are two")
    }
}
