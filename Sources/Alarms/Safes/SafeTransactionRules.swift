import Books
import Codecs
import Ethereum

/// Decides what of a Safe's doings in one transaction is ours. It asks neither node nor database.
struct SafeTransactionRules {
    /// Some of what left in the transaction, with the draft that may excuse it.
    typealias Part = (activity: Activity, draft: DraftedOutflows?)

    let activity: Activity
    let safe: Address

    var transactions: [ExecutedSafeTransaction] { activity.safes.transactions.filter { $0.safe == safe } }

    /// A transaction that is not ours and a module's call are alarms even if they move nothing.
    var alarms: [NewAlarm] {
        let modules: [Address] = activity.safes.moduleCalls.filter { $0.safe == safe }.map(\.module).distinct
        return transactions.filter { $0.standing != .ours }.map(alarm(for:)) + modules.map(alarm(forModule:))
    }

    /// Whom the rows that an owner of ours signed have paid. Unless `wasWatched`, it does not take a draft of ours.
    func payees(wasWatched: Bool) -> [Address] {
        transactions.filter { $0.isSignedByUs && ($0.standing == .ours || !wasWatched) }.flatMap { $0.calls ?? [] }
            .compactMap { Transfer($0.call) }.filter { $0.amount > 0 }.map(\.recipient)
    }

    /// Gives each of our Safe transactions the losses that it can have caused. No draft excuses the last part, since
    /// whoever sends an execution can do anything else beside it.
    func parts() throws -> [Part] {
        var rest: Activity = activity
        var parts: [Part] = []
        for executed in transactions where executed.standing == .ours {
            guard let transaction = executed.transaction else { continue }
            func row(ofLog log: Int) -> Hash? { activity.safeRowsByLog[log]?.safeTxHash }
            func isBeside(_ log: Int) -> Bool { row(ofLog: log) == nil && executed.logs.contains(log) }

            var part: Activity = activity
            // The rows' own logs go first, so that they and no others use up what was drafted.
            part.events =
                rest.events.filter { row(ofLog: $0.log) == executed.safeTxHash }
                + rest.events.filter { isBeside($0.log) }
            part.internalPayments = []
            rest.events.removeAll { row(ofLog: $0.log) == executed.safeTxHash || isBeside($0.log) }
            rest.internalPayments.removeAll { payment in
                let isOfDelegatecall: Bool = executed.calls == nil && payment.log.map(executed.logs.contains) == true
                return payment.safeRow?.safeTxHash == executed.safeTxHash || isOfDelegatecall
            }
            let refunds: [SafeCall] = [executed.refund.flatMap { SafeCall($0.call) }].compactMap { $0 }
            parts.append((part, try DraftedOutflows(of: executed.calls.map { $0 + refunds }, in: transaction)))
        }
        return parts + [(rest, nil)]
    }

    private func alarm(for executed: ExecutedSafeTransaction) -> NewAlarm {
        let nonce: UInt64? = executed.transaction?.nonce
        let kind: String = executed.standing == .withdrawn ? "discarded Safe transaction" : "Safe transaction"
        return NewAlarm(
            kind: .safeTransaction, address: safe,
            description: "executed the \(kind) \(executed.safeTxHash)"
                + (nonce.map { " at its Safe nonce \($0)" } ?? ""),
            deduplicationKey: "safe transaction \(executed.safeTxHash)", block: activity.stamp.number,
            time: activity.stamp.time, hash: activity.hash, recipient: executed.transaction?.call.target,
            safeNonce: nonce, details: ["safeTxHash": executed.safeTxHash])
    }

    private func alarm(forModule module: Address) -> NewAlarm {
        NewAlarm(
            kind: .safeModule, address: safe, description: "made a call for its module \(module)",
            deduplicationKey: "safe module \(activity.hash) \(module)", block: activity.stamp.number,
            time: activity.stamp.time, hash: activity.hash, details: ["module": module])
    }
}
