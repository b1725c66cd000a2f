import Ethereum
import Failures
import Node

/// A payment that a node would not take.
struct Rejection {
    let payment: Payment
    let refusal: Refusal
}

extension Watcher {
    /// Hands each open payment to the node, in the order of the nonces. Doing it twice does no harm.
    package func send(_ payments: [Payment]) throws -> Standing {
        let (standing, rejections) = try offer(payments)
        for rejection in rejections { try store.note(rejection) }
        if let first = rejections.first { throw first.failure(among: standing.payments) }
        return standing
    }

    /// After a rejection the sender's later payments are kept back, since they could only wait behind it.
    func offer(_ payments: [Payment]) throws -> (standing: Standing, rejections: [Rejection]) {
        try store.exclusively {
            let before: Standing = try refresh(payments)
            guard let market = before.view?.market else { return (before, []) }
            let due: [(payment: Payment, rungs: [Attempt])] = before.payments.map { ($0, $0.rungsToSend(in: market)) }
                .filter { !$0.1.isEmpty }
            guard !due.isEmpty else { return (before, []) }
            defer { observer.progress(nil) }
            var rejections: [Rejection] = []
            for (index, (payment, rungs)) in due.enumerated()
            where !rejections.contains(where: { $0.payment.sender == payment.sender }) {
                if due.count > 1 { observer.progress("Sending: \(index + 1) of \(due.count)") }
                if let rejection = try rival(of: payment, before: rungs) ?? submit(payment, climbing: rungs) {
                    rejections.append(rejection)
                }
            }
            let after: Standing = try refresh(payments)
            // "Insufficient funds" can be the answer to a transaction that was mined a moment ago.
            let stillOpen = Set(after.payments.filter(\.isOpen).map(\.id))
            return (after, rejections.filter { stillOpen.contains($0.payment.id) })
        }
    }

    /// A payment may have left the pool because the person replaced it. Its old bytes find that out, where a higher
    /// rung would undo it.
    private func rival(of payment: Payment, before rungs: [Attempt]) throws -> Rejection? {
        guard payment.fate == .dropped, let current = payment.current, current.id != rungs.first?.id,
            let signed = current.signed, case .outbid(let refusal) = try answer(to: signed, of: payment)
        else { return nil }
        return Rejection(payment: payment, refusal: refusal)
    }

    /// Offers the attempts in turn, for as long as the node asks for a higher fee. Only on request does it outbid a
    /// transaction that is not the payment's own.
    func submit(_ payment: Payment, climbing attempts: [Attempt], outbidsRivals: Bool = false) throws -> Rejection? {
        var payment: Payment = payment
        var rejection: Rejection?
        for (attempt, signed) in attempts.compactMap({ attempt in attempt.signed.map { (attempt, $0) } }) {
            // Record, then act: the node may take the transaction and its reply still be lost.
            payment.choose(attempt)
            try store.save([payment])
            switch try answer(to: signed, of: payment) {
            case .accepted:
                payment.fate = .pending
                payment.pooled = attempt.id
                try store.save([payment])
                return nil
            case .nonceUsed:
                return nil
            case .underpriced(let refusal):
                rejection = Rejection(payment: payment, refusal: refusal)
            case .outbid(let refusal) where outbidsRivals || payment.fate == .pending:
                rejection = Rejection(payment: payment, refusal: refusal)
            case .outbid(let refusal), .refused(let refusal):
                return Rejection(payment: payment, refusal: refusal)
            }
        }
        return rejection
    }

    private func answer(to signed: SignedTransaction, of payment: Payment) throws -> Submission {
        do {
            return try node.ask(.send(signed))
        } catch let failure as Failure {
            throw Failure(
                failure.code, failure.cause,
                next:
                    "The node may have taken nonce \(payment.nonce). Do not draft it again: run this command again, which is safe"
            )
        }
    }
}

extension Payment {
    /// The signed attempts that may go out next, cheapest first. A cancel is among them only once it was asked for.
    var climbable: [Attempt] {
        let current: Attempt? = current
        return
            attempts
            .filter { $0.signature != nil && maySend($0) && $0.isCancel == (current?.isCancel ?? false) }
            .filter { attempt in
                current.map { attempt.id == $0.id || attempt.transaction.fees.canReplace($0.transaction.fees) } ?? true
            }
            .sorted { $0.transaction.fees.cap < $1.transaction.fees.cap }
    }

    /// From the lowest rung that can be mined on up. None if that rung is out already.
    fileprivate func rungsToSend(in market: FeeMarket) -> [Attempt] {
        guard isOpen, !isDiscarded else { return [] }
        let rungs: [Attempt] = climbable.fromFirstMinable(in: market)
        return fate == .pending && rungs.first?.id == pooled ? [] : rungs
    }
}

extension [Attempt] {
    /// If no rung can be mined now, the top one has the shortest wait.
    func fromFirstMinable(in market: FeeMarket) -> [Attempt] {
        Array(self[(firstIndex { $0.transaction.fees.cap >= market.threshold } ?? Swift.max(0, count - 1))...])
    }
}

extension Rejection {
    func failure(among payments: [Payment]) -> Failure {
        let sent: Int = payments.count { !$0.isUnsent }
        let progress: String = payments.count > 1 ? " (\(sent) of \(payments.count) payments are out)" : ""
        let id: String = payment.shortID
        let remedy: String =
            if case .underpriced = Submission(refusal) {
                "Raise its fee with `coldpair-watch speedup \(id)`"
            } else if case .outbid = Submission(refusal) {
                "Another transaction has its nonce. To outbid that, run `coldpair-watch speedup \(id)`"
            } else if payments.contains(where: { $0.fate == .pending && $0.nonce < payment.nonce }) {
                "If its pool is full, run this again with --wait, which sends the rest as room comes"
            } else {
                "Remove the cause and run this again, or give it up with `coldpair-watch discard \(id)`"
            }
        return Failure(
            .nodeRefused, "the node refused nonce \(payment.nonce) of \(payment.sender): \(refusal.reason)\(progress)",
            next: "The signature is stored. \(remedy)")
    }
}
