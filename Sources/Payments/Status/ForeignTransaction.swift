import Accounts
import Codecs
import Ethereum

/// A transaction in the node's pool that has a nonce of a watched address, and that this watcher did not send.
package struct ForeignTransaction {
    package let sender: Address
    package let nonce: UInt64
    /// The hash is nil where the node does not list its pool.
    package let hash: Hash?

    package var advice: String {
        let situation =
            "A transaction that this watcher did not send waits in the node's pool with nonce \(nonce) of \(sender). "
            + "If you did not send it, someone else has your key. Later payments cannot be mined before it. "
        guard let hash else {
            return situation
                + "Find its hash in the wallet that sent it or in a block explorer. `cancel HASH` outbids it."
        }
        return situation + "`cancel \(hash)` outbids it."
    }

    /// The lowest of the nonces that wait in the pool which none of the sender's payments explains.
    static func firstNonce(among waiting: Range<UInt64>, beside payments: [Payment]) -> UInt64? {
        guard !waiting.isEmpty else { return nil }
        let explained = Set(payments.filter { $0.status.isPending || $0.inclusion != nil }.flatMap(\.nonces))
        return waiting.first { !explained.contains($0) }
    }
}
