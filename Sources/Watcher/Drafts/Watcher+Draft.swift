import Ethereum

extension Watcher {
    /// Gives the order a nonce, gas and fees, checks it, and stores it.
    /// `whenStored` runs in the transaction that stores the draft, and undoes it by throwing.
    package func draft(
        _ order: Order, from account: Account, options: DraftOptions, whenStored: (Draft) throws -> Void = { _ in }
    ) throws -> Draft {
        try store.exclusively {
            let lastSeen: [Payment] = try store.unfinishedPayments(of: account.address, on: network.chainID)
            try refresh(order.paymentsToRefresh(among: lastSeen))
            var drafter = try Drafter(self, from: account, orders: [order], options: options, lastSeen: lastSeen)
            let nonces: [UInt64] = try drafter.assignNonces(earlier: [drafter.survey.nonces.repeated(by: order)])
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
