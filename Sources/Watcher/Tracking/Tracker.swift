import Codecs
import Ethereum
import Node

/// Brings stored payments into line with the chain. Payments that share a nonce are always judged together.
struct Tracker {
    let watcher: Watcher
    let view: ChainView
    /// Transactions that the person says used some of the nonces.
    let hints: [Hash]

    func judge(_ slots: [Slot: [Payment]]) throws -> [Payment] {
        try judgeUsed(slots.filter { view.isUsed($0.key) })
            + judgeUnused(slots.filter { !view.isUsed($0.key) }.values.flatMap { $0 })
    }

    private func judgeUsed(_ slots: [Slot: [Payment]]) throws -> [Payment] {
        var (mined, undecided) = try receipts(
            of: slots.flatMap { slot, payments in
                payments.flatMap(\.attempts).compactMap(\.signed).distinct.map { (slot, $0) }
            })
        let unexplained: [Slot: [Payment]] = slots.filter { mined[$0.key] == nil }
        let users: [Slot: VerifiedTransaction] = try otherUsers(of: unexplained)
        mined.merge(try receipts(of: users.map { ($0, $1.signed) }).mined) { first, _ in first }
        // A transaction in a block that has no receipt yet is a matter of waiting.
        undecided.formUnion(users.keys)

        let settled: [Slot: Mined] = try markingFinal(mined)
        return slots.flatMap { slot, payments in
            if let transaction = settled[slot] { return transaction.settle(payments) }
            return undecided.contains(slot) ? payments : payments.map { $0.with(fate: .unknown) }
        }
    }

    private func receipts(of candidates: [(slot: Slot, signed: SignedTransaction)]) throws -> (
        mined: [Slot: Mined], undecided: Set<Slot>
    ) {
        let lookups: [Lookup<Receipt>] = try watcher.ask(
            each: candidates.map { .receipt(of: $0.signed.hash) }, doing: "Reading receipts")
        var mined: [Slot: Mined] = [:]
        for (candidate, lookup) in zip(candidates, lookups) {
            if let receipt = lookup.value { mined[candidate.slot] = Mined(signed: candidate.signed, receipt: receipt) }
        }
        return (mined, Set(zip(candidates, lookups).filter { $1.isUndecided }.map(\.0.slot)))
    }

    /// By the hashes that we have heard of, and failing that by a search.
    private func otherUsers(of slots: [Slot: [Payment]]) throws -> [Slot: VerifiedTransaction] {
        guard !slots.isEmpty else { return [:] }
        let hashes: [Hash] = (hints + slots.values.flatMap { $0.compactMap(\.landing?.hash) }).distinct
        let lookups = try watcher.ask(
            each: hashes.map { Query.transaction($0).and(.receipt(of: $0)) }, doing: "Reading transactions")
        var users: [Slot: VerifiedTransaction] = [:]
        for (listed, receipt) in lookups where receipt.value != nil {
            if let user = listed.value?.verified(), slots[user.slot] != nil { users[user.slot] = user }
        }
        let found = try watcher.findUsers(of: slots.keys.filter { users[$0] == nil }, upTo: view.market.head.number)
        return users.merging(found) { first, _ in first }
    }

    /// Final is for good, so the block must also be the one that the chain has at that height.
    private func markingFinal(_ mined: [Slot: Mined]) throws -> [Slot: Mined] {
        guard let finalBlock = view.finalBlock else { return mined }
        let numbers: [UInt64] = mined.values.map(\.receipt.block).filter { $0 <= finalBlock }.distinct
        let headers: [BlockHeader?] = try watcher.ask(each: numbers.map { .header($0) }, doing: "Reading blocks")
        let finalHashes = Set(headers.compactMap { $0?.hash })
        return mined.mapValues {
            Mined(signed: $0.signed, receipt: $0.receipt, isFinal: finalHashes.contains($0.receipt.blockHash))
        }
    }

    private func judgeUnused(_ payments: [Payment]) throws -> [Payment] {
        let queries: [Query<[Lookup<ListedTransaction>]>] = payments.map { payment in
            .all(payment.attempts.map { $0.hash.map(Query.transaction) ?? .just(.absent) })
        }
        return try zip(payments, watcher.ask(each: queries, doing: "Looking in the pool")).map(judgeUnused)
    }

    private func judgeUnused(_ payment: Payment, lookups: [Lookup<ListedTransaction>]) throws -> Payment {
        // A node that has not reached the payment's block yet knows less than we do.
        if let landing = payment.landing, landing.block > view.market.head.number { return payment }
        if let pooled = Array(zip(payment.attempts, lookups)).last(where: { $1.value != nil })?.0 {
            var payment: Payment = payment.with(fate: .pending)
            payment.choose(pooled)
            payment.pooled = pooled.id
            return payment
        }
        if payment.landing != nil, payment.fate != .replaced, !payment.isDiscarded, let current = payment.current,
            payment.maySend(current),
            let signed = current.signed
        {
            // Its block was replaced. The same bytes again can only ever be the same payment.
            return payment.with(fate: try watcher.node.ask(.send(signed)) == .accepted ? .pending : .dropped)
        }
        if payment.isOpen, lookups.contains(where: \.isUndecided) { return payment }
        if payment.fate != .signed, payment.current != nil { return payment.with(fate: .dropped) }
        return payment.with(fate: payment.attempts.contains { $0.signature != nil } ? .signed : .unsigned)
    }
}

extension Payment {
    /// In a state where no block is known to have used its nonce.
    func with(fate: State) -> Payment {
        var payment: Payment = self
        payment.fate = fate
        payment.landing = nil
        payment.pooled = nil
        return payment
    }
}

/// Payments as they stand now, and the chain as it was seen.
package struct Standing {
    package var payments: [Payment]
    /// Nil if there was nothing to ask the node.
    let view: ChainView?

    package init(stored payments: [Payment]) { self.init(payments: payments, view: nil) }

    init(payments: [Payment], view: ChainView?) {
        self.payments = payments
        self.view = view
    }
}

extension Watcher {
    /// Asks the node about the payments, and stores what it learns.
    @discardableResult
    package func refresh(_ payments: [Payment], hints: [Hash] = []) throws -> Standing {
        let wanted = Set(payments.filter { !$0.isFinal }.map(\.slot))
        guard !wanted.isEmpty else { return Standing(stored: payments) }
        return try store.exclusively {
            let before: [Payment] = try store.unfinishedPayments(on: network.chainID).filter {
                wanted.contains($0.slot)
            }
            let view = try ChainView(of: wanted.map(\.sender).distinct, by: self)
            let after: [Payment] = try Tracker(watcher: self, view: view, hints: hints).judge(
                Dictionary(grouping: before, by: \.slot))
            let old = Dictionary(uniqueKeysWithValues: before.map { ($0.id, $0) })
            try store.save(after.filter { old[$0.id] != $0 })
            return Standing(payments: try store.payments(withIDs: payments.map(\.id)), view: view)
        }
    }
}
