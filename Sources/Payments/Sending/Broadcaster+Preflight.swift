import Codecs
import Ethereum
import Failures

extension Broadcaster {
    private static let maxFailuresNamed: Int = 5

    /// Warns of each payment about to be sent that would fail if it were mined now, as after a fork that raises its
    /// cost. The chain may have changed since the draft was simulated.
    func warnOfFailures(among payments: [Payment], in view: ChainView) throws {
        let due: [(payment: Payment, attempt: Attempt)] = payments.filter(\.isUnsent).compactMap { payment in
            guard let attempt = payment.feeLevelsToSend(in: view.market).first, !attempt.isCancel else { return nil }
            return (payment, attempt)
        }
        var warnings: [String] = []
        for sender in due.map(\.payment.sender).distinct {
            let own = due.filter { $0.payment.sender == sender }
            let reasons = try failuresIfKnown(of: own.map(\.attempt.transaction), from: sender)
            for (entry, reason) in zip(own, reasons) {
                guard let reason else { continue }
                warnings.append(Self.warning(that: entry.payment, failsWith: reason, in: view))
            }
        }
        for warning in warnings.prefix(Self.maxFailuresNamed) { observer.warn(warning) }
        if warnings.count > Self.maxFailuresNamed {
            observer.warn("In all, \(warnings.count) of these payments would now fail.")
        }
    }

    /// A node that will not simulate may still take a transaction, so its refusal stops nothing.
    func failuresIfKnown(of transactions: [Transaction], from sender: Address) throws -> [String?] {
        do {
            return try GasEstimator(session).predictedFailures(of: transactions, from: sender)
        } catch let failure as Failure {
            observer.warn("The node could not say whether this would still succeed: \(failure.cause).")
            return transactions.map { _ in nil }
        }
    }

    private static func warning(that payment: Payment, failsWith reason: String, in view: ChainView) -> String {
        let id = payment.shortID
        let isNext = payment.nonce == view.nextNonce(of: payment.sender)
        let proviso = isNext ? "" : ", unless an earlier nonce changes that"
        return "\(id) would now fail with \(reason)\(proviso). A failure costs the fee and pays nothing. Until it is "
            + "mined, `speedup \(id)` drafts it with a fresh gas limit, and `cancel \(id)` calls it off."
    }
}
