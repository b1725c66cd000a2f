import Ethereum

extension Watcher {
    /// Gives the order a nonce, gas and fees, checks it, and stores it.
    package func draft(_ order: Order, from account: Account, options: DraftOptions) throws -> Draft {
        try store.exclusively {
            let isTwin: (Payment) -> Bool = { $0.sender == account.address && !order.sendsAll && order.isSame(as: $0) }
            try refresh(store.unfinishedPayments(on: network.chainID).filter { isTwin($0) && $0.mayHaveChanged })
            var drafter = try Drafter(self, from: account, orders: [order], options: options)
            let nonces: [UInt64] = try drafter.assignNonces(earlier: [drafter.survey.payments.filter(isTwin)])
            return try drafter.finish(drafter.price([order], at: nonces))
        }
    }
}
