import Accounts
import Books
import Codecs
import Ethereum
import Failures
import Prices

/// A statement as one HTML file, which loads nothing and runs nothing.
package struct StatementPage {
    private let report: StatementReport
    /// The period, cut to what the books cover.
    private let times: ClosedRange<UInt64>
    private var history: HistoryReport { report.history }

    package init(_ report: StatementReport) {
        let start: UInt64 =
            report.lines.map(\.line.times.lowerBound).min() ?? report.history.extracts[0].scope.period.start
        self.report = report
        times = start...(report.lines.map(\.line.times.upperBound).max() ?? start)
    }

    package func write(to writer: BufferedWriter) throws {
        try writer.write(head + summary)
        try writer.write("<h2>Balances over time</h2>\n<div class=\"charts\">\n")
        for line in report.lines { try writer.write(figure(line)) }
        try writer.write(
            """
            </div>
            <h2>Entries</h2>
            <table class="entries"><thead><tr><th>Time (UTC)</th><th>Wallet</th><th>Other party and transaction</th>
            <th class="number">Amount</th></tr></thead><tbody>

            """)
        try history.forEachBooking { booking, entries, extract in
            if booking.kind == .trade { return try writer.write(row(ofTrade: booking, in: extract)) }
            for entry in entries { try writer.write(row(entry, in: extract)) }
            if let remainder = booking.remainder { try writer.write(row(remainder, in: extract)) }
        }
        try writer.write(
            """
            </tbody></table>
            <footer>\(history.warnings.joined(separator: " ").html)
            Address poisoning and tokens that were never added are not listed, though dust that arrived counts in the
            totals. Written by coldpair.</footer>
            </body></html>

            """)
    }

    private var head: String {
        let wallets: [String] = history.extracts[0].scope.accounts.map(\.wallet).distinct
        let title: String = wallets.count <= 3 ? wallets.joined(separator: ", ") : pluralized(wallets.count, "wallet")
        let networks: [String] = history.extracts.map(\.books.network).map { "\($0.name), chain id \($0.chainID)" }
        return """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>Statement: \(title.html)</title>
            <style>\(Self.style)</style></head><body>
            <h1>Statement: \(title.html)</h1>
            <p class="quiet">\(Day(of: times.lowerBound)) to \(Day(of: times.upperBound)) (UTC), on
            \(networks.joined(separator: "; ").html)</p>

            """
    }

    private var summary: String {
        let notes: String = (report.footnotes + history.coverage).map { "<p class=\"quiet\">\($0.html)</p>\n" }.joined()
        return "<h2>Summary</h2>\n" + Self.table(report.headings, report.rows) + notes
            + (report.summary.map { "<h2>Values</h2>\n" + Self.table($0.headings, $0.rows) } ?? "")
    }

    private static func table(_ headings: [String], _ rows: [[String]]) -> String {
        func row(_ cells: [String], _ tag: String) -> String {
            "<tr>"
                + cells.enumerated().map { "<\(tag)\($0 < 2 ? "" : " class=\"number\"")>\($1.html)</\(tag)>" }.joined()
                + "</tr>\n"
        }

        return "<div class=\"wide\"><table class=\"summary\"><thead>\(row(headings, "th"))</thead><tbody>\n"
            + rows.map { row($0, "td") }.joined() + "</tbody></table></div>\n"
    }

    private func figure(_ row: ValuedLine) throws -> String {
        let line: StatementLine = row.line
        let chart = BalanceChart(line, points: try row.extract.statement.balanceHistory(of: line), during: times)
        return """
            <figure><figcaption><b>\(row.extract.label(of: line.account).html), \(line.currency.denomination.symbol.html)</b>
            <code>\(line.account.address)</code></figcaption>\(chart.svg)</figure>

            """
    }

    private func row(_ entry: Entry, in extract: BooksExtract) throws -> String {
        let value: Value? = try extract.values(of: entry).amount
        let amount: String = Self.amount(entry.signedAmount, worth: value, isIncoming: entry.direction == "in")
        return try row(
            of: [entry], with: [entry.movement.counterparty], notes: entry.notes, amounts: [amount], in: extract)
    }

    private func row(ofTrade trade: Booking, in extract: BooksExtract) throws -> String {
        let amounts: [String] = try trade.legs().map { leg in
            let text: String = (leg.amount.isNegative ? "-" : "+") + leg.asset.denomination.format(leg.amount.magnitude)
            return Self.amount(
                text, worth: try extract.worth(of: leg, at: trade.time), isIncoming: !leg.amount.isNegative)
        }
        return try row(
            of: trade.entries, with: trade.parties, notes: ["Trade"] + trade.tradeNotes, amounts: amounts, in: extract)
    }

    private func row(
        of entries: [Entry], with parties: [Address], notes: [String], amounts: [String], in extract: BooksExtract
    ) throws -> String {
        let first: Entry = entries[0]
        let fee: String = try extract.feeText(of: entries) ?? ""
        let addresses: String = parties.map { "<code class=\"party\">\($0)</code>" }.joined()
        return """
            <tr><td>\(first.moment)</td><td>\(extract.label(of: first.account).html)</td>
            <td>\(notes.map(\.html).joined(separator: " · "))\(addresses)\
            <code>\(first.movement.hash?.description ?? "")</code></td>
            <td class="number">\(amounts.joined())<small>\(fee.html)</small></td></tr>

            """
    }

    private func row(_ item: Unexplained, in extract: BooksExtract) throws -> String {
        let amount: String =
            (item.amount.isNegative ? "-" : "+") + item.currency.denomination.format(item.amount.magnitude)
        let label: String = [item.label.category, item.label.memo].compactMap { $0.map { " · " + $0 } }.joined()
        return """
            <tr class="unexplained"><td>\(Day(of: item.time))</td><td>\(extract.label(of: item.account).html)</td>
            <td>Unexplained: no movement that was read accounts for this change by block \(item.block).\(label.html)</td>
            <td class="number">\(Self.amount(amount, worth: try extract.value(of: item)))</td></tr>

            """
    }

    private static func amount(_ text: String, worth value: Value?, isIncoming: Bool = false) -> String {
        "<div\(isIncoming ? " class=\"in\"" : "")>\(text.html)</div>" + (value.map { "<small>\($0)</small>" } ?? "")
    }

    static let style: String = """

        body { max-width: 62rem; margin: 2.5rem auto; padding: 0 1.25rem; color: #1b2430; background: #fff;
          font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
        h1 { margin: 0; font-size: 1.7em; }
        h2 { margin: 2em 0 .6em; font-size: 1.1em; break-after: avoid; }
        table { width: 100%; border-collapse: collapse; }
        th { color: #566170; font-weight: 600; border-bottom: 1.5px solid #1b2430; }
        td { border-bottom: 1px solid #dde2e8; vertical-align: top; }
        th, td { padding: .45em .6em; text-align: left; }
        tr, figure { break-inside: avoid; }
        code, small { display: block; color: #566170; font-size: .8em; overflow-wrap: anywhere; }
        .party { color: inherit; font-size: .9em; }
        .number { text-align: right; }
        .wide { overflow-x: auto; }
        .summary { font-size: .9em; }
        .summary td:last-child { font-weight: 600; }
        .entries td:first-child, .entries small { white-space: nowrap; }
        .entries td:nth-child(3) { overflow-wrap: anywhere; }
        .in { color: #14663b; }
        .unexplained { color: #9a3412; font-weight: 600; }
        .quiet, footer { color: #566170; }
        footer { margin-top: 2em; font-size: .85em; }
        .charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr)); gap: 1.5em 2em; }
        figure { margin: 0; }
        svg { width: 100%; }
        svg text { fill: #566170; font-size: 11px; }
        svg .rule { stroke: #dde2e8; }
        svg .area { fill: #e4edf9; }
        svg .line { fill: none; stroke: #1f5bb5; stroke-width: 1.75; }
        @page { margin: 15mm; }
        @media print { body { margin: 0; padding: 0; font-size: 10.5px; } .wide { overflow: visible; }
          .summary .number { overflow-wrap: anywhere; } }

        """
}

extension String {
    /// Outside text, escaped for an HTML element or attribute.
    var html: String {
        let special: [Unicode.Scalar] = ["&", "<", ">", "\"", "'"]
        return escaped.unicodeScalars.map { special.contains($0) ? "&#\($0.value);" : String($0) }.joined()
    }
}
