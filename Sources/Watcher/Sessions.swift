import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Payments
import Review

/// Opens a session on whichever network a piece of work needs. The commands and the page choose networks alike.
package struct Sessions {
    package let store: Store
    /// The network that was named for this once, in place of the chosen one.
    let networkName: String?
    let observer: Observer
    private let timeoutSeconds: Int

    package init(store: Store, networkName: String?, timeoutSeconds: Int, observer: Observer) {
        self.store = store
        self.networkName = networkName
        self.timeoutSeconds = timeoutSeconds
        self.observer = observer
    }

    /// The session on the network in use.
    package func current() throws -> ChainSession { try on(NetworkTable(store).network(named: networkName)) }

    package func on(_ network: Network) throws -> ChainSession {
        try ChainSession(store: store, network: network, timeoutSeconds: timeoutSeconds, observer: observer)
    }

    /// The session for something that was drafted earlier, and so knows its own chain.
    package func forChain(_ chainID: ChainID) throws -> ChainSession {
        try on(NetworkTable(store).network(forChain: chainID, named: networkName))
    }

    /// Runs `work` on each chain's share of the payments.
    @discardableResult
    package func onEachChain<Result>(of payments: [Payment], _ work: (ChainSession, [Payment]) throws -> Result) throws
        -> [Result]
    {
        try payments.map(\.chainID).distinct.map { chainID in
            try work(forChain(chainID), payments.filter { $0.chainID == chainID })
        }
    }

    /// Brings the payments up to date, each by its own chain's node.
    @discardableResult
    package func refresh(_ payments: [Payment], hints: [Hash] = []) throws -> [PaymentStatuses] {
        try onEachChain(of: payments) { try StatusUpdater($0).refresh($1, hints: hints) }
    }

    /// Brings the Safe transactions up to date, each by its own chain's node.
    @discardableResult
    package func refresh(_ proposals: [SafeProposal], hints: [Hash] = []) throws -> [SafeProposal] {
        try proposals.map(\.chainID).distinct.flatMap { chainID in
            try SafeStatusUpdater(forChain(chainID)).refresh(proposals.filter { $0.chainID == chainID }, hints: hints)
        }
    }

    /// Checks the responses against their drafts, and an owner's signature against the Safe as it is now.
    package func accept(
        _ responses: [Response], allowing allowed: Set<Finding.Code> = [],
        approveUndrafted: ([VerifiedTransaction]) throws -> Network
    ) throws -> Acceptance {
        try ResponseIntake(store).accept(
            responses, allowing: allowed, refresh: refreshAll, approveUndrafted: approveUndrafted)
    }

    /// The requests that `reference` names. The node is asked only about an owner of a Safe whom the person names.
    package func requestsToShow(_ reference: String?, for owner: Address?) throws -> [Request] {
        guard let owner else { return try DraftFinder(store).requestsToShow(reference) }
        try refreshAll(reference.map(DraftFinder(store).select) ?? DraftFinder(store).unsignedDrafts())
        let requests: [Request] = try DraftFinder(store).requestsToShow(reference, for: owner)
        for chainID in requests.compactMap(\.payload.chainID).distinct {
            try SafeOwnerCheck(forChain(chainID)).requireKeys([owner])
        }
        return requests
    }

    /// Gives up what `reference` names, after asking the nodes about whatever of it was sent.
    @discardableResult
    package func discard(_ reference: String) throws -> Selection {
        try Discarder(store).discard(reference, refresh: refreshAll)
    }

    private func refreshAll(_ selection: Selection) throws {
        try refresh(selection.payments)
        try refresh(selection.safeTransactions)
        for safe in try selection.messages.compactMap(SafeMessages(store).safeMessage).map(\.safe) {
            _ = try SafeReader(forChain(safe.chainID)).refresh(safe)
        }
    }
}
