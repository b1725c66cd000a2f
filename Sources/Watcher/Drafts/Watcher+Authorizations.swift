import Codecs
import Envelope
import Ethereum
import Failures
import Node

extension Watcher {
    /// The nonce for an account's EIP-7702 authorization. If the account sends the transaction too, that uses up a
    /// nonce before the authorization is looked at.
    package func authorizationNonce(of account: Account, isSentByAnother: Bool) throws -> UInt64 {
        try NoncePlan(survey(account.address, tokens: [])).lowestFree + (isSentByAnother ? 0 : 1)
    }

    /// Whether the contract at `account` takes the signature as its own (ERC-1271).
    package func contractAccepts(_ signature: Bytes, of digest: Hash, at account: Address) throws -> Bool {
        let data: Bytes = ERC1271.isValidSignature.calldata([.bytes(digest.bytes), .bytes(signature)])
        return try node.ask(.call(Call(to: account, data: data))).output.map(ERC1271.accepts(result:)) ?? false
    }
}

extension Store {
    /// The authorizations that responses sign, each checked against its draft.
    package func authorizations(answeredBy responses: [Response]) throws -> [SignedAuthorization] {
        let answers = try Answers(responses, in: self)
        try answers.refuseDiscarded()
        let signed: [SignedAuthorization] = answers.messages.compactMap(\.authorization)
        guard signed.count == responses.count else {
            throw Failure(
                .wrongKind, "this response is not to an authorization",
                next: "Give the answer to `coldpair-watch authorize`")
        }
        _ = try record(answers, on: nil)
        return signed
    }
}

extension Message {
    package var authorization: SignedAuthorization? {
        guard case .authorization(let authorization) = request.payload else { return nil }
        return signature.map { SignedAuthorization(authorization, signature: $0) }
    }
}

extension Transaction {
    /// The chain skips an authorization that does not fit, and runs the transaction all the same.
    func checkAuthorizations(sender: Address) throws {
        var ownNonce: UInt64 = nonce + 1
        for signed in authorizations {
            let chain: UInt256 = signed.authorization.chainID
            guard let authority = signed.authority, chain == 0 || chain.asUInt64 == chainID else {
                throw Failure(
                    .wrongChain, "an authorization is not validly signed for this chain",
                    next: "Draft and sign it again")
            }
            guard authority == sender else { continue }
            guard signed.authorization.nonce == ownNonce else {
                throw Failure(
                    .mismatch,
                    "the sender's authorization has nonce \(signed.authorization.nonce), and this transaction needs \(ownNonce)",
                    next: "Run `coldpair-watch authorize` again, and draft nothing else in between")
            }
            ownNonce += 1
        }
    }
}
