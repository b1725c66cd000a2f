import Codecs
import Ethereum

/// Every change of a payment's status that the chain can cause. It asks neither the node nor the store.
///
///     evidence of the nonce    the payment becomes
///     -----------------------  ----------------------------------------------------------------------------
///     unused                   pending    if the pool holds one of its transactions
///                              dropped    if one went to a node, and the pool does not hold it
///                              signed     if one is signed, and no node is known to have taken it
///                              unsigned   otherwise
///     mined                    confirmed  if that transaction makes the payment
///                              failed     if it would have, but reverted or ran out of gas
///                              unknown    if it succeeded, but no log shows most of the token arriving
///                              cancelled  if it is the payment's own cancel
///                              replaced   otherwise
///     awaiting a receipt       what it was
///     used by unknown          unknown
///
/// Any status can follow any other until its block is final, since a reorganisation makes a nonce unused again.
enum StatusRule {
    /// `payments` are all that were drafted at one nonce, discarded ones included. They keep their order.
    static func decide(_ payments: [Payment], given evidence: NonceEvidence) -> [Payment] {
        switch evidence {
        case .unused(let pool): payments.map { decide($0, in: pool) }
        case .mined(let mined): settle(payments, by: mined)
        case .awaitingReceipt: payments
        case .usedByUnknown: payments.map { $0.with(.nonceUsedByUnknown) }
        }
    }

    /// Whether the node no longer shows what it showed before. One of the nodes behind a URL may only be lagging, so
    /// such a change is believed when later answers agree.
    static func isSetback(from old: Payment, to new: Payment) -> Bool {
        guard new.inclusion == nil else { return false }
        return old.inclusion != nil || (old.status.isPending && !new.status.isPending)
    }

    /// The transaction to send again because its block was replaced. The same bytes can only be the same payment.
    static func attemptToResend(from old: Payment, to new: Payment) -> Attempt? {
        let hadOwnBlock = old.inclusion != nil && old.status.outcome != .replaced
        guard hadOwnBlock, new.status == .dropped, !new.isDiscarded else { return nil }
        return new.current.flatMap { new.maySend($0) ? $0 : nil }
    }

    private static func decide(_ payment: Payment, in pool: PoolEvidence) -> Payment {
        // A node that has not reached the payment's block yet knows less than we do.
        if let inclusion = payment.inclusion, inclusion.block > pool.head { return payment }
        if let pooled = payment.attempts.last(where: { pool.pooled.contains($0.id) }) {
            return payment.pending(as: pooled)
        }
        let isUndecided = payment.attempts.contains { pool.undecided.contains($0.id) }
        if payment.isOpen, isUndecided { return payment }

        let wasTakenByNode = payment.current != nil && payment.status != .signed
        if wasTakenByNode { return payment.with(.dropped) }
        return payment.with(payment.wasSigned ? .signed : .unsigned)
    }

    private static func settle(_ payments: [Payment], by mined: Mined) -> [Payment] {
        let inclusion = ChainStatus.Inclusion(hash: mined.signed.hash, block: mined.block, isFinal: mined.isFinal)
        var payments: [Payment] = payments
        for index in payments.indices { payments[index].learn(mined.signed.transaction) }
        let made = Set(paymentsMade(by: mined.signed.transaction, among: payments).map(\.id))
        return payments.map { payment in
            var payment = payment
            let own = payment.attempts.firstIndex { $0.transaction == mined.signed.transaction }
            if let own {
                payment.attempts[own].signature = mined.signed.signature
                payment.attempts[own].isChosen = true
            }
            if made.contains(payment.id) { return payment.with(status(of: payment, madeBy: mined, at: inclusion)) }
            let isOwnCancel = own.map { payment.attempts[$0].isCancel } ?? false
            return payment.with(.mined(inclusion, isOwnCancel ? .cancelled : .replaced))
        }
    }

    /// The same call at another fee or gas limit is still the same payment, and calling it replaced would invite paying
    /// again. Where several drafts are alike, the transaction counts for the one that was not given up.
    private static func paymentsMade(by transaction: Transaction, among payments: [Payment]) -> [Payment] {
        let alike = payments.filter { $0.transaction.intent == transaction.intent }
        let live = alike.filter { !$0.isDiscarded }
        let owners = alike.filter { $0.attempts.contains { $0.transaction == transaction } }
        return [live, owners].first { !$0.isEmpty } ?? alike
    }

    /// A token can return false, do nothing or take a tax, all without reverting. Only its logs show what arrived.
    private static func status(of payment: Payment, madeBy mined: Mined, at inclusion: ChainStatus.Inclusion)
        -> ChainStatus
    {
        var inclusion = inclusion
        inclusion.ranOutOfGas = mined.ranOutOfGas
        guard mined.succeeded else { return .mined(inclusion, .failed) }
        guard let transfer = payment.transfer, transfer.asset != .coin else { return .mined(inclusion, .confirmed) }
        guard let received = mined.amountReceived(of: transfer) else { return .mined(inclusion, .unproven) }
        return ChainStatus(receiving: received, of: transfer.amount, at: inclusion)
    }
}

extension Payment {
    /// The payment once a node's pool holds this attempt.
    func pending(as attempt: Attempt) -> Payment {
        var payment = with(.pending(attempt: attempt.id))
        payment.choose(attempt)
        return payment
    }
}
