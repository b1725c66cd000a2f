import Codecs
import Envelope
import Ethereum
import Failures

extension Watcher {
    /// Drafts the rows that the batch does not stand for yet. With none, it gives the batch's request again.
    package func pay(_ payouts: [Payout], batch: String, from account: Account, options: DraftOptions) throws -> Draft {
        try Name.check(batch, of: "batch")
        try Limit.requests.check(payouts.count * (options.rungs == 0 ? 1 : options.rungs + 2))
        return try store.exclusively {
            try refuseOtherSenders(of: batch, than: account)
            let lastSeen: [Payment] = try store.unfinishedPayments(of: account.address, on: network.chainID)
            try refresh(BatchPlan.paymentsToRefresh(for: batch, among: lastSeen))
            try doubtFallenThrough(store.payments(inBatch: batch))

            var drafter = try Drafter(
                self, from: account, orders: payouts.map(\.order), options: options, lastSeen: lastSeen,
                related: store.paymentIDs(around: batch, rows: payouts, of: account.address, on: network.chainID))
            let plan = try BatchPlan(payouts, batch: batch, plan: &drafter.plan, options: options, coin: network.coin)
            report(on: plan)
            guard !plan.nonces.isEmpty else { return try drafter.again(plan.lastRequest) }
            let payments: [Payment] = try drafter.price(plan.orders(from: account.address), at: plan.nonces)
            return try drafter.finish(plan.enrolling(payments), beside: plan.open)
        }
    }

    private func refuseOtherSenders(of batch: String, than account: Account) throws {
        let others: [Payment] = try store.payments(inBatch: batch).filter {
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
        let paid: Int = earlier.count { $0.fate == .confirmed && $0.claims.reference != nil }
        let drafted: String =
            plan.rows.isEmpty
            ? "No row is drafted anew" : "\(counted(plan.rows.count, "row is", "rows are")) drafted anew"
        observer.warn("This batch was run before, and \(counted(paid, "row is", "rows are")) paid. \(drafted).")
        let held: Int = earlier.count {
            ($0.hasFallenThrough && !$0.isFinal && !$0.isDiscarded) || $0.state == .unknown
        }
        if held > 0 {
            observer.warn(
                "Not drafted again: \(counted(held, "row")) whose outcome is not final or not known. See `status`.")
        }
        if plan.gapCount > 0 {
            observer.warn(
                "\(counted(plan.gapCount, "removed row's nonce is", "removed rows' nonces are")) filled with a cancel.")
        }
        let retried = Set(earlier.filter { $0.hasFallenThrough && $0.isFinal }.compactMap(\.claims.reference))
        if plan.rows.contains(where: { retried.contains($0.reference) }) {
            observer.warn(
                "The signer cannot know that a row fell through. If it signed that row before, it will raise paid-before."
            )
        }
    }
}
