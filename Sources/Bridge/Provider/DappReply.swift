import Codecs
import Database
import Envelope
import Ethereum
import Node
import Payments

/// The reply to a dapp's request. It is read from the store, so it does not matter which process took the response.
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

    /// Returns nil while the request waits.
    ///
    /// Anyone who drafts the same thing later gets the same id. That signature is theirs alone, so a draft counts only
    /// while it names this site.
    static func of(_ request: DappRequest, in store: Store) throws -> DappReply? {
        guard let id = request.draft else { return request.refusal.map { .final(.failure($0)) } }
        if let payment = try PaymentTable(store).payments(withIDs: [id]).first, request.owns(payment) {
            return payment.isSignOnly ? signing(payment) : sending(payment, refusal: request.refusal)
        }
        if let message = try MessageTable(store).messages(withIDStarting: id.description).first, request.owns(message) {
            return message.signature.map { .final(.success($0.json)) }
        }
        return .final(.failure(.rejected))
    }

    private static func sending(_ payment: Payment, refusal: RPCError?) -> DappReply? {
        switch DappSendStatus(of: payment) {
        case .unsent: refusal.map(DappReply.interim)
        case .sent(let hash): .final(.success(hash.json))
        case .cancelling: .interim(.rejected)
        case .cancelled: .final(.failure(.rejected))
        case .replaced: .final(.failure(.nonceUsed))
        case .nonceUsedByUnknown: .interim(.nonceUsed)
        }
    }

    private static func signing(_ payment: Payment) -> DappReply? {
        switch DappSignStatus(of: payment) {
        case .unsigned: nil
        case .signed(let signed): .final(.success(result(for: signed, from: payment.sender)))
        case .cancelled: .final(.failure(.rejected))
        case .nonceUsed: .final(.failure(.nonceUsed))
        }
    }

    /// The result has geth's form, which is what web3.py reads.
    private static func result(for signed: SignedTransaction, from sender: Address) -> JSON {
        let (transaction, signature) = (signed.transaction, signed.signature)
        let more: JSON = [
            "from": sender, "input": transaction.call.data.prefixedHex, "hash": signed.hash,
            "v": signed.v.quantity, "r": signature.r.quantity, "s": signature.s.quantity,
        ]
        return ["raw": signed.raw.prefixedHex, "tx": transaction.json.merging(more)]
    }
}

extension DappRequest {
    fileprivate func owns(_ payment: Payment) -> Bool {
        let isSameKind: Bool = payment.isSignOnly == (method == .signTransaction)
        return isSameKind && payment.claims.origin == origin.description && payment.state != .discarded
    }

    fileprivate func owns(_ message: Message) -> Bool {
        message.request.claims.origin == origin.description && !message.isDiscarded
    }
}

extension RPCError {
    fileprivate static let nonceUsed = RPCError(
        code: -32003, message: "The nonce of this transaction has been used. See `coldpair-watch status`.")
}
