import Accounts
import Books
import Codecs
import Ethereum
import Prices
import Terminal

/// One line of a statement, with its values if a currency was asked for.
struct ValuedLine {
    let line: StatementLine
    let extract: BooksExtract
    let builder: StatementBuilder
    let opening: Value?
    let closing: Value?
}

/// Each balance's totals for a period, then the entries behind them.
package struct StatementReport {
    let history: HistoryReport
    let lines: [ValuedLine]
    let summary: ValueSummary?

    package init(_ history: HistoryReport) throws {
        let lines: [ValuedLine] = try history.extracts.flatMap { extract in
            let builder = try StatementBuilder(extract.books, during: extract.scope.period)
            return try builder.lines(of: extract.scope.accounts).map { line in
                let (opening, closing) = try extract.values(of: line)
                return ValuedLine(line: line, extract: extract, builder: builder, opening: opening, closing: closing)
            }
        }
        self.history = history
        self.lines = lines
        summary =
            lines.isEmpty ? nil : try history.currency.map { try ValueSummary(of: lines, history.extracts, in: $0) }
        if lines.isEmpty { history.console.warn("The books do not reach into this period, so no balance is known.") }
    }

    var headings: [String] {
        ["Wallet", "Asset", "Opening", "In", "Out", "Fees", "Unexplained", "Closing"]
            + (history.currency.map { ["Closing in \($0)"] } ?? [])
    }

    var rows: [[String]] {
        lines.map { row in
            let (line, unit): (StatementLine, Denomination) = (row.line, row.line.asset.denomination)
            return [
                row.extract.label(of: line.account), unit.symbol,
                line.opening.number(in: unit) + (line.isOpeningDerived ? "*" : ""), unit.number(line.received),
                unit.number(line.sent), unit.number(line.fees), line.unexplained.number(in: unit),
                line.closing.number(in: unit),
            ] + (history.currency == nil ? [] : [row.closing.cell])
        }
    }

    var footnotes: [String] {
        let isDerived: Bool = lines.contains(where: \.line.isOpeningDerived)
        let isBelowZero: Bool = lines.contains { $0.line.opening.isNegative || $0.line.closing.isNegative }
        return (isDerived ? ["* Worked back from a later balance, since the node had forgotten it."] : [])
            + (isBelowZero ? [Self.belowZeroNote] : [])
    }

    private static let belowZeroNote: String =
        "A balance is below zero because something came in that is dated too late. With an explorer or an archive node, "
        + "`coldpair-watch sync --since DATE` finds it."

    package func writeJSON(to writer: BufferedWriter) throws {
        let statements: [JSON] = lines.map { row in
            let values: JSON = ["openingValue": row.opening, "closingValue": row.closing, "value": row.closing]
            return row.line.json.merging(history.currency == nil ? [:] : values)
        }
        try history.writeJSON(to: writer, after: ["statements": statements, "summary": summary])
    }

    package func writeText(to writer: BufferedWriter) throws {
        let layout: Layout = history.console.layout
        let notes: [Line] = (footnotes + history.coverage).flatMap { layout.paragraph($0) }
        let values: [Line] = summary.map { layout.table($0.headings, $0.rows) + [""] } ?? []
        try writer.write(layout.table(headings, rows) + notes + [""] + values)
        try history.writeText(to: writer)
    }

    package func writeCSV(to writer: BufferedWriter) throws {
        try HistoryCSV(history).write(to: writer, between: lines)
    }
}
