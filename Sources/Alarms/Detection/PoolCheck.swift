import Accounts
import Codecs
import Ethereum
import Payments

/// Raises the alarm for a transaction by a watched key while it still waits in the node's pool, and can be outbid.
package struct PoolCheck {
    private let session: ChainSession
    private let states: AccountStates
    private let detector: AlarmDetector

    package init(_ session: ChainSession, states: AccountStates, detector: AlarmDetector) {
        self.session = session
        self.states = states
        self.detector = detector
    }

    /// Returns whether it found any.
    package func run() throws -> Bool {
        let found: [ForeignTransaction] = try PoolInspector(session).undraftedTransactions(beyond: states)
        try detector.raise(found.map(alarm))
        return !found.isEmpty
    }

    /// It has no `nonce`, which would let it stand for the mined transaction. That must be an alarm of its own, even
    /// if this one was cleared.
    private func alarm(for waiting: ForeignTransaction) -> NewAlarm {
        NewAlarm(
            kind: .noncePending, address: waiting.sender,
            description: "has its nonce \(waiting.nonce) waiting to be mined",
            deduplicationKey: "pool \(waiting.nonce) \(waiting.hash?.description ?? "")", block: states.head.number,
            time: states.head.time, hash: waiting.hash, details: ["pendingNonce": waiting.nonce])
    }
}
