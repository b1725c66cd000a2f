import Codecs
import Database
import Envelope
import Ethereum

/// One thing to be done at one nonce, with every transaction that was ever drafted to do it or to call it off.
package struct Payment: DraftedPayment, Equatable {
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

    package static let sharesNonces: Bool = false

    package let chainID: ChainID
    package let sender: Address
    package var keyHint: KeyHint
    package var claims: Claims
    /// The transactions drafted at this nonce. There is always one, and the first is the original.
    package var attempts: [Attempt]
    package var batch: String?
    package var formerBatches: [String] = []
    package var round: Int = 0
    /// What is held back for an OP-stack chain's fees outside gas.
    var l1FeeReserve: UInt256 = 0
    /// Whether a site asked for the signed bytes alone. We never send those; only a cancel may go out.
    package var isSignOnly: Bool = false
    package var status: ChainStatus = .unsigned
    package var isDiscarded: Bool = false
    package var isDuplicateAllowed: Bool = false
    package var firstDrafted: UInt64?
    package var lastDrafted: UInt64?

    package var id: UUID { attempts[0].id }
    package var occurrence: Int { 0 }
    package var transaction: Transaction { attempts[0].transaction }
    package var nonce: UInt64 { transaction.nonce }
    package var call: Call { transaction.call }
    package var transfer: Transfer? { transaction.authorizations.isEmpty ? Transfer(call) : nil }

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
        guard transaction.call.to == nil, isPaid else { return nil }
        return Address(createdBy: sender, nonce: nonce)
    }

    func maySend(_ attempt: Attempt) -> Bool { !isSignOnly || attempt.isCancel }

    /// The payment's nonce, and those that the sender's own EIP-7702 authorizations in it use up.
    package var nonces: [UInt64] {
        [nonce]
            + transaction.authorizations.filter { $0.authority == sender }.map(\.authorization.nonce).filter {
                $0 > nonce
            }
    }

    package func request(for attempt: Attempt) -> Request {
        var stated: Claims = claims
        stated.batch = batch ?? claims.batch
        return Request(
            from: sender, keyHint: keyHint, payload: .transaction(attempt.transaction),
            claims: attempt.isCancel ? Claims() : stated)
    }

    /// The requests for the payment as it was drafted, with its fee bumps and their cancel.
    package var requests: [Request] {
        let whole: [Attempt] = attempts.filter { !$0.isStandIn }
        return (attempts[0].isStandIn ? whole.filter { !$0.isCancel } : whole.filter { !$0.isReplacement }).map(request)
    }

    /// The replacement that waits for its signature, or else the payment as it was drafted.
    package var latestRequests: [Request] { awaitedReplacement.map { [request(for: $0)] } ?? requests }

    /// The attempt that `speedup` or `cancel` drafted last, until it is signed.
    var awaitedReplacement: Attempt? {
        attempts.last(where: \.isChosen).flatMap { $0.signature == nil && !$0.isStandIn ? $0 : nil }
    }

    package func worstCaseCost() throws -> UInt256 {
        try (attempts.map { try $0.transaction.worstCaseFee().plus($0.transaction.call.value) }.max() ?? 0).plus(
            l1FeeReserve)
    }
}
