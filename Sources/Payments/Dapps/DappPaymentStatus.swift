import Ethereum

/// How a payment stands for the dapp that asked to have it sent.
package enum DappSendStatus: Equatable {
    case unsent
    case sent(Hash)
    /// Its cancel is out. Until that is mined the payment may still be, so a retry must not draft another.
    case cancelling
    case cancelled
    /// Another transaction has used its nonce.
    case replaced
    /// The node cannot show what used its nonce, so it may have been this payment.
    case nonceUsedByUnknown

    package init(of payment: Payment) {
        let isUnaccountedFor: Bool = payment.status.state == .unknown && payment.inclusion == nil
        if payment.isCalledOff {
            self = payment.isOpen ? .cancelling : .cancelled
        } else if payment.isUnsent {
            self = .unsent
        } else if payment.status.outcome == .replaced {
            self = .replaced
        } else if let hash = payment.hash, !isUnaccountedFor {
            self = .sent(hash)
        } else {
            self = .nonceUsedByUnknown
        }
    }
}

/// How a payment stands for the dapp that asked for its signed bytes alone.
package enum DappSignStatus {
    case unsigned
    case signed(SignedTransaction)
    case cancelled
    /// Its nonce was used before it was signed.
    case nonceUsed

    package init(of payment: Payment) {
        if payment.isCalledOff {
            self = .cancelled
        } else if let signed = payment.attempts.first?.signed {
            self = .signed(signed)
        } else {
            self = payment.isOpen ? .unsigned : .nonceUsed
        }
    }
}

extension Payment {
    /// Whether its cancel is out or has been mined.
    fileprivate var isCalledOff: Bool {
        let isCancelOut: Bool = status.isPending && current?.isCancel == true
        return isCancelOut || status.outcome == .cancelled
    }
}
