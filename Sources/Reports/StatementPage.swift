import Accounts
import Books
import Codecs
import Ethereum
import Failures

/// A statement as one HTML file, which loads nothing and runs nothing.
package struct StatementPage {
    private let report: StatementReport
    /// The period, cut to what the books cover.
    private let times: ClosedRange<UInt64>
    private var history: HistoryReport { report.history }

    package init(_ report: StatementReport) {
        let period: Period = report.history.period
        let start: UInt64 = report.lines.compactMap(\.balanceHistory.first?.time).min() ?? period.start
        let latest: UInt64 = report.lines.compactMap(\.balanceHistory.last?.time).max() ?? start
        self.report = report
        times = start...max(start, min(period.end - 1, max(latest, report.history.coverage?.last.time ?? 0)))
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
        try history.forEachEntry { try writer.write(row($0)) }
        for item in try history.unexplained() { try writer.write(row(item)) }
        try writer.write(
            """
            </tbody></table>
            <footer>\((history.coverage?.text ?? "Some addresses have not been read yet.").html)
            Address poisoning and tokens that were never added are not listed, though dust that arrived counts in the
            totals. Written by coldpair.</footer>
            </body></html>

            """)
    }

    private var head: String {
        let wallets: [String] = history.accounts.map(\.wallet).distinct
        let title: String = wallets.count <= 3 ? wallets.joined(separator: ", ") : pluralized(wallets.count, "wallet")
        let network: Network = history.books.network
        return """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>Statement: \(title.html)</title>
            <style>\(Self.style)</style></head><body>
            <h1>Statement: \(title.html)</h1>
            <p class="quiet">\(BalanceChart.day(times.lowerBound)) to \(BalanceChart.day(times.upperBound)) (UTC), on
            \(network.name.html), chain id \(network.chainID)</p>

            """
    }

    private var summary: String {
        func row(_ cells: [String], _ tag: String) -> String {
            "<tr>"
                + cells.enumerated().map { "<\(tag)\($0 < 2 ? "" : " class=\"number\"")>\($1.html)</\(tag)>" }.joined()
                + "</tr>\n"
        }

        let isDerived: Bool = report.lines.contains(where: \.isOpeningDerived)
        return
            "<h2>Summary</h2>\n<div class=\"wide\"><table class=\"summary\"><thead>\(row(StatementReport.headings, "th"))</thead><tbody>\n"
            + report.rows.map { row($0, "td") }.joined() + "</tbody></table></div>\n"
            + (isDerived ? "<p class=\"quiet\">\(StatementReport.derivedNote)</p>\n" : "")
    }

    private func figure(_ line: StatementLine) -> String {
        """
        <figure><figcaption><b>\(line.account.label.html), \(line.currency.denomination.symbol.html)</b>
        <code>\(line.account.address)</code></figcaption>\(BalanceChart(line, during: times).svg)</figure>

        """
    }

    private func row(_ entry: Entry) -> String {
        let words: String = entry.notes.map(\.html).joined(separator: " · ")
        let fee: String = entry.movement.fee.map { "fee " + history.books.network.coin.format($0) } ?? ""
        return """
            <tr><td>\(entry.moment)</td><td>\(entry.account.label.html)</td>
            <td>\(words)<code class="party">\(entry.movement.counterparty)</code><code>\(entry.movement.hash?.description ?? "")</code></td>
            <td class="number \(entry.direction)">\(entry.signedAmount.html)<small>\(fee.html)</small></td></tr>

            """
    }

    private func row(_ item: Unexplained) -> String {
        let amount: String =
            (item.amount.isNegative ? "-" : "+") + item.currency.denomination.format(item.amount.magnitude)
        return """
            <tr class="unexplained"><td>\(BalanceChart.day(item.time))</td><td>\(item.account.label.html)</td>
            <td>Unexplained: no movement that was read accounts for this change by block \(item.block).</td>
            <td class="number">\(amount.html)</td></tr>

            """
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
        @media print { body { margin: 0; padding: 0; font-size: 10.5px; } .wide { overflow: visible; } }

        """
}

extension String {
    /// Outside text, escaped for an HTML element or attribute.
    var html: String {
        let special: [Unicode.Scalar] = ["&", "<", ">", "\"", "'"]
        return escaped.unicodeScalars.map { special.contains($0) ? "&#\($0.value);" : String($0) }.joined()
    }
}
