import Accounts
import Codecs
import Database
import Ethereum
import Payments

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

    /// Gives up what `reference` names, after asking the nodes about whatever of it was sent.
    @discardableResult
    package func discard(_ reference: String) throws -> Selection {
        try Discarder(store).discard(reference) { try refresh($0) }
    }
}
