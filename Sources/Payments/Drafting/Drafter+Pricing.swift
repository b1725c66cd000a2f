import Codecs
import Ethereum
import Failures

extension Drafter {
    /// Checks the funds, simulates, and prices each order at its nonce.
    package mutating func price(_ orders: [Order], at nonces: [UInt64]) throws -> [Payment] {
        let funds = try Funds(
            of: account.address, balances: senderState.balances, nonces: senderState.nonces, replacing: Set(nonces),
            coin: session.network.coin,
            claimed: orders.map { ($0.transfer?.asset ?? .coin, $0.claims.token) })
        let orders: [Order] = try orders.map(funds.settingAmount)
        try funds.requireAmounts(of: orders)
        funds.notesOnWhatIsKeptBack(from: orders).forEach(session.observer.warn)
        let simulations: [Simulation] = try GasEstimator(session).simulate(
            orders, from: account.address, market: senderState.market, options: options)
        estimates = options.gas == nil || options.isGasFromSite ? simulations : []
        return try payments(for: simulations, at: nonces, funds: funds)
    }

    private func payments(for simulations: [Simulation], at nonces: [UInt64], funds: Funds) throws -> [Payment] {
        let orders: [Order] = simulations.map(\.order)
        let transactions: [Transaction] = try transactions(for: simulations, at: nonces)
        let l1FeeReserves: [UInt256] = try SenderStateReader(session).l1FeeReserves(
            for: transactions, senderState: senderState)
        let gasLimits: [UInt64] = try affordableGas(
            of: transactions, simulatedAs: simulations, spare: funds.spare(.coin).minus(l1FeeReserves.sum()) ?? 0)
        let cancelGas: UInt64 = options.feeBumps > 0 ? try GasEstimator(session).cancelGas(of: account.address) : 0

        let payments: [Payment] = try orders.indices.map { index in
            var transaction: Transaction = transactions[index]
            transaction.gas = gasLimits[index]
            if orders[index].sendsAllCoin {
                transaction.call.value = try allButFee(
                    of: transaction, l1FeeReserve: l1FeeReserves[index], funds: funds)
            }
            let attempts: [Attempt] = try transaction.ladder(
                from: account.address, feeBumps: options.feeBumps, cancelGas: cancelGas)
            for attempt in attempts {
                try namingFork { try session.network.requireAcceptable(attempt.transaction, from: account.address) }
            }
            return Payment(
                chainID: session.network.chainID, sender: account.address, keyHint: account.keyHint,
                claims: orders[index].claims, attempts: attempts,
                l1FeeReserve: l1FeeReserves[index], isSignOnly: options.isSignOnly)
        }
        try namingFork { try funds.requireWorstCase(of: payments) }
        return payments
    }

    /// Each transaction's gas limit, with as much of the fork's room as the `spare` coin pays for.
    private func affordableGas(of transactions: [Transaction], simulatedAs simulations: [Simulation], spare: UInt256)
        throws -> [UInt64]
    {
        // `max` pays for its room out of its amount.
        guard !simulations.contains(where: \.order.sendsAllCoin) else { return transactions.map(\.gas) }
        let rooms: [GasRoom] = try zip(transactions, simulations).map { transaction, simulation in
            GasRoom(
                least: max(simulation.need.required, options.gas ?? 0), limit: transaction.gas,
                price: try transaction.fees.bumped(times: options.feeBumps).cap)
        }
        let forFees: UInt256 = try spare.minus(transactions.map(\.call.value).sum()) ?? 0
        return try GasEstimator(session).gasLimits(of: rooms, within: forFees)
    }

    private func namingFork(_ checkFee: () throws -> Void) throws {
        do {
            try checkFee()
        } catch let failure as Failure {
            throw failure.namingFork(behind: estimates)
        }
    }

    private func transactions(for simulations: [Simulation], at nonces: [UInt64]) throws -> [Transaction] {
        let (kind, fees) = try senderState.market.terms(on: session.network, options: options)
        if !senderState.market.takes(fees) {
            let going: String = Denomination.gwei.format(senderState.market.threshold)
            session.observer.warn(
                "The fee is under the \(going) that a block takes now, so this will wait until fees fall.")
        }
        let topPrice: UInt256 = try fees.bumped(times: options.feeBumps).cap
        let gasLimits: [UInt64] = try GasEstimator(session).gasLimits(
            for: simulations, atPrices: simulations.map { _ in topPrice }, options: options)
        return try simulations.indices.map { index in
            let order: Order = simulations[index].order
            guard order.authorizations.isEmpty || kind.hasTip else {
                throw Failure(
                    .usage, "a legacy transaction cannot carry an authorization",
                    next: "Leave out \(option: "legacy") and \(option: "gas-price")")
            }
            let transaction = Transaction(
                kind: order.authorizations.isEmpty ? kind : .delegating, chainID: session.network.chainID,
                nonce: nonces[index],
                call: order.call, gas: gasLimits[index], fees: fees, authorizations: order.authorizations)
            try namingFork { try session.network.requireAcceptable(transaction, from: account.address) }
            try transaction.checkAuthorizations(sender: account.address)
            return transaction
        }
    }

    /// The coin that is left once the fee of the highest fee bump is held back.
    private func allButFee(of transaction: Transaction, l1FeeReserve: UInt256, funds: Funds) throws -> UInt256 {
        var top: Transaction = transaction
        top.fees = try transaction.fees.bumped(times: options.feeBumps)
        let fee: UInt256 = try top.worstCaseFee().plus(l1FeeReserve)
        try namingFork { try funds.require(fee.plus(1), of: .coin, for: "the worst-case fee and anything to be sent") }
        return funds.spare(.coin).minus(fee) ?? 0
    }
}
