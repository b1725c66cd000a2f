import Accounts
import Codecs
import Ethereum
import Failures
import Spreadsheets

/// A payout file as it was read: its good rows, their totals, and all that is wrong with it. Reading stores nothing.
package struct Payroll: Sendable {
    /// What the person says beside the file.
    package struct Options: Sendable {
        package var batch: String
        /// The workbook's sheet, where it has several.
        package var sheet: String?
        /// The token and the memo are for the rows that have none.
        package var token: String?
        package var memo: String?
        /// Each rate reads like `ETH=3120.55USD`.
        package var rates: [String] = []
        package var ignoredColumns: [String] = []
        package var allowsNameMismatch: Bool = false

        package init(batch: String) { self.batch = batch }
    }

    /// The rows that have no problem. Only `payouts()` gives rows to draft.
    package let rows: [Payout]
    package let totals: PayoutTotals
    package let problems: [SheetProblem]
    /// What the person should know, though it stops nothing.
    package let warnings: [String]

    /// Reads CSV, a disperse list or a workbook. It throws only if the node or the store fails.
    package init(_ file: Bytes, options: Options, in session: ChainSession) throws {
        var problems: [SheetProblem] = []
        var reader: PayoutReader? = try problems.noting(at: nil) {
            let sheet = try Sheet<PayoutColumn>(
                SheetSource(file: file, sheet: options.sheet), ignoring: options.ignoredColumns)
            return try PayoutReader(sheet, options: options, session: session)
        }
        let rows: [Payout] = try reader?.payouts() ?? []
        problems += reader?.problems ?? []
        let totals: PayoutTotals? = try problems.noting(at: nil) {
            try PayoutTotals(of: rows.map { ($0.currency, $0.payment.amount, $0.price) })
        }

        self.rows = rows
        self.totals = try totals ?? PayoutTotals(of: [])
        self.problems = problems
        warnings =
            try (reader?.warnings ?? []) + Self.repeatedRecipients(in: rows)
            + RecipientResolver(session).warnings(about: rows.map(\.payment.recipient))
    }

    /// The rows to draft. If there is any problem, the failure lists them all.
    package func payouts() throws -> [Payout] {
        try problems.refuse()
        return rows
    }

    private static func repeatedRecipients(in rows: [Payout]) -> [String] {
        let lines: [Address: [Int]] = Dictionary(grouping: rows, by: \.payment.recipient).mapValues { $0.map(\.line) }
        return rows.map(\.payment.recipient).distinct.compactMap { recipient in
            guard let lines = lines[recipient], lines.count > 1 else { return nil }
            return "\(recipient) is paid more than once, in lines \(lines.map(String.init).joined(separator: ", "))."
        }
    }
}

extension Payroll: JSONConvertible {
    package var json: JSON { ["rows": rows, "totals": totals, "problems": problems, "warnings": warnings] }
}
