import Ethereum
import Failures

/// What a run of a batch has to draft, given what the earlier runs left.
struct BatchPlan {
    /// The rows that no payment stands for.
    let rows: [Payout]
    /// For each of them, the earlier payments that it repeats or corrects.
    let predecessors: [[Payment]]
    let lastRound: Int
    /// The batch's payments whose rows have to be drafted anew.
    private let vacated: [Payment]
    /// Payments that went out, and whose rows the file no longer has.
    private let forgotten: [Payment]
    /// Rows that were discarded and then drafted outside the batch.
    private let moved: [Payment]

    /// `earlier` are the batch's own payments, and `outside` the sender's others.
    init(_ payouts: [Payout], batch: String, earlier: [Payment], outside: [Payment], coin: Denomination) throws {
        let lastRound: Int = earlier.map(\.round).max() ?? 0
        let earlierRows: [Payment] = earlier.filter { $0.claims.reference != nil }
        var standing = Pairer(payouts, with: earlierRows.filter { !$0.leavesItsRowUnpaid })
        standing.pairByReference()
        standing.pairUnreferencedByContent(in: batch)
        self.lastRound = lastRound
        rows = zip(payouts, standing.pairs).filter { $1.isEmpty }.map(\.0)
        vacated = earlierRows.filter(\.leavesItsRowUnpaid)
        forgotten = standing.unpaired.filter { !$0.isUnsent }
        moved = outside.filter { !$0.leavesItsRowUnpaid && $0.formerBatches.contains { Name.same($0, batch) } }

        var redrafts = Pairer(rows, with: vacated)
        redrafts.pairByContent()
        let difference = BatchDifference(
            changed: zip(payouts, standing.pairs).compactMap { row, payments in
                payments.contains { $0.transfer == row.transfer } ? nil : payments.first.map { (row, $0) }
            },
            added: earlier.isEmpty ? [] : zip(rows, redrafts.pairs).filter { $1.isEmpty }.map(\.0),
            removed: standing.unpaired.filter(\.isUnsent), coin: coin)
        try difference.refuse(
            inBatch: batch, hasUnsent: earlierRows.contains { $0.isUnsent && !$0.isDiscarded },
            hasVacancy: vacated.contains { $0.round == lastRound })
        predecessors = Self.predecessors(of: rows, vacated: vacated, outside: outside)
    }

    /// Content comes before the reference, since references get renumbered and an old signature pays its content.
    private static func predecessors(of rows: [Payout], vacated: [Payment], outside: [Payment]) -> [[Payment]] {
        var own = Pairer(rows, with: vacated.filter(\.mayBePaidUnnoticed))
        own.pairExactly()
        own.pairByContent()
        own.pairByReference()
        own.pairByPayee()
        own.pairByAmount()
        var twins = Pairer(rows, with: outside.filter(\.mayBePaidUnnoticed))
        twins.pairByContent()
        return zip(own.pairs, twins.pairs).map { $0.isEmpty ? $1 : $0 }
    }

    func refuseRowsThatMayBePaid(coin: Denomination) throws {
        var elsewhere = Pairer(rows, with: moved)
        elsewhere.pairByContent()
        if let (row, payment) = elsewhere.firstPair {
            throw Failure.mayPayTwice(
                row, "that row was drafted again as \(payment.shortID), which is \(payment.state.rawValue)",
                remedy: "Take the row out")
        }
        if let (row, payment) = editOfForgottenRow() {
            throw Failure.mayPayTwice(
                row, "this batch has already sent \(payment.summary(coin: coin)), which the file no longer lists",
                remedy: "Put the old row back, and pay any difference under another batch name")
        }
    }

    /// A sent row that has left the file may be there still: with another amount, or for a contact who has moved.
    private func editOfForgottenRow() -> (Payout, Payment)? {
        guard let anyForgotten = forgotten.first else { return nil }
        var unsent = Pairer(rows, with: vacated)
        unsent.pairExactly()
        var samePayee = Pairer(unsent.rowsLeft, with: forgotten)
        samePayee.pairByPayee()
        unsent.pairByContent()
        unsent.pairByReference()
        return samePayee.firstPair ?? unsent.rowsLeft.first.map { ($0, anyForgotten) }
    }
}

extension Failure {
    fileprivate static func mayPayTwice(_ row: Payout, _ reason: String, remedy: String) -> Failure {
        Failure(
            .mayPayTwice, "may-pay-twice: line \(row.line) pays \(row.summary), and \(reason)",
            next: "\(remedy). Or add --allow may-pay-twice")
    }
}

extension Payment {
    /// Whether a rerun of its batch has to draft its row anew.
    fileprivate var leavesItsRowUnpaid: Bool { state == .discarded || (hasFallenThrough && isFinal) }
}
