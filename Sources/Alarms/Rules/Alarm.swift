import Codecs
import Ethereum
import Platform

/// Something left a watched address, or its key was used, with no draft of ours behind it.
package struct Alarm: Sendable, JSONConvertible {
    enum Kind: String {
        case nonceUsed = "nonce-used"
        case noncePending = "nonce-pending"
        case tokenSent = "token-sent"
        case tokenApproved = "token-approved"
        case delegation
        case codeChanged = "code-changed"
        case coinSent = "coin-sent"
        case safeTransaction = "safe-transaction"
        case safeModule = "safe-module"
        case safeChanged = "safe-changed"
    }

    /// Nil for an alarm that could not be stored.
    package let id: UInt64?
    package let message: String
    package let json: JSON

    package init(id: UInt64?, event: JSON) throws {
        self.id = id
        message = try event.required("message")
        json = (["id": id] as JSON).merging(event)
    }
}

/// When the alarm last read every nonce, code and balance of a network.
package struct AlarmCheck: Sendable, JSONConvertible {
    package let block: UInt64
    package let time: UInt64

    package var ageSeconds: UInt64 { max(Clock.now, time) - time }
    package var json: JSON { ["block": block, "time": Timestamp.text(time), "ageSeconds": ageSeconds] }
}
