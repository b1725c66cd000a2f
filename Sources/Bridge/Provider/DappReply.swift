import Codecs
import Database
import Envelope
import Ethereum
import Node
import Payments

/// What a caller is told. It is read from the store, so it does not matter which process took the response.
enum DappReply {
    case final(Reply)
    /// A refusal that leaves the draft alive, for a retry to join.
    case interim(RPCError)

    var reply: Reply {
        switch self {
        case .final(let reply): reply
        case .interim(let refusal): .failure(refusal)
        }
    }

    var isFinal: Bool { if case .final = self { true } else { false } }
    var isFinalRefusal: Bool { if case .final(.failure) = self { true } else { false } }

    /// Nil while the call waits.
    ///
    /// Whoever drafts the same thing once this is over gets the same id, and that signature is theirs alone.
    static func of(_ call: DappRequest, in store: Store) throws -> DappReply? {
        guard let id = call.draft else { return call.refusal.map { .final(.failure($0)) } }
        let origin: String = call.origin.description
        let isSignOnly: Bool = call.method == SigningMethod.signTransaction.rawValue
        if let payment = try PaymentTable(store).payments(withIDs: [id]).first, payment.claims.origin == origin,
            payment.isSignOnly == isSignOnly, payment.state != .discarded
        {
            return isSignOnly ? signing(payment) : sending(payment, refusal: call.refusal)
        }
        if let message = try MessageTable(store).messages(withIDStarting: id.description).first,
            message.request.claims.origin == origin, !message.isDiscarded
        {
            return message.signature.map { .final(.success($0.json)) }
        }
        return .final(.failure(.rejected))
    }

    private static func sending(_ payment: Payment, refusal: RPCError?) -> DappReply? {
        // Until its cancel is mined the payment may still be, so a retry must not draft another.
        if payment.isCalledOff { return payment.isOpen ? .interim(.rejected) : .final(.failure(.rejected)) }
        if payment.isUnsent { return refusal.map(DappReply.interim) }
        guard payment.fate != .replaced else { return .final(.failure(.nonceUsed)) }
        // Where the node cannot show what used the nonce, it may have been this payment.
        guard payment.fate != .unknown || payment.inclusion != nil, let hash = payment.hash else {
            return .interim(.nonceUsed)
        }
        return .final(.success(hash.json))
    }

    /// In geth's form, which is what web3.py reads.
    private static func signing(_ payment: Payment) -> DappReply? {
        if payment.isCalledOff { return .final(.failure(.rejected)) }
        guard let signed = payment.attempts.first?.signed else {
            return payment.isOpen ? nil : .final(.failure(.nonceUsed))
        }
        let (transaction, signature) = (signed.transaction, signed.signature)
        let more: JSON = [
            "from": payment.sender, "input": transaction.call.data.prefixedHex, "hash": signed.hash,
            "v": signed.v.quantity, "r": signature.r.quantity, "s": signature.s.quantity,
        ]
        return .final(.success(["raw": signed.raw.prefixedHex, "tx": transaction.json.merging(more)]))
    }
}

extension Payment {
    fileprivate var isCalledOff: Bool { fate == .cancelled || (fate == .pending && current?.isCancel == true) }
}

extension RPCError {
    fileprivate static let nonceUsed = RPCError(
        code: -32003, message: "The nonce of this transaction has been used. See `coldpair-watch status`.")
}
