import Accounts
import Ethereum
import Failures

extension GasEstimator {
    /// Each order's gas limit. `prices` has, for each order, the most that a unit of its gas may cost.
    func gasLimits(for simulations: [Simulation], atPrices prices: [UInt256], options: DraftOptions) throws -> [UInt64]
    {
        guard let given = options.gas else {
            return estimatedLimits(for: simulations, atPrices: prices, options: options)
        }
        // A site that wants only the signature gets the very transaction that it asked for.
        let mayRaise: Bool = options.isGasFromSite && !options.isSignOnly
        guard mayRaise, simulations.contains(where: \.need.hasForkRoom) else {
            try check(givenGas: given, against: simulations)
            return simulations.map { _ in given }
        }
        return zip(simulations, estimatedLimits(for: simulations, atPrices: prices, options: options)).map {
            min(max(given, $1), $0.need.ceiling)
        }
    }

    /// Room that may never be used must not be what the balance falls short of. If it is short even without the room,
    /// the limits are the least, so that the refusal names what is really needed.
    func gasLimits(of rooms: [GasRoom], within budget: UInt256) throws -> [UInt64] {
        guard let limits = try rooms.limits(within: budget) else { return rooms.map(\.least) }
        if let (room, limit) = zip(rooms, limits).first(where: { $1 < $0.limit }) {
            observer.warn(
                "The gas limit is \(limit), since the balance covers no more. At the Amsterdam fork's prices this "
                    + "could need up to \(room.limit), and would then fail and still cost its fee.")
        }
        return limits
    }

    private func estimatedLimits(for simulations: [Simulation], atPrices prices: [UInt256], options: DraftOptions)
        -> [UInt64]
    {
        // Spare gas that may never be used must not be what makes the signer call a fee high.
        let highFee: UInt256 = options.allowed.contains(.highFee) ? .max : Chain(id: network.chainID).highFee
        let budget: UInt256 = min(highFee, network.feeCap)
        let limits: [UInt64] = zip(simulations, prices).map { $0.need.limit(atPrice: $1, budget: budget) }
        let shortOfRoom = zip(simulations, limits).first { $1 < $0.need.wanted && $0.need.required < $0.need.wanted }
        if let (simulation, limit) = shortOfRoom {
            let remedy: String =
                limit == simulation.need.ceiling
                ? "The network takes no more." : "A lower --max-fee, or --allow high-fee, leaves more room."
            observer.warn(
                "The gas limit is \(limit). At the Amsterdam fork's prices this could need up to "
                    + "\(simulation.need.wanted), and would then fail and still cost its fee. \(remedy)")
        }
        return limits
    }

    private func check(givenGas given: UInt64, against simulations: [Simulation]) throws {
        if let ceiling = simulations.map(\.need.ceiling).min(), given > ceiling {
            throw Failure(
                .usage, "the gas limit \(given) is over the \(ceiling) that \(network.name) allows a transaction",
                next: "Lower \(option: "gas"), or leave it out")
        }
        let succeeded: [Simulation] = simulations.filter { $0.outcome.output != nil }
        if let needed = succeeded.compactMap(\.outcome.output).max(), given < needed {
            observer.warn("The node estimates \(needed) gas. With \(given) it may fail and still cost its fee.")
        } else if let need = succeeded.map(\.need).first(where: { $0.isRaisedByFork && given < $0.required }) {
            observer.warn(
                "After the Amsterdam fork this may need \(need.required) gas. With \(given) it would then fail and "
                    + "still cost its fee.")
        }
    }
}

extension Failure {
    /// This refusal of a fee, with a word on the fork if that is what raised the gas of one of the orders.
    func namingFork(behind simulations: [Simulation]) -> Failure {
        guard let raised = simulations.first(where: \.need.isRaisedByFork), let today = raised.outcome.output else {
            return self
        }
        return Failure(
            code, cause,
            next: """
                \(remedy). The fee counts the \(raised.need.required) gas that the Amsterdam fork may charge, where \
                today's estimate is \(today). A lower \(option: "gas") lowers it, but may fail once the fork is there
                """)
    }
}

extension Network {
    /// Refuses a transaction that a node would refuse, or that any release of the signer would call unminable.
    func requireAcceptable(_ transaction: Transaction, from sender: Address) throws {
        if let rule = transaction.brokenRule(under: .beforeAmsterdam, from: sender) {
            throw Failure(.usage, "this transaction would be refused: \(rule)", next: "Correct the gas or the fees")
        }
        let fee: UInt256 = try transaction.worstCaseFee()
        guard fee <= feeCap else {
            throw Failure(
                .usage,
                "the fee can reach \(coin.format(fee)), and the nodes of \(name) refuse more than \(coin.format(feeCap))",
                next:
                    "Lower \(option: "max-fee"), \(option: "gas") or \(option: "ladder"). If your node takes more, say so with \(command: "network add", options: "fee-cap")"
            )
        }
    }
}
