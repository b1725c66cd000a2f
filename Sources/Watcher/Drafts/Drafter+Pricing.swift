import Codecs
import Ethereum
import Failures

extension Drafter {
    /// Checks the funds, simulates, and prices each order at its nonce.
    func price(_ orders: [Order], at nonces: [UInt64]) throws -> [Payment] {
        let funds = Funds(
            survey, replacing: Set(nonces), coin: watcher.network.coin,
            claimed: orders.map { ($0.transfer?.token, $0.claims.token) })
        let orders: [Order] = try orders.map { try withSpareAmount($0, funds: funds) }
        try funds.requireAmounts(of: orders)
        let simulations: [Simulation] = try watcher.simulate(
            orders, from: account.address, market: survey.market, options: options)
        let transactions: [Transaction] = try transactions(for: simulations, at: nonces)
        let surcharges: [UInt256] = try watcher.surcharges(for: transactions, survey: survey)
        let cancelGas: UInt64 = options.rungs > 0 ? try watcher.cancelGas(of: account.address) : 0

        let payments: [Payment] = try orders.indices.map { index in
            var transaction: Transaction = transactions[index]
            if orders[index].sendsAll, transaction.call.data.isEmpty {
                transaction.call.value = try allButFee(of: transaction, surcharge: surcharges[index], funds: funds)
            }
            let attempts: [Attempt] = try transaction.ladder(
                from: account.address, rungs: options.rungs, cancelGas: cancelGas)
            for attempt in attempts {
                try watcher.network.requireAcceptable(attempt.transaction, from: account.address)
            }
            return Payment(
                chainID: watcher.network.chainID, sender: account.address, keyHint: account.keyHint,
                claims: orders[index].claims, attempts: attempts,
                surcharge: surcharges[index], isSignOnly: options.isSignOnly)
        }
        try funds.requireWorstCase(of: payments)
        return payments
    }

    private func withSpareAmount(_ order: Order, funds: Funds) throws -> Order {
        guard order.sendsAll else { return order }
        try funds.require(1, of: order.transfer?.token, for: "anything to be sent")
        var order: Order = order
        order.setAmount(try funds.spare(order.transfer?.token))
        return order
    }

    private func transactions(for simulations: [Simulation], at nonces: [UInt64]) throws -> [Transaction] {
        let (kind, fees) = try survey.market.terms(on: watcher.network, options: options)
        if fees.cap < survey.market.threshold {
            let going: String = Denomination.gwei.format(survey.market.threshold)
            watcher.observer.warn(
                "The fee is under the \(going) that a block takes now, so this will wait until fees fall.")
        }
        let topPrice: UInt256 = try fees.raised(byRungs: options.rungs).cap
        let gasLimits: [UInt64] = try watcher.gasLimits(
            for: simulations, atPrices: simulations.map { _ in topPrice }, options: options)
        return try simulations.indices.map { index in
            let order: Order = simulations[index].order
            guard order.authorizations.isEmpty || kind.hasTip else {
                throw Failure(
                    .usage, "a legacy transaction cannot carry an authorization",
                    next: "Leave out --legacy and --gas-price")
            }
            let transaction = Transaction(
                kind: order.authorizations.isEmpty ? kind : .delegating, chainID: watcher.network.chainID,
                nonce: nonces[index],
                call: order.call, gas: gasLimits[index], fees: fees, authorizations: order.authorizations)
            try watcher.network.requireAcceptable(transaction, from: account.address)
            try transaction.checkAuthorizations(sender: account.address)
            return transaction
        }
    }

    /// The coin that is left once the top rung's fee is held back.
    private func allButFee(of transaction: Transaction, surcharge: UInt256, funds: Funds) throws -> UInt256 {
        var top: Transaction = transaction
        top.fees = try transaction.fees.raised(byRungs: options.rungs)
        let fee: UInt256 = try top.worstCaseFee().plus(surcharge)
        try funds.require(fee.plus(1), of: nil, for: "the worst-case fee and anything to be sent")
        return try funds.spare(nil).minus(fee) ?? 0
    }
}
