import AddressBook
import Ethereum

/// Earlier payments, sorted by what they mean for one run of a batch.
struct BatchHistory {
    let batch: String
    /// The batch's own payments, with the cancels that fill its gaps.
    let own: [Payment]
    /// The batch's rows that are paid or under way.
    let standing: [Payment]
    /// The batch's rows that were discarded, or that failed or were replaced in a final block.
    let vacated: [Payment]
    /// Payments outside the batch that may have been drafted in place of one of its rows.
    let standIns: [Payment]
    /// The same from our other addresses, as far as they are paid or can still be. No nonce can tie a row to these.
    let otherSendersStandIns: [Payment]

    /// `payments` are the sender's. With `otherSenders` they must include all that `Scope` describes.
    init(of batch: String, rows: [Payout], payments: [Payment], otherSenders: [Payment]) {
        self.batch = batch
        own = payments.filter { $0.belongs(to: batch) }
        let ownRows: [Payment] = own.filter { $0.claims.reference != nil }
        standing = ownRows.filter { !$0.leavesItsRowUnpaid }
        vacated = ownRows.filter(\.leavesItsRowUnpaid)
        let scope = Scope(of: batch, rows: rows, payments: payments)
        standIns = payments.filter { !$0.belongs(to: batch) && ($0.wasOnce(in: batch) || scope?.covers($0) == true) }
        otherSendersStandIns = otherSenders.filter { scope?.covers($0) == true && !($0.failedOrReplaced && $0.isFinal) }
    }

    var lastRound: Int { own.map(\.round).max() ?? 0 }

    /// The payments that may have paid a row from outside the batch: any later payment of the row's recipient, asset
    /// and amount that has no other reference. A payment is later if it was drafted later, from any address, or if it
    /// follows the batch among the sender's nonces.
    struct Scope {
        let sender: Address
        let firstNonce: UInt64
        let firstDrafted: UInt64
        /// The transfers that the batch pays or was to pay, each with every reference that it has had.
        private(set) var references: [Transfer: Set<String>] = [:]

        /// A batch that was never run has no scope.
        init?(of batch: String, rows: [Payout], payments: [Payment]) {
            let past: [Payment] = payments.filter { $0.belongs(to: batch) || $0.wasOnce(in: batch) }
            guard let first = past.min(by: { $0.nonce < $1.nonce }) else { return nil }
            sender = first.sender
            firstNonce = first.nonce
            firstDrafted = past.compactMap(\.firstDrafted).min() ?? 0
            for row in rows { references[row.transfer, default: []].insert(row.reference) }
            for payment in past where payment.leavesItsRowUnpaid {
                guard let transfer = payment.transfer else { continue }
                references[transfer, default: []].formUnion([payment.claims.reference].compactMap { $0 })
            }
        }

        fileprivate func covers(_ payment: Payment) -> Bool {
            // Payments of unknown order share a place, so an equal place counts as later.
            let isDraftedLater: Bool = (payment.lastDrafted ?? .max) >= firstDrafted
            let isMinedLater: Bool = payment.sender == sender && payment.nonce >= firstNonce
            guard isDraftedLater || isMinedLater, let transfer = payment.transfer, let known = references[transfer]
            else {
                return false
            }
            return payment.givenReference.map(known.contains) ?? true
        }
    }
}

extension Payment {
    func belongs(to name: String) -> Bool { batch.map { NameRule.same($0, name) } ?? false }

    /// Whether a rerun of this payment's batch has to draft its row anew.
    var leavesItsRowUnpaid: Bool { state == .discarded || (failedOrReplaced && isFinal) }

    /// Whether this payment took over from a row of the named batch at the same nonce.
    fileprivate func wasOnce(in name: String) -> Bool { formerBatches.contains { NameRule.same($0, name) } }

    /// The payment's reference, unless that was derived from its content.
    fileprivate var givenReference: String? {
        guard let reference = claims.reference, let batch else { return claims.reference }
        return DerivedReference.matches(reference, in: batch) ? nil : reference
    }
}
