import Codecs
import Ethereum
import Failures

/// What a run of a batch has to draft, and at which nonces. It asks neither the node nor the store.
struct BatchPlan {
    let history: BatchHistory
    /// The rows that have no payment yet.
    let rows: [Payout]
    /// The batch's payments that are still open, and go out again beside the new ones.
    let open: [Payment]
    /// A nonce for each of `rows`, and then those that get a cancel.
    let nonces: [UInt64]

    /// Takes its nonces from `plan`, and refuses a file that could pay a row twice. `otherSenders` are the
    /// payments from our other addresses that may stand in for a row.
    init(
        _ payouts: [Payout], batch: String, plan: inout NoncePlan, otherSenders: [Payment], options: DraftOptions,
        coin: Denomination
    ) throws {
        history = BatchHistory(of: batch, rows: payouts, payments: plan.state.payments, otherSenders: otherSenders)
        var standing = RowMatcher(payouts, with: history.standing)
        standing.pairByReference()
        standing.pairUnreferencedByContent(in: batch)
        rows = standing.rowsLeft
        open = history.own.filter { $0.isOpen && !$0.isDiscarded }

        try history.refuseChanges(to: payouts, pairedAs: standing, coin: coin)
        if !options.allowed.contains(.mayPayTwice) {
            try history.refuseRowsPaidElsewhere(rows)
            try history.refuseEdits(rows, ofForgotten: standing.unpaired.filter { !$0.isUnsent }, coin: coin)
        }
        let predecessors: [[Payment]] = history.predecessors(of: rows, atRisk: plan.state.atRisk)
        let rowNonces: [UInt64] = try plan.assign(earlier: predecessors, options: options)
        nonces = rowNonces + plan.noncesToVoid(of: history.own, beside: rowNonces + open.map(\.nonce))
    }

    /// Those of the sender's unfinished payments that the node must be asked about before the batch is planned.
    static func paymentsToRefresh(for batch: String, among unfinished: [Payment]) -> [Payment] {
        unfinished.filter { $0.belongs(to: batch) || $0.mayHaveChanged }
    }

    var gapCount: Int { nonces.count - rows.count }

    /// The payments to emit again when there is nothing new to draft.
    var lastRequest: [Payment] {
        let lastRound: Int = history.lastRound
        return history.own.filter { $0.state != .discarded && ($0.round == lastRound || $0.isOpen) }
    }

    /// An order for each of `nonces`.
    func orders(from sender: Address) -> [Order] {
        rows.map(\.order) + Array(repeating: Order(voidingNonceOf: sender), count: gapCount)
    }

    /// The drafted payments as the batch's next round.
    func enrolling(_ payments: [Payment]) -> [Payment] {
        let round: Int = history.lastRound + 1
        return payments.map { payment in
            var payment: Payment = payment
            (payment.batch, payment.round) = (history.batch, round)
            return payment
        }
    }
}

extension BatchHistory {
    fileprivate func refuseChanges(to payouts: [Payout], pairedAs pairing: RowMatcher, coin: Denomination) throws {
        var redrafts = RowMatcher(pairing.rowsLeft, with: vacated)
        redrafts.pairByContent()
        let difference = BatchDifference(
            changed: zip(payouts, pairing.pairs).compactMap { row, payments in
                payments.contains { $0.transfer == row.transfer } ? nil : payments.first.map { (row, $0) }
            },
            added: own.isEmpty ? [] : redrafts.rowsLeft, removed: pairing.unpaired.filter(\.isUnsent), coin: coin)
        let lastRound: Int = lastRound
        try difference.refuse(
            inBatch: batch, hasUnsent: standing.contains(where: \.isUnsent),
            hasVacancy: vacated.contains { $0.round == lastRound })
    }

    fileprivate func refuseRowsPaidElsewhere(_ rows: [Payout]) throws {
        let paid: [Payment] = standIns.filter { !$0.leavesItsRowUnpaid } + otherSendersStandIns
        var same = RowMatcher(rows, with: paid)
        same.pairByContent()
        // A row that the batch never had in this form may be a correction of one that was paid elsewhere.
        var known = RowMatcher(rows, with: vacated)
        known.pairByContent()
        var corrected = RowMatcher(known.rowsLeft, with: paid)
        corrected.pairByPayee()
        guard let (row, payment) = same.firstPair ?? corrected.firstPair else { return }
        guard payment.state != .discarded else {
            throw Failure.mayPayTwice(
                row,
                "that row was drafted again from \(payment.sender) as \(payment.shortID), which was discarded "
                    + "but may have been signed",
                remedy: "Run \(watcher: "cancel \(payment.shortID)"), and wait until its nonce is used for good")
        }
        throw Failure.mayPayTwice(
            row, "that row was drafted again as \(payment.shortID), which is \(payment.state.rawValue)",
            remedy: "Take the row out")
    }

    /// A sent row that has left the file may be there still: with another amount or reference, or for a contact who
    /// has moved. `forgotten` are the payments of such rows.
    fileprivate func refuseEdits(_ rows: [Payout], ofForgotten forgotten: [Payment], coin: Denomination) throws {
        guard let anyForgotten = forgotten.first else { return }
        let forgottenByPayee = Dictionary(grouping: forgotten, by: \.transfer?.payee)
        let stillOwed: [Payment] = vacated.filter { old in
            !forgottenByPayee[old.transfer?.payee, default: []].contains { $0.mayBeVersion(of: old) }
        }
        var unsent = RowMatcher(rows, with: stillOwed)
        unsent.pairExactly()
        var samePayee = RowMatcher(unsent.rowsLeft, with: forgotten)
        samePayee.pairByPayee()
        unsent.pairByContent()
        unsent.pairByReference()
        guard let (row, payment) = samePayee.firstPair ?? unsent.rowsLeft.first.map({ ($0, anyForgotten) }) else {
            return
        }
        throw Failure.mayPayTwice(
            row, "this batch has already sent \(payment.summary(coin: coin)), which the file no longer lists",
            remedy: "Put the old row back, and pay any difference under another batch name")
    }

    /// For each row, the payments at risk that it repeats or corrects. Content comes first and the recipient next,
    /// since references get renumbered and an old signature pays whom it names.
    fileprivate func predecessors(of rows: [Payout], atRisk: [Payment]) -> [[Payment]] {
        let standingIDs = Set(standing.map(\.id))
        var matcher = RowMatcher(rows, with: atRisk.filter { !standingIDs.contains($0.id) })
        matcher.pairExactly()
        matcher.pairByContent()

        let correctable = Set((vacated + standIns).map(\.id))
        matcher.keepUnpaired { correctable.contains($0.id) }
        matcher.pairByPayeeAndReference()
        matcher.pairByPayee()

        // A mere reference or amount ties no row to a payment whose nonce another row has taken over.
        let takenOver = Set((standing + matcher.pairs.joined()).map(\.nonce))
        matcher.keepUnpaired { $0.belongs(to: batch) && !takenOver.contains($0.nonce) }
        matcher.pairByReference()
        matcher.pairByAmount()
        return matcher.pairs
    }
}

extension NoncePlan {
    /// A removed row needs a cancel if later rows would wait for its nonce, or if it is known to be signed.
    fileprivate func noncesToVoid(of earlier: [Payment], beside held: [UInt64]) -> [UInt64] {
        let removed: [Payment] = earlier.filter { $0.isOpen && isUnused($0.nonce) }
        let signed: [UInt64] = removed.filter { $0.status != .unsigned }.map(\.nonce)
        guard let highest = (held + signed).max() else { return [] }
        return removed.map(\.nonce).distinct.filter { $0 <= highest }
    }
}

extension Payment {
    /// Two rows for one payee are known to be two debts only if one run has listed both. A later run's payment, or
    /// one at the same nonce, may be the same row under another reference or amount.
    fileprivate func mayBeVersion(of other: Payment) -> Bool { round > other.round || nonce == other.nonce }
}

extension Failure {
    fileprivate static func mayPayTwice(_ row: Payout, _ reason: String, remedy: Remedy) -> Failure {
        Failure(
            labelled: .mayPayTwice, "line \(row.line) pays \(row.summary), and \(reason)",
            next: "\(remedy). Or add \(allow: .mayPayTwice)")
    }
}
