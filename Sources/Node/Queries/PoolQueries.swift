import Codecs
import Ethereum

extension Query<ListedTransaction?> {
    /// The transaction that the pool holds at a sender's nonce. It is nil also where the node keeps its pool to itself,
    /// as most providers do.
    package static func pooledTransaction(of sender: Address, nonce: UInt64) -> Query {
        Query("txpool_contentFrom", sender) { result in
            guard let listed = result["pending"]?["\(nonce)"] else { return nil }
            return try ListedTransaction(json: listed)
        } refused: { _ in
            .some(nil)
        }
    }
}
