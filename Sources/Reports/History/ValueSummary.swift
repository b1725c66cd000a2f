import Accounts
import Books
import Codecs
import Prices

/// A period in one currency, over all wallets, assets and networks. The rows do not add up to the closing value, since
/// prices move, and gains are left to the accountant's tools.
struct ValueSummary: JSONConvertible {
    private struct Item: Hashable {
        let kind: String
        var category: String?
    }

    /// A trade counts with the difference between its sides, and a transfer if it leaves or enters the wallets that are
    /// read. So no value goes without a row, whatever a loss is dressed as.
    private static let kinds: [Entry.Kind] = [.income, .expense, .trade, .transfer, .unexplained]
    private static let order: [String] = ["opening"] + kinds.map(\.rawValue) + ["fees", "closing"]

    private let currency: Currency
    private var sums: [Item: ValueSum] = [:]

    init(of lines: [ValuedLine], _ extracts: [BooksExtract], in currency: Currency) throws {
        self.currency = currency
        for row in lines {
            try add(row.opening, of: row.line.opening, to: Item(kind: "opening"))
            try add(row.closing, of: row.line.closing, to: Item(kind: "closing"))
        }
        for extract in extracts {
            try extract.history.forEachBooking { booking in
                let item = Item(kind: booking.kind.rawValue, category: booking.category)
                let moved: [(Booking.Leg, Item)] = try booking.outerLegs().map { ($0, item) }
                for (leg, item) in moved + (booking.fee(in: extract.coin).map { [($0, Item(kind: "fees"))] } ?? []) {
                    try add(extract.value(of: leg.amount, in: leg.asset.id, at: booking.time), of: leg.amount, to: item)
                }
            }
        }
    }

    var headings: [String] { ["In all", "Category", currency.code] }

    var rows: [[String]] {
        items.map { item in
            // Without a word, the rest would pass for the total of the categories under it.
            let isRest: Bool = sums.keys.contains { $0.kind == item.kind && $0.category != nil }
            return [item.kind.capitalised, item.category ?? (isRest ? "(none)" : ""), (sums[item]?.total).cell]
        }
    }

    var json: JSON { .array(items.map { ["kind": $0.kind, "category": $0.category, "value": sums[$0]?.total] }) }

    private var items: [Item] {
        Self.order.flatMap { kind in
            sums.keys.filter { $0.kind == kind }.sorted { $0.category ?? "" < $1.category ?? "" }
        }
    }

    private mutating func add(_ value: Value?, of amount: SignedAmount, to item: Item) throws {
        try sums[item, default: ValueSum(in: currency)].add(value, of: amount)
    }
}
