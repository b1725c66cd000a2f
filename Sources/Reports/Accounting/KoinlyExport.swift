import Accounts
import Books
import Codecs
import Ethereum
import Prices

/// Koinly's universal CSV, which it reads into one wallet.
struct KoinlyExport {
    private static let columns: [String] = [
        "Date", "Sent Amount", "Sent Currency", "Received Amount", "Received Currency", "Fee Amount", "Fee Currency",
        "Net Worth Amount", "Net Worth Currency", "Label", "Description", "TxHash",
    ]
    /// The categories that are also Koinly's own labels. Any other goes into the description.
    private static let labels: [Entry.Kind: Set<String>] = [
        .income: ["income", "reward", "airdrop"], .expense: ["cost", "gift", "lost"], .unexplained: ["reward", "cost"],
    ]

    let report: HistoryReport

    func write(to writer: BufferedWriter) throws {
        try writer.write(row: Self.columns)
        for extract in report.extracts {
            try extract.history.forEachBooking { booking in
                for row in try rows(of: booking, in: extract) { try writer.write(row: row) }
            }
        }
    }

    /// A row has one asset on each side, so a trade of more has further rows. A fee alone is a cost.
    private func rows(of booking: Booking, in extract: BooksExtract) throws -> [[String]] {
        let legs: [Booking.Leg] = try booking.outerLegs()
        let fee: Booking.Leg? = booking.fee(in: extract.coin)
        guard !legs.isEmpty else {
            return try fee.map { [try row(of: booking, in: extract, sent: $0, label: "cost")] } ?? []
        }
        var sent: ArraySlice<Booking.Leg> = legs.filter(\.amount.isNegative)[...]
        var received: ArraySlice<Booking.Leg> = legs.filter { !$0.amount.isNegative }[...]
        let label: String = Self.labels[booking.kind]?.first { $0 == booking.category?.lowercased() } ?? ""
        return try (0..<max(sent.count, received.count)).map { index in
            try row(
                of: booking, in: extract, sent: sent.popFirst(), received: received.popFirst(),
                fee: index == 0 ? fee : nil, label: label)
        }
    }

    private func row(
        of booking: Booking, in extract: BooksExtract, sent: Booking.Leg?, received: Booking.Leg? = nil,
        fee: Booking.Leg? = nil, label: String
    ) throws -> [String] {
        let worth: Value? = try [received, sent].compactMap { $0 }.compactMap {
            try extract.worth(of: $0, at: booking.time)
        }.first
        let date: String = Timestamp.plain(booking.time) ?? ""
        let words: [String?] = [booking.payee, booking.category, booking.reference, try booking.narration()]
        let description: String = words.compactMap { $0 }.joined(separator: "; ")
        return [date] + [sent, received, fee].flatMap(Self.cells) + [worth.cell, worth?.currency.code ?? ""]
            + [label, description.cell, booking.hash?.description ?? ""]
    }

    private static func cells(of leg: Booking.Leg?) -> [String] {
        guard let leg else { return ["", ""] }
        return [leg.asset.denomination.number(leg.amount.magnitude), leg.asset.denomination.symbol.cell]
    }
}
