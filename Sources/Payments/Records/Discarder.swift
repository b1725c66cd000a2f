import Database
import Failures

/// Gives up drafts, which frees their nonces.
package struct Discarder: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// Discards what has not gone to a node, and what has failed or been replaced. It returns what was discarded.
    ///
    /// `refresh` is asked about what was sent or signed, since it may have been mined or dropped meanwhile.
    package func discard(_ reference: String, refresh: (Selection) throws -> Void) throws -> Selection {
        try store.exclusively {
            let named: Selection = try DraftFinder(store).select(reference)
            try named.requireWholeTransactions()
            let sent = Selection(
                payments: named.paymentsToRefreshBeforeDiscarding,
                safeTransactions: named.safeTransactions.filter { $0.isOpen && !$0.signatures.isEmpty })
            if sent.count > 0 { try refresh(sent) }
            return try markDiscarded(DraftFinder(store).select(reference).discardable())
        }
    }

    @discardableResult
    func markDiscarded(_ selection: Selection) throws -> Selection {
        var discarded: Selection = selection
        discarded.payments += selection.safeTransactions.flatMap(\.liveExecutions).filter(\.isUnsent)
        for index in discarded.payments.indices { discarded.payments[index].isDiscarded = true }
        for index in discarded.messages.indices { discarded.messages[index].isDiscarded = true }
        discarded.safeTransactions = selection.safeTransactions.map(\.discarded)
        try database.transaction {
            try SafeProposalTable(store).save(discarded.safeTransactions)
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
            return Selection(
                payments: payments.filter { $0.isUnsent || $0.failedOrReplaced },
                safeTransactions: safeTransactions.filter {
                    $0.state != .unknown && $0.rows.contains { $0.isUnsent || $0.failedOrReplaced }
                },
                batch: batch)
        }
        if let sent = safeTransactions.first(where: { [.pending, .confirmed, .final].contains($0.state) }) {
            throw Failure(
                .alreadySent, "this Safe transaction is \(sent.state.rawValue), so discarding would not stop it",
                next: sent.liveExecutions.first.map { "Use \(watcher: "cancel \($0.id)")" } ?? "Nothing was changed")
        }
        guard let sent = payments.first(where: { $0.status.isPending || $0.isPaid }) else {
            return self
        }
        throw Failure(
            .alreadySent, "this payment is \(sent.state.rawValue), so discarding would not stop it",
            next: sent.isOpen ? "Use \(watcher: "cancel \(sent.id)")" : "Nothing was changed")
    }
}

extension SafeProposal {
    /// The proposal with all given up but the rows that it has paid. The person knows of those.
    var discarded: SafeProposal {
        var proposal: SafeProposal = self
        for index in rows.indices where !rows[index].isPaid {
            proposal.rows[index].isDiscarded = true
        }
        return proposal
    }
}
