import Accounts
import Ethereum
import Failures

/// Drafts a single transaction.
package struct PaymentDrafter: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Gives the order a nonce, gas and fees, checks it, and stores it.
    /// `whenStored` runs in the transaction that stores the draft, and undoes it by throwing.
    package func draft(
        _ order: Order, from account: Account, options: DraftOptions, whenStored: (Draft) throws -> Void = { _ in }
    ) throws -> Draft {
        try store.exclusively {
            let lastSeen: [Payment] = try PaymentTable(store).unfinishedPayments(
                of: account.address, on: network.chainID)
            try StatusUpdater(session).refresh(order.paymentsToRefresh(among: lastSeen))
            if !options.allowed.contains(.mayPayTwice) { try refuseRepeat(of: order, byOthersThan: account.address) }
            var drafter = try Drafter(session, from: account, orders: [order], options: options, lastSeen: lastSeen)
            let nonces: [UInt64] = try drafter.assignNonces(earlier: [drafter.senderState.nonces.repeated(by: order)])
            try warnOfOldVersions(of: order, at: nonces, in: drafter.senderState.nonces)
            let payments: [Payment] = try drafter.price([order], at: nonces)
            guard !options.isDryRun else { return try drafter.finish(payments) }
            return try store.database.transaction {
                let draft: Draft = try drafter.finish(payments)
                try whenStored(draft)
                return draft
            }
        }
    }

    /// A draft from another address has a nonce of its own, so this one cannot take its place.
    private func refuseRepeat(of order: Order, byOthersThan sender: Address) throws {
        guard let transfer = order.transfer, transfer.amount > 0 else { return }
        let related = RelatedPayments(store)
        let abandoned: [Payment] = try related.abandoned(transfer, besides: sender, on: network.chainID)
            .filter { try $0.mayBePaidUnnoticed && !related.hasSuccessor($0) }
        guard let old = try StatusUpdater(session).refresh(abandoned).payments.first(where: \.mayBePaidUnnoticed) else {
            return
        }
        throw Failure(
            labelled: .mayPayTwice,
            "the same payment was drafted from \(old.sender) as \(old.id), and if that was signed it may be paid too",
            next: "See \(watcher: "status \(old.id)"). If it was never signed, add \(allow: .mayPayTwice)")
    }

    /// Another amount may be a correction or a new debt, and only the person knows which. They are told until they
    /// keep a later payment to that payee.
    private func warnOfOldVersions(of order: Order, at nonces: [UInt64], in state: NonceState) throws {
        for old in state.atRisk where order.mayCorrect(old) && !nonces.contains(old.nonce) {
            guard try !RelatedPayments(store).hasSuccessor(old) else { continue }
            let outcome: String =
                old.status.outcome == .confirmed ? "it has been paid" : "if it was signed it may be paid too"
            observer.warn(
                "\(old.summary(coin: network.coin)) was discarded, but \(outcome). If this draft corrects it, "
                    + "discard this one, or it pays twice. See `status \(old.shortID)`.")
        }
    }
}
