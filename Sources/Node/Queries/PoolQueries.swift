import Codecs
import Ethereum

extension Query<[UInt64: ListedTransaction]> {
    /// The transactions that the pool holds at these nonces of a sender. There are none where the node keeps its pool
    /// to itself, as most providers do.
    package static func pooledTransactions(of sender: Address, at nonces: [UInt64]) -> Query {
        Query("txpool_contentFrom", sender) { result in
            var listed: [UInt64: ListedTransaction] = [:]
            for nonce in nonces {
                listed[nonce] = try result["pending"]?["\(nonce)"].map(ListedTransaction.init(json:))
            }
            return listed
        } refused: { _ in
            [:]
        }
    }
}
