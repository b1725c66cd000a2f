import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Review

/// What `speedup` and `cancel` did.
package struct Replacement {
    /// The payments whose replacement was signed in advance, and is now out.
    package let sent: PaymentStatuses
    /// The request for the others.
    package let draft: Draft?
}

/// Speeds up or cancels what holds a nonce.
package struct Replacer: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Outbids each open payment with a copy at a higher fee, or with a cancel. `rival` is what another wallet's
    /// transaction at the same nonce offers.
    package func replace(_ payments: [Payment], cancelling: Bool, options: DraftOptions, rival: Transaction.Fees? = nil)
        throws -> Replacement
    {
        try store.exclusively {
            let statuses = try StatusUpdater(session).refresh(payments)
            let mayVoidDiscarded = cancelling && payments.count == 1
            let open = statuses.payments.filter { $0.isOpen && (!$0.isDiscarded || mayVoidDiscarded) }
            guard let market = statuses.view?.market, !open.isEmpty else {
                throw Self.nothingToReplace(statuses.payments)
            }
            try Self.requireOneSender(of: open)
            if let discarded = open.first(where: \.isDiscarded) {
                return Replacement(
                    sent: PaymentStatuses(stored: []), draft: try void(discarded.nonceKey, options: options))
            }
            for payment in open where !cancelling { try payment.requireTransaction() }
            let ready = try readyReplacements(
                of: open, cancelling: cancelling, in: market, options: options, rival: rival)
            let unready = open.filter { ready[$0.id] == nil }
            let draft: Draft? =
                unready.isEmpty
                ? nil : try draftReplacements(of: unready, cancelling: cancelling, options: options, rival: rival)

            let due = open.filter { ready[$0.id] != nil }
            if !options.isDryRun { try send(due, climbing: ready) }
            return Replacement(sent: try StatusUpdater(session).refresh(due), draft: draft)
        }
    }

    private func send(_ payments: [Payment], climbing attempts: [UUID: [Attempt]]) throws {
        var submitter = Submitter(session)
        for var payment in payments {
            let rejection = try submitter.submit(&payment, climbing: attempts[payment.id] ?? [], outbidsRivals: true)
            if let rejection { throw rejection.failure(among: [payment]) }
        }
    }

    /// The attempts signed in advance that can replace each payment, by its id. A payment with none is left out.
    private func readyReplacements(
        of payments: [Payment], cancelling: Bool, in market: FeeMarket, options: DraftOptions, rival: Transaction.Fees?
    ) throws -> [UUID: [Attempt]] {
        let hasOwnPrice = options.feeCap != nil || options.tip != nil || options.gasPrice != nil
        guard !hasOwnPrice, options.gas == nil else { return [:] }
        var ready: [UUID: [Attempt]] = [:]
        for payment in payments {
            let attempts = payment.signedReplacements(cancelling: cancelling, in: market).filter { attempt in
                rival.map(attempt.transaction.fees.canReplace) ?? true
            }
            if !attempts.isEmpty { ready[payment.id] = attempts }
        }
        let feeLevels = payments.compactMap { ready[$0.id]?.first }.filter { !$0.isCancel }.map(\.transaction)
        let starved = try noncesShortOfGas(among: feeLevels, from: payments[0].sender, in: market)
        for payment in payments where starved.contains(payment.nonce) { ready[payment.id] = nil }
        return ready
    }

    /// A fee bump that would now run out of gas would only make the payment fail sooner.
    private func noncesShortOfGas(among feeLevels: [Transaction], from sender: Address, in market: FeeMarket) throws
        -> Set<
            UInt64
        >
    {
        let reasons = try Preflight(session).failuresIfKnown(of: feeLevels, from: sender)
        let failing: [Transaction] = zip(feeLevels, reasons).filter { $1 != nil }.map(\.0)
        guard !failing.isEmpty else { return [] }
        let fresh = try GasEstimator(session).withFreshGas(
            failing, from: sender, market: market, options: DraftOptions())
        return Set(failing.indices.filter { fresh[$0].gas > failing[$0].gas }.map { failing[$0].nonce })
    }

    /// The payments have one sender.
    private func draftReplacements(
        of payments: [Payment], cancelling: Bool, options: DraftOptions, rival: Transaction.Fees?
    )
        throws -> Draft
    {
        let senderState: SenderState = try SenderStateReader(session).senderState(payments[0].sender, tokens: [])
        let funds = try Funds(
            of: senderState.sender, balances: senderState.balances, nonces: senderState.nonces,
            replacing: Set(payments.map(\.nonce)), coin: network.coin, claimed: [])
        let attempts = try replacements(
            of: payments, cancelling: cancelling, in: senderState.market, options: options, rival: rival,
            spare: funds.spare(.coin))
        let requests = zip(payments, attempts).map { $0.request(for: $1) }

        let costs: [UInt256] = try attempts.map { try $0.transaction.worstCaseFee().plus($0.transaction.call.value) }
        do {
            try funds.require(costs.sum(), of: .coin, for: "the amount and the raised fee")
        } catch let failure as Failure where !cancelling {
            throw Failure(
                failure.code, failure.cause,
                next: "Add funds, or call it off with \(watcher: "cancel \(payments[0].shortID)") and send less")
        }
        let review: BatchReview = try DraftReviewer(store).review(
            requests, past: RelatedPayments(store).payments(bearingOn: requests),
            nextNonces: [senderState.sender: payments[0].nonce])
        try review.refuseDangers(under: options)
        if !options.isDryRun { try PaymentTable(store).save(zip(payments, attempts).map { $0.replaced(by: $1) }) }
        return Draft(requests: requests, review: review, stored: Selection())
    }

    /// One attempt for each payment, with its gas estimated afresh, since a fork or the state may have raised it.
    private func replacements(
        of payments: [Payment], cancelling: Bool, in market: FeeMarket, options: DraftOptions, rival: Transaction.Fees?,
        spare: UInt256
    ) throws -> [Attempt] {
        let sender = payments[0].sender
        let gasToCancel: UInt64 = try options.gas ?? GasEstimator(session).cancelGas(of: sender)
        let cancels: [Bool] = payments.map { cancelling || $0.current?.isCancel == true }
        let priced: [Transaction] = try zip(payments, cancels).map { payment, isCancel in
            guard isCancel || !payment.isSignOnly else {
                throw Failure(
                    .usage, "a site asked only for this signature, so coldpair never sends it",
                    next: "Have the site ask again with a higher fee")
            }
            var transaction = payment.transaction
            transaction.fees = try fees(
                outbidding: ReplacementFees(of: payment, rival: rival), isCancel: isCancel,
                isLegacy: !transaction.kind.hasTip, in: market, options: options)
            if isCancel { return transaction.cancellation(by: sender, gas: gasToCancel, fees: transaction.fees) }
            transaction.gas = max(transaction.gas, payment.current?.transaction.gas ?? 0)
            return transaction
        }
        let transactions = try GasEstimator(session).withFreshGas(
            priced, from: sender, market: market, options: options, spare: spare)
        return zip(transactions, cancels).map { Attempt($0, from: sender, isCancel: $1, isReplacement: true) }
    }

    /// A Safe transaction can have executions by several senders. Only one can succeed, so only one is worth more fee.
    private static func requireOneSender(of payments: [Payment]) throws {
        guard payments.map(\.sender).distinct.count > 1 else { return }
        let choices: [String] = payments.map { "\($0.shortID) from \($0.sender)" }
        throw Failure(
            .ambiguous, "more than one address is sending this",
            next: "Give one of the ids: \(choices.joined(separator: ", "))")
    }

    private static func nothingToReplace(_ payments: [Payment]) -> Failure {
        let cause: String =
            payments.count == 1 ? "this payment is \(payments[0].state.rawValue)" : "no payment here is open"
        return Failure(.nonceUsed, "\(cause), so there is nothing to replace", next: "See \(watcher: "status")")
    }
}

extension Payment {
    /// The payment once this attempt is the one to go out. It keeps its id and its earlier attempts.
    func replaced(by attempt: Attempt) -> Payment {
        var payment = self
        if !attempts.contains(where: { $0.id == attempt.id }) { payment.attempts.append(attempt) }
        payment.choose(attempt)
        return payment
    }

    /// The attempts that were signed in advance and outbid the one that was sent, from the first that can be mined.
    func signedReplacements(cancelling: Bool, in market: FeeMarket) -> [Attempt] {
        let out: Attempt? = current
        let candidates: [Attempt] = cancelling ? attempts.filter { $0.isCancel && $0.signature != nil } : signedFeeBumps
        let better: [Attempt] = candidates.filter { attempt in
            guard let out else { return cancelling || attempt.id != id }
            // A cancel that is out is what was asked for, as long as a block can take it.
            if cancelling, attempt.id == out.id { return market.takes(attempt.transaction.fees) }
            return attempt.transaction.fees.canReplace(out.transaction.fees)
        }
        return better.sorted { $0.transaction.fees.cap < $1.transaction.fees.cap }.fromFirstMinable(in: market)
    }
}
