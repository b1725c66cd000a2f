import Database
import Ethereum
import Failures

/// The payments, messages and Safe transactions on every chain that are neither final nor discarded.
package struct Overview {
    /// The payments about which the node was asked.
    package private(set) var fresh: PaymentStatuses
    /// The other payments, as they were last seen.
    package private(set) var stored: PaymentStatuses
    package private(set) var messages: [Message]
    package private(set) var safeTransactions: [SafeProposal]
    package private(set) var foreign: [ForeignTransaction]

    /// Reads the overview from the store, and asks no node.
    package init(in store: Store) throws {
        try self.init(in: store, refreshed: PaymentStatuses(stored: []), foreign: [])
    }

    fileprivate init(in store: Store, refreshed: PaymentStatuses, foreign: [ForeignTransaction]) throws {
        let outstanding = try PaymentTable(store).outstandingPayments()
        let asked = Set(refreshed.payments.map(\.id))
        fresh = PaymentStatuses(payments: outstanding.filter { asked.contains($0.id) }, view: refreshed.view)
        stored = PaymentStatuses(stored: outstanding.filter { !asked.contains($0.id) })
        messages = try MessageTable(store).unsignedMessages()
        let loose: [SafeProposal] = try SafeProposalTable(store).proposalsWithLooseExecutions().filter {
            !$0.isOutstanding && $0.looseExecutions.contains(where: \.isOpen)
        }
        safeTransactions = try SafeProposalTable(store).outstandingProposals() + loose
        self.foreign = foreign
    }

    /// Drops what none of these addresses sends or signs.
    package mutating func keep(from senders: Set<Address>) {
        fresh = PaymentStatuses(payments: fresh.payments.filter { senders.contains($0.sender) }, view: fresh.view)
        stored = PaymentStatuses(stored: stored.payments.filter { senders.contains($0.sender) })
        messages = messages.filter { $0.request.from.map(senders.contains) ?? false }
        safeTransactions = safeTransactions.filter { senders.contains($0.safe) }
        foreign = foreign.filter { senders.contains($0.sender) }
    }
}

extension Overview {
    /// The payments of a chain whose status can still change. A discarded one can, since it may have been signed.
    package static func paymentsToRefresh(on chainID: ChainID, includingDiscarded: Bool, in store: Store) throws
        -> [Payment]
    {
        try PaymentTable(store).unfinishedPayments(on: chainID).filter { includingDiscarded || $0.state != .discarded }
    }
}

extension StatusUpdater {
    /// Asks the node about this network's payments and pool. Other chains' payments stay as they were last seen.
    package func overview() throws -> Overview {
        try SafeStatusUpdater(session).refreshUnfinished()
        let refreshed = try refresh(
            Overview.paymentsToRefresh(on: network.chainID, includingDiscarded: true, in: store))
        var foreign: [ForeignTransaction] = []
        do {
            foreign = try PoolInspector(session).foreignTransactions(beside: refreshed.payments)
        } catch let failure as Failure where failure.code != .database {
            // The list of our own payments is right without the node's pool.
            observer.warn("The node's pool was not checked for other wallets' transactions: \(failure.cause).")
        }
        return try Overview(in: store, refreshed: refreshed, foreign: foreign)
    }
}
