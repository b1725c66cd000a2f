import Ethereum
import Failures

/// How a file differs from the batch of its name.
struct BatchDifference<Record: DraftedPayment> {
    let changed: [(row: Payout, payment: Record)]
    let added: [Payout]
    let removed: [Record]
    let coin: Denomination

    func refuse(inBatch batch: String, hasUnsent: Bool, hasVacancy: Bool) throws {
        guard !changed.isEmpty || !removed.isEmpty || (!added.isEmpty && (hasUnsent || !hasVacancy)) else { return }
        let lines: [String] =
            changed.map {
                "line \($0.row.line) was \($0.payment.summary(coin: coin)) (\($0.payment.state.rawValue)), and is now \($0.row.summary)"
            }
            + added.map { "line \($0.line) is new: \($0.summary), \($0.reference.quoted)" }
            + removed.map { "a row is gone: \($0.summary(coin: coin)), \(($0.claims.reference ?? "").quoted)" }
        let canDiscard: Bool = hasUnsent && changed.allSatisfy(\.payment.isUnsent)
        throw Failure(
            .batchChanged, "the rows are not those of the batch \(batch.quoted):" + lines.map { "\n" + $0 }.joined(),
            next: canDiscard
                ? "To change it, run \(watcher: "discard \(batch.escaped)") and then this again. A new run of payments needs a new name"
                : "What was sent cannot be changed. Pay further rows under another batch name")
    }
}

extension DraftedPayment {
    func summary(coin: Denomination) -> String {
        guard let transfer else { return "\(id)" }
        return transfer.summary(in: claims.token ?? coin, price: price)
    }
}
