import Accounts
import Books
import Codecs
import Ethereum
import Prices

/// A bank statement for Xero: all the wallets as one account, with one signed value a row.
struct XeroExport {
    private static let columns: [String] = ["*Date", "*Amount", "Payee", "Description", "Reference", "Check Number"]
    private static let maxRows: Int = 1000

    let report: HistoryReport

    func write(to writer: BufferedWriter) throws {
        var count: Int = 0
        try writer.write(row: Self.columns)
        for extract in report.extracts {
            try extract.history.forEachBooking { booking in
                for row in try rows(of: booking, in: extract) {
                    try writer.write(row: row, numbers: [1])
                    count += 1
                }
            }
        }
        guard count > Self.maxRows else { return }
        report.console.warn(
            "Xero takes \(Self.maxRows) rows at a time, and these are \(count). Export shorter periods.")
    }

    /// A trade is one row, with the difference between its sides. A fee has a row of its own.
    private func rows(of booking: Booking, in extract: BooksExtract) throws -> [[String]] {
        let description: String = [booking.category, try booking.narration()].compactMap { $0 }.joined(separator: "; ")
        let fee: [Booking.Leg] = booking.fee(in: extract.coin).map { [$0] } ?? []
        let parts: [(legs: [Booking.Leg], payee: String?, description: String?)] = [
            (try booking.outerLegs(), booking.payee, description), (fee, "Network fee", "Fee for \(description)"),
        ]
        return try parts.compactMap { legs, payee, description in
            let value: Value? = try extract.value(of: legs, at: booking.time)
            guard value?.minorUnits != .zero else { return nil }
            let reference: String? = booking.reference ?? booking.hash?.description
            return [Day(of: booking.time).description, value.cell, payee.cell, description.cell, reference.cell, ""]
        }
    }
}
