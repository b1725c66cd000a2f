import Ethereum
import Failures

/// The rows that one run of a batch has to draft. It asks neither the node nor the store.
struct BatchRun<Record: DraftedPayment> {
    let history: BatchHistory<Record>
    /// The rows that have no payment yet.
    let rows: [Payout]
    /// For each of `rows`, the payments at risk that it repeats or corrects.
    let predecessors: [[Record]]
    /// The batch's payments that are still open, and go out again beside the new ones.
    let open: [Record]
    /// How many unsent rows were drafted at another rate than this run's, and stay as they are.
    private let otherRateCount: Int

    /// Refuses a file that could pay a row twice. `otherSenders` are the payments from our other addresses that may
    /// stand in for a row.
    init(
        _ payouts: [Payout], batch: String, state: NonceState<Record>, otherSenders: OtherSenders,
        options: DraftOptions, coin: Denomination
    ) throws {
        history = BatchHistory(of: batch, rows: payouts, payments: state.payments, otherSenders: otherSenders)
        var standing = RowMatcher(payouts, with: history.standing)
        standing.pairByReference()
        standing.pairUnreferencedByContent(in: batch)
        rows = standing.rowsLeft
        open = history.own.filter { $0.isOpen && !$0.isDiscarded }
        otherRateCount = zip(payouts, standing.pairs).count { row, payments in
            payments.contains(where: \.isUnsent) && !payments.contains { $0.transfer == row.transfer }
        }

        try history.refuseMovedNames(in: payouts)
        try history.refuseChanges(to: payouts, pairedAs: standing, coin: coin)
        if !options.allowed.contains(.mayPayTwice) {
            try history.refuseRowsPaidElsewhere(rows)
            try history.refuseEdits(rows, ofForgotten: standing.unpaired.filter { !$0.isUnsent }, coin: coin)
        }
        predecessors = try history.addingInvoices(
            to: history.predecessors(of: rows, atRisk: state.atRisk), of: rows, atRisk: state.atRisk, options: options)
    }

    /// The payments to emit again when there is nothing new to draft.
    var lastRequest: [Record] {
        let lastRound: Int = history.lastRound
        let last: [Record] = history.own.filter { $0.state != .discarded && ($0.round == lastRound || $0.isOpen) }
        // An earlier round may have been mined in place of the last, which was discarded.
        return last.isEmpty ? history.standing : last
    }

    /// The drafted payments as the batch's next round.
    func enrolling(_ payments: [Record]) -> [Record] {
        let round: Int = history.lastRound + 1
        return payments.map { payment in
            var payment: Record = payment
            (payment.batch, payment.round) = (history.batch, round)
            return payment
        }
    }

    /// What the person should know of a batch that was run before. `gapCount` nonces get nothing but a cancel.
    func warnings(gapCount: Int) -> [String] {
        let earlier: [Record] = history.own
        guard !earlier.isEmpty else { return [] }
        let paid: Int = earlier.count { $0.isPaid && $0.claims.reference != nil }
        let drafted: String =
            rows.isEmpty ? "No row is drafted anew" : "\(pluralized(rows.count, "row is", "rows are")) drafted anew"
        var warnings = ["This batch was run before, and \(pluralized(paid, "row is", "rows are")) paid. \(drafted)."]
        if otherRateCount > 0 {
            warnings.append(
                "Drafted at another rate, and left so: \(pluralized(otherRateCount, "row")). "
                    + "`discard` the batch first to give its unsent rows this rate.")
        }
        let held: Int = earlier.count {
            ($0.failedOrReplaced && !$0.isFinal && !$0.isDiscarded) || $0.state == .unknown
        }
        if held > 0 {
            warnings.append(
                "Not drafted again: \(pluralized(held, "row")) whose outcome is not final or not known. See `status`.")
        }
        if gapCount > 0 {
            warnings.append(
                "\(pluralized(gapCount, "removed row's nonce is", "removed rows' nonces are")) filled with a cancel.")
        }
        let retried = Set(earlier.filter { $0.failedOrReplaced && $0.isFinal }.compactMap(\.claims.reference))
        if rows.contains(where: { retried.contains($0.reference) }) {
            warnings.append(
                "The signer cannot know that a row went unpaid. "
                    + "If it signed that row before, it will raise paid-before."
            )
        }
        return warnings
    }
}

extension Payout {
    /// Whether the payment is this row as it stands. Where both have a price, the rate makes no difference.
    fileprivate func isDrafted(as payment: some DraftedPayment) -> Bool {
        price != nil && payment.price != nil ? hasSamePrice(as: payment) : transfer == payment.transfer
    }
}

extension BatchHistory {
    /// A name can change hands between two runs, so a batch keeps to the address that it first had.
    fileprivate func refuseMovedNames(in payouts: [Payout]) throws {
        let named: [String?: [Record]] = Dictionary(grouping: own, by: \.claims.payout.ensName)
        let moves: [String] = payouts.compactMap { row in
            guard let name = row.details.ensName,
                let old = named[name]?.compactMap(\.transfer?.recipient).first(where: { $0 != row.payment.recipient })
            else { return nil }
            return "\nline \(row.line): \(name) was \(old), and is now \(row.payment.recipient)"
        }
        guard !moves.isEmpty else { return }
        throw Failure(
            .batchChanged, "an ENS name points elsewhere since the batch \(batch.quoted) was drafted:" + moves.joined(),
            next: "Ask the payee which address is theirs, and write that in place of the name")
    }

    fileprivate func refuseChanges(to payouts: [Payout], pairedAs pairing: RowMatcher<Record>, coin: Denomination)
        throws
    {
        var redrafts = RowMatcher(pairing.rowsLeft, with: vacated)
        redrafts.pairByContent()
        let difference = BatchDifference(
            changed: zip(payouts, pairing.pairs).compactMap { row, payments in
                payments.contains(where: row.isDrafted) ? nil : payments.first.map { (row, $0) }
            },
            added: own.isEmpty ? [] : redrafts.rowsLeft, removed: pairing.unpaired.filter(\.isUnsent), coin: coin)
        let lastRound: Int = lastRound
        try difference.refuse(
            inBatch: batch, hasUnsent: standing.contains(where: \.isUnsent),
            hasVacancy: vacated.contains { $0.round == lastRound })
    }

    fileprivate func refuseRowsPaidElsewhere(_ rows: [Payout]) throws {
        try refuse(rows, paidBy: standIns.filter { !$0.leavesItsRowUnpaid })
        try refuse(rows, paidBy: otherSendersStandIns.payments)
        try refuse(rows, paidBy: otherSendersStandIns.safeRows)
    }

    private func refuse(_ rows: [Payout], paidBy paid: [some DraftedPayment]) throws {
        var same = RowMatcher(rows, with: paid)
        same.pairByContent()
        // A row that the batch never had in this form may be a correction of one that was paid elsewhere. So may
        // any priced row, whose amount moves with the rate.
        var known = RowMatcher(rows, with: vacated)
        known.pairUnpricedByContent()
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
    fileprivate func refuseEdits(_ rows: [Payout], ofForgotten forgotten: [Record], coin: Denomination) throws {
        guard let anyForgotten = forgotten.first else { return }
        let forgottenByPayee = Dictionary(grouping: forgotten, by: \.transfer?.payee)
        let stillOwed: [Record] = vacated.filter { old in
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
    fileprivate func predecessors(of rows: [Payout], atRisk: [Record]) -> [[Record]] {
        let standingKeys = Set(standing.map(\.key))
        var matcher = RowMatcher(rows, with: atRisk.filter { !standingKeys.contains($0.key) })
        matcher.pairExactly()
        matcher.pairByContent()
        matcher.pairByPayeeAndReference()

        let correctable = Set((vacated + standIns).map(\.key))
        matcher.keepUnpaired { correctable.contains($0.key) }
        matcher.pairByPayee()

        // A mere reference or amount ties no row to a payment whose nonce another row has taken over for itself.
        let takenOver = Set((standing + (Record.sharesNonces ? [] : matcher.pairs.flatMap { $0 })).map(\.nonce))
        matcher.keepUnpaired { $0.belongs(to: batch) && !takenOver.contains($0.nonce) }
        matcher.pairByReference()
        matcher.pairByAmount()
        return matcher.pairs
    }

    /// Outside the batch a given reference names an invoice, whoever was to be paid. A row with that reference takes
    /// the nonce of such a draft, and is refused if it cannot.
    fileprivate func addingInvoices(
        to predecessors: [[Record]], of rows: [Payout], atRisk: [Record], options: DraftOptions
    ) throws -> [[Record]] {
        let paired = Set(predecessors.joined().map(\.key))
        let invoices: [String?: [Record]] = Dictionary(
            grouping: atRisk.filter { !$0.belongs(to: batch) && !paired.contains($0.key) }, by: \.givenKey)
        var taken = Set(predecessors.joined().map(\.nonce))
        return try zip(rows, predecessors).map { row, tied in
            let same: [Record] = invoices[row.referenceKey, default: []]
            let free: [UInt64] = same.map(\.nonce).filter { Record.sharesNonces || !taken.contains($0) }
            let nonce: UInt64? = tied.map(\.nonce).min() ?? free.min()
            if let old = same.first(where: { $0.nonce != nonce }), !options.allowed.contains(.mayPayTwice) {
                throw Failure.mayPayTwice(
                    row, "its reference is also on \(old.shortID), which may be paid and whose nonce it cannot take",
                    remedy: "See \(watcher: "status \(old.shortID)"). If this is another invoice, change its reference")
            }
            guard tied.isEmpty, let nonce else { return tied }
            taken.insert(nonce)
            return same.filter { $0.nonce == nonce }
        }
    }
}

extension NoncePlan {
    /// A removed row needs a cancel if later rows would wait for its nonce, or if it is known to be signed.
    func noncesToVoid(of earlier: [Record], beside held: [UInt64]) -> [UInt64] {
        let removed: [Record] = earlier.filter { $0.isOpen && isUnused($0.nonce) }
        let signed: [UInt64] = removed.filter { $0.status != .unsigned }.map(\.nonce)
        guard let highest = (held + signed).max() else { return [] }
        return removed.map(\.nonce).distinct.filter { $0 <= highest }
    }
}

extension DraftedPayment {
    /// Two rows for one payee are known to be two debts only if one run has listed both. A later run's payment, or
    /// one at the same nonce, may be the same row under another reference or amount.
    fileprivate func mayBeVersion(of other: Self) -> Bool {
        round > other.round || (nonce == other.nonce && id != other.id)
    }
}

extension Failure {
    fileprivate static func mayPayTwice(_ row: Payout, _ reason: String, remedy: Remedy) -> Failure {
        Failure(
            labelled: .mayPayTwice, "line \(row.line) pays \(row.summary), and \(reason)",
            next: "\(remedy). Or add \(allow: .mayPayTwice)")
    }
}
