import Accounts
import Ethereum
import Failures

/// Drafts a single transaction.
package struct PaymentDrafter: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Gives the order a nonce, gas and fees, checks it, and stores it.
    /// `whenStored` runs in the transaction that stores the draft, and undoes it by throwing.
    package func draft(
        _ order: Order, from account: Account, options: DraftOptions, whenStored: (Draft) throws -> Void = { _ in }
    ) throws -> Draft {
        try store.exclusively {
            let lastSeen: [Payment] = try PaymentTable(store).unfinishedPayments(
                of: account.address, on: network.chainID)
            try StatusUpdater(session).refresh(order.paymentsToRefresh(among: lastSeen))
            try RepeatCheck(session).refuseRepeats(of: [order], byOthersThan: account.address, options: options)
            var drafter = try Drafter(session, from: account, orders: [order], options: options, lastSeen: lastSeen)
            let nonces: [UInt64] = try drafter.assignNonces(earlier: [drafter.senderState.nonces.repeated(by: order)])
            try RepeatCheck(session).warnOfOldVersions(of: order, at: nonces, in: drafter.senderState.nonces)
            let payments: [Payment] = try drafter.price([order], at: nonces)
            guard !options.isDryRun else { return try drafter.finish(payments) }
            return try store.database.transaction {
                let draft: Draft = try drafter.finish(payments)
                try whenStored(draft)
                return draft
            }
        }
    }
}
