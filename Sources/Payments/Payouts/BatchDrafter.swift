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
            try RepeatCheck(session).refuseBatch(batch, ofOthersThan: account.address)
            return try BatchAdoption(session).adopting(payouts, into: batch, of: account.address, options: options) {
                try draft(payouts, batch: batch, from: account, options: options)
            }
        }
    }

    private func draft(_ payouts: [Payout], batch: String, from account: Account, options: DraftOptions) throws -> Draft
    {
        let lastSeen: [Payment] = try PaymentTable(store).unfinishedPayments(
            of: account.address, on: network.chainID)
        try StatusUpdater(session).refresh(BatchPlan.paymentsToRefresh(for: batch, among: lastSeen))
        try StatusUpdater(session).recheckFailuresOnAllNodes(PaymentTable(store).payments(inBatch: batch))

        let past: [Payment] = try RelatedPayments(store).payments(
            everIn: batch, of: account.address, on: network.chainID)
        let scope = BatchScope(of: batch, rows: payouts, payments: past)
        let related: [UUID] = try past.map(\.id) + RelatedPayments(store).paymentIDs(in: scope, on: network.chainID)
        let otherSenders: OtherSenders = try RepeatCheck(session).standIns(in: scope)

        var drafter = try Drafter(
            session, from: account, orders: payouts.map(\.order), options: options, lastSeen: lastSeen,
            related: related)
        let plan = try BatchPlan(
            payouts, batch: batch, plan: &drafter.plan, otherSenders: otherSenders, options: options,
            coin: network.coin)
        try RepeatCheck(session).refuseRepeats(
            of: plan.run.rows.map(\.order), byOthersThan: account.address, options: options)
        try RepeatCheck(session).warnOfPricesPaid(among: plan.run.rows)
        plan.run.warnings(gapCount: plan.gapCount).forEach(observer.warn)
        guard !plan.nonces.isEmpty else { return try drafter.again(plan.run.lastRequest) }
        let payments: [Payment] = try drafter.price(plan.orders(from: account.address), at: plan.nonces)
        return try drafter.finish(plan.run.enrolling(payments), beside: plan.run.open)
    }
}
