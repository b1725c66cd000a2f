import Codecs
import Ethereum
import Failures

/// What the rules against paying twice know of one sender on one chain.
///
/// A draft that has left this machine may have been signed, and a signature never expires. So a payment that was
/// given up stays tied to its nonce until a final transaction has used that nonce for something else.
struct NonceState<Record: DraftedPayment> {
    /// The nonce that the next block can take.
    let latestNonce: UInt64
    /// The sender's next nonce when the transactions in the node's pool are counted.
    let pendingCount: UInt64
    /// The sender's payments, in the order of their nonces.
    let payments: [Record]
    /// The payments that the person may think came to nothing, though they can still be paid or have been.
    let atRisk: [Record]

    /// `lastSeen` are payments as they were stored before this command asked the node about them. The person acts on
    /// that state, so one that has turned up in a block since is still at risk.
    init(latestNonce: UInt64, pendingCount: UInt64, payments: [Record], lastSeen: [Record] = []) {
        // A node that lags cannot bring back a nonce that we have seen used for good.
        self.latestNonce = max(latestNonce, payments.filter(\.isFinal).map { $0.nonce + 1 }.max() ?? 0)
        self.pendingCount = max(self.latestNonce, pendingCount)
        self.payments = payments

        let lookedLost = Set(lastSeen.filter(\.mayBePaidUnnoticed).map(\.key))
        let byNonce: [UInt64: [Record]] = Dictionary(grouping: payments, by: \.nonce)
        atRisk = payments.filter { payment in
            let neighbours: [Record] = byNonce[payment.nonce, default: []]
            if payment.isDuplicateAllowed || neighbours.contains(where: payment.isRedrafted) { return false }
            let hasTurnedUp: Bool = lookedLost.contains(payment.key) && !payment.failedOrReplaced
            return payment.mayBePaidUnnoticed || hasTurnedUp || neighbours.contains(where: payment.lostToOldVersion)
        }
    }
}

extension NonceState<Payment> {
    /// The payments at risk that the order would repeat.
    func repeated(by order: Order) -> [Payment] { atRisk.filter(order.repeats) }

    /// The first nonce that the node's pool holds for a transaction which no draft here explains.
    var foreignPooledNonce: UInt64? {
        let drafted = Set(payments.filter { $0.status != .dropped }.flatMap(\.nonces))
        return (latestNonce..<pendingCount).first { !drafted.contains($0) }
    }
}

extension DraftedPayment {
    /// Whether the person may think that this payment came to nothing, while it can still be paid or has been.
    var mayBePaidUnnoticed: Bool {
        if isDuplicateAllowed { return false }
        if failedOrReplaced { return !isFinal }
        return isDiscarded || status == .dropped || status.state == .unknown
    }

    /// Whether the node must be asked about this payment to tell if drafting it again is a risk.
    var mayHaveChanged: Bool { mayBePaidUnnoticed || status.isPending || isPaid }

    /// Whether `other`, at the same nonce, is this discarded payment drafted again, and so answers for it. A shared
    /// reference is not enough, since a file can give an old reference to any payment.
    fileprivate func isRedrafted(as other: Self) -> Bool {
        let isSame: Bool = (other.call == call || hasSamePrice(as: other)) && other.occurrence == occurrence
        guard isDiscarded, !other.isDiscarded, isSame else { return false }
        // An old Safe transaction can be executed in place of the new one, and then has to answer for itself.
        return failedOrReplaced || !other.failedOrReplaced
    }

    /// Whether this payment's nonce went to `other`, a discarded draft that paid the same recipient another amount.
    fileprivate func lostToOldVersion(_ other: Self) -> Bool {
        let wasPaidUnnoticed: Bool =
            other.isDiscarded && other.isPaid && !other.isDuplicateAllowed
        guard wasPaidUnnoticed, other.id != id, let transfer, let paid = other.transfer else { return false }
        return paid.payee == transfer.payee && paid.amount != transfer.amount
    }

    /// The failure that refuses to draft this payment again.
    var riskOfPayingTwice: Failure {
        let seeStatus: Remedy = "See \(watcher: "status \(id)")"
        let (situation, remedy): (String, Remedy) =
            switch status.state {
            case .confirmed: ("\(isDiscarded ? "was discarded" : "looked lost"), but it has been paid", seeStatus)
            case .unknown: ("may have been paid", seeStatus)
            case .dropped where !isDiscarded:
                ("is signed and can still be mined", "Use \(watcher: "resend \(id)") or \(command: "speedup")")
            case _ where isOpen && !isDiscarded: ("looked lost, but it is \(status.state.rawValue) again", seeStatus)
            case _ where isOpen:
                (
                    "may have been signed, and another draft now holds its nonce \(nonce)",
                    "Wait until that draft is final, or discard it"
                )
            case _ where isFinal:
                ("lost its nonce \(nonce) to a discarded draft, which paid the same recipient", seeStatus)
            default: ("lost its nonce \(nonce) in a block that is not final yet", "Wait until that block is final")
            }
        return Failure(
            labelled: .mayPayTwice, "the same payment, \(id), \(situation)",
            next: "\(remedy). To pay again all the same, add \(allow: .mayPayTwice)")
    }
}
