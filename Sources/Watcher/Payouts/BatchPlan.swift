import Ethereum
import Failures

/// What a run of a batch has to draft, given what the earlier runs left.
struct BatchPlan {
    /// The rows that no payment stands for.
    let rows: [Payout]
    /// For each of them, the earlier payments that it repeats or corrects.
    let predecessors: [[Payment]]
    let lastRound: Int
    /// Payments that went out, and whose rows the file no longer has.
    private let forgotten: [Payment]

    /// `earlier` are the batch's own payments, and `outside` the sender's others.
    init(_ payouts: [Payout], batch: String, earlier: [Payment], outside: [Payment], coin: Denomination) throws {
        let lastRound: Int = earlier.map(\.round).max() ?? 0
        let earlierRows: [Payment] = earlier.filter { $0.claims.reference != nil }
        let vacated: [Payment] = earlierRows.filter(\.leavesItsRowUnpaid)
        var standing = Pairer(payouts, with: earlierRows.filter { !$0.leavesItsRowUnpaid })
        standing.pairByReference()
        standing.pairByContent()
        self.lastRound = lastRound
        rows = zip(payouts, standing.pairs).filter { $1.isEmpty }.map(\.0)
        forgotten = standing.unpaired.filter { !$0.isUnsent }

        var redrafts = Pairer(rows, with: vacated)
        redrafts.pairByContent()
        let difference = Difference(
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

    private static func predecessors(of rows: [Payout], vacated: [Payment], outside: [Payment]) -> [[Payment]] {
        var own = Pairer(rows, with: vacated.filter(\.mayBePaidUnnoticed))
        own.pairByReference()
        own.pairByContent()
        own.pairByPayee()
        own.pairByAmount()
        var twins = Pairer(rows, with: outside.filter(\.mayBePaidUnnoticed))
        twins.pairByContent()
        return zip(own.pairs, twins.pairs).map { $0.isEmpty ? $1 : $0 }
    }

    /// A row whose recipient has had a payment that the file no longer lists is most likely that payment, edited.
    func refuseCorrectionsOfPaidRows(coin: Denomination) throws {
        var paid = Pairer(rows, with: forgotten)
        paid.pairByPayee()
        for (row, payments) in zip(rows, paid.pairs) {
            guard let payment = payments.first else { continue }
            throw Failure(
                .mayPayTwice,
                "may-pay-twice: line \(row.line) pays \(row.summary), and this batch has already sent \(payment.summary(coin: coin))",
                next:
                    "Put the old row back, and pay any difference under another batch name. Or add --allow may-pay-twice"
            )
        }
    }
}

/// How a file differs from the batch of its name.
private struct Difference {
    let changed: [(row: Payout, payment: Payment)]
    let added: [Payout]
    let removed: [Payment]
    let coin: Denomination

    func refuse(inBatch batch: String, hasUnsent: Bool, hasVacancy: Bool) throws {
        guard !changed.isEmpty || !removed.isEmpty || (!added.isEmpty && (hasUnsent || !hasVacancy)) else { return }
        let lines: [String] =
            changed.map {
                "line \($0.row.line) was \($0.payment.summary(coin: coin)) (\($0.payment.state.rawValue)), and is now \($0.row.summary)"
            }
            + added.map { "line \($0.line) is new: \($0.summary)" }
            + removed.map { "a row is gone: \($0.summary(coin: coin))" }
        let canDiscard: Bool = hasUnsent && changed.allSatisfy(\.payment.isUnsent)
        throw Failure(
            .batchChanged, "the rows are not those of the batch \(batch.quoted):" + lines.map { "\n" + $0 }.joined(),
            next: canDiscard
                ? "To change it, run `coldpair-watch discard \(batch.escaped)` and then this again. A new run of payments needs a new name"
                : "What was sent cannot be changed. Pay further rows under another batch name")
    }
}

extension Payment {
    /// Whether a rerun of its batch has to draft its row anew.
    fileprivate var leavesItsRowUnpaid: Bool { state == .discarded || (hasFallenThrough && isFinal) }

    fileprivate func summary(coin: Denomination) -> String {
        guard let transfer else { return "\(id)" }
        return "\((claims.token ?? coin).format(transfer.amount)) to \(transfer.recipient)"
    }
}
