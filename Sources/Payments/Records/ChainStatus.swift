import Codecs
import Ethereum

/// What has become of a payment on its way to the chain. `StatusRule` has the transitions.
package enum ChainStatus: Equatable, Sendable {
    case unsigned
    /// One of its transactions is signed, and no node has taken it. After a recovery we may lack the signature.
    case signed
    /// A node's pool was last seen to hold this attempt.
    case pending(attempt: UUID?)
    /// It went to a node, whose pool does not hold it. It may yet be mined.
    case dropped
    /// A transaction has used its nonce, with this outcome for the payment.
    case mined(Inclusion, Outcome)
    /// Its nonce is used, and the node cannot show by which transaction.
    case nonceUsedByUnknown

    package enum Outcome: CaseIterable, Sendable {
        case confirmed
        /// The transaction succeeded, but no log shows most of the token arriving.
        case unproven
        case failed
        case cancelled
        case replaced
    }

    /// The transaction that used the nonce, whoever's it is.
    package struct Inclusion: Equatable, Sendable {
        package let hash: Hash
        package let block: UInt64
        package let isFinal: Bool
        /// What reached the recipient, where a token delivered less than the payment's amount.
        package var shortAmount: UInt256?
        /// Whether the payment failed with its gas used up.
        var ranOutOfGas: Bool = false
    }

    package var isPending: Bool { if case .pending = self { true } else { false } }
    package var pooledAttempt: UUID? { if case .pending(let attempt) = self { attempt } else { nil } }
    package var inclusion: Inclusion? { if case .mined(let inclusion, _) = self { inclusion } else { nil } }
    package var outcome: Outcome? { if case .mined(_, let outcome) = self { outcome } else { nil } }

    /// The word that reports and the database have for it.
    package var state: Payment.State {
        switch self {
        case .unsigned: .unsigned
        case .signed: .signed
        case .pending: .pending
        case .dropped: .dropped
        case .mined(_, .confirmed): .confirmed
        case .mined(_, .failed): .failed
        case .mined(_, .cancelled): .cancelled
        case .mined(_, .replaced): .replaced
        case .mined(_, .unproven), .nonceUsedByUnknown: .unknown
        }
    }

    /// Puts a status together from its columns. One that lacks its transaction is unknown, since it may already have been paid.
    init(_ state: Payment.State, pooled: UUID? = nil, inclusion: Inclusion? = nil) {
        func mined(_ outcome: Outcome) -> ChainStatus { inclusion.map { .mined($0, outcome) } ?? .nonceUsedByUnknown }
        self =
            switch state {
            case .unsigned: .unsigned
            case .signed: .signed
            case .pending: .pending(attempt: pooled)
            case .dropped: .dropped
            case .confirmed, .final: mined(.confirmed)
            case .failed: mined(.failed)
            case .cancelled: mined(.cancelled)
            case .replaced: mined(.replaced)
            case .unknown, .discarded: mined(.unproven)
            }
    }
}

extension ChainStatus {
    /// A tax takes a small share. Where half or more is missing, a person must judge whether that is a payment.
    init(receiving received: UInt256, of amount: UInt256, at inclusion: Inclusion) {
        var inclusion: Inclusion = inclusion
        inclusion.shortAmount = received < amount ? received : nil
        let isMostlyLost: Bool = received < amount && received <= amount.divided(by: 2).quotient
        self = .mined(inclusion, isMostlyLost ? .unproven : .confirmed)
    }
}
