import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Review

/// Turns one sender's orders into payments. It is used under the store's lock.
package struct Drafter {
    let session: ChainSession
    let account: Account
    let options: DraftOptions
    let senderState: SenderState
    var plan: NoncePlan<Payment>
    /// The simulations that set the gas limits. There are none where the person has set the limit.
    var estimates: [Simulation] = []

    /// `lastSeen` and `related` are passed on to `SenderStateReader.senderState`.
    package init(
        _ session: ChainSession, from account: Account, orders: [Order], options: DraftOptions,
        lastSeen: [Payment] = [],
        related: [UUID] = []
    ) throws {
        self.session = session
        self.account = account
        self.options = options
        senderState = try SenderStateReader(session).senderState(
            account.address, tokens: orders.compactMap(\.transfer?.asset.contract), lastSeen: lastSeen, related: related
        )
        plan = NoncePlan(senderState)
        guard !senderState.isContract else {
            throw Failure(
                .notOurs, "\(account.address) is a contract on \(session.network.name), so no key can sign for it",
                next:
                    "If it is a Safe, use \(watcher: "safe add"). Else have its owner call it, with \(watcher: "call")"
            )
        }
        try SafeRecipients(session).check(orders)
    }

    /// The nonce of each order. `earlier` has, for each, the payments at risk that it repeats or corrects.
    package mutating func assignNonces(earlier: [[Payment]]) throws -> [UInt64] {
        try plan.assign(earlier: earlier, options: options)
    }

    /// Reviews the payments, with any that are emitted again beside them, and stores them.
    package func finish(_ payments: [Payment], beside kept: [Payment] = []) throws -> Draft {
        let unstored: Draft = try again(kept, beside: payments)
        try refuseDangers(in: unstored.review)
        warnOfForeignTransaction(aheadOf: payments)
        warnOfStuckPayment(aheadOf: payments)
        guard !options.isDryRun else { return unstored }

        let live = Set(senderState.payments.filter { !$0.isDiscarded }.map(\.id))
        try PaymentTable(session.store).save(plan.records(of: payments))
        return Draft(
            requests: unstored.requests, review: unstored.review,
            stored: Selection(payments: payments.filter { !live.contains($0.id) }))
    }

    /// Builds and reviews the requests of the stored payments `kept` and of the `new` ones. It stores nothing.
    func again(_ kept: [Payment], beside new: [Payment] = []) throws -> Draft {
        let requests: [Request] = (kept + new).sorted { $0.nonce < $1.nonce }.flatMap(\.requests)
        if requests.isEmpty {
            for payment in kept { try payment.requireTransaction() }
            throw Failure(
                .nonceUsed, "nothing is left to draft, and the recovery has no request to give again",
                next: "See \(watcher: "status")")
        }
        for payment in kept where payment.lacksTransaction {
            session.observer.warn("\(payment.shortID) is not in this request. \(payment.lackingAdvice)")
        }
        let keptIDs = Set(kept.map(\.id))
        let past: [Payment] = try RelatedPayments(session.store).payments(bearingOn: requests).filter {
            !keptIDs.contains($0.id)
        }
        let safeRows: [PastRequest] = try RelatedSafeRows(session.store).past(
            bearingOn: (kept + new).map { ($0.transfer, $0.claims.reference) }, on: session.network.chainID, besides: []
        )
        let review: BatchReview = try DraftReviewer(session.store).review(
            requests, past: past, alsoKnowing: safeRows,
            nextNonces: [account.address: NoncePlan(senderState).lowestFree])
        return Draft(requests: requests, review: review, stored: Selection(), hasUsedNonces: !kept.allSatisfy(\.isOpen))
    }

    private func refuseDangers(in review: BatchReview) throws {
        do {
            try review.refuseDangers(under: options)
        } catch let failure as Failure {
            let isForFee: Bool = review.findings.dangers(beyond: options.allowed).contains { $0.code == .highFee }
            throw isForFee ? failure.namingFork(behind: estimates) : failure
        }
    }

    private func warnOfForeignTransaction(aheadOf payments: [Payment]) {
        guard let nonce = senderState.nonces.foreignPooledNonce, payments.contains(where: { $0.nonce > nonce }) else {
            return
        }
        session.observer.warn(
            "Another wallet's transaction waits in the node's pool with nonce \(nonce), and this draft cannot be mined "
                + "before it. If it is stuck, `coldpair-watch status` says how to cancel it.")
    }

    private func warnOfStuckPayment(aheadOf payments: [Payment]) {
        guard let first = payments.map(\.nonce).min() else { return }
        let stuck: Payment? = senderState.payments.first { payment in
            guard payment.isOpen, !payment.isDiscarded, let sent = payment.current else { return false }
            let isAhead: Bool = payment.nonce >= senderState.nonces.latestNonce && payment.nonce < first
            return isAhead && !senderState.market.takes(sent.transaction.fees)
        }
        guard let stuck else { return }
        let isEnough: Bool = stuck.awaitedReplacement.map { senderState.market.takes($0.transaction.fees) } ?? false
        let remedy: String =
            (isEnough ? stuck.replacementAdvice : nil)
            ?? "`speedup \(stuck.shortID)` or `cancel \(stuck.shortID)` clears the way."
        session.observer.warn(
            "The payment \(stuck.shortID) offers less than a block takes now, and this draft cannot be mined before "
                + "it. \(remedy)")
    }
}
