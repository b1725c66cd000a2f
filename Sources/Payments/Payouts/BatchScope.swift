import Ethereum

/// The payments that may have paid a row from outside the batch: any later payment of one of the row's debts
/// that has no other reference. A payment is later if it was drafted later, from any address, or if it
/// follows the batch among the sender's nonces.
struct BatchScope {
    let sender: Address
    let firstNonce: UInt64
    let firstDrafted: UInt64
    /// The debts that the batch pays or was to pay, each with the key of every reference that it has had.
    private(set) var references: [Debt: Set<String>] = [:]

    /// A batch that was never run has no scope.
    init?<Record: DraftedPayment>(of batch: String, rows: [Payout], payments: [Record]) {
        let past: [Record] = payments.filter { $0.belongs(to: batch) || $0.wasOnce(in: batch) }
        guard let first = past.min(by: { $0.nonce < $1.nonce }) else { return nil }
        sender = first.sender
        firstNonce = first.nonce
        firstDrafted = past.compactMap(\.firstDrafted).min() ?? 0
        for row in rows { add(row) }
        for payment in past where payment.leavesItsRowUnpaid { add(payment) }
    }

    private mutating func add(_ row: some Settling) {
        for debt in row.debts { references[debt, default: []].formUnion([row.referenceKey].compactMap { $0 }) }
    }

    func covers(_ payment: some DraftedPayment) -> Bool {
        // Payments of unknown order share a place, so an equal place counts as later.
        let isDraftedLater: Bool = (payment.lastDrafted ?? .max) >= firstDrafted
        let isMinedLater: Bool = payment.sender == sender && payment.nonce >= firstNonce
        guard isDraftedLater || isMinedLater else { return false }
        return payment.debts.compactMap { references[$0] }.contains { payment.givenKey.map($0.contains) ?? true }
    }
}
