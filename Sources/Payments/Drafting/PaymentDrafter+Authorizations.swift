import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Node

extension PaymentDrafter {
    /// The nonce for an account's EIP-7702 authorization. If the account sends the transaction too, that uses up a
    /// nonce before the authorization is looked at.
    package func authorizationNonce(of account: Account, isSentByAnother: Bool) throws -> UInt64 {
        try NoncePlan(SenderStateReader(session).senderState(account.address, tokens: [])).lowestFree
            + (isSentByAnother ? 0 : 1)
    }

}

extension Transaction {
    /// Refuses an authorization with the wrong chain or nonce, which the chain would skip while running the
    /// transaction.
    func checkAuthorizations(sender: Address) throws {
        var ownNonce: UInt64 = nonce + 1
        for signed in authorizations {
            let chain: UInt256 = signed.authorization.chainID
            guard let authority = signed.authority, chain == 0 || chain.asChainID == chainID else {
                throw Failure(
                    .wrongChain, "an authorization is not validly signed for this chain",
                    next: "Draft and sign it again")
            }
            guard authority == sender else { continue }
            guard signed.authorization.nonce == ownNonce else {
                throw Failure(
                    .mismatch,
                    "the sender's authorization has nonce \(signed.authorization.nonce), and this transaction needs \(ownNonce)",
                    next: "Run \(watcher: "authorize") again, and draft nothing else in between")
            }
            ownNonce += 1
        }
    }
}
