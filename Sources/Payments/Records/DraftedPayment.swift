import Codecs
import Envelope
import Ethereum

/// What the rules against paying twice know of a payment. A `Payment` has a nonce to itself, and a `SafeRow` shares one
/// with the other rows of its Safe transaction. The rules are the same for both.
package protocol DraftedPayment: Settling, Sendable {
    static var sharesNonces: Bool { get }

    /// The id of the draft that holds it.
    var id: UUID { get }
    /// How many equal calls come before it in that draft.
    var occurrence: Int { get }
    var chainID: ChainID { get }
    var sender: Address { get }
    var nonce: UInt64 { get }
    /// All the nonces that it uses up.
    var nonces: [UInt64] { get }
    var call: Call { get }

    var claims: Claims { get set }
    var batch: String? { get set }
    /// Which run of its batch drafted it, from 1.
    var round: Int { get set }
    /// The batches in which it was drafted before, and discarded.
    var formerBatches: [String] { get set }
    /// Its place in the order of drafting, which nonces do not give: a freed nonce goes to a later draft. The store
    /// sets it. All payments from release 0.1.0 share place 0.
    var firstDrafted: UInt64? { get set }
    /// The same, for the last time that it was drafted or brought back after a discard.
    var lastDrafted: UInt64? { get set }

    /// Its status on the chain. `state` adds finality and discarding.
    var status: ChainStatus { get set }
    var isDiscarded: Bool { get set }
    /// Whether the person has chosen to pay the same again, knowing that this one may be paid too.
    var isDuplicateAllowed: Bool { get set }

    /// The most coin that it can take from the sender.
    func worstCaseCost() throws -> UInt256
}

/// Tells one payment from all others, also within one draft.
struct PaymentKey: Hashable {
    let id: UUID
    let call: Call
    let occurrence: Int
}

extension DraftedPayment {
    /// Enough of the id to name it in a command.
    package var shortID: String { String(id.description.prefix(8)) }
    package var inclusion: ChainStatus.Inclusion? { status.inclusion }
    package var isFinal: Bool { inclusion?.isFinal ?? false }

    /// The status that a person sees. Discarding does not hide a payment that is pending or has been made.
    package var state: Payment.State {
        if isPaid { return isFinal ? .final : .confirmed }
        return isDiscarded && !status.isPending ? .discarded : status.state
    }

    /// Whether its nonce was still unused when the node was last asked.
    package var isOpen: Bool { isUnsent || status.isPending }
    package var isUnsent: Bool { status == .unsigned || status == .signed || status == .dropped }

    /// Whether the nonce was used and the payment not made.
    package var failedOrReplaced: Bool {
        status.outcome == .failed || status.outcome == .replaced || status.outcome == .cancelled
    }

    package var isPaid: Bool { status.outcome == .confirmed }

    /// Whether it was given up, or has lost its nonce without paying.
    var cameToNothing: Bool { state == .discarded || failedOrReplaced }

    var key: PaymentKey { PaymentKey(id: id, call: call, occurrence: occurrence) }
    var nonceKey: NonceKey { NonceKey(nonce, of: sender, on: chainID) }

    func with(_ status: ChainStatus) -> Self {
        var payment: Self = self
        payment.status = status
        return payment
    }

    /// The payment with `place` for each place in the order of drafting that it lacks.
    func placed(at place: UInt64) -> Self {
        var payment: Self = self
        payment.firstDrafted = firstDrafted ?? place
        payment.lastDrafted = lastDrafted ?? place
        return payment
    }

    /// Takes back a discard. That is a new decision to pay, so the payment moves to the end of the order of drafting.
    mutating func reinstate() {
        isDiscarded = false
        lastDrafted = nil
    }

    /// This new draft, with the batches whose rows it takes over from the `earlier` drafts at its nonce. A rerun of
    /// those must not pay it again.
    func takingOver(from earlier: [Self]) -> Self {
        var heir: Self = self
        let twins: [Self] = earlier.filter { $0.call == call || $0.sharesDebt(with: self) }
        heir.formerBatches = (twins.flatMap(\.formerBatches) + twins.compactMap(\.batch)).distinct
        return heir
    }
}
