import Envelope
import Ethereum
import Failures
import Review

/// What `speedup` and `cancel` did.
package struct Replacement {
    /// The payments whose replacement was signed in advance, and is now out.
    package let sent: Standing
    /// The request for the others.
    package let draft: Draft?
}

extension Watcher {
    /// Outbids each open payment with a dearer copy of itself, or with a cancel.
    package func replace(_ payments: [Payment], cancelling: Bool, options: DraftOptions) throws -> Replacement {
        try store.exclusively {
            let standing: Standing = try refresh(payments)
            let open: [Payment] = standing.payments.filter {
                $0.isOpen && (!$0.isDiscarded || (cancelling && payments.count == 1))
            }
            guard let market = standing.view?.market, !open.isEmpty else {
                throw Self.nothingToReplace(standing.payments)
            }
            if let discarded = open.first(where: \.isDiscarded) {
                return Replacement(sent: Standing(stored: []), draft: try void(discarded, options: options))
            }
            let hasOwnPrice: Bool = options.feeCap != nil || options.tip != nil || options.gasPrice != nil
            let ready: [(Payment, [Attempt])] = open.map {
                ($0, hasOwnPrice ? [] : $0.signedReplacements(cancelling: cancelling, in: market))
            }
            let unready: [Payment] = ready.filter { $0.1.isEmpty }.map(\.0)
            let draft: Draft? =
                unready.isEmpty ? nil : try draftReplacements(of: unready, cancelling: cancelling, options: options)

            let due: [(Payment, [Attempt])] = ready.filter { !$0.1.isEmpty && !options.isDryRun }
            for (payment, attempts) in due {
                if let rejection = try submit(payment, climbing: attempts, outbidsRivals: true) {
                    throw rejection.failure(among: [payment])
                }
            }
            return Replacement(sent: try refresh(ready.filter { !$0.1.isEmpty }.map(\.0)), draft: draft)
        }
    }

    /// A discarded draft may have been signed, and only another transaction at its nonce can make that harmless.
    private func void(_ payment: Payment, options: DraftOptions) throws -> Draft {
        var options: DraftOptions = options
        options.nonce = payment.nonce
        let order = Order(voidingNonceOf: payment.sender)
        var drafter = try Drafter(
            self, from: store.account(payment.sender.description), orders: [order], options: options)
        guard drafter.plan.isFree(payment.nonce) else {
            throw Failure(
                .usage, "another draft holds the nonce of this discarded one", next: "Sending that draft voids this one"
            )
        }
        let nonces: [UInt64] = try drafter.assignNonces(earlier: [[]])
        return try drafter.finish(drafter.price([order], at: nonces))
    }

    /// The payments have one sender.
    private func draftReplacements(of payments: [Payment], cancelling: Bool, options: DraftOptions) throws -> Draft {
        let survey: Survey = try survey(payments[0].sender, tokens: [])
        let cancelGas: UInt64 = try options.gas ?? cancelGas(of: survey.sender)
        var requests: [Request] = []
        let replaced: [Payment] = try payments.map { payment in
            let isCancel: Bool = cancelling || payment.current?.isCancel == true
            guard isCancel || !payment.isSignOnly else {
                throw Failure(
                    .usage, "a site asked only for this signature, so coldpair never sends it",
                    next: "Have the site ask again with a higher fee")
            }
            var transaction: Transaction = payment.transaction
            transaction.fees = try fees(toReplace: payment, isCancel: isCancel, market: survey.market, options: options)
            transaction.gas = options.gas ?? transaction.gas
            if isCancel {
                transaction = transaction.cancellation(by: payment.sender, gas: cancelGas, fees: transaction.fees)
            }
            let attempt = Attempt(transaction, from: payment.sender, isCancel: isCancel, isReplacement: true)
            requests.append(payment.request(for: attempt))
            var payment: Payment = payment
            if !payment.attempts.contains(where: { $0.id == attempt.id }) { payment.attempts.append(attempt) }
            payment.choose(attempt)
            return payment
        }
        let funds = Funds(survey, replacing: Set(payments.map(\.nonce)), coin: network.coin, claimed: [])
        let costs: [UInt256] = try requests.compactMap(\.payload.transaction).map {
            try $0.worstCaseFee().plus($0.call.value)
        }
        try funds.require(costs.sum(), of: nil, for: "the amount and the raised fee")
        let review: BatchReview = try store.review(
            requests, past: survey.allPayments, nextNonces: [survey.sender: payments[0].nonce])
        try review.refuseDangers(beyond: options.allowed)
        if !options.isDryRun { try store.save(replaced) }
        return Draft(requests: requests, review: review, stored: Selection())
    }

    /// Today's fees, or more if it takes more to outbid all that was signed. Unsigned replacements do not count, so
    /// asking twice gives the same request.
    private func fees(toReplace payment: Payment, isCancel: Bool, market: FeeMarket, options: DraftOptions) throws
        -> Transaction.Fees
    {
        let rivals: [Transaction.Fees] = payment.attempts
            .filter { ($0.signature != nil || !$0.isReplacement) && (!$0.isCancel || $0.isChosen) }.map(
                \.transaction.fees)
        let highest = Transaction.Fees(cap: rivals.map(\.cap).max() ?? 0, tip: rivals.map(\.tip).max() ?? 0)
        let raised: Transaction.Fees = try isCancel ? highest.raisedToReplace() : highest.raisedByRung()
        var usual = DraftOptions()
        usual.isLegacy = !payment.transaction.kind.hasTip
        let going: Transaction.Fees = try market.terms(on: network, options: usual).fees
        let tip: UInt256 = options.tip ?? max(raised.tip, going.tip)
        let cap: UInt256 = options.feeCap ?? options.gasPrice ?? max(raised.cap, going.cap, tip)
        let fees = Transaction.Fees(cap: cap, tip: usual.isLegacy ? cap : min(tip, cap))
        let out: Transaction.Fees = payment.current?.transaction.fees ?? highest
        guard fees.canReplace(out) else {
            throw Failure(
                .usage,
                "no node would take that in place of a cap of \(Denomination.gwei.format(out.cap)) and a tip of \(Denomination.gwei.format(out.tip))",
                next: "Raise both by a tenth at least, or leave the fee options out")
        }
        return fees
    }

    private static func nothingToReplace(_ payments: [Payment]) -> Failure {
        let cause: String =
            payments.count == 1 ? "this payment is \(payments[0].state.rawValue)" : "no payment here is open"
        return Failure(.nonceUsed, "\(cause), so there is nothing to replace", next: "See `coldpair-watch status`")
    }
}

extension Payment {
    /// What was signed in advance and outbids the transaction that is out, from the first that can be mined.
    fileprivate func signedReplacements(cancelling: Bool, in market: FeeMarket) -> [Attempt] {
        let out: Attempt? = current
        let candidates: [Attempt] = cancelling ? attempts.filter { $0.isCancel && $0.signature != nil } : climbable
        let better: [Attempt] = candidates.filter { attempt in
            guard let out else { return cancelling || attempt.id != id }
            // A cancel that is out is what was asked for, as long as a block can take it.
            if cancelling, attempt.id == out.id { return attempt.transaction.fees.cap >= market.threshold }
            return attempt.transaction.fees.canReplace(out.transaction.fees)
        }
        return better.sorted { $0.transaction.fees.cap < $1.transaction.fees.cap }.fromFirstMinable(in: market)
    }
}
