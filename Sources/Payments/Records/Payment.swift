import Codecs
import Database
import Envelope
import Ethereum

/// One thing to be done at one nonce, with every transaction that was ever drafted to do it or to call it off.
package struct Payment: Equatable, Sendable {
    package enum State: String, CaseIterable, Sendable, JSONReadable, Storable {
        case unsigned
        case signed
        case pending
        case confirmed
        case final
        case failed
        case dropped
        case replaced
        case cancelled
        case discarded
        case unknown
    }

    package let chainID: ChainID
    package let sender: Address
    package var keyHint: KeyHint
    package var claims: Claims
    /// The transactions drafted at this nonce. There is always one, and the first is the original.
    package var attempts: [Attempt]
    package var batch: String?
    /// The batches in which it was drafted before, and discarded.
    var formerBatches: [String] = []
    /// Which run of its batch drafted it, from 1.
    var round: Int = 0
    /// What is held back for an OP-stack chain's fees outside gas.
    var l1FeeReserve: UInt256 = 0
    /// Whether a site asked for the signed bytes alone. We never send those; only a cancel may go out.
    package var isSignOnly: Bool = false
    /// The payment's status on the chain. `state` adds finality and discarding.
    package var status: ChainStatus = .unsigned
    package var isDiscarded: Bool = false
    /// Whether the person has chosen to pay the same again, knowing that this one may be paid too.
    var isDuplicateAllowed: Bool = false
    /// Its place in the order of drafting, which nonces do not give: a freed nonce goes to a later draft. The store
    /// sets it. All payments from release 0.1.0 share place 0.
    var firstDrafted: UInt64?
    /// The same, for the last time that it was drafted or brought back after a discard.
    var lastDrafted: UInt64?

    package var id: UUID { attempts[0].id }
    /// Enough of the id to name it in a command.
    package var shortID: String { String(id.description.prefix(8)) }
    package var transaction: Transaction { attempts[0].transaction }
    package var nonce: UInt64 { transaction.nonce }
    package var transfer: Transfer? { transaction.authorizations.isEmpty ? Transfer(transaction.call) : nil }
    package var inclusion: ChainStatus.Inclusion? { status.inclusion }
    package var isFinal: Bool { inclusion?.isFinal ?? false }

    /// The status that a person sees. Discarding does not hide a payment that is pending or has been made.
    package var state: State {
        if status.outcome == .confirmed { return isFinal ? .final : .confirmed }
        return isDiscarded && !status.isPending ? .discarded : status.state
    }

    /// Whether its nonce was still unused when the node was last asked.
    package var isOpen: Bool { isUnsent || status.isPending }
    package var isUnsent: Bool { status == .unsigned || status == .signed || status == .dropped }
    /// Whether the nonce was used and the payment not made.
    var failedOrReplaced: Bool {
        status.outcome == .failed || status.outcome == .replaced || status.outcome == .cancelled
    }

    /// The hash of the payment's own mined transaction, or else of the one that was sent or would be sent first.
    package var hash: Hash? {
        if let inclusion, status.outcome != .replaced { return inclusion.hash }
        return (current ?? attempts.first { $0.signature != nil && !$0.isCancel })?.hash
    }

    /// The best-paying of the transactions that were chosen to go out.
    package var current: Attempt? {
        attempts.filter { $0.isChosen && $0.signature != nil }.max { $0.transaction.fees.cap < $1.transaction.fees.cap }
    }

    /// The address of the contract that it has created.
    package var createdContract: Address? {
        guard transaction.call.to == nil, status.outcome == .confirmed else { return nil }
        return Address(createdBy: sender, nonce: nonce)
    }

    /// The payment with `place` for each place in the order of drafting that it lacks.
    func placed(at place: UInt64) -> Payment {
        var payment: Payment = self
        payment.firstDrafted = firstDrafted ?? place
        payment.lastDrafted = lastDrafted ?? place
        return payment
    }

    /// Takes back a discard. That is a new decision to pay, so the payment moves to the end of the order of drafting.
    mutating func reinstate() {
        isDiscarded = false
        lastDrafted = nil
    }

    func maySend(_ attempt: Attempt) -> Bool { !isSignOnly || attempt.isCancel }

    var nonceKey: NonceKey { NonceKey(nonce, of: sender, on: chainID) }

    /// The payment's nonce, and those that the sender's own EIP-7702 authorizations in it use up.
    var nonces: [UInt64] {
        [nonce]
            + transaction.authorizations.filter { $0.authority == sender }.map(\.authorization.nonce).filter {
                $0 > nonce
            }
    }

    package func request(for attempt: Attempt) -> Request {
        Request(
            from: sender, keyHint: keyHint, payload: .transaction(attempt.transaction),
            claims: attempt.isCancel ? Claims() : claims)
    }

    /// The requests for the payment as it was drafted, with its fee bumps and their cancel.
    package var requests: [Request] { attempts.filter { !$0.isReplacement }.map(request) }

    /// The replacement that waits for its signature, or else the payment as it was drafted.
    package var latestRequests: [Request] { awaitedReplacement.map { [request(for: $0)] } ?? requests }

    /// The attempt that `speedup` or `cancel` drafted last, until it is signed.
    var awaitedReplacement: Attempt? {
        attempts.last(where: \.isChosen).flatMap { $0.signature == nil ? $0 : nil }
    }

    /// The most coin that it can take from the sender.
    package func worstCaseCost() throws -> UInt256 {
        try (attempts.map { try $0.transaction.worstCaseFee().plus($0.transaction.call.value) }.max() ?? 0).plus(
            l1FeeReserve)
    }
}
