import Accounts
import Codecs
import Failures
import Platform

/// Tells when a follower has been blind for a while: its syncs fail, or its node shows no new block.
///
/// It has a command of its own, because the alarm's command may move funds.
package struct OutageWatch {
    private let command: ShellCommand?
    private let limitSeconds: Int
    private var lastSight: (monotonic: Int, time: UInt64) = (Clock.monotonicMilliseconds, Clock.now)
    private var isWarned: Bool = false
    private var isDelivered: Bool = false

    package init(command: ShellCommand?, afterSeconds: Int) {
        self.command = command
        limitSeconds = afterSeconds
    }

    package mutating func noteSight() {
        lastSight = (Clock.monotonicMilliseconds, Clock.now)
        (isWarned, isDelivered) = (false, false)
    }

    /// The command is run on each call until it has taken this outage once.
    package mutating func reportIfDue(trouble: Failure?, lastBlock: UInt64?, on session: ChainSession) throws {
        guard Clock.monotonicMilliseconds - lastSight.monotonic >= 1000 * limitSeconds else { return }
        let network: Network = session.network
        let since: String = Timestamp.text(lastSight.time) ?? "it started"
        let cause: String = trouble?.cause ?? "the node shows no new block"
        let message: String = "\(network.name) has not been synced since \(since): \(cause)."
        if !isWarned { session.observer.warn(message) }
        isWarned = true
        guard let command, !isDelivered else { return }
        let event: JSON = [
            "kind": "outage", "network": network.name, "chainId": network.chainID, "since": since, "block": lastBlock,
            "message": message,
        ]
        isDelivered = try AlarmOutbox.run(command, with: event)
        if !isDelivered { session.observer.warn("The --on-outage command failed. It will be run again.") }
    }
}
