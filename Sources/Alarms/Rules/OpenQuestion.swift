import Ethereum
import Node

/// A change that a draft of ours may explain, and that the first look could not decide. The catch-up answers it, or
/// else it becomes an alarm: a draft's existence excuses nothing.
struct OpenQuestion: Hashable {
    struct Fall: Hashable {
        let asset: AssetID
        /// The balance was `before` at the end of this block.
        let after: UInt64
        let before: UInt256
        let now: UInt256
    }

    enum Subject: Hashable {
        /// A payment was drafted at this used nonce, and the transaction that used it has not been found.
        case nonce(UInt64)
        case fall(Fall)
    }

    /// What the books know after a catch-up.
    enum Finding {
        /// The transactions behind it have all been inspected, and have raised whatever they should.
        case inspected
        /// All was read that this node gives, and the change is not explained.
        case unexplained
        /// A failure has kept something from being read.
        case unread
    }

    enum Verdict {
        case close
        case alarm
        case wait
    }

    /// A node's passing failure should not run a command that may move funds, so a question may wait this long.
    static let maxWaitSeconds: UInt64 = 600

    let address: Address
    let subject: Subject
    /// The block at which the change was seen.
    let block: UInt64
    /// When it was seen, by this machine's clock. This is nil if it could not be stored, and so cannot wait.
    var askedAt: UInt64?

    func verdict(given finding: Finding, now: UInt64) -> Verdict {
        Self.verdict(given: finding, askedAt: askedAt, now: now)
    }

    static func verdict(given finding: Finding, askedAt: UInt64?, now: UInt64) -> Verdict {
        switch finding {
        case .inspected: return .close
        case .unexplained: return .alarm
        case .unread:
            guard let askedAt, askedAt <= now else { return .alarm }
            return now - askedAt < maxWaitSeconds ? .wait : .alarm
        }
    }
}
