import Failures
import Platform

extension Watcher {
    private static let longestPauseMilliseconds: Int = 4000
    private static let mostFailuresInARow: Int = 5

    /// Sends the payments and keeps at them until each one's nonce is used: it sends again what the node drops or had
    /// no room for, and climbs when the base fee passes a rung. The store is locked only while the node is asked.
    package func sendAndWait(_ payments: [Payment], forSeconds patience: Int?) throws -> Standing {
        let deadline: Int? = patience.map { Clock.monotonicMilliseconds + 1000 * $0 }
        var standing: Standing = try nudge(payments)
        var pause: Int = 100
        var failures: Int = 0
        defer { observer.progress(nil) }
        while let first = standing.payments.first(where: \.isOnItsWay) {
            let waiting: Int = standing.payments.count(where: \.isOnItsWay)
            guard Clock.monotonicMilliseconds < deadline ?? .max else { return standing }
            observer.progress(
                "Waiting for \(waiting) of \(payments.count). Nonce \(first.nonce): \(standing.advice(for: first) ?? "")"
            )
            Clock.sleep(milliseconds: pause)
            pause = min(pause * 3 / 2, Self.longestPauseMilliseconds)
            do {
                standing = try nudge(payments)
                failures = 0
            } catch let failure as Failure where [.nodeUnreachable, .nodeSlow, .nodeBadReply].contains(failure.code) {
                failures += 1
                guard failures < Self.mostFailuresInARow else { throw failure }
                observer.warn("\(failure.cause). Trying again.")
            }
            if standing.payments.count(where: \.isOnItsWay) < waiting { pause = 100 }
        }
        return standing
    }

    /// A rejection ends the wait only if nothing of that sender's is in the pool: mining that may make room.
    private func nudge(_ payments: [Payment]) throws -> Standing {
        let (standing, rejections) = try offer(payments)
        for rejection in rejections {
            let own: [Payment] = standing.payments.filter { $0.sender == rejection.payment.sender }
            let hasMoved: Bool = own.contains { $0.fate == .pending && $0.nonce <= rejection.payment.nonce }
            if !hasMoved { return try send(payments) }
        }
        return standing
    }
}

extension Payment {
    package var isOnItsWay: Bool { isOpen && !isDiscarded && !climbable.isEmpty }
}
