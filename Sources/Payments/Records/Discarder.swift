import Database
import Failures

/// Gives up drafts, which frees their nonces.
package struct Discarder: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// Discards what has not gone to a node, and what has failed or been replaced. It returns what was discarded.
    ///
    /// `refresh` is asked about payments that were sent, since a node may have taken or dropped them meanwhile.
    package func discard(_ reference: String, refresh: ([Payment]) throws -> Void) throws -> Selection {
        try store.exclusively {
            let sent: [Payment] = try DraftFinder(store).select(reference).paymentsToRefreshBeforeDiscarding
            if !sent.isEmpty { try refresh(sent) }
            return try markDiscarded(DraftFinder(store).select(reference).discardable())
        }
    }

    @discardableResult
    func markDiscarded(_ selection: Selection) throws -> Selection {
        var discarded: Selection = selection
        for index in discarded.payments.indices { discarded.payments[index].isDiscarded = true }
        for index in discarded.messages.indices { discarded.messages[index].isDiscarded = true }
        try database.transaction {
            try PaymentTable(store).save(discarded.payments)
            for message in discarded.messages { try MessageTable(store).save(message) }
        }
        return discarded
    }
}

extension Selection {
    var paymentsToRefreshBeforeDiscarding: [Payment] {
        payments.filter { $0.current != nil && $0.isOpen && !$0.isDiscarded }
    }

    /// The part that `discard` gives up. A batch keeps what has gone out, and a single payment that has is refused.
    func discardable() throws -> Selection {
        guard batch == nil else {
            return Selection(payments: payments.filter { $0.isUnsent || $0.failedOrReplaced }, batch: batch)
        }
        guard let sent = payments.first(where: { $0.status.isPending || $0.status.outcome == .confirmed }) else {
            return self
        }
        throw Failure(
            .alreadySent, "this payment is \(sent.state.rawValue), so discarding would not stop it",
            next: sent.isOpen ? "Use \(watcher: "cancel \(sent.id)")" : "Nothing was changed")
    }
}
