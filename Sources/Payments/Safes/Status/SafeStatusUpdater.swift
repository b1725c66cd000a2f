import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Brings stored Safe transactions up to date with the chain.
package struct SafeStatusUpdater: SessionClient {
    private typealias Change = (old: SafeProposal, new: SafeProposal)

    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Asks the node about the proposals, their rivals and their executions, and stores what it learns.
    @discardableResult
    package func refresh(_ proposals: [SafeProposal], hints: [Hash] = []) throws -> [SafeProposal] {
        let unfinished: [SafeProposal] = proposals.filter { !$0.isFinal }
        guard !unfinished.isEmpty else { return proposals }
        try StatusUpdater(session).refresh(unfinished.flatMap(\.executions))
        for (safe, own) in Dictionary(grouping: unfinished, by: \.safe) {
            let rivals: [[SafeProposal]] = try own.map(\.nonce).distinct.map { nonce in
                try SafeProposalTable(store).proposals(of: safe, nonces: nonce..<nonce + 1, on: network.chainID)
            }
            let first: [Change] = try assess(rivals, of: safe, asking: node, hints: hints)
            try apply(
                Recheck.settle(first, while: { $0.contains(where: SafeStatusRule.isSetback) }) { _ in
                    try assess(rivals, of: safe, asking: node, hints: hints)
                })
        }
        return try SafeProposalTable(store).proposals(withHashes: proposals.map(\.hash))
    }

    /// Brings up to date all that can still change on this chain. If there is none, the node is not asked.
    @discardableResult
    package func refreshUnfinished() throws -> [SafeProposal] {
        try refresh(SafeProposalTable(store).unfinishedProposals(on: network.chainID))
    }

    /// Asks every node once more about rows that came to nothing in a final block, before they are drafted again. One
    /// node's false receipt would pay twice, so a row that any node shows as paid becomes unknown.
    func recheckFailuresOnAllNodes(_ proposals: [SafeProposal]) throws {
        let nodes: [Node] = node.separately
        guard nodes.count > 1 else { return }
        for old in proposals where old.isFinal && old.rows.contains(where: \.failedOrReplaced) {
            let opinions: [SafeProposal] = try nodes.flatMap { try opinion(of: $0, on: old) }
            var doubted: SafeProposal = old
            for index in old.rows.indices where old.rows[index].failedOrReplaced {
                guard let paid = opinions.map({ $0.rows[index] }).first(where: \.isPaid),
                    let inclusion = old.inclusion
                else { continue }
                observer.warn("A row of \(paid.shortID) was seen as unpaid, but a node shows it as paid.")
                doubted.rows[index].status = .mined(inclusion, .unproven)
            }
            try apply([(old, doubted)])
        }
    }

    private func opinion(of node: Node, on proposal: SafeProposal) throws -> [SafeProposal] {
        do {
            return try assess([[proposal]], of: proposal.safe, asking: node, hints: []).map(\.new)
        } catch let failure as Failure where failure.isAboutServer {
            observer.warn("One node could not be asked about \(proposal.shortID): \(failure.cause).")
            return []
        }
    }

    private func assess(_ groups: [[SafeProposal]], of safe: Address, asking node: Node, hints: [Hash]) throws
        -> [Change]
    {
        let tracker = try SafeTracker(of: safe, on: network, asking: node, hints: hints)
        return try groups.flatMap { rivals in
            let evidence: SafeEvidence = try tracker.evidence(about: rivals)
            return rivals.map { ($0, SafeStatusRule.decide($0, given: evidence)) }
        }
    }

    /// The node was asked without the lock. A proposal that another command has changed since is left as it is.
    private func apply(_ changes: [Change]) throws {
        let changed: [Change] = changes.filter { $0.old != $0.new }
        guard !changed.isEmpty else { return }
        try store.exclusively {
            let table = SafeProposalTable(store)
            let fresh: [SafeProposal] = try changed.filter { try table.proposal(withHash: $0.old.hash) == $0.old }.map(
                \.new)
            // An execution that lost the race could only revert, and would hold up its sender's later nonces.
            let spent: [Payment] = fresh.filter { $0.inclusion != nil }.flatMap(\.liveExecutions).filter(\.isUnsent)
            try store.database.transaction {
                try table.save(fresh)
                try Discarder(store).markDiscarded(Selection(payments: spent))
            }
        }
    }
}
