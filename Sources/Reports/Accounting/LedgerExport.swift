import Accounts
import Books
import Codecs
import Ethereum
import Failures
import Prices

/// The books as a double-entry ledger: opening balances, the bookings, and the chain's closing balances as assertions.
/// Each commodity balances by itself, so no price is needed for the file to add up to the last unit.
final class LedgerExport {
    private typealias Posting = LedgerTransaction.Posting

    private struct PricedDay: Hashable {
        let asset: AssetInfo
        let day: Day
    }

    /// A price that is worked out from two feeds has no exact decimal, and is rounded to so many places.
    private static let priceDecimals: UInt8 = 18

    private let report: HistoryReport
    private let syntax: any LedgerSyntax
    private var names: LedgerNames
    private var accounts: Set<String> = []
    private var commodities: Set<String> = []
    private var firstDay: Day?
    /// The prices that the present network's postings call for.
    private var pricedDays: Set<PricedDay> = []

    init(_ report: HistoryReport, syntax: any LedgerSyntax) throws {
        self.report = report
        self.syntax = syntax
        names = LedgerNames(
            assets: try report.extracts.map {
                ($0.books.network, try TokenTable($0.books.store).currencies(on: $0.books.network))
            })
    }

    /// Both programs take declarations anywhere, so they come last and the rest is written as it is read.
    func write(to writer: BufferedWriter) throws {
        try writer.write(report.coverage.map { "; \($0.escaped)\n" }.joined() + "\n" + syntax.preamble)
        for extract in report.extracts { try write(extract, to: writer) }
        guard let day = firstDay else { return }
        if let currency = report.currency { commodities.insert(currency.code) }
        for account in accounts.sorted() { try writer.write(syntax.declaration(ofAccount: account, on: day)) }
        for commodity in commodities.sorted() { try writer.write(syntax.declaration(ofCommodity: commodity, on: day)) }
    }

    private func write(_ extract: BooksExtract, to writer: BufferedWriter) throws {
        for account in extract.scope.accounts { _ = names.account(of: account, on: extract.books.network) }
        let statement = try StatementBuilder(extract.books, during: extract.scope.period)
        // One party's entries do not add up to any balance.
        let lines: [StatementLine] =
            extract.scope.party == nil ? try statement.lines(of: extract.scope.accounts) : []
        for line in lines.sorted(by: { $0.times.lowerBound < $1.times.lowerBound }) where line.opening != .zero {
            try writer.write(syntax.text(of: opening(of: line, in: extract)))
        }
        try extract.history.forEachBooking { booking in
            if let transaction = try transaction(of: booking, in: extract) {
                try writer.write(syntax.text(of: transaction))
            }
        }
        for line in lines.sorted(by: { $0.times.upperBound < $1.times.upperBound }) {
            guard let balance = try statement.closingByChain(of: line) else { continue }
            let day = Day(of: line.times.upperBound)
            let held: Posting = posting(
                balance, of: line.asset, to: account(line.account, in: extract), on: day, in: extract)
            try writer.write(syntax.assertion(of: held, on: day))
        }
        try writePrices(of: extract, to: writer)
    }

    private func opening(of line: StatementLine, in extract: BooksExtract) throws -> LedgerTransaction {
        let day = Day(of: line.times.lowerBound)
        return LedgerTransaction(
            day: day, kind: "opening",
            narration: line.isOpeningDerived ? "Opening balance, worked back from a later one" : "Opening balance",
            postings: [
                posting(line.opening, of: line.asset, to: account(line.account, in: extract), on: day, in: extract),
                posting(line.opening.negated, of: line.asset, to: LedgerNames.opening, on: day, in: extract),
            ])
    }

    /// A booking that changes no balance of ours gives nil.
    private func transaction(of booking: Booking, in extract: BooksExtract) throws -> LedgerTransaction? {
        let day = Day(of: booking.time)
        let outerLegs: [Booking.Leg] = try booking.outerLegs()
        let fee: [Booking.Leg] = booking.fee(in: extract.coin).map { [$0] } ?? []
        func own(_ leg: Booking.Leg) -> Posting {
            posting(leg.amount, of: leg.asset, to: account(leg.account, in: extract), on: day, in: extract)
        }
        func counter(_ leg: Booking.Leg, to account: String) throws -> Posting {
            var other: Posting = posting(leg.amount.negated, of: leg.asset, to: account, on: day, in: extract)
            other.value = try extract.value(of: leg.amount.negated, in: leg.asset.id, at: booking.time)?.description
            return other
        }

        let postings: [Posting] =
            try booking.legs().map(own)
            + outerLegs.map { try counter($0, to: names.counterAccount(of: booking, isGain: !$0.amount.isNegative)) }
            + fee.flatMap { [own($0), try counter($0, to: LedgerNames.fees)] }
        guard !postings.isEmpty else { return nil }
        let notes: [(key: String, text: String?)] = [
            ("hash", booking.hash?.description), ("reference", booking.reference),
            ("batch", booking.entries.first?.batch),
        ]
        return LedgerTransaction(
            day: day, kind: booking.kind.rawValue, payee: booking.payee, narration: try booking.narration(),
            notes: notes.compactMap { key, text in text.map { (key, $0) } }, postings: postings)
    }

    private func writePrices(of extract: BooksExtract, to writer: BufferedWriter) throws {
        defer { pricedDays = [] }
        guard let valuer = extract.valuer else { return }
        let lines: [String] = try pricedDays.compactMap { priced in
            let commodity: String = names.commodity(of: priced.asset, on: extract.books.network)
            guard commodity != valuer.currency.code, let price = try valuer.price(of: priced.asset.id, on: priced.day)
            else { return nil }
            let number: String = try price.number(decimals: Self.priceDecimals)
            return syntax.price(of: commodity, number, in: valuer.currency.code, on: priced.day)
        }
        try writer.write(lines.sorted().joined() + "\n")
    }

    private func account(_ account: Account, in extract: BooksExtract) -> String {
        names.account(of: account, on: extract.books.network)
    }

    /// Notes what the posting needs to have declared and priced.
    private func posting(
        _ amount: SignedAmount, of asset: AssetInfo, to account: String, on day: Day, in extract: BooksExtract
    )
        -> Posting
    {
        let commodity: String = names.commodity(of: asset, on: extract.books.network)
        accounts.insert(account)
        commodities.insert(commodity)
        firstDay = min(firstDay ?? day, day)
        if extract.valuer != nil { pricedDays.insert(PricedDay(asset: asset, day: day)) }
        return Posting(account: account, number: amount.number(in: asset.denomination), commodity: commodity)
    }
}
