import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// The payments' statuses after they were offered to a node.
package struct Delivery {
    package let statuses: PaymentStatuses
    /// The first payment of each sender that did not get into the pool.
    let rejections: [BroadcastError]

    var failure: Failure? { rejections.first?.failure(among: statuses.payments) }
}

extension [Delivery] {
    /// Why the sending has failed, if it has. After a wait every payment must be made, unless it was cancelled.
    package func failure(afterWaiting waited: Bool) -> Failure? {
        if let rejection = compactMap(\.failure).first { return rejection }
        let payments: [Payment] = flatMap(\.statuses.payments)
        let unpaid = payments.filter { payment in
            // What a site only had signed is not ours to send.
            let isUnsent: Bool = payment.state == .signed && !payment.isSignOnly
            let isNotMade: Bool =
                payment.isOnItsWay || isUnsent || [Payment.State.unsigned, .failed, .unknown].contains(payment.state)
            return payment.state == .replaced || (waited && isNotMade)
        }
        guard let first = unpaid.first else { return nil }
        let cause: String =
            payments.count == 1
            ? "the payment is \(first.state.rawValue)" : "\(unpaid.count) of \(payments.count) payments are not made"
        return Failure(.notPaid, cause, next: "\(watcher: "status") says what to do")
    }
}

/// Hands signed payments to the node.
package struct Broadcaster: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Delivers the payments, and fails if one did not get into the pool.
    package func send(_ payments: [Payment]) throws -> PaymentStatuses {
        let delivery = try deliver(payments)
        if let failure = delivery.failure { throw failure }
        return delivery.statuses
    }

    /// Hands each open payment to the node, in the order of the nonces. Doing it twice does no harm.
    package func deliver(_ payments: [Payment]) throws -> Delivery {
        try store.exclusively {
            let before = try StatusUpdater(session).refresh(payments)
            guard let view = before.view, before.payments.contains(where: { $0.isDue(in: view.market) }) else {
                return Delivery(statuses: before, rejections: [])
            }
            var preflight = Preflight(session)
            try preflight.check(before.payments, in: view)
            let offered = try offer(before.payments, in: view.market, after: preflight, watch: nil)
            let after = try StatusUpdater(session).refresh(payments)

            // A payment that a slow node did not show yet was assumed to be pending, and may turn out to be dropped.
            let believed = Set(offered.payments.filter { $0.status.isPending }.map(\.id))
            let vanished = after.payments.filter { $0.status == .dropped && believed.contains($0.id) }
            let unpooled = vanished.map { BroadcastError(payment: $0, cause: .notPooled(.noRoom)) }
            return try conclude(after, rejections: unpooled + offered.rejections)
        }
    }

    /// Keeps the rejections that still matter, and tells the sites that wait for those payments.
    func conclude(_ statuses: PaymentStatuses, rejections: [BroadcastError]) throws -> Delivery {
        let now = Dictionary(keepingFirst: statuses.payments.map { ($0.id, $0) })
        let lasting = rejections.filter { rejection in
            rejection.stillHolds(for: now[rejection.payment.id] ?? rejection.payment)
        }
        for rejection in lasting { try AwaitingDapps(store).report(rejection.refusal, ofDraft: rejection.payment.id) }
        return Delivery(statuses: statuses, rejections: lasting)
    }

    /// Sends what is due, and returns all the payments as they are then. After a rejection the sender's later payments
    /// are kept back, since they could only wait behind it. `watch` is nil unless the caller waits.
    func offer(_ payments: [Payment], in market: FeeMarket, after preflight: Preflight, watch: PoolWatch?) throws -> (
        payments: [Payment], rejections: [BroadcastError]
    ) {
        try store.exclusively {
            defer { observer.progress(nil) }
            var payments = payments
            var submitter = Submitter(session)
            var rejections: [BroadcastError] = []
            var sendersInPool: Set<Address> = []
            for index in payments.indices {
                let sender = payments[index].sender
                let isKeptBack = rejections.contains { $0.payment.sender == sender }
                if !isKeptBack, payments[index].isDue(in: market) {
                    if payments.count > 1 { observer.progress("Sending: \(index + 1) of \(payments.count)") }
                    // During a wait another command may have cancelled or discarded it.
                    payments[index] =
                        try PaymentTable(store).payments(withIDs: [payments[index].id]).first ?? payments[index]
                    let feeLevels: [Attempt] = preflight.feeLevels(of: payments[index], in: market)
                    let rejection = try offer(
                        &payments[index], at: watch?.remaining(of: feeLevels) ?? feeLevels, by: &submitter,
                        isBehindOwn: sendersInPool.contains(sender), watch: watch)
                    if let rejection { rejections.append(rejection) }
                }
                if payments[index].status.isPending { sendersInPool.insert(sender) }
            }
            return (payments, rejections)
        }
    }

    private func offer(
        _ payment: inout Payment, at feeLevels: [Attempt], by submitter: inout Submitter, isBehindOwn: Bool,
        watch: PoolWatch?
    ) throws -> BroadcastError? {
        guard let first = feeLevels.first else { return nil }
        if let rejection = try submitter.rival(of: payment, before: feeLevels) { return rejection }
        let patience: Submitter.Patience =
            if let watch {
                isBehindOwn || watch.isWatching(first) ? .untilThereIsRoom : .withoutClimbing
            } else {
                isBehindOwn ? .afterEarlierPayment : .full
            }
        return try submitter.submit(&payment, climbing: feeLevels, patience: patience)
    }
}

extension BroadcastError {
    /// "Insufficient funds" can be the answer to a transaction that was mined a moment ago, and a node can pool late.
    fileprivate func stillHolds(for now: Payment) -> Bool {
        let wasPooledAfterAll = now.status.isPending && now.status.pooledAttempt == now.current?.id
        return now.isOpen && !(refusal == nil && wasPooledAfterAll)
    }
}

extension Payment {
    /// The signed attempts that may go out next, cheapest first. A cancel is among them only once it was asked for.
    var signedFeeBumps: [Attempt] {
        let current: Attempt? = current
        return
            attempts
            .filter { $0.signature != nil && maySend($0) && $0.isCancel == (current?.isCancel ?? false) }
            .filter { attempt in
                current.map { attempt.id == $0.id || attempt.transaction.fees.canReplace($0.transaction.fees) } ?? true
            }
            .sorted { $0.transaction.fees.cap < $1.transaction.fees.cap }
    }

    /// The attempts from the lowest fee that can be mined upwards. There are none if that attempt is pending already.
    func feeLevelsToSend(in market: FeeMarket) -> [Attempt] {
        guard isOpen, !isDiscarded else { return [] }
        let feeLevels: [Attempt] = signedFeeBumps.fromFirstMinable(in: market)
        return status.isPending && feeLevels.first?.id == status.pooledAttempt ? [] : feeLevels
    }

    fileprivate func isDue(in market: FeeMarket) -> Bool { !feeLevelsToSend(in: market).isEmpty }
}

extension [Attempt] {
    /// The attempts from the first that can be mined now. If none can, the highest fee has the shortest wait.
    func fromFirstMinable(in market: FeeMarket) -> [Attempt] {
        Array(self[(firstIndex { market.takes($0.transaction.fees) } ?? Swift.max(0, count - 1))...])
    }
}
