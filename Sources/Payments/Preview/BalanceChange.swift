import Accounts
import Codecs
import Ethereum
import Node

/// What an account gains or loses of one asset, on balance.
package struct BalanceChange: Equatable, Sendable {
    package let asset: AssetID
    /// An NFT's id.
    package let item: UInt256?
    package let amount: SignedAmount
}

/// Works out from the logs of simulated calls how one account's balances change.
struct BalanceChangeRule {
    let account: Address
    /// The contracts whose deposits and withdrawals move a token, as WETH's do.
    let wrappedCoins: Set<Address>

    private struct Holding: Hashable {
        let asset: AssetID
        let item: UInt256?
    }

    private struct Flow {
        let holding: Holding
        let from: Address
        let to: Address
        let amount: UInt256
    }

    /// The changes, in the order in which their assets first moved. It is nil if the results cannot be relied on:
    /// a call has failed or has no result, or the node did not trace a call's own coin. It throws on overflow.
    func changes(by calls: [Call], from sender: Address, results: [SimulatedCall]) throws -> [BalanceChange]? {
        guard results.count == calls.count, results.allSatisfy(\.succeeded) else { return nil }
        var flows: [Flow] = []
        for (call, result) in zip(calls, results) {
            let coin: [Flow] = coinFlows(in: result.logs)
            let paysCoin: Bool = call.value > 0 && call.to != sender
            if paysCoin, coin.isEmpty { return nil }
            flows += coin + tokenFlows(in: result.logs)
        }
        return try net(flows.filter { ($0.from == account) != ($0.to == account) })
    }

    private func net(_ flows: [Flow]) throws -> [BalanceChange] {
        var sums: [Holding: SignedAmount] = [:]
        for flow in flows {
            let amount = SignedAmount(flow.amount, isNegative: flow.from == account)
            sums[flow.holding] = try sums[flow.holding, default: .zero].plus(amount)
        }
        return flows.map(\.holding).distinct.compactMap { holding in
            guard let sum = sums[holding], sum != .zero else { return nil }
            return BalanceChange(asset: holding.asset, item: holding.item, amount: sum)
        }
    }

    /// From the Amsterdam fork on, the chain itself logs each payment (EIP-7708), and some nodes trace it as well.
    private func coinFlows(in logs: [Log]) -> [Flow] {
        let isLoggedByChain: Bool = logs.contains { $0.contract == TokenEvent.coinLogger }
        let source: Address = isLoggedByChain ? TokenEvent.coinLogger : SimulatedCall.coinTracer
        return logs.filter { $0.contract == source }.compactMap { log in
            let isTransfer: Bool = log.topics.count == 3 && log.topics[0] == ERC20.transferEvent.topic
            guard isTransfer, let amount = UInt256(bigEndian: log.data) else { return nil }
            return Flow(
                holding: Holding(asset: .coin, item: nil), from: Address(lastBytesOf: log.topics[1]),
                to: Address(lastBytesOf: log.topics[2]), amount: amount)
        }
    }

    private func tokenFlows(in logs: [Log]) -> [Flow] {
        let events: [TokenEvent] = logs.filter { $0.contract != SimulatedCall.coinTracer }.flatMap(TokenEvent.all)
        let wrappers: Set<Address> = wrappedCoins.subtracting(events.mintedOrBurned)
        return events.filter { $0.kind == .wrapping ? wrappers.contains($0.token) : $0.kind.isMovement }.map {
            Flow(holding: Holding(asset: .token($0.token), item: $0.item), from: $0.from, to: $0.to, amount: $0.amount)
        }
    }
}
