import Accounts
import AddressBook
import Codecs
import Envelope
import Ethereum
import Failures

/// Drafts the rows of a payout file that are still to be paid.
package struct BatchDrafter: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Drafts the rows that have no payment in the batch yet. If there are none, it gives the batch's request again.
    package func pay(_ payouts: [Payout], batch: String, from account: Account, options: DraftOptions) throws -> Draft {
        try NameRule.check(batch, of: "batch")
        try Limit.requests.check(payouts.count * (options.feeBumps == 0 ? 1 : options.feeBumps + 2))
        return try store.exclusively {
            try refuseOtherSenders(of: batch, than: account)
            let lastSeen: [Payment] = try PaymentTable(store).unfinishedPayments(
                of: account.address, on: network.chainID)
            try StatusUpdater(session).refresh(BatchPlan.paymentsToRefresh(for: batch, among: lastSeen))
            try StatusUpdater(session).recheckFailuresOnAllNodes(PaymentTable(store).payments(inBatch: batch))

            let related: [UUID] = try RelatedPayments(store).paymentIDs(
                around: batch, rows: payouts, of: account.address, on: network.chainID)
            let otherSenders: [Payment] = try StatusUpdater(session).refresh(
                RelatedPayments(store).payments(among: related, notFrom: account.address)
            ).payments

            var drafter = try Drafter(
                session, from: account, orders: payouts.map(\.order), options: options, lastSeen: lastSeen,
                related: related)
            let plan = try BatchPlan(
                payouts, batch: batch, plan: &drafter.plan, otherSenders: otherSenders, options: options,
                coin: network.coin)
            report(on: plan)
            guard !plan.nonces.isEmpty else { return try drafter.again(plan.lastRequest) }
            let payments: [Payment] = try drafter.price(plan.orders(from: account.address), at: plan.nonces)
            return try drafter.finish(plan.enrolling(payments), beside: plan.open)
        }
    }

    private func refuseOtherSenders(of batch: String, than account: Account) throws {
        let others: [Payment] = try PaymentTable(store).payments(inBatch: batch).filter {
            $0.sender != account.address || $0.chainID != network.chainID
        }
        guard let other = others.first else { return }
        throw Failure(
            .batchChanged, "the batch \(batch.quoted) was drafted from \(other.sender) on chain id \(other.chainID)",
            next: "Use that wallet and network, or another batch name")
    }

    private func report(on plan: BatchPlan) {
        let earlier: [Payment] = plan.history.own
        guard !earlier.isEmpty else { return }
        let paid: Int = earlier.count { $0.status.outcome == .confirmed && $0.claims.reference != nil }
        let drafted: String =
            plan.rows.isEmpty
            ? "No row is drafted anew" : "\(pluralized(plan.rows.count, "row is", "rows are")) drafted anew"
        observer.warn("This batch was run before, and \(pluralized(paid, "row is", "rows are")) paid. \(drafted).")
        let held: Int = earlier.count {
            ($0.failedOrReplaced && !$0.isFinal && !$0.isDiscarded) || $0.state == .unknown
        }
        if held > 0 {
            observer.warn(
                "Not drafted again: \(pluralized(held, "row")) whose outcome is not final or not known. See `status`.")
        }
        if plan.gapCount > 0 {
            observer.warn(
                "\(pluralized(plan.gapCount, "removed row's nonce is", "removed rows' nonces are")) filled with a cancel."
            )
        }
        let retried = Set(earlier.filter { $0.failedOrReplaced && $0.isFinal }.compactMap(\.claims.reference))
        if plan.rows.contains(where: { retried.contains($0.reference) }) {
            observer.warn(
                "The signer cannot know that a row fell through. If it signed that row before, it will raise paid-before."
            )
        }
    }
}
