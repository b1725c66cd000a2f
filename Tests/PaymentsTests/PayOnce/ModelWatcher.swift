import Codecs
import Ethereum
import Failures

@testable import Payments

/// The watcher's commands, with an array for the store and a `ModelChain` for the node. This type only gathers and
/// stores. What is drafted, refused or believed is decided by the program's own rules.
struct ModelWatcher {
    var chain = ModelChain()
    /// In the store's order.
    private(set) var payments: [Payment] = []
    private var hold: RestoreHold?
    /// What the next draft offers. The same order at the same nonce and price is the very same transaction.
    var feeCap: UInt256 = 100

    typealias Backup = (payments: [Payment], hold: RestoreHold?)

    var unfinished: [Payment] { payments.filter { !$0.isFinal } }
    var backup: Backup { (payments, hold) }

    mutating func send(_ order: Order, options: DraftOptions) throws -> [Payment] {
        let lastSeen = unfinished
        refresh(order.paymentsToRefresh(among: lastSeen))
        var plan = NoncePlan(try senderState(lastSeen: lastSeen))
        let nonces = try plan.assign(earlier: [plan.state.repeated(by: order)], options: options)
        let drafted = try price([order], at: nonces, options: options)
        save(plan.records(of: drafted))
        return drafted
    }

    mutating func pay(_ rows: [Payout], batch: String, options: DraftOptions) throws -> [Payment] {
        let lastSeen = unfinished
        refresh(BatchPlan.paymentsToRefresh(for: batch, among: lastSeen))
        var nonces = NoncePlan(try senderState(lastSeen: lastSeen))
        let plan = try BatchPlan(
            rows, batch: batch, plan: &nonces, otherSenders: OtherSenders(), options: options, coin: Sample.network.coin
        )
        let drafted = plan.run.enrolling(try price(plan.orders(from: Sample.sender), at: plan.nonces, options: options))
        save(nonces.records(of: drafted))
        return drafted
    }

    mutating func discard(_ selection: Selection) throws {
        refresh(selection.paymentsToRefreshBeforeDiscarding)
        let fresh = Selection(payments: reread(selection.payments), batch: selection.batch)
        for var payment in try fresh.discardable().payments {
            payment.isDiscarded = true
            save([payment])
        }
    }

    /// Stores a response's signatures and sends their payments.
    mutating func broadcast(_ response: [Transaction], allowingDiscarded: Bool) throws {
        let answered = response.flatMap { transaction in
            payments.filter { $0.attempts.contains { $0.transaction == transaction } }.onePerNonce.map {
                (payment: $0, transaction: transaction)
            }
        }
        guard allowingDiscarded || !answered.contains(where: { $0.payment.state == .discarded }) else {
            throw Failure(.discarded, "this is an old response", next: "Sign the current request")
        }
        for (old, transaction) in answered {
            for var payment in reread([old]) {
                for attempt in payment.attempts where attempt.transaction == transaction {
                    payment.record(Sample.signature, for: attempt.id)
                }
                if payment.state == .discarded { payment.reinstate() }
                save([payment])
            }
        }
        resend(answered.map(\.payment))
    }

    mutating func resend(_ selected: [Payment]) {
        refresh(selected)
        for payment in reread(selected) where payment.isOnItsWay {
            if let attempt = payment.signedFeeBumps.first { submit(attempt, of: payment) }
        }
    }

    /// `speedup` and `cancel`. Returns the request for the signer, which is empty if a signed replacement went out.
    mutating func replace(_ selected: Payment, cancelling: Bool) throws -> [Transaction] {
        refresh([selected])
        guard var payment = reread([selected]).first, payment.isOpen else { return [] }
        if payment.isDiscarded { return cancelling ? try void(payment.nonce) : [] }
        let isCancel = cancelling || payment.current?.isCancel == true
        let out = payment.current ?? payment.attempts[0]
        let ready = payment.attempts.first {
            $0.signature != nil && $0.isCancel == isCancel && $0.transaction.fees.canReplace(out.transaction.fees)
        }
        if let ready {
            submit(ready, of: payment)
            return []
        }
        let rivals = payment.attempts.filter { !$0.isCancel || $0.isChosen }.map(\.transaction.fees)
        let highest = rivals.max { $0.cap < $1.cap } ?? out.transaction.fees
        var transaction = payment.transaction
        transaction.fees = try isCancel ? highest.raisedToReplace() : highest.bumped()
        if isCancel { transaction.call = Call(to: Sample.sender) }
        let attempt = Attempt(transaction, from: Sample.sender, isCancel: isCancel, isReplacement: true)
        if !payment.attempts.contains(where: { $0.id == attempt.id }) { payment.attempts.append(attempt) }
        payment.choose(attempt)
        save([payment])
        return [transaction]
    }

    mutating func refresh(_ selected: [Payment]) {
        for nonce in selected.filter({ !$0.isFinal }).map(\.nonce).distinct {
            let sharing = unfinished.filter { $0.nonce == nonce }
            save(StatusRule.decide(sharing, given: chain.evidence(at: nonce, for: sharing)))
        }
    }

    mutating func restore(_ backup: Backup) {
        payments = backup.payments
        let landed = payments.filter { $0.inclusion != nil }
        hold = RestoreHold(
            count: backup.hold?.count ?? landed.map { $0.nonce + 1 }.max() ?? 0,
            firstUnsettled: backup.hold.map(\.firstUnsettled) ?? landed.filter { !$0.isFinal }.map(\.nonce).min(),
            wasUnmoved: false)
    }

    /// Returns the transactions that the person is shown.
    mutating func acknowledge() -> [Transaction] {
        guard let nonces = forgottenNonces() else { return [] }
        hold = nil
        return nonces.compactMap(chain.transaction(at:))
    }

    private mutating func forgottenNonces() -> Range<UInt64>? {
        guard let hold else { return nil }
        let drafted = payments.filter { hold.explainableNonces(upTo: chain.pendingCount).contains($0.nonce) }
        refresh(drafted)
        return hold.forgottenNonces(upTo: chain.pendingCount, payments: reread(drafted))
    }

    private mutating func senderState(lastSeen: [Payment]) throws -> NonceState<Payment> {
        guard forgottenNonces() == nil else { throw Failure(.restored, "nonces are forgotten", next: "Acknowledge") }
        hold = hold?.afterDrafting(at: chain.pendingCount)
        return NonceState(
            latestNonce: chain.latestNonce, pendingCount: chain.pendingCount, payments: payments, lastSeen: lastSeen)
    }

    private mutating func void(_ nonce: UInt64) throws -> [Transaction] {
        let plan = NoncePlan(try senderState(lastSeen: []))
        guard plan.isFree(nonce) else { return [] }
        let drafted = try price([Order(voidingNonceOf: Sample.sender)], at: [nonce], options: DraftOptions())
        save(plan.records(of: drafted))
        return drafted.map(\.transaction)
    }

    private func price(_ orders: [Order], at nonces: [UInt64], options: DraftOptions) throws -> [Payment] {
        try zip(orders, nonces).map { try Sample.draft($0, nonce: $1, feeCap: feeCap, feeBumps: options.feeBumps) }
    }

    private mutating func submit(_ attempt: Attempt, of payment: Payment) {
        chain.submit(attempt.transaction)
        save([payment.pending(as: attempt)])
        refresh([payment])
    }

    private func reread(_ selected: [Payment]) -> [Payment] {
        let ids = Set(selected.map(\.id))
        return payments.filter { ids.contains($0.id) }
    }

    private mutating func save(_ changed: [Payment]) {
        let place = (payments.compactMap(\.lastDrafted).max() ?? 0) + 1
        for payment in changed.map({ $0.placed(at: place) }) {
            if let index = payments.firstIndex(where: { $0.id == payment.id }) {
                payments[index] = payment
                continue
            }
            let key = (payment.nonce, payment.id.description)
            let index = payments.firstIndex { $0.nonce >= key.0 && ($0.nonce, $0.id.description) > key }
            payments.insert(payment, at: index ?? payments.count)
        }
    }
}
