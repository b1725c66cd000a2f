import Ethereum

/// Pairs the rows of a file with earlier payments, one kind of likeness after another. A payment is paired once.
struct RowMatcher {
    private let rows: [Payout]
    private(set) var pairs: [[Payment]]
    private(set) var unpaired: [Payment]

    init(_ rows: [Payout], with payments: [Payment]) {
        self.rows = rows
        pairs = rows.map { _ in [] }
        unpaired = payments
    }

    var rowsLeft: [Payout] { zip(rows, pairs).filter { $1.isEmpty }.map(\.0) }

    var firstPair: (Payout, Payment)? {
        zip(rows, pairs).lazy.compactMap { row, payments in payments.first.map { (row, $0) } }.first
    }

    /// Gives each unpaired row a payment with the same key, and the other drafts with that key at the same nonce.
    mutating func pair<Key: Hashable>(by keyOfRow: (Payout) -> Key?, _ keyOfPayment: (Payment) -> Key?) {
        var waiting: [Key?: ArraySlice<Payment>] = Dictionary(grouping: unpaired, by: keyOfPayment).mapValues {
            $0[...]
        }
        for index in rows.indices where pairs[index].isEmpty {
            guard let key = keyOfRow(rows[index]) else { continue }
            while let next = waiting[key]?.first, next.nonceKey == (pairs[index].first ?? next).nonceKey {
                pairs[index].append(next)
                waiting[key]?.removeFirst()
            }
        }
        let used = Set(pairs.joined().map(\.id))
        unpaired.removeAll { used.contains($0.id) }
    }

    /// Leaves only some of the unpaired payments to the weaker kinds of likeness that follow.
    mutating func keepUnpaired(where isKept: (Payment) -> Bool) { unpaired = unpaired.filter(isKept) }

    mutating func pairByReference() { pair(by: \.reference, \.claims.reference) }
    mutating func pairByContent() { pair(by: \.transfer, \.transfer) }

    mutating func pairExactly() {
        struct Key: Hashable {
            let reference: String?
            let transfer: Transfer?
        }

        pair(
            by: { Key(reference: $0.reference, transfer: $0.transfer) },
            { Key(reference: $0.claims.reference, transfer: $0.transfer) })
    }

    /// Two invoices may be alike in all but their references, so content counts only where one side has none.
    mutating func pairUnreferencedByContent(in batch: String) {
        pair(by: { DerivedReference.matches($0.reference, in: batch) ? $0.transfer : nil }, \.transfer)
        pair(by: \.transfer, { DerivedReference.matches($0.claims.reference ?? "", in: batch) ? $0.transfer : nil })
    }

    /// Pairs the rows whose amount was corrected.
    mutating func pairByPayee() { pair(by: \.transfer.payee, \.transfer?.payee) }

    mutating func pairByPayeeAndReference() {
        struct Key: Hashable {
            let reference: String?
            let payee: Transfer.Payee?
        }

        pair(
            by: { Key(reference: $0.reference, payee: $0.transfer.payee) },
            { Key(reference: $0.claims.reference, payee: $0.transfer?.payee) })
    }

    /// Pairs the rows whose recipient was corrected.
    mutating func pairByAmount() {
        pair(
            by: { $0.transfer.amount.word + ($0.transfer.asset.contract?.bytes ?? []) },
            { payment in payment.transfer.map { $0.amount.word + ($0.asset.contract?.bytes ?? []) } })
    }
}
