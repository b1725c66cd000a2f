import Accounts
import Codecs
import Ethereum
import Node

/// Brings stored payments up to date with the chain.
package struct StatusUpdater: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Asks the node about the payments, and stores what it learns.
    @discardableResult
    package func refresh(_ payments: [Payment], hints: [Hash] = []) throws -> PaymentStatuses {
        let senders = payments.filter { !$0.isFinal }.map(\.sender).distinct
        guard !senders.isEmpty else { return PaymentStatuses(stored: payments) }
        return try refresh(payments, in: ChainView(of: senders, by: session), hints: hints)
    }

    /// Brings up to date the payments whose nonces a sync has seen used. If there are none, the node is not asked.
    package func refreshPaymentsWithUsedNonces() throws {
        try refresh(NonceUseTable(store, on: network.chainID).paymentsBehindTheBooks())
    }

    /// `view` covers the senders of the payments.
    func refresh(_ payments: [Payment], in view: ChainView, hints: [Hash] = []) throws -> PaymentStatuses {
        let nonceKeys = payments.filter { !$0.isFinal }.map(\.nonceKey).distinct
        let before = try Dictionary(uniqueKeysWithValues: nonceKeys.map { ($0, try unfinishedPayments(at: $0)) })
        let first = try Assessment(of: before, by: Tracker(session: session, view: view, hints: hints))
        let assessment = try Recheck.settle(first, while: { !$0.setbacks.isEmpty }) { doubtful in
            let view = try ChainView(of: view.senders, by: session)
            return try doubtful.reassessingSetbacks(by: Tracker(session: session, view: view, hints: hints))
        }
        try apply(assessment)
        return PaymentStatuses(
            payments: try PaymentTable(store).payments(withIDs: payments.map(\.id)), view: assessment.view)
    }

    private func unfinishedPayments(at nonceKey: NonceKey) throws -> [Payment] {
        try PaymentTable(store).payments(at: nonceKey, on: network.chainID).filter { !$0.isFinal }
    }

    /// The node was asked without the lock. A nonce whose payments another command has changed since is left as it is.
    private func apply(_ assessment: Assessment) throws {
        let changed = assessment.changes.filter { $0.value.old != $0.value.new }
        guard !changed.isEmpty else { return }
        try store.exclusively {
            let untouched = try changed.filter { nonceKey, change in try unfinishedPayments(at: nonceKey) == change.old
            }
            let pairs = untouched.values.flatMap { zip($0.old, $0.new) }.sorted { $0.0.nonce < $1.0.nonce }
            try PaymentTable(store).save(pairs.map(resendIfReorganised))
        }
    }

    private func resendIfReorganised(from old: Payment, to new: Payment) throws -> Payment {
        guard let attempt = StatusRule.attemptToResend(from: old, to: new), let signed = attempt.signed else {
            return new
        }
        let isPooled = try node.ask(.send(signed)) == .accepted && node.ask(.transaction(signed.hash)).value != nil
        return isPooled ? new.pending(as: attempt) : new
    }
}

/// The payments at some nonces, as they were stored and as `StatusRule` finds them now.
private struct Assessment {
    private(set) var changes: [NonceKey: (old: [Payment], new: [Payment])] = [:]
    let view: ChainView

    init(of nonceKeys: [NonceKey: [Payment]], by tracker: Tracker) throws {
        view = tracker.view
        for (nonceKey, evidence) in try tracker.evidence(for: nonceKeys) {
            let old = nonceKeys[nonceKey, default: []]
            changes[nonceKey] = (old, StatusRule.decide(old, given: evidence))
        }
    }

    /// The stored payments at each nonce where the node no longer shows what it showed before.
    var setbacks: [NonceKey: [Payment]] {
        changes.filter { zip($0.value.old, $0.value.new).contains(where: StatusRule.isSetback) }.mapValues(\.old)
    }

    func reassessingSetbacks(by tracker: Tracker) throws -> Assessment {
        var later = try Assessment(of: setbacks, by: tracker)
        later.changes.merge(changes) { new, _ in new }
        return later
    }
}
