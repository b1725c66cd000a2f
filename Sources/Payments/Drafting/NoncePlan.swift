import Codecs
import Ethereum
import Failures

/// Hands out one sender's nonces so that nothing can be paid twice. It asks neither the node nor the store.
struct NoncePlan {
    let state: NonceState
    /// The nonces of the payments that are not discarded, and those that this plan has handed out.
    private var held: Set<UInt64>
    private var cursor: UInt64
    /// Earlier payments that the person has chosen to risk paying twice.
    private var released: [Payment] = []

    init(_ state: NonceState) {
        self.state = state
        held = Set(state.payments.filter { !$0.isDiscarded }.flatMap(\.nonces))
        cursor = state.pendingCount
    }

    /// The lowest nonce that nothing holds.
    var lowestFree: UInt64 {
        var nonce: UInt64 = cursor
        while !isFree(nonce) { nonce += 1 }
        return nonce
    }

    func isFree(_ nonce: UInt64) -> Bool { nonce >= state.latestNonce && !held.contains(nonce) }

    /// Whether the nonce is free both of our drafts and of the transactions in the node's pool.
    func isUnused(_ nonce: UInt64) -> Bool { nonce >= state.pendingCount && isFree(nonce) }

    /// The nonce of each order. `earlier` has, for each, the payments at risk that it repeats or corrects.
    mutating func assign(earlier: [[Payment]], options: DraftOptions) throws -> [UInt64] {
        // Orders that must reuse a nonce choose first, or another order might take the one that is safe for them.
        var tied: [UInt64?] = []
        for (index, predecessors) in earlier.enumerated() {
            let named: UInt64? = options.nonce.map { $0 + UInt64(index) }
            let tie: Tie = named.map { Self.tie(to: predecessors, at: $0) } ?? tie(to: predecessors)
            if let first = tie.untied.first, !options.allowed.contains(.mayPayTwice) { throw first.riskOfPayingTwice }
            released += tie.untied
            tied.append(try tie.nonce.map { try take($0) })
        }
        return tied.map { $0 ?? takeNext() }
    }

    /// The payments to store: the drafted ones, and the earlier ones that the person has allowed to be paid twice.
    func records(of drafted: [Payment]) -> [Payment] {
        let stored: [UInt64: [Payment]] = Dictionary(grouping: state.payments, by: \.nonce)
        // A row can be tied to another payee's draft by its reference or amount. Allowing that row is no consent to
        // paying the other payee twice.
        let payees = Set(drafted.map(\.transfer?.payee))
        let repeated: [Payment] = released.filter { payees.contains($0.transfer?.payee) }
        let forgiven: [Payment] = repeated.map { payment in
            var payment: Payment = payment
            payment.isDuplicateAllowed = true
            return payment
        }
        return forgiven + drafted.map { $0.succeeding(stored[$0.nonce, default: []]) }
    }

    /// How an order relates to the earlier payments that it repeats or corrects.
    private struct Tie {
        /// The nonce that the order must take, if any.
        var nonce: UInt64?
        /// The predecessors that could then be paid as well as the order.
        var untied: [Payment] = []
    }

    /// An order takes its predecessor's nonce where it can, so that only one of the two can be mined.
    private func tie(to predecessors: [Payment]) -> Tie {
        let isRetakable: (Payment) -> Bool = { $0.isDiscarded && $0.isOpen && isFree($0.nonce) }
        let lowest: UInt64? = predecessors.filter(isRetakable).map(\.nonce).min()
        if let lowest, predecessors.allSatisfy(\.isOpen) { return Tie(nonce: lowest) }
        return Tie(untied: predecessors.filter { !isRetakable($0) })
    }

    /// The order takes the nonce that the person named. If a draft holds that nonce, the review says so.
    private static func tie(to predecessors: [Payment], at named: UInt64) -> Tie {
        Tie(nonce: named, untied: predecessors.contains { $0.nonce == named } ? [] : predecessors)
    }

    private mutating func take(_ nonce: UInt64) throws -> UInt64 {
        guard nonce >= state.latestNonce else {
            throw Failure(
                .nonceUsed, "nonce \(nonce) has been used; the next is \(state.latestNonce)",
                next: "Leave \(option: "nonce") out")
        }
        held.insert(nonce)
        return nonce
    }

    private mutating func takeNext() -> UInt64 {
        cursor = lowestFree
        held.insert(cursor)
        return cursor
    }
}

extension Payment {
    /// This new draft, with what it inherits from the `earlier` ones at its nonce.
    fileprivate func succeeding(_ earlier: [Payment]) -> Payment {
        var heir: Payment = earlier.first { $0.id == id }.map(reviving) ?? self
        // A batch's rerun must not pay a row that this draft has taken over.
        let twins: [Payment] = earlier.filter { $0.transaction.call == transaction.call }
        heir.formerBatches = (twins.flatMap(\.formerBatches) + twins.compactMap(\.batch)).distinct
        return heir
    }

    /// This draft merged with an earlier one of the same transaction. The old attempts stay, since they may be signed.
    private func reviving(_ old: Payment) -> Payment {
        var revived: Payment = self
        revived.firstDrafted = old.firstDrafted
        let oldIDs = Set(old.attempts.map(\.id))
        revived.attempts = old.attempts + attempts.filter { !oldIDs.contains($0.id) }
        for index in revived.attempts.indices where old.isDiscarded && revived.attempts[index].isCancel {
            revived.attempts[index].isChosen = false
        }
        revived.status = revived.isSigned ? old.status : .unsigned
        return revived
    }
}
