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
            try refreshAround(batch: batch, from: account)
            var drafter = try Drafter(self, from: account, orders: payouts.map(\.order), options: options)
            let earlier: [Payment] = drafter.survey.payments.filter { $0.belongs(to: batch) }
            let plan = try BatchPlan(
                payouts, batch: batch, earlier: earlier,
                outside: drafter.survey.payments.filter { !$0.belongs(to: batch) }, coin: network.coin)
            if !options.allowed.contains(.mayPayTwice) { try plan.refuseRowsThatMayBePaid(coin: network.coin) }

            var nonces: [UInt64] = try drafter.assignNonces(earlier: plan.predecessors)
            let open: [Payment] = earlier.filter { $0.isOpen && !$0.isDiscarded }
            let gaps: [UInt64] = drafter.plan.noncesToVoid(of: earlier, beside: nonces + open.map(\.nonce))
            nonces += gaps
            report(on: earlier, plan: plan, gapCount: gaps.count)
            guard !nonces.isEmpty else {
                return try drafter.again(
                    earlier.filter { $0.state != .discarded && ($0.round == plan.lastRound || $0.isOpen) })
            }

            var payments: [Payment] = try drafter.price(
                plan.rows.map(\.order) + gaps.map { _ in Order(voidingNonceOf: account.address) }, at: nonces)
            for index in payments.indices {
                (payments[index].batch, payments[index].round) = (batch, plan.lastRound + 1)
            }
            return try drafter.finish(payments, beside: open)
        }
    }

    /// Learns what became of the batch, and of the sender's payments outside it that a row could repeat.
    private func refreshAround(batch: String, from account: Account) throws {
        if let other = try store.payments(inBatch: batch).first(where: {
            $0.sender != account.address || $0.chainID != network.chainID
        }) {
            throw Failure(
                .batchChanged,
                "the batch \(batch.quoted) was drafted from \(other.sender) on chain id \(other.chainID)",
                next: "Use that wallet and network, or another batch name")
        }
        let unfinished: [Payment] = try store.unfinishedPayments(on: network.chainID)
        try refresh(unfinished.filter { $0.sender == account.address && ($0.belongs(to: batch) || $0.mayHaveChanged) })
        try doubtFallenThrough(store.payments(inBatch: batch))
    }

    private func report(on earlier: [Payment], plan: BatchPlan, gapCount: Int) {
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
        if gapCount > 0 {
            observer.warn(
                "\(counted(gapCount, "removed row's nonce is", "removed rows' nonces are")) filled with a cancel.")
        }
        let retried = Set(earlier.filter { $0.hasFallenThrough && $0.isFinal }.compactMap(\.claims.reference))
        if plan.rows.contains(where: { retried.contains($0.reference) }) {
            observer.warn(
                "The signer cannot know that a row fell through. If it signed that row before, it will raise paid-before."
            )
        }
    }
}

extension NoncePlan {
    /// A removed row needs a cancel if later rows would wait for its nonce, or if its signature is known to be about.
    fileprivate func noncesToVoid(of earlier: [Payment], beside held: [UInt64]) -> [UInt64] {
        let removed: [Payment] = earlier.filter { $0.isOpen && isUnused($0.nonce) }
        let signed: [UInt64] = removed.filter { $0.fate != .unsigned }.map(\.nonce)
        guard let highest = (held + signed).max() else { return [] }
        return removed.map(\.nonce).distinct.filter { $0 <= highest }
    }
}

extension Payment {
    fileprivate func belongs(to name: String) -> Bool { batch.map { Name.same($0, name) } ?? false }
}
