import Ethereum
import Failures

/// Hands out one sender's nonces so that nothing can be paid twice.
///
/// A draft that has left this machine may have been signed, and a signature never expires. So a payment that was
/// given up stays tied to its nonce until a final transaction has used that nonce for something else.
struct NoncePlan {
    private let minedCount: UInt64
    private let firstUnused: UInt64
    private let holders: [UInt64: [Payment]]
    private var taken: Set<UInt64> = []
    private var cursor: UInt64

    /// What a new order must do about the earlier payments that it would stand in for.
    enum Tie {
        case none
        /// Take this nonce, so that only one of them can land.
        case nonce(UInt64)
        /// These may yet be paid, or have been, and their nonces cannot be had.
        case mayPayTwice([Payment])
    }

    init(_ survey: Survey) {
        let payments: [Payment] = survey.payments
        // A node that lags cannot bring back a nonce that we have seen used for good.
        minedCount = max(survey.minedCount, payments.filter(\.isFinal).map { $0.nonce + 1 }.max() ?? 0)
        firstUnused = max(minedCount, survey.pendingCount)
        var holders: [UInt64: [Payment]] = [:]
        for payment in payments where !payment.isDiscarded {
            for nonce in payment.nonces { holders[nonce, default: []].append(payment) }
        }
        self.holders = holders
        cursor = firstUnused
    }

    /// The lowest nonce that nothing holds.
    var lowestFree: UInt64 {
        var nonce: UInt64 = cursor
        while !isFree(nonce) { nonce += 1 }
        return nonce
    }

    func isFree(_ nonce: UInt64) -> Bool { nonce >= minedCount && holders[nonce] == nil && !taken.contains(nonce) }

    /// Whether a transaction could be mined at this nonce without one that we know nothing of.
    func isUnused(_ nonce: UInt64) -> Bool { nonce >= firstUnused && isFree(nonce) }

    mutating func takeNext() -> UInt64 {
        cursor = lowestFree
        return take(cursor)
    }

    mutating func take(_ nonce: UInt64) -> UInt64 {
        taken.insert(nonce)
        return nonce
    }

    /// A nonce that the person names. If a draft holds it, the review says so.
    mutating func take(named nonce: UInt64) throws -> UInt64 {
        guard nonce >= minedCount else {
            throw Failure(
                .nonceUsed, "nonce \(nonce) has been used; the next is \(minedCount)", next: "Leave --nonce out")
        }
        return take(nonce)
    }

    /// `earlier` are payments that the new order repeats or corrects.
    func tie(to earlier: [Payment]) -> Tie {
        let atRisk: [Payment] = earlier.filter { $0.mayBePaidUnnoticed && !hasSuccessor($0) }
        let retakable: (Payment) -> Bool = { $0.isDiscarded && $0.isOpen && isFree($0.nonce) }
        if let first = atRisk.filter(retakable).map(\.nonce).min(), atRisk.allSatisfy(\.isOpen) { return .nonce(first) }
        let blocking: [Payment] = atRisk.filter { !retakable($0) }
        return blocking.isEmpty ? .none : .mayPayTwice(blocking)
    }

    /// Whether the payment has been drafted again at its own nonce, so that the new draft now answers for it.
    private func hasSuccessor(_ payment: Payment) -> Bool {
        holders[payment.nonce, default: []].contains { holder in
            let isSameRow: Bool =
                holder.batch != nil && holder.batch == payment.batch
                && holder.claims.reference == payment.claims.reference
            return holder.id != payment.id && (isSameRow || holder.transaction.call == payment.transaction.call)
        }
    }
}

extension Payment {
    /// Whether the person may think that it came to nothing, while it can still be paid or has been.
    var mayBePaidUnnoticed: Bool {
        if isReleased { return false }
        if hasFallenThrough { return !isFinal }
        return isDiscarded || fate == .dropped || fate == .unknown
    }

    /// Whether only the node can tell if drafting it again is a risk.
    var mayHaveChanged: Bool { mayBePaidUnnoticed || fate == .pending || fate == .confirmed }

    /// Why drafting it again is refused.
    var riskOfPayingTwice: Failure {
        let (situation, remedy): (String, String) =
            switch fate {
            case .confirmed: ("was discarded, but it has been paid", "See `coldpair-watch status \(id)`")
            case .unknown: ("may have been paid", "See `coldpair-watch status \(id)`")
            case .dropped where !isDiscarded:
                ("is signed and can still be mined", "Use `coldpair-watch resend \(id)` or `speedup`")
            case _ where isOpen:
                (
                    "may have been signed, and another draft now holds its nonce \(nonce)",
                    "Wait until that draft is final, or discard it"
                )
            default: ("lost its nonce \(nonce) in a block that is not final yet", "Wait until that block is final")
            }
        return Failure(
            .mayPayTwice, "may-pay-twice: the same payment, \(id), \(situation)",
            next: "\(remedy). To pay again all the same, add --allow may-pay-twice")
    }
}
