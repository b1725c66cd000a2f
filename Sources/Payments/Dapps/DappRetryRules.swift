import Codecs
import Database
import Ethereum
import Failures

/// Keeps a dapp that repeats a call from paying twice, and from getting a payment that is not its own.
package struct DappRetryRules: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// A script that asks the node for its nonce names the next one when it is run again. `unanswered` are the drafts
    /// of whose outcome the dapp has not heard.
    package func refuseRetryAtNextNonce(of call: Call, unanswered: [UUID]) throws {
        try Self.refuseRepeat(of: call, among: PaymentTable(store).payments(withIDs: unanswered))
    }

    static func refuseRepeat(of call: Call, among payments: [Payment]) throws {
        let mayBePaid: Set<Payment.State> = [.pending, .confirmed, .unknown]
        let sameCall: [Payment] = payments.filter { $0.transaction.call == call }
        guard let earlier = sameCall.first(where: { mayBePaid.contains($0.status.state) }) else { return }
        throw Failure(
            labelled: .mayPayTwice,
            "the same payment, \(earlier.id), has been sent with nonce \(earlier.nonce), "
                + "and the site has not heard of that",
            next: "Reject this, unless it is meant as a second payment")
    }

    /// A dapp can arrive at a transaction that is stored already. It must not get that payment, nor bring back a
    /// signature that the person has discarded.
    package func refuseTakeover(by draft: Draft) throws {
        let stored: Payment? = try PaymentTable(store).payments(withIDs: draft.stored.payments.map(\.id)).first
        guard stored?.status == .unsigned else {
            throw Failure(
                .exists, "this very transaction has been drafted before", next: "Change its nonce or its fees")
        }
    }

    /// A retry offers the same signed bytes again, in case the node has refused or dropped them.
    package func paymentsToResend(for draft: UUID) throws -> [Payment] {
        try PaymentTable(store).payments(withIDs: [draft]).filter { $0.isOpen && $0.current != nil }
    }
}
