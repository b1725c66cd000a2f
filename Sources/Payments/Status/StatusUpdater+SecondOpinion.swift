import Ethereum
import Node

extension StatusUpdater {
    /// Asks every node once more about payments that failed or were replaced in a final block, before they are drafted
    /// again. One node's false receipt would pay twice, so a payment that any node shows as made becomes unknown.
    func recheckFailuresOnAllNodes(_ payments: [Payment]) throws {
        let unpaid: [Payment] = payments.filter { $0.failedOrReplaced && $0.isFinal }
        let queries: [Query<Bool>] = unpaid.map { payment in
            let hashes: [Hash] = payment.attempts.filter { !$0.isCancel }.compactMap(\.hash)
            return Query.all(hashes.map { .receipt(of: $0) }).map { $0.contains { $0.value?.succeeded == true } }
        }
        guard !queries.isEmpty else { return }
        let opinions: [[Bool]] = try node.askEveryNode(.all(queries))
        let doubted: [Payment] = unpaid.indices.filter { index in opinions.contains { $0[index] } }.map { unpaid[$0] }
        for payment in doubted {
            observer.warn(
                "\(payment.shortID) was seen as \(payment.status.state.rawValue), but a node shows it as paid.")
        }
        try PaymentTable(store).save(doubted.map { $0.with(.nonceUsedByUnknown) })
    }
}
