import Accounts
import Ethereum
import Node

/// Finds the transactions that may have used a Safe's nonce. A node may refuse logs, or old state, or both.
package struct SafeExecutionSearch {
    /// This bounds a search on a node that serves only a few blocks of logs at a time.
    private static let maxLogRequests: Int = 100
    /// Calldata names no nonce, so this many of the latest are tried against a hash.
    private static let maxNoncesTried: Int = 2000

    let node: Node
    let safe: Address
    let head: UInt64

    package init(node: Node, safe: Address, head: UInt64) {
        self.node = node
        self.safe = safe
        self.head = head
    }

    /// Offers transactions to `prove` until it takes one. Those that log one of the `known` hashes come first.
    func first<Proof>(
        atNonce nonce: UInt64, since firstBlock: UInt64, preferring known: Set<Hash>,
        prove: (Hash) throws -> Proof?
    ) throws -> Proof? {
        func proof(among logs: [PlacedLog]) throws -> Proof? {
            let ours: [PlacedLog] = logs.filter { SafeExecution.safeTxHash(in: $0.log).map(known.contains) == true }
            return try (ours + logs).map(\.transaction).distinct.firstResult(of: prove)
        }

        let start: UInt64 = min(firstBlock, head)
        if let logs = try logs(in: start...head), let proof = try proof(among: logs) { return proof }
        if let proof = try transactions(inBlock: block(thatUsed: nonce).number).firstResult(of: prove) { return proof }

        var (next, span): (UInt64, UInt64) = (start, (head - start + 1) / 2)
        for _ in 0..<Self.maxLogRequests where next <= head && span > 0 {
            guard let logs = try logs(in: next...min(head, next + span - 1)) else {
                span /= 2
                continue
            }
            if let proof = try proof(among: logs) { return proof }
            next += span
        }
        return nil
    }

    /// The transaction that is proven to have used the nonce, whatever Safe transaction it executed.
    func transaction(thatUsed nonce: UInt64, on chainID: ChainID) throws -> BlockTransaction? {
        try transactions(inBlock: block(thatUsed: nonce).number).firstResult { hash in
            let (receipt, outer) = try node.ask(together: .receipt(of: hash), .blockTransaction(hash))
            let isUser: Bool = SafeExecution.all(of: safe, in: receipt.value?.logs ?? []).contains {
                $0.transaction(withNonce: nonce, of: safe, on: chainID, calldata: outer?.call.data ?? []) != nil
            }
            return isUser ? outer : nil
        }
    }

    /// Those of the Safe transactions that the logs show executed, each with its block. `next` is the Safe's nonce.
    func transactions(withHashes hashes: Set<Hash>, on chainID: ChainID, below next: UInt64) throws -> [(
        SafeTransaction, UInt64
    )] {
        let nonces = Array((0..<next).suffix(Self.maxNoncesTried))
        let logged: [PlacedLog] = try logs(in: 0...head) ?? []
        let ours: [Hash] = logged.filter { SafeExecution.safeTxHash(in: $0.log).map(hashes.contains) == true }.map(
            \.transaction)
        return try ours.distinct.flatMap { hash -> [(SafeTransaction, UInt64)] in
            let (lookup, outer) = try node.ask(together: .receipt(of: hash), .blockTransaction(hash))
            guard let receipt = lookup.value else { return [] }
            return SafeExecution.all(of: safe, in: receipt.logs).filter { hashes.contains($0.safeTxHash) }.compactMap {
                $0.contents(of: safe, on: chainID, calldata: outer?.call.data ?? [], nonces: nonces).map {
                    ($0.transaction, receipt.block)
                }
            }
        }
    }

    /// Bisects the Safe's storage, given that the nonce was unused at the end of block `start`. The block is not certain
    /// if the node has forgotten the state before it.
    package func block(thatUsed nonce: UInt64, after start: UInt64 = 0) throws -> (number: UInt64, isCertain: Bool) {
        var (low, high): (UInt64, UInt64) = (start, head)
        var isLowCertain: Bool = true
        while low + 1 < high {
            let middle: UInt64 = (low + high) / 2
            let reached: UInt256? = try node.ask(.pastStorage(SafeStorage.nonce, of: safe, at: middle))
            if let reached, reached > UInt256(nonce) {
                high = middle
            } else {
                // A node prunes only old state, so without an answer the search goes on among the newer blocks.
                (low, isLowCertain) = (middle, reached != nil)
            }
        }
        return (high, isLowCertain)
    }

    /// The block's transactions in which the Safe executed something, or nil if the node gives no receipts of a block.
    package func executions(inBlock block: UInt64) throws -> [Hash]? {
        try node.ask(.blockReceipts(block)).value?.filter { !SafeExecution.all(of: safe, in: $0.logs).isEmpty }
            .map(\.transactionHash)
    }

    /// Gives nil if the node refuses.
    private func logs(in blocks: ClosedRange<UInt64>) throws -> [PlacedLog]? {
        let filter: LogFilter = .all([SafeExecution.success, SafeExecution.failure], of: safe)
        guard case .success(let logs) = try node.ask(.logs(filter, in: blocks)) else { return nil }
        return logs
    }

    /// The block's transactions that executed something of this Safe's, or failing that all that were sent to it.
    private func transactions(inBlock block: UInt64) throws -> [Hash] {
        if let logs = try logs(in: block...block), !logs.isEmpty { return logs.map(\.transaction) }
        if let hashes = try executions(inBlock: block) { return hashes }
        return try node.ask(.content(of: block, touching: [safe], or: []))?.transactions.map(\.listed.hash) ?? []
    }
}

extension Sequence {
    fileprivate func firstResult<Result>(of transform: (Element) throws -> Result?) rethrows -> Result? {
        for element in self {
            if let result = try transform(element) { return result }
        }
        return nil
    }
}
