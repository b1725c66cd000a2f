import Accounts
import Books
import Codecs
import Ethereum
import Terminal

/// Each balance's totals for a period, then the entries behind them.
package struct StatementReport {
    static let headings: [String] = ["Wallet", "Asset", "Opening", "In", "Out", "Fees", "Unexplained", "Closing"]
    static let derivedNote: String = "* Worked back from a later balance, since the node had forgotten it."

    package let history: HistoryReport
    package let lines: [StatementLine]

    package init(_ history: HistoryReport) throws {
        self.history = history
        lines = try StatementBuilder(history.books).statement(of: history.accounts, during: history.period)
        if lines.isEmpty { history.console.warn("The books do not reach into this period, so no balance is known.") }
    }

    var rows: [[String]] {
        lines.map { line in
            let unit: Denomination = line.currency.denomination
            return [
                line.account.label, unit.symbol, line.opening.number(in: unit) + (line.isOpeningDerived ? "*" : ""),
                unit.number(line.received), unit.number(line.sent), unit.number(line.fees),
                line.unexplained.number(in: unit), line.closing.number(in: unit),
            ]
        }
    }

    package func writeJSON(to writer: BufferedWriter) throws {
        try history.writeJSON(to: writer, after: ["statements": lines])
    }

    package func writeText(to writer: BufferedWriter) throws {
        let note: [Line] = lines.contains(where: \.isOpeningDerived) ? [Line(Self.derivedNote)] : []
        try writer.write(history.console.layout.table(Self.headings, rows) + note + [""])
        try history.writeText(to: writer)
    }

    /// Writes one table: the opening balances, the entries, then the totals, which `direction` tells apart.
    package func writeCSV(to writer: BufferedWriter) throws {
        func write(_ kind: String, _ amount: SignedAmount, of line: StatementLine) throws {
            try writer.write(row: history.cells(kind, amount, in: line.currency, of: line.account, at: nil))
        }

        try writer.write(row: HistoryReport.columns)
        for line in lines { try write(line.isOpeningDerived ? "opening-derived" : "opening", line.opening, of: line) }
        try history.writeRows(to: writer)
        for line in lines {
            try write("total-in", SignedAmount(line.received), of: line)
            try write("total-out", SignedAmount(line.sent), of: line)
            try write("total-fees", SignedAmount(line.fees), of: line)
            try write("closing", line.closing, of: line)
        }
    }
}
