import Accounts
import Books
import Codecs
import Ethereum
import Failures
import Prices
import Terminal

/// Writes some accounts' entries over a period as text or JSON, with at most a page of them in memory. Several networks
/// come one after the other.
package struct HistoryReport {
    let extracts: [BooksExtract]
    let console: Console
    private let includesHidden: Bool

    package init(_ extracts: [BooksExtract], includesHidden: Bool, console: Console) {
        self.extracts = extracts
        self.includesHidden = includesHidden
        self.console = console
    }

    var currency: Currency? { extracts.first?.valuer?.currency }
    package var coverage: [String] { extracts.flatMap(\.coverage.sentences) }
    /// The warnings are complete once the report is written.
    package var warnings: [String] { extracts.flatMap(\.warnings).distinct }

    func forEachEntry(_ visit: (Entry, BooksExtract) throws -> Void) throws {
        var hidden: Int = 0
        for extract in extracts {
            try extract.history.forEachEntry { if isShown($0) { try visit($0, extract) } else { hidden += 1 } }
        }
        noteLeftOut(hidden)
    }

    /// Visits each booking with those of its entries that are shown.
    func forEachBooking(_ visit: (Booking, [Entry], BooksExtract) throws -> Void) throws {
        var hidden: Int = 0
        for extract in extracts {
            try extract.history.forEachBooking { booking in
                let entries: [Entry] = booking.entries.filter(isShown)
                hidden += booking.entries.count - entries.count
                try visit(booking, entries, extract)
            }
        }
        noteLeftOut(hidden)
    }

    var unexplained: [(item: Unexplained, extract: BooksExtract)] {
        extracts.flatMap { extract in extract.history.unexplained.map { ($0, extract) } }
    }

    package func writeJSON(to writer: BufferedWriter) throws { try writeJSON(to: writer, after: [:]) }

    func writeJSON(to writer: BufferedWriter, after members: JSON) throws {
        let remainders: [JSON] = try unexplained.map { item, extract in
            item.json.merging(currency == nil ? [:] : ["value": try extract.value(of: item)])
        }
        let head: JSON = members.merging([
            "block": extracts.first?.coverage.common?.last, "coverage": extracts.flatMap(\.coverage.json),
            "currency": currency, "unexplained": remainders,
        ])
        try writer.write(head.compact.dropLast() + ",\"entries\":[".utf8)
        var separator: String = "\n"
        try forEachEntry { entry, extract in
            let (value, feeValue) = try extract.values(of: entry)
            let object: JSON =
                currency == nil ? entry.json : entry.json.merging(["value": value, "feeValue": feeValue])
            try writer.write(separator.utf8 + object.compact)
            separator = ",\n"
        }
        try writer.write("\n]}\n")
    }

    package func writeText(to writer: BufferedWriter) throws {
        let layout: Layout = console.layout
        var (waiting, remainders): ([Line], [Line]) = ([], [])
        var isEmpty: Bool = true
        try forEachBooking { booking, entries, extract in
            let text = BookingText(extract: extract, layout: layout)
            isEmpty = isEmpty && entries.isEmpty
            if booking.kind == .unexplained { remainders += try booking.remainder.map(text.lines) ?? [] }
            waiting += try booking.kind == .trade ? text.lines(ofTrade: booking) : entries.flatMap(text.lines)
            guard waiting.count >= 1000 else { return }
            try writer.write(waiting)
            waiting = []
        }
        try writer.write((isEmpty ? layout.paragraph(emptyText) : waiting) + remainders)
    }

    private var emptyText: String {
        let none: String = "There is no entry\(extracts.first?.scope.party.map { " with \($0.quoted)" } ?? "")."
        guard extracts.contains(where: \.coverage.startsLate) else { return none }
        return "\(none) To read further back, run `coldpair-watch sync --since DATE`, or give --from-block N."
    }

    private func isShown(_ entry: Entry) -> Bool { includesHidden || !entry.isHidden }

    private func noteLeftOut(_ hidden: Int) {
        guard hidden > 0 else { return }
        console.note(
            "Left out \(pluralized(hidden, "entry", "entries")): poisoning, transfers of nothing, or tokens not added. "
                + "`history --all` shows them.")
    }
}
