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
            \(HTMLPage.head(title: "Statement: \(title)"))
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
        let chart = BalanceChart(line, points: try row.builder.balanceHistory(of: line), during: times)
        return """
            <figure><figcaption><b>\(row.extract.label(of: line.account).html), \(line.asset.denomination.symbol.html)</b>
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
            (item.amount.isNegative ? "-" : "+") + item.asset.denomination.format(item.amount.magnitude)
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
}
