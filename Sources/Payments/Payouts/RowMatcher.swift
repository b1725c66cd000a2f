import Codecs
import Ethereum

/// Pairs the rows of a file with earlier payments, one kind of likeness after another. A payment is paired once.
struct RowMatcher<Record: DraftedPayment> {
    private let rows: [Payout]
    private(set) var pairs: [[Record]]
    private(set) var unpaired: [Record]

    init(_ rows: [Payout], with payments: [Record]) {
        self.rows = rows
        pairs = rows.map { _ in [] }
        unpaired = payments
    }

    var rowsLeft: [Payout] { zip(rows, pairs).filter { $1.isEmpty }.map(\.0) }

    var firstPair: (Payout, Record)? {
        zip(rows, pairs).lazy.compactMap { row, payments in payments.first.map { (row, $0) } }.first
    }

    /// Gives each unpaired row a payment with the same key, and the other drafts with that key at the same nonce.
    mutating func pair<Key: Hashable>(by keyOfRow: (Payout) -> Key?, _ keyOfPayment: (Record) -> Key?) {
        var waiting: [Key?: ArraySlice<Record>] = Dictionary(grouping: unpaired, by: keyOfPayment).mapValues {
            $0[...]
        }
        for index in rows.indices where pairs[index].isEmpty {
            guard let key = keyOfRow(rows[index]) else { continue }
            guard let alike = waiting[key], let first = alike.first else { continue }
            let atNonce: ArraySlice<Record> = alike.prefix { $0.nonceKey == first.nonceKey }
            // Two rows of one Safe transaction are two payments, so each draft gives only its first.
            var drafts: Set<UUID> = []
            var left: [Record] = []
            for payment in atNonce {
                if drafts.insert(payment.id).inserted { pairs[index].append(payment) } else { left.append(payment) }
            }
            waiting[key] = left.isEmpty ? alike.dropFirst(atNonce.count) : left + alike.dropFirst(atNonce.count)
        }
        let used = Set(pairs.joined().map(\.key))
        unpaired.removeAll { used.contains($0.key) }
    }

    /// Leaves only some of the unpaired payments to the weaker kinds of likeness that follow.
    mutating func keepUnpaired(where isKept: (Record) -> Bool) { unpaired = unpaired.filter(isKept) }

    /// One file may have references that differ only in letter case, so the very same one goes first.
    mutating func pairByReference() {
        pair(by: \.reference, \.claims.reference)
        pair(both: { $0.referenceKey })
    }

    /// A priced row is known by its price, so that goes first: at another rate its amount may be another row's.
    mutating func pairByContent() { pairByContent(rows: { _ in true }, payments: { _ in true }) }

    mutating func pairExactly() {
        pair(both: { Referenced(reference: $0.referenceKey, content: PricedInAsset($0)) })
        pair(both: { Referenced(reference: $0.referenceKey, content: $0.transfer) })
    }

    /// Two invoices may be alike in all but their references, so content counts only where one side has none.
    mutating func pairUnreferencedByContent(in batch: String) {
        let isDerived: (any Settling) -> Bool = { DerivedReference.matches($0.claims.reference ?? "", in: batch) }
        pairByContent(rows: isDerived, payments: { _ in true })
        pairByContent(rows: { _ in true }, payments: isDerived)
    }

    /// Pairs by content where neither side has a price. With one, an equal amount may be another price at another rate.
    mutating func pairUnpricedByContent() { pair(both: { $0.price == nil ? $0.transfer : nil }) }

    /// Pairs the rows whose amount was corrected.
    mutating func pairByPayee() { pair(both: { $0.transfer?.payee }) }

    mutating func pairByPayeeAndReference() {
        pair(both: { Referenced(reference: $0.referenceKey, content: $0.transfer?.payee) })
    }

    /// Pairs the rows whose recipient was corrected.
    mutating func pairByAmount() {
        pair(both: { $0.price })
        pair(both: { $0.transfer.map { $0.amount.word + ($0.asset.contract?.bytes ?? []) } })
    }

    private mutating func pairByContent(rows: (any Settling) -> Bool, payments: (any Settling) -> Bool) {
        pair(by: { rows($0) ? PricedInAsset($0) : nil }, { payments($0) ? PricedInAsset($0) : nil })
        pair(by: { rows($0) ? $0.transfer : nil }, { payments($0) ? $0.transfer : nil })
        pair(by: { rows($0) ? $0.pricedDebt : nil }, { payments($0) ? $0.pricedDebt : nil })
    }

    private mutating func pair<Key: Hashable>(both key: (any Settling) -> Key?) { pair(by: { key($0) }, { key($0) }) }
}

private struct Referenced<Content: Hashable>: Hashable {
    let reference: String?
    let content: Content

    init?(reference: String?, content: Content?) {
        guard let content else { return nil }
        self.reference = reference
        self.content = content
    }
}

/// A price with the asset that pays it. A salary may be split into equal prices in two assets.
private struct PricedInAsset: Hashable {
    let price: Money
    let payee: Transfer.Payee

    init?(_ settling: any Settling) {
        guard let price = settling.price, let transfer = settling.transfer else { return nil }
        self.price = price
        payee = transfer.payee
    }
}
