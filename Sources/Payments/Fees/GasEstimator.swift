import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// An order as the node ran it.
struct Simulation {
    let order: Order
    let outcome: Execution<UInt64>
    let need: GasNeed
}

/// Why a transaction would fail if it were mined now. Its description completes "it would fail with".
enum PredictedFailure: CustomStringConvertible {
    case revert(reason: String)
    case shortOfGas(needed: UInt64, limit: UInt64)

    var description: String {
        switch self {
        case .revert(let reason): reason
        case .shortOfGas(let needed, let limit): "too little gas: it now needs \(needed), and its limit is \(limit)"
        }
    }
}

/// Simulates orders on the node, and gives each its gas limit.
package struct GasEstimator: SessionClient {
    static let falseToken: String = "the token returning false"

    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Runs each order on the node. One that fails is refused, unless the person has allowed that.
    func simulate(_ orders: [Order], from sender: Address, market: FeeMarket, options: DraftOptions) throws
        -> [Simulation]
    {
        let simulations: [Simulation] = try run(orders, from: sender, under: market.head)
        let problems: [String] = simulations.compactMap { $0.order.problem(with: $0.outcome) }
        if !problems.isEmpty {
            let failure = Failure(
                labelled: .simulationFailed, problems.joined(separator: "; "),
                next:
                    "Remove the cause. If it will be gone by the time this is sent, add \(allow: .simulationFailed) and \(option: "gas")"
            )
            guard options.allowed.contains(.simulationFailed) else { throw failure }
            observer.warn(failure.cause + ".")
        }
        return simulations
    }

    /// The gas of sending nothing to oneself, which is more than a plain payment's where the account has code.
    func cancelGas(of sender: Address) throws -> UInt64 {
        try run([Order(voidingNonceOf: sender)], from: sender, under: nil)[0].need.required
    }

    /// The transactions with their gas estimated afresh, for replacements whose fees are already set. No limit falls,
    /// unless `options` gives one. They are refused if they pass the network's caps. `spare` is the coin that
    /// they may take, where that is to bound the fork's room.
    func withFreshGas(
        _ transactions: [Transaction], from sender: Address, market: FeeMarket, options: DraftOptions,
        spare: UInt256 = .max
    )
        throws -> [Transaction]
    {
        let simulations: [Simulation] = try run(
            transactions.map(Order.init(repeating:)), from: sender, under: market.head)
        let limits: [UInt64] = try gasLimits(for: simulations, atPrices: transactions.map(\.fees.cap), options: options)
        let rooms: [GasRoom] = transactions.indices.map { index in
            let old: Transaction = transactions[index]
            // A call may fail now only because it waits for an earlier nonce, so it keeps the limit that it has.
            let fresh: UInt64 = simulations[index].outcome.output == nil ? 0 : limits[index]
            let limit: UInt64 = options.gas ?? max(old.gas, fresh)
            let least: UInt64 = options.gas ?? max(old.gas, simulations[index].need.required)
            return GasRoom(least: least, limit: limit, price: old.fees.cap)
        }
        let forFees: UInt256 = try spare.minus(transactions.map(\.call.value).sum()) ?? 0
        return try zip(transactions, gasLimits(of: rooms, within: forFees)).map { old, limit in
            var transaction: Transaction = old
            transaction.gas = limit
            try network.requireAcceptable(transaction, from: sender)
            return transaction
        }
    }

    /// For each transaction, why it would fail if it were mined now, or nil. Each is run alone, so one that builds on
    /// an earlier nonce may be misjudged.
    func predictedFailures(of transactions: [Transaction], from sender: Address) throws -> [PredictedFailure?] {
        let outcomes: [Execution<UInt64>] = try trials(of: transactions.map(Order.init(repeating:)), from: sender)
        return zip(transactions, outcomes).map { transaction, outcome in
            switch outcome {
            case .failed(let reason): PredictedFailure.revert(reason: reason)
            case .succeeded(let needed) where needed.isClearlyAbove(transaction.gas):
                PredictedFailure.shortOfGas(needed: needed, limit: transaction.gas)
            case .succeeded: nil
            }
        }
    }

    /// Runs each order alone, for its gas or the reason why it fails.
    func trials(of orders: [Order], from sender: Address) throws -> [Execution<UInt64>] {
        try session.ask(each: orders.map { trial(of: $0, from: sender) }, doing: "Simulating")
    }

    private func run(_ orders: [Order], from sender: Address, under head: BlockHeader?) throws -> [Simulation] {
        let answers: [Execution<UInt64>] = try session.ask(
            each: [.gasOfIdleTransaction] + orders.map { trial(of: $0, from: sender) }, doing: "Simulating")
        let rule = GasRule(
            amsterdam: network.amsterdamStatus(idleGas: answers[0].output), hasDriftingGas: network.hasDriftingGas,
            blockGasLimit: head?.gasLimit?.asUInt64)
        let recipients: [RecipientState?] = try session.ask(
            each: orders.map { rule.amsterdam == .notExpected ? .just(nil) : recipientState(of: $0, from: sender) },
            doing: "Reading the recipients")
        return zip(orders, zip(answers.dropFirst(), recipients)).map { order, found in
            Simulation(
                order: order, outcome: found.0, need: rule.need(of: order, estimate: found.0.output, recipient: found.1)
            )
        }
    }

    private func trial(of order: Order, from sender: Address) -> Query<Execution<UInt64>> {
        let gas: Query<Execution<UInt64>> = .gas(for: order.call, from: sender, authorizations: order.authorizations)
        guard order.transfer?.asset.contract != nil else { return gas }
        // Some tokens return false where others revert, and USDT returns nothing at all.
        return gas.and(.call(order.call, from: sender)).map { gas, call in
            if case .failed(let reason) = call { return .failed(reason: reason) }
            return call.word == 0 ? .failed(reason: Self.falseToken) : gas
        }
    }

    /// Asks about the recipient of a plain payment of coin to someone else. Any other order gives nil.
    private func recipientState(of order: Order, from sender: Address) -> Query<RecipientState?> {
        let call: Call = order.call
        let isPlainPayment: Bool = call.data.isEmpty && call.value > 0 && order.authorizations.isEmpty
        guard isPlainPayment, let recipient = call.to, recipient != sender else { return .just(nil) }
        let nonce: Query<UInt64> = .transactionCount(of: recipient, at: .latest)
        let balance: Query<UInt256> = .balance(of: recipient, in: .coin, at: .latest)
        return nonce.and(balance).map { RecipientState(nonce: $0.0, balance: $0.1) }
    }
}

extension Order {
    /// Says where the order stands and why it fails, or gives nil if it does not.
    func problem(with outcome: Execution<UInt64>) -> String? {
        outcome.reason.map { reason in (place.map { "\($0): " } ?? "") + "it would fail with \(reason)" }
    }

    /// A signed amount cannot shrink to pay for spare gas, so the order gets as little of it as `--amount max` does.
    fileprivate init(repeating transaction: Transaction) {
        self.init(transaction.call)
        authorizations = transaction.authorizations
        sendsAll = true
    }
}

extension UInt64 {
    /// geth stops its search when its estimate is within 1.5% of the truth.
    fileprivate func isClearlyAbove(_ limit: UInt64) -> Bool { self - self / 64 > limit }
}
