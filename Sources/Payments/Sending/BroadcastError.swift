import Ethereum
import Failures
import Node

/// A payment that did not get into a node's pool.
struct BroadcastError {
    enum Cause {
        case refused(RPCError)
        /// The node returned the hash, and does not hold the transaction. It may still pool it later by itself.
        case notPooled(PoolObstacle)
    }

    let payment: Payment
    let cause: Cause

    /// The node's error, if it gave one.
    var refusal: RPCError? { if case .refused(let refusal) = cause { refusal } else { nil } }

    /// `payments` are all that were to be sent, as they stand now.
    func failure(among payments: [Payment]) -> Failure {
        let sent = payments.count { !$0.isUnsent }
        let progress = payments.count > 1 ? " (\(sent) of \(payments.count) payments are out)" : ""
        let place = "nonce \(payment.nonce) of \(payment.sender)"
        let isBehindOwn = payments.contains { $0.isPending(aheadOf: payment) }
        switch cause {
        case .refused(let refusal):
            return Failure(
                .nodeRefused, "the node refused \(place): \(refusal.reason)\(progress)",
                next: "The signature is stored. \(remedy(for: refusal, isBehindOwn: isBehindOwn))")
        case .notPooled(let obstacle):
            return Failure(
                .nodeRefused, "the node returned a hash for \(place), but its pool does not hold it\(progress)",
                next: "It may yet be mined, so drafting it again may pay twice. "
                    + remedy(for: obstacle, isBehindOwn: isBehindOwn))
        }
    }

    private func remedy(for refusal: RPCError, isBehindOwn: Bool) -> Remedy {
        let id = payment.shortID
        return switch Submission(refusal) {
        case .underpriced: "Raise its fee with \(watcher: "speedup \(id)")"
        case .outbid: "Another transaction has its nonce. To outbid that, run \(watcher: "speedup \(id)")"
        case _ where isBehindOwn: Self.waitForRoom
        default: "Remove the cause and run this again, or give it up with \(watcher: "discard \(id)")"
        }
    }

    private func remedy(for obstacle: PoolObstacle, isBehindOwn: Bool) -> Remedy {
        switch obstacle {
        case .nonceGap(let missing):
            "Nonce \(missing) must be sent first. Then run this again"
        case .oneAtATime:
            "A delegated account gets one transaction at a time. Run this again with \(option: "wait"), which sends them so"
        case .noRoom where isBehindOwn:
            Self.waitForRoom
        case .noRoom:
            "Its pool may be full. Run this again later, or raise the fee with \(watcher: "speedup \(payment.shortID)")"
        }
    }

    private static let waitForRoom: Remedy =
        "If its pool is full, run this again with \(option: "wait"), which sends the rest as room comes"
}

/// Why geth would return a hash for a transaction and leave it out of its pool.
enum PoolObstacle: Equatable, Sendable {
    /// The node keeps only so many transactions behind a nonce that it has not seen.
    case nonceGap(missing: UInt64)
    /// The node keeps only the next transaction of an account that has delegated to code.
    case oneAtATime
    /// The node's pool is full. A higher fee overcomes only this obstacle.
    case noRoom

    /// `mined` and `pending` are the sender's next nonce without the pool and with it.
    init(nonce: UInt64, mined: UInt64, pending: UInt64, isDelegated: Bool) {
        let firstMissing = max(mined, pending)
        if isDelegated, nonce > mined {
            self = .oneAtATime
        } else if nonce > firstMissing {
            self = .nonceGap(missing: firstMissing)
        } else {
            self = .noRoom
        }
    }
}

extension Payment {
    /// Whether this payment is in the pool, and must be mined before the other can be.
    func isPending(aheadOf other: Payment) -> Bool { status.isPending && sender == other.sender && nonce < other.nonce }
}
