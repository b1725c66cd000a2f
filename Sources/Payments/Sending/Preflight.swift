import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Simulates each fee level before it is sent. The chain may have changed since the draft was simulated, as when a
/// fork raises its cost.
struct Preflight {
    private static let maxFailuresNamed: Int = 5

    private let session: ChainSession
    /// The ids of the attempts that were simulated, so that a wait asks and warns once for each.
    private var checked: Set<UUID> = []
    /// By payment, the gas limit that was found to be too low.
    private var shortLimits: [UUID: UInt64] = [:]

    init(_ session: ChainSession) { self.session = session }

    /// Warns of each payment whose due fee level would fail if it were mined now.
    mutating func check(_ payments: [Payment], in view: ChainView) throws {
        let due: [(payment: Payment, attempt: Attempt)] = payments.compactMap { payment in
            guard let attempt = payment.feeLevelsToSend(in: view.market).first else { return nil }
            return attempt.isCancel || checked.contains(attempt.id) ? nil : (payment, attempt)
        }
        var failing: [(payment: Payment, failure: PredictedFailure)] = []
        for sender in due.map(\.payment.sender).distinct {
            let own = due.filter { $0.payment.sender == sender }
            for (entry, failure) in zip(own, try failuresIfKnown(of: own.map(\.attempt.transaction), from: sender)) {
                checked.insert(entry.attempt.id)
                guard let failure else { continue }
                if case .shortOfGas(_, let limit) = failure { shortLimits[entry.payment.id] = limit }
                failing.append((entry.payment, failure))
            }
        }
        for (payment, failure) in failing.prefix(Self.maxFailuresNamed) {
            session.observer.warn(try warning(that: payment, failsWith: failure, in: view))
        }
        if failing.count > Self.maxFailuresNamed {
            session.observer.warn("In all, \(failing.count) of these payments would now fail.")
        }
    }

    /// The payment's due fee levels. One that is short of gas stays at the level that it has, since a higher fee would
    /// only make it fail sooner and cost more.
    func feeLevels(of payment: Payment, in market: FeeMarket) -> [Attempt] {
        let due: [Attempt] = payment.feeLevelsToSend(in: market)
        guard let shortLimit = shortLimits[payment.id], !due.isEmpty else { return due }
        let sound: [Attempt] = due.filter { $0.isCancel || $0.transaction.gas > shortLimit }
        guard sound.isEmpty else { return sound }
        return payment.signedFeeBumps.prefix(1).filter { $0.id != payment.status.pooledAttempt }
    }

    /// A node that will not simulate may still take a transaction, so its refusal stops nothing.
    func failuresIfKnown(of transactions: [Transaction], from sender: Address) throws -> [PredictedFailure?] {
        do {
            return try GasEstimator(session).predictedFailures(of: transactions, from: sender)
        } catch let failure as Failure {
            session.observer.warn("The node could not say whether this would still succeed: \(failure.cause).")
            return transactions.map { _ in nil }
        }
    }

    private func warning(that payment: Payment, failsWith failure: PredictedFailure, in view: ChainView) throws
        -> String
    {
        let isNext: Bool = payment.nonce == view.nextNonce(of: payment.sender)
        let proviso: String = isNext ? "" : ", unless an earlier nonce changes that"
        return "\(payment.shortID) would now fail with \(failure)\(proviso). A failure costs the fee and pays nothing. "
            + (try remedy(for: failure, of: payment))
    }

    private func remedy(for failure: PredictedFailure, of payment: Payment) throws -> String {
        let id: String = payment.shortID
        guard case .shortOfGas(let needed, _) = failure else {
            return "Until it is mined, `cancel \(id)` calls it off."
        }
        let held: String = payment.signedFeeBumps.count > 1 ? "Its higher fee levels are not sent. " : ""
        var faster: Transaction = payment.current?.transaction ?? payment.transaction
        (faster.gas, faster.fees) = (needed, try faster.fees.bumped())
        let balance: UInt256 = try session.node.ask(.balance(of: payment.sender, in: .coin, at: .latest))
        guard try faster.worstCaseFee().plus(faster.call.value) <= balance else {
            return held + "Its amount leaves too little to pay for more gas. Until it is mined, `cancel \(id)` calls "
                + "it off, and you can then send less."
        }
        return held
            + "Until it is mined, `speedup \(id)` drafts it with a fresh gas limit, and `cancel \(id)` calls it off."
    }
}
