import Codecs
import Ethereum
import Failures

/// What a node did with a signed transaction.
package enum Submission: Equatable, Sendable {
    /// The node has the transaction, from now or from before.
    case accepted
    /// A block has used the nonce, perhaps for this very transaction.
    case nonceUsed
    /// The same transaction at a higher fee might be taken.
    case underpriced(RPCError)
    /// The pool holds another transaction with this nonce, which pays about as much or more.
    case outbid(RPCError)
    case refused(RPCError)

    /// The phrases are those of geth, Besu, Nethermind, Erigon, Reth and anvil.
    package init(_ refusal: RPCError) {
        if refusal.mentions("already known", "alreadyknown", "already imported", "existing tx with same hash")
            || refusal.message.lowercased().hasPrefix("known transaction")
        {
            self = .accepted
        } else if refusal.mentions("nonce too low", "nonce is too low", "oldnonce") {
            self = .nonceUsed
        } else if refusal.mentions("replacement", "could not replace", "another transaction with same nonce") {
            self = .outbid(refusal)
        } else if refusal.mentions(
            "underpriced", "below minimum", "feetoolow", "fee too low",
            "less than block base fee", "below configured minimum", "below current base fee", "minimum needed")
        {
            self = .underpriced(refusal)
        } else {
            self = .refused(refusal)
        }
    }
}

extension Query<Submission> {
    package static func send(_ signed: SignedTransaction) -> Query {
        Query("eth_sendRawTransaction", signed.raw.prefixedHex) { result in
            guard try Hash(json: result) == signed.hash else {
                throw Failure.malformed("it names another transaction's hash")
            }
            return .accepted
        } refused: { refusal in
            Submission(refusal)
        }
    }
}
