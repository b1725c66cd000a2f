import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// The nonces that an address has used since the backup that was restored.
package struct ForgottenNonces: Sendable {
    package let address: Address
    package let nonces: Range<UInt64>
    package let isSafe: Bool

    package var text: String {
        nonces.count == 1 ? "nonce \(nonces.lowerBound)" : "nonces \(nonces.lowerBound) to \(nonces.upperBound - 1)"
    }
}

/// A backup knows nothing of later payments, so whoever trusts it may make them again. After a restore each address is
/// held from drafting, on each chain, until the person has seen the nonces that it has used since.
package struct RestoreHolds: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The used nonces that the person has yet to acknowledge. Transactions that wait in the node's pool count too.
    package func forgottenNonces(of addresses: [Address]) throws -> [ForgottenNonces] {
        let holds: [(address: Address, hold: RestoreHold)] = try addresses.distinct.compactMap { address in
            try hold(on: address).map { (address, $0) }
        }
        let queries: [Query<UInt64>] = try holds.map {
            try isSafe($0.address) ? .safeNonce(of: $0.address) : .transactionCount(of: $0.address, at: .pending)
        }
        return try zip(holds, session.ask(each: queries, doing: "Reading nonces")).compactMap { held, count in
            try forgotten(by: held.address, since: held.hold, upTo: count)
        }
    }

    /// The transactions behind the last hundred of the nonces, where a sync has seen them or the node can find them.
    package func transactions(behind forgotten: ForgottenNonces) throws -> [(nonce: UInt64, BlockTransaction?)] {
        let own: Set<UInt64> = try recoveredNonces(among: forgotten)
        let nonces = Array(forgotten.nonces.reversed().lazy.filter { !own.contains($0) }.prefix(100).reversed())
        guard !forgotten.isSafe else {
            let search = SafeExecutionSearch(node: node, safe: forgotten.address, head: try node.ask(.head).number)
            return try nonces.map { ($0, try search.transaction(thatUsed: $0, on: network.chainID)) }
        }
        var hashes: [UInt64: Hash] = try NonceUseTable(store, on: network.chainID).uses(
            of: forgotten.nonces, by: forgotten.address)
        let nonceKeys: [NonceKey] = nonces.filter { hashes[$0] == nil }.map {
            NonceKey($0, of: forgotten.address, on: network.chainID)
        }
        for (nonceKey, transaction) in try NonceSearch(session).findTransactions(
            byNonce: nonceKeys, upTo: node.ask(.head).number)
        {
            hashes[nonceKey.nonce] = transaction.hash
        }
        let found: [BlockTransaction?] = try node.ask(
            .all(nonces.map { hashes[$0].map(Query.blockTransaction) ?? .just(nil) }))
        return Array(zip(nonces, found))
    }

    /// After a recovery most nonces are explained, and would hide the few that are not.
    private func recoveredNonces(among forgotten: ForgottenNonces) throws -> Set<UInt64> {
        guard try RecoveryProgress(store).hasBegun else { return [] }
        let (address, nonces) = (forgotten.address, forgotten.nonces)
        guard forgotten.isSafe else {
            let payments: [Payment] = try PaymentTable(store).payments(of: address, nonces: nonces, on: network.chainID)
            return Set(payments.filter(\.isMinedAsSigned).map(\.nonce))
        }
        let proposals: [SafeProposal] = try SafeProposalTable(store).proposals(
            of: address, nonces: nonces, on: network.chainID)
        return Set(proposals.filter(\.isExecuted).map(\.nonce))
    }

    /// Lifts the hold. A later recovery asks only about the nonces from `count` on.
    package func acknowledge(_ address: Address, upTo count: UInt64) throws {
        try table.save(
            RestoreHold(count: count, firstUnsettled: nil, wasUnmoved: false), on: address, isAcknowledged: true)
    }

    /// The first nonce that neither a backup, a recovery nor the person has accounted for.
    func firstUnaccountedNonce(of address: Address) throws -> UInt64 {
        try table.row(of: address).map { min($0.hold.count, $0.hold.firstUnsettled ?? .max) } ?? 0
    }

    /// Holds from the first nonce that the audit could not explain. With none, later ones may still be in the pool.
    func hold(after audit: NonceAudit) throws {
        let isExplained: Bool = audit.firstUnexplained == nil
        if isExplained, try table.row(of: audit.address)?.isAcknowledged == true { return }
        let hold = RestoreHold(
            count: audit.firstUnexplained ?? audit.next, firstUnsettled: nil, wasUnmoved: isExplained)
        try table.save(hold, on: audit.address, isAcknowledged: false)
    }

    /// Refuses to draft until forgotten nonces are acknowledged. `count` is the sender's next nonce by the node.
    func requireNothingForgotten(by sender: Address, count: UInt64) throws {
        guard try table.isInForce else { return }
        if let unfinished = try RecoveryProgress(store).unfinished(on: network.chainID) { throw unfinished }
        guard let hold = try hold(on: sender) else { return }
        if let forgotten = try forgotten(by: sender, since: hold, upTo: count) {
            let unknown: String =
                try RecoveryProgress(store).hasBegun
                ? "beyond what the signers' exports explain" : "since the backup that was restored"
            throw Failure(
                .restored,
                "\(sender) has used \(forgotten.text) \(unknown), so this may have been paid already",
                next: "See them with \(watcher: "acknowledge \(sender)")")
        }
        guard let kept = hold.afterDrafting(at: count) else { return try acknowledge(sender, upTo: count) }
        try table.save(kept, on: sender, isAcknowledged: false)
    }

    private func forgotten(by address: Address, since hold: RestoreHold, upTo count: UInt64) throws -> ForgottenNonces?
    {
        let explainable: Range<UInt64> = hold.explainableNonces(upTo: count)
        guard try !isSafe(address) else {
            let drafted: [SafeProposal] = try SafeProposalTable(store).proposals(
                of: address, nonces: explainable, on: network.chainID)
            return hold.forgottenNonces(upTo: count, proposals: try SafeStatusUpdater(session).refresh(drafted)).map {
                ForgottenNonces(address: address, nonces: $0, isSafe: true)
            }
        }
        let drafted: [Payment] = try PaymentTable(store).payments(of: address, nonces: explainable, on: network.chainID)
        return hold.forgottenNonces(upTo: count, payments: try StatusUpdater(session).refresh(drafted).payments).map {
            ForgottenNonces(address: address, nonces: $0, isSafe: false)
        }
    }

    private var table: RestoreHoldTable { RestoreHoldTable(store, on: network.chainID) }

    private func isSafe(_ address: Address) throws -> Bool {
        try SafeTable(store).safe(at: address, on: network.chainID) != nil
    }

    /// The address's hold, or nil if it may draft. An address that the backup never knew is held, as it may have paid.
    private func hold(on address: Address) throws -> RestoreHold? {
        guard try table.isInForce else { return nil }
        guard let row = try table.row(of: address) else {
            return RestoreHold(count: 0, firstUnsettled: nil, wasUnmoved: false)
        }
        return row.isAcknowledged ? nil : row.hold
    }
}
