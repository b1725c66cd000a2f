import Accounts
import Books
import Codecs
import Ethereum
import Prices

/// The part of one network's books that a report shows, and its values if a currency was asked for.
package struct BooksExtract {
    let books: Books
    let scope: HistoryScope
    let valuer: Valuer?
    let coverage: CoverageReport
    let history: History
    /// Whether the report has other networks too.
    private let isOneOfSeveral: Bool

    package init(_ books: Books, scope: HistoryScope, currency: Currency?, isOneOfSeveral: Bool) throws {
        self.books = books
        self.scope = scope
        self.isOneOfSeveral = isOneOfSeveral
        valuer = try currency.map { try Valuer(in: $0, on: books.network, store: books.store) }
        history = try History(books, scope)
        coverage = try CoverageReport(of: scope.accounts, in: books, namingNetwork: isOneOfSeveral)
    }

    var coin: AssetInfo { AssetInfo(coinOf: books.network) }

    func label(of account: Account) -> String {
        isOneOfSeveral ? "\(account.label) on \(books.network.name)" : account.label
    }

    func value(of amount: SignedAmount, in asset: AssetID, at time: UInt64) throws -> Value? {
        try valuer?.value(of: amount, in: asset, on: Day(of: time))
    }

    /// An entry's values have no sign, like its amounts.
    func values(of entry: Entry) throws -> (amount: Value?, fee: Value?) {
        guard valuer != nil else { return (nil, nil) }
        let movement: Movement = entry.movement
        return (
            entry.isCounted ? try value(of: SignedAmount(movement.amount), in: movement.asset, at: movement.time) : nil,
            try value(of: SignedAmount(movement.fee ?? 0), in: .coin, at: movement.time)
        )
    }

    func value(of remainder: Unexplained) throws -> Value? {
        try value(of: remainder.amount, in: remainder.asset.id, at: remainder.time)
    }

    /// The leg's value with no sign.
    func worth(of leg: Booking.Leg, at time: UInt64) throws -> Value? {
        try value(of: SignedAmount(leg.amount.magnitude), in: leg.asset.id, at: time)
    }

    /// The fee that one of a booking's entries carries, as in `fee 0.0002 ETH (0.61 EUR)`.
    func feeText(of entries: [Entry]) throws -> String? {
        guard let payer = entries.first(where: { $0.movement.fee != nil }), let fee = payer.movement.fee else {
            return nil
        }
        return "fee " + coin.denomination.format(fee) + (try values(of: payer).fee.aside)
    }

    /// The sum is nil if any of the legs has no value.
    func value(of legs: [Booking.Leg], at time: UInt64) throws -> Value? {
        guard let valuer else { return nil }
        var sum = ValueSum(in: valuer.currency)
        for leg in legs { try sum.add(value(of: leg.amount, in: leg.asset.id, at: time), of: leg.amount) }
        return sum.total
    }

    /// A period opens at the price with which the one before it closed.
    func values(of line: StatementLine) throws -> (opening: Value?, closing: Value?) {
        let start: UInt64 = line.times.lowerBound
        let openedAt: UInt64 = start == scope.period.start ? max(start, 1) - 1 : start
        return (
            try value(of: line.opening, in: line.asset.id, at: openedAt),
            try value(of: line.closing, in: line.asset.id, at: line.times.upperBound)
        )
    }

    /// What the person must know of the period, and of the values that the report has used.
    var warnings: [String] {
        let provisional: String? = valuer?.provisional.map {
            "The feeds' prices \($0.daysText) are provisional, since they were fetched before the day was over. "
                + "A later `coldpair-watch price fetch` settles them."
        }
        return coverage.warnings(about: scope.period) + (valuer?.warnings ?? []) + [provisional].compactMap { $0 }
    }
}

extension Value? {
    /// The value as it follows an amount, or nothing.
    var aside: String { map { " (\($0))" } ?? "" }
    var cell: String { self?.number ?? "" }
}
