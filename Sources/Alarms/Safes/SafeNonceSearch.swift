import Accounts
import Books
import Codecs
import Ethereum
import Node
import Payments

/// Finds the block in which a Safe nonce was used by bisecting the Safe's storage, for a node that gives no logs.
struct SafeNonceSearch {
    let node: Node
    let reader: ActivityReader
    let safe: Address

    /// Nil if the node has forgotten the state that would tell. The nonce was unused at the end of `start`.
    func block(thatUsed nonce: UInt64, after start: UInt64) throws -> UInt64? {
        var (low, high): (UInt64, UInt64) = (start, reader.head.number)
        var isLowCertain: Bool = true
        while low + 1 < high {
            let middle: UInt64 = (low + high) / 2
            let reached: UInt256? = try node.ask(.pastStorage(SafeStorage.nonce, of: safe, at: middle))
            if let reached, reached > UInt256(nonce) {
                high = middle
            } else {
                (low, isLowCertain) = (middle, reached != nil)
            }
        }
        return isLowCertain ? high : nil
    }

    /// The block's transactions that were sent to the Safe.
    func directCalls(in block: UInt64) throws -> [BlockTransaction] {
        try reader.contents(of: [block]).flatMap(\.transactions).filter { $0.call.to == safe }
    }

    /// The block's transactions in which the Safe executed something, whomever they were sent to.
    func executions(in block: UInt64) throws -> [BlockTransaction] {
        let receipts: [Receipt] = try node.ask(.blockReceipts(block)).value ?? []
        let hashes: [Hash] = receipts.filter { !SafeExecution.all(of: safe, in: $0.logs).isEmpty }.map(
            \.transactionHash)
        return try reader.transactions(in: Dictionary(keepingFirst: hashes.map { ($0, block) }))
    }
}
