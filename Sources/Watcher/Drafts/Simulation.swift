import Codecs
import Ethereum
import Failures
import Node

extension Watcher {
    private static let plainGas: UInt64 = 21_000
    private static let authorizationGas: UInt64 = 25_000

    /// Runs each order on the node, and returns the gas limit that it gets.
    func simulate(_ orders: [Order], from sender: Address, options: DraftOptions) throws -> [UInt64] {
        let outcomes: [Execution<UInt64>] = try ask(
            each: orders.map { trial(of: $0, from: sender) }, doing: "Simulating")
        let problems: [String] = zip(orders, outcomes).compactMap { order, outcome in
            guard case .failed(let reason) = outcome else { return nil }
            return (order.place.map { "\($0): " } ?? "") + "it would fail with \(reason)"
        }
        if !problems.isEmpty {
            let failure = Failure(
                .simulationFailed, "simulation-failed: " + problems.joined(separator: "; "),
                next:
                    "Remove the cause. If it will be gone by the time this is sent, add --allow simulation-failed and --gas"
            )
            guard options.allowed.contains(.simulationFailed) else { throw failure }
            observer.warn(failure.cause + ".")
        }
        if let given = options.gas, let needed = outcomes.compactMap(\.output).max(), given < needed {
            observer.warn("The node estimates \(needed) gas. With \(given) it may fail and still cost its fee.")
        }
        return zip(orders, outcomes).map { options.gas ?? gasLimit(for: $0, estimate: $1.output) }
    }

    /// The gas of sending nothing to oneself, which is more than a plain payment's where the account has code.
    func cancelGas(of sender: Address) throws -> UInt64 {
        let order = Order(voidingNonceOf: sender)
        return gasLimit(for: order, estimate: try node.ask(trial(of: order, from: sender)).output)
    }

    private func trial(of order: Order, from sender: Address) -> Query<Execution<UInt64>> {
        let gas: Query<Execution<UInt64>> = .gas(for: order.call, from: sender, authorizations: order.authorizations)
        guard order.transfer?.token != nil else { return gas }
        // Some tokens return false where others revert, and USDT returns nothing at all.
        return gas.and(.call(order.call, from: sender)).map { gas, call in
            if case .failed(let reason) = call { return .failed(reason: reason) }
            return call.word == 0 ? .failed(reason: "the token returning false") : gas
        }
    }

    /// Unused gas costs nothing, and the state will have moved on by the time the signature is back.
    private func gasLimit(for order: Order, estimate: UInt64?) -> UInt64 {
        guard let estimate else { return 250_000 + 250 * UInt64(order.call.data.count) }
        if network.hasDriftingGas { return 2 * estimate }
        // Some nodes leave the authorizations out of their estimate.
        if !order.authorizations.isEmpty {
            return estimate + estimate / 4 + Self.authorizationGas * UInt64(order.authorizations.count)
        }
        if estimate == Self.plainGas { return estimate }
        // A recipient who empties their token balance meanwhile makes the transfer fill a fresh storage slot.
        return estimate + max(estimate / 4, order.transfer?.token == nil ? 0 : 20_000)
    }
}
