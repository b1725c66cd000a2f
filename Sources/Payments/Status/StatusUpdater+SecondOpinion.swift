import Ethereum
import Node

extension StatusUpdater {
    /// Asks every node once more about payments that finally fell through, before they are drafted again. A receipt
    /// is only a node's word, and one false word would pay twice. A payment that any node shows as made is unknown.
    func recheckFailuresOnAllNodes(_ payments: [Payment]) throws {
        let fallen: [Payment] = payments.filter { $0.failedOrReplaced && $0.isFinal }
        let queries: [Query<Bool>] = fallen.map { payment in
            let hashes: [Hash] = payment.attempts.filter { !$0.isCancel }.compactMap(\.hash)
            return Query.all(hashes.map { .receipt(of: $0) }).map { $0.contains { $0.value?.succeeded == true } }
        }
        guard !queries.isEmpty else { return }
        let opinions: [[Bool]] = try node.askEveryNode(.all(queries))
        let doubted: [Payment] = fallen.indices.filter { index in opinions.contains { $0[index] } }.map { fallen[$0] }
        for payment in doubted {
            observer.warn("\(payment.shortID) was seen as \(payment.fate.rawValue), but a node shows it as paid.")
        }
        try PaymentTable(store).save(doubted.map { $0.with(fate: .unknown) })
    }
}
