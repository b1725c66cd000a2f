import Accounts
import Codecs
import Ethereum
import Failures

/// Drafts from our other addresses, keys and Safes alike. Each has a nonce of its own, so none can be displaced.
struct OtherSenders {
    var payments: [Payment] = []
    var safeRows: [SafeRow] = []

    func filter(_ isKept: (any DraftedPayment) -> Bool) -> OtherSenders {
        OtherSenders(payments: payments.filter { isKept($0) }, safeRows: safeRows.filter { isKept($0) })
    }
}

/// Looks for the earlier drafts that a new one repeats, where no shared nonce can keep both from being paid.
struct RepeatCheck: SessionClient {
    let session: ChainSession

    init(_ session: ChainSession) { self.session = session }

    func refuseBatch(_ batch: String, ofOthersThan sender: Address) throws {
        let drafts: [any DraftedPayment] =
            try PaymentTable(store).payments(inBatch: batch)
            + SafeProposalTable(store).proposals(inBatch: batch).flatMap(\.rows) as [any DraftedPayment]
        if drafts.isEmpty { try RecoveryProgress(store).refuseAwaited(batch) }
        guard let other = drafts.first(where: { $0.sender != sender || $0.chainID != network.chainID }) else { return }
        throw Failure(
            .batchChanged, "the batch \(batch.quoted) was drafted from \(other.sender) on chain id \(other.chainID)",
            next: "Use that wallet and network, or another batch name")
    }

    /// The other senders' drafts that may have paid a row of the batch, brought up to date.
    func standIns(in scope: BatchScope?) throws -> OtherSenders {
        guard let scope else { return OtherSenders() }
        let ids: [UUID] = try RelatedPayments(store).paymentIDs(in: scope, on: network.chainID)
        return try refresh(
            RelatedPayments(store).payments(among: ids, notFrom: scope.sender),
            RelatedSafeRows(store).proposals(ofOthersIn: scope, on: network.chainID))
    }

    /// Refuses an order that another address has drafted and given up, since that draft may have been signed.
    func refuseRepeats(of orders: [Order], byOthersThan sender: Address, options: DraftOptions) throws {
        guard !options.allowed.contains(.mayPayTwice) else { return }
        for order in orders where order.claims.reference != nil || (order.transfer?.amount ?? 0) > 0 {
            let payments: [Payment] = try RelatedPayments(store).abandoned(
                like: order, besides: sender, on: network.chainID)
            let proposals: [SafeProposal] = try RelatedSafeRows(store).abandoned(
                like: order, besides: sender, on: network.chainID)
            guard !payments.isEmpty || !proposals.isEmpty else { continue }
            let fresh: OtherSenders = try refresh(
                payments.filter { try isAtRisk($0, repeatedBy: order) },
                proposals.filter { try $0.rows.contains { try isAtRisk($0, repeatedBy: order) } })
            let drafts: [any DraftedPayment] = fresh.payments + fresh.safeRows as [any DraftedPayment]
            guard let old = try drafts.first(where: { try isAtRisk($0, repeatedBy: order) }) else { continue }
            guard old.status != .signed else {
                throw Failure(
                    labelled: .mayPayTwice,
                    "the same payment was signed from \(old.sender) as \(old.id), and may be paid too",
                    next:
                        "Run \(watcher: "cancel \(old.id)"), and wait until that is final. Or add \(allow: .mayPayTwice)"
                )
            }
            throw Failure(
                labelled: .mayPayTwice,
                "the same payment was drafted from \(old.sender) as \(old.id), "
                    + "and if that was signed it may be paid too",
                next: "See \(watcher: "status \(old.id)"). If it was never signed, add \(allow: .mayPayTwice)")
        }
    }

    /// Another amount may be a correction or a new debt, and only the person knows which. They are told until they
    /// keep a later payment to that payee.
    func warnOfOldVersions(of order: Order, at nonces: [UInt64], in state: NonceState<some DraftedPayment>) throws {
        for old in state.atRisk where order.mayCorrect(old) && !nonces.contains(old.nonce) {
            guard try !RelatedPayments(store).hasSuccessor(old) else { continue }
            let outcome: String =
                old.isPaid ? "it has been paid" : "if it was signed it may be paid too"
            observer.warn(
                "\(old.summary(coin: network.coin)) was discarded, but \(outcome). If this draft corrects it, "
                    + "discard this one, or it pays twice. See `status \(old.shortID)`.")
        }
    }

    /// At another rate a price comes to another amount, so the review's `repeat-payment` cannot see it repeated.
    func warnOfPricesPaid(among rows: [Payout]) throws {
        let batches: [String] = try rows.compactMap(\.pricedDebt).compactMap { debt in
            let latest: [DraftedInBatch] =
                try RelatedPayments(store).latestBatch(settling: debt, on: network.chainID)
                + RelatedSafeRows(store).latestBatch(settling: debt, on: network.chainID)
            return latest.max { $0.place < $1.place }?.batch
        }
        for batch in batches.distinct {
            observer.warn(
                "\(pluralized(batches.count { $0 == batch }, "row pays a price", "rows pay prices")) that the batch "
                    + "\(batch.quoted) has paid, or is paying, to the same payee. See `status \(batch.asShellWord)`.")
        }
    }

    private func isAtRisk(_ old: some DraftedPayment, repeatedBy order: Order) throws -> Bool {
        guard old.mayBePaidUnnoticed else { return false }
        // A later payment to the payee may have settled an amount, but says nothing of an invoice.
        return try order.sharesReference(with: old)
            || (order.sharesDebt(with: old) && !RelatedPayments(store).hasSuccessor(old))
    }

    private func refresh(_ payments: [Payment], _ proposals: [SafeProposal]) throws -> OtherSenders {
        OtherSenders(
            payments: try StatusUpdater(session).refresh(payments).payments,
            safeRows: try SafeStatusUpdater(session).refresh(proposals).flatMap(\.rows))
    }
}
