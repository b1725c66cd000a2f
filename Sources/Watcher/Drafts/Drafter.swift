import Codecs
import Envelope
import Ethereum
import Failures
import Review

/// Turns one sender's orders into payments. It is used under the store's lock.
struct Drafter {
    let watcher: Watcher
    let account: Account
    let options: DraftOptions
    let survey: Survey
    private(set) var plan: NoncePlan
    /// Earlier payments that the person has chosen to risk paying twice.
    private var released: [Payment] = []

    init(_ watcher: Watcher, from account: Account, orders: [Order], options: DraftOptions) throws {
        self.watcher = watcher
        self.account = account
        self.options = options
        survey = try watcher.survey(account.address, tokens: orders.compactMap(\.transfer?.token))
        plan = NoncePlan(survey)
    }

    /// The nonce of each order. `earlier` has, for each, the payments that it repeats or corrects.
    mutating func assignNonces(earlier: [[Payment]]) throws -> [UInt64] {
        var tied: [UInt64?] = []
        for (index, predecessors) in earlier.enumerated() {
            let named: UInt64? = options.nonce.map { $0 + UInt64(index) }
            tied.append(try nonce(tiedTo: predecessors, named: named))
        }
        return tied.map { $0 ?? plan.takeNext() }
    }

    private mutating func nonce(tiedTo predecessors: [Payment], named: UInt64?) throws -> UInt64? {
        if let named {
            if !predecessors.contains(where: { $0.nonce == named }) {
                try release(predecessors.filter(\.mayBePaidUnnoticed))
            }
            return try plan.take(named: named)
        }
        switch plan.tie(to: predecessors) {
        case .none:
            return nil
        case .nonce(let nonce):
            return plan.take(nonce)
        case .mayPayTwice(let payments):
            try release(payments)
            return nil
        }
    }

    private mutating func release(_ payments: [Payment]) throws {
        if let first = payments.first, !options.allowed.contains(.mayPayTwice) { throw first.riskOfPayingTwice }
        released += payments
    }

    /// Reviews the payments, with any that are emitted again beside them, and stores them.
    func finish(_ payments: [Payment], beside kept: [Payment] = []) throws -> Draft {
        let unstored: Draft = try again(kept, beside: payments)
        try unstored.review.refuseDangers(beyond: options.allowed)
        guard !options.isDryRun else { return unstored }

        let known = Dictionary(keepingFirst: survey.payments.map { ($0.id, $0) })
        let fresh: [Payment] = payments.filter { known[$0.id]?.isDiscarded ?? true }
        let forgiven: [Payment] = released.map { payment in
            var payment: Payment = payment
            payment.isReleased = true
            return payment
        }
        let discarded = Dictionary(grouping: survey.payments.filter(\.isDiscarded), by: \.nonce)
        let heirs: [Payment] = payments.map { $0.succeeding(discarded[$0.nonce, default: []]) }
        try watcher.store.save(forgiven + heirs.map { known[$0.id].map($0.reviving) ?? $0 })
        return Draft(requests: unstored.requests, review: unstored.review, stored: Selection(payments: fresh))
    }

    /// The request for payments that are stored already, with its review.
    func again(_ kept: [Payment], beside new: [Payment] = []) throws -> Draft {
        let requests: [Request] = (kept + new).sorted { $0.nonce < $1.nonce }.flatMap(\.requests)
        let keptIDs = Set(kept.map(\.id))
        let review: BatchReview = try watcher.store.review(
            requests, past: survey.allPayments.filter { !keptIDs.contains($0.id) },
            nextNonces: [account.address: NoncePlan(survey).lowestFree])
        return Draft(requests: requests, review: review, stored: Selection())
    }
}

extension Payment {
    /// Remembers the batches whose discarded row this pays, so that their rerun does not pay it too.
    fileprivate func succeeding(_ discarded: [Payment]) -> Payment {
        var heir: Payment = self
        let twins: [Payment] = discarded.filter { $0.transaction.call == transaction.call }
        heir.formerBatches = (twins.flatMap(\.formerBatches) + twins.compactMap(\.batch)).distinct
        return heir
    }

    /// The same transaction was drafted before. Its old attempts stay, since they may have been signed.
    fileprivate func reviving(_ old: Payment) -> Payment {
        var revived: Payment = self
        let oldIDs = Set(old.attempts.map(\.id))
        revived.attempts = old.attempts + attempts.filter { !oldIDs.contains($0.id) }
        revived.fate = old.fate
        for index in revived.attempts.indices where old.isDiscarded && revived.attempts[index].isCancel {
            revived.attempts[index].isChosen = false
        }
        revived.formerBatches = (formerBatches + old.formerBatches).distinct
        return revived
    }
}
