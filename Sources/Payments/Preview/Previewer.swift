import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Node

/// Asks a node that has `eth_simulateV1` what calls would change. That takes one request, and a second if unverified
/// tokens move.
package struct Previewer: SessionClient {
    /// A longer batch would keep the person waiting, and could pass the gas that a node grants to one simulation.
    private static let mostCalls: Int = 50

    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// What a draft's transactions would change for their sender. Fee bumps and cancels are left out.
    /// Payments of coin with no gas for any code hold no surprise, so the node is asked about them only on demand.
    package func preview(of draft: Draft, isDemanded: Bool) throws -> Preview? {
        // A simulation ignores nonces, and would show a paid row being paid again.
        guard !draft.hasUsedNonces else { return nil }
        if let rows = draft.safeCalls { return try preview(for: rows.safe, sender: rows.safe, calls: rows.calls) }
        let transactions: [Transaction] = draft.requests.compactMap {
            if case .transaction(let transaction) = $0.payload { transaction } else { nil }
        }
        // An authorization changes the code that runs, and a plain call does not carry it.
        guard let sender = draft.requests.first?.from, transactions.allSatisfy(\.authorizations.isEmpty) else {
            return nil
        }
        var nonces: Set<UInt64> = []
        let originals: [Transaction] = transactions.filter { nonces.insert($0.nonce).inserted }
        guard isDemanded || originals.contains(where: { $0.gas > Fork.plainGas || !$0.call.data.isEmpty }) else {
            return nil
        }
        return try preview(for: sender, sender: sender, calls: originals.map(\.call))
    }

    /// What would change for `account` if `sender`, which may be a contract, made these calls in turn. It is nil if a
    /// call would fail, or if the node does not say. Only the store can make it throw.
    package func preview(for account: Address, sender: Address, calls: [Call]) throws -> Preview? {
        // No draft depends on a preview, so the other nodes are not tried and nobody is warned.
        guard (1...Self.mostCalls).contains(calls.count), let node = node.separately.first else { return nil }
        let known: [AssetInfo] = try TokenTable(store).currencies(on: network)
        let rule = BalanceChangeRule(account: account, wrappedCoins: known.wrappedCoins(of: network))
        do {
            let results: [SimulatedCall] = try node.ask(.simulation(of: calls, from: sender))
            guard let changes = try rule.changes(by: calls, from: sender, results: results) else { return nil }
            let stated: [Address: Denomination] = try statedDenominations(in: changes, besides: known, by: node)
            return Preview(of: account, changes: changes, known: known, stated: stated)
        } catch is Failure {
            return nil
        }
    }

    private func statedDenominations(in changes: [BalanceChange], besides known: [AssetInfo], by node: Node) throws
        -> [Address: Denomination]
    {
        let verified = Set(known.map(\.id))
        let unverified: [BalanceChange] = changes.filter { $0.item == nil && !verified.contains($0.asset) }
        let contracts: [Address] = unverified.prefix(Preview.mostInWords).compactMap(\.asset.contract)
        let stated: [Denomination] = try node.ask(.all(contracts.map(TokenLookup.statedDenomination(of:))))
        return Dictionary(keepingFirst: Array(zip(contracts, stated)))
    }
}

extension Draft {
    /// The calls that a Safe would make for its owners' requests or for an execution. It is nil for any other draft,
    /// and for a delegatecall that is no batch.
    fileprivate var safeCalls: (safe: Address, calls: [Call])? {
        let transactions: [SafeTransaction] = requests.compactMap { request in
            if case .typedData(let data) = request.payload { return SafeTransaction(data) }
            guard let outer = request.payload.transaction, let safe = outer.call.to, let chainID = outer.chainID,
                let nonce = request.claims.safeNonce
            else { return nil }
            return SafeTransaction(executedBy: outer.call.data, safe: safe, chainID: chainID, nonce: nonce)
        }.distinct
        let calls: [SafeCall] = transactions.flatMap { $0.call.batch ?? [$0.call] }
        guard let safe = transactions.first?.safe, calls.allSatisfy({ $0.operation == 0 }) else { return nil }
        return (safe, calls.map(\.call))
    }
}
