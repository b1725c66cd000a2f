import Codecs
import Ethereum
import Failures

/// Hands out one sender's nonces so that nothing can be paid twice. It asks neither the node nor the store.
struct NoncePlan<Record: DraftedPayment> {
    let state: NonceState<Record>
    /// The nonces of the payments that are not discarded, and those that this plan has handed out.
    private var held: Set<UInt64>
    private var cursor: UInt64
    /// Earlier payments that the person has chosen to risk paying twice.
    private var released: [Record] = []

    init(_ state: NonceState<Record>) {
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
    mutating func assign(earlier: [[Record]], options: DraftOptions) throws -> [UInt64] {
        // Orders that must reuse a nonce choose first, or another order might take the one that is safe for them.
        try tiedNonces(earlier: earlier, options: options).map { $0 ?? takeNext() }
    }

    /// The nonce that each order has to take, or nil where any free one will do.
    mutating func tiedNonces(earlier: [[Record]], options: DraftOptions) throws -> [UInt64?] {
        var tied: [UInt64?] = []
        for (index, predecessors) in earlier.enumerated() {
            let named: UInt64? = options.nonce.map { Record.sharesNonces ? $0 : $0 + UInt64(index) }
            let tie: Tie = named.map { Self.tie(to: predecessors, at: $0) } ?? tie(to: predecessors)
            if let first = tie.untied.first, !options.allowed.contains(.mayPayTwice) { throw first.riskOfPayingTwice }
            released += tie.untied
            tied.append(tie.nonce)
            if let nonce = tie.nonce, !Record.sharesNonces { try take(nonce) }
        }
        for case let nonce? in tied { try take(nonce) }
        return tied
    }

    mutating func takeNext() -> UInt64 {
        cursor = lowestFree
        held.insert(cursor)
        return cursor
    }

    /// The earlier payments that the person has allowed to be paid as well as the `drafted` ones.
    func forgiven(by drafted: [Record]) -> [Record] {
        // A row can be tied to another payee's draft by its reference or amount. Allowing that row is no consent to
        // paying the other payee twice.
        let payees = Set(drafted.map(\.transfer?.payee))
        return released.filter { payees.contains($0.transfer?.payee) }.map { payment in
            var payment: Record = payment
            payment.isDuplicateAllowed = true
            return payment
        }
    }

    /// How an order relates to the earlier payments that it repeats or corrects.
    private struct Tie {
        /// The nonce that the order must take, if any.
        var nonce: UInt64?
        /// The predecessors that could then be paid as well as the order.
        var untied: [Record] = []
    }

    /// An order takes its predecessor's nonce where it can, so that only one of the two can be mined.
    private func tie(to predecessors: [Record]) -> Tie {
        let isRetakable: (Record) -> Bool = { $0.isDiscarded && $0.isOpen && isFree($0.nonce) }
        let lowest: UInt64? = predecessors.filter(isRetakable).map(\.nonce).min()
        if let lowest, predecessors.allSatisfy(\.isOpen) { return Tie(nonce: lowest) }
        return Tie(untied: predecessors.filter { !isRetakable($0) })
    }

    /// The order takes the nonce that the person named. If a draft holds that nonce, the review says so.
    private static func tie(to predecessors: [Record], at named: UInt64) -> Tie {
        Tie(nonce: named, untied: predecessors.contains { $0.nonce == named } ? [] : predecessors)
    }

    private mutating func take(_ nonce: UInt64) throws {
        guard nonce >= state.latestNonce else {
            throw Failure(
                .nonceUsed, "nonce \(nonce) has been used; the next is \(state.latestNonce)",
                next: "Leave \(option: "nonce") out")
        }
        held.insert(nonce)
    }
}

extension NoncePlan<Payment> {
    /// The payments to store: the drafted ones, and the earlier ones that the person has allowed to be paid twice.
    func records(of drafted: [Payment]) -> [Payment] {
        let stored: [UInt64: [Payment]] = Dictionary(grouping: state.payments, by: \.nonce)
        return forgiven(by: drafted) + drafted.map { $0.succeeding(stored[$0.nonce, default: []]) }
    }
}

extension Payment {
    /// This new draft, with what it inherits from the `earlier` ones at its nonce.
    fileprivate func succeeding(_ earlier: [Payment]) -> Payment {
        (earlier.first { $0.id == id }.map(reviving) ?? self).takingOver(from: earlier)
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
        revived.status = revived.wasSigned ? old.status : .unsigned
        return revived
    }
}
