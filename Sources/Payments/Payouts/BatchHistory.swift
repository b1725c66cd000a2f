import AddressBook
import Ethereum

/// Earlier payments, sorted by what they mean for one run of a batch.
struct BatchHistory<Record: DraftedPayment> {
    let batch: String
    /// The batch's own payments, with the cancels that fill its gaps.
    let own: [Record]
    /// The batch's rows that are paid or under way.
    let standing: [Record]
    /// The batch's rows that were discarded, or that failed or were replaced in a final block.
    let vacated: [Record]
    /// Payments outside the batch that may have been drafted in place of one of its rows.
    let standIns: [Record]
    /// The same from our other addresses, as far as they are paid or can still be. No nonce can tie a row to these.
    let otherSendersStandIns: OtherSenders

    /// `payments` are the sender's. With `otherSenders` they must include all that `BatchScope` describes.
    init(of batch: String, rows: [Payout], payments: [Record], otherSenders: OtherSenders) {
        self.batch = batch
        own = payments.filter { $0.belongs(to: batch) }
        let ownRows: [Record] = own.filter { $0.claims.reference != nil }
        standing = ownRows.filter { !$0.leavesItsRowUnpaid }
        vacated = ownRows.filter(\.leavesItsRowUnpaid)
        let scope = BatchScope(of: batch, rows: rows, payments: payments)
        standIns = payments.filter { !$0.belongs(to: batch) && ($0.wasOnce(in: batch) || scope?.covers($0) == true) }
        otherSendersStandIns = otherSenders.filter { scope?.covers($0) == true && !($0.failedOrReplaced && $0.isFinal) }
    }

    var lastRound: Int { own.map(\.round).max() ?? 0 }
}

extension DraftedPayment {
    func belongs(to name: String) -> Bool { batch.map { NameRule.same($0, name) } ?? false }

    /// Whether a rerun of this payment's batch has to draft its row anew.
    var leavesItsRowUnpaid: Bool { state == .discarded || (failedOrReplaced && isFinal) }

    /// Whether this payment took over from a row of the named batch at the same nonce.
    func wasOnce(in name: String) -> Bool { formerBatches.contains { NameRule.same($0, name) } }

    /// The key of the payment's reference, unless that was derived from its content.
    var givenKey: String? {
        guard let reference = claims.reference, let batch else { return referenceKey }
        return DerivedReference.matches(reference, in: batch) ? nil : referenceKey
    }
}
