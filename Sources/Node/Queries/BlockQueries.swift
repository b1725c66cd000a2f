import Codecs
import Ethereum
import Failures

/// A block's place in the chain and in time.
package struct BlockRef: Equatable, JSONReadable, Sendable {
    package let number: UInt64
    package let hash: Hash
    package let time: UInt64

    package init(number: UInt64, hash: Hash, time: UInt64) {
        self.number = number
        self.hash = hash
        self.time = time
    }

    package init(json: JSON) throws {
        self.init(
            number: try json.required("number") { try $0.count() }, hash: try json.required("hash"),
            time: try json.required("timestamp") { try $0.count() })
    }
}

/// A transaction of any type as a block lists it, with its call.
package struct BlockTransaction: JSONReadable, Sendable {
    package let listed: ListedTransaction
    package let call: Call
    /// The block is nil while the transaction waits in a pool.
    package let block: UInt64?
    /// The coin that an OP-stack deposit brings from the parent chain to its sender. Other types have none.
    package let minted: UInt256?
    fileprivate let gasPrice: UInt256?

    package init(json: JSON) throws {
        listed = try ListedTransaction(json: json)
        call = try Call(json: json)
        block = try json.optional("blockNumber") { try $0.count() }
        let isDeposit: Bool = json["type"] == .string("0x7e")
        minted = isDeposit ? try json.optional("mint") { try $0.quantity() } ?? 0 : nil
        gasPrice = try json.optional("gasPrice") { try $0.quantity() }
    }
}

/// What a block holds for some addresses.
package struct BlockContent: Sendable {
    package let stamp: BlockRef
    package let transactions: [BlockTransaction]
    /// The withdrawals from the beacon chain, each with its place in the block.
    package let withdrawals: [(place: Int, recipient: Address, amount: UInt256)]

    fileprivate init(json: JSON, touching addresses: Set<Address>, or hashes: Set<Hash>) throws {
        func touches(_ item: JSON, _ keys: String...) throws -> Bool {
            try keys.contains { try item.optional($0).map(addresses.contains) ?? false }
        }

        stamp = try BlockRef(json: json)
        transactions = try (json.required("transactions") as [JSON])
            .filter { try touches($0, "from", "to") || !hashes.isEmpty && hashes.contains($0.required("hash")) }
            .map(BlockTransaction.init(json:))
        withdrawals = try (json.optional("withdrawals") as [JSON]? ?? []).enumerated()
            .filter { try touches($1, "address") }
            .map { place, item in
                let gwei: UInt256 = try item.required("amount") { try $0.quantity() }
                return (place, try item.required("address"), try gwei.times(1_000_000_000))
            }
    }
}

/// A transaction with what its receipt says of its place, its outcome and its cost.
package struct Executed: Sendable {
    package let transaction: BlockTransaction
    package let receipt: Receipt
    package let index: UInt64
    package let fee: UInt256
    package let createdContract: Address?
    package let logs: [PlacedLog]

    fileprivate init(_ transaction: BlockTransaction, receipt json: JSON) throws {
        func amount(_ key: String) throws -> UInt256? { try json.optional(key) { try $0.quantity() } }

        self.transaction = transaction
        receipt = try Receipt(json: json, of: transaction.listed)
        guard receipt.transactionHash == transaction.listed.hash else {
            throw Failure.malformed("it is another transaction's receipt")
        }
        index = try json.required("transactionIndex") { try $0.count() }
        createdContract = try json.optional("contractAddress")
        logs = try json.required("logs")
        let price: UInt256 = try amount("effectiveGasPrice") ?? transaction.gasPrice ?? 0
        fee = try [
            price.times(json.required("gasUsed") { try $0.count() }),
            (amount("blobGasPrice") ?? 0).times(amount("blobGasUsed")?.narrowed() ?? 0), amount("l1Fee") ?? 0,
        ].sum()
    }
}

extension Query<BlockRef> {
    package static var head: Query {
        Query("eth_getBlockByNumber", BlockTag.latest, false, read: BlockRef.init(json:))
    }
}

// These queries give nil if the node does not have the block or the transaction.
extension Query<BlockRef?> {
    package static func stamp(_ number: UInt64) -> Query {
        Query("eth_getBlockByNumber", BlockTag.number(number), false) { try $0.unlessNull(BlockRef.init(json:)) }
    }
}

extension Query<BlockContent?> {
    /// `hashes` names further transactions to keep, whoever sent them.
    package static func content(of number: UInt64, touching addresses: Set<Address>, or hashes: Set<Hash>) -> Query {
        Query("eth_getBlockByNumber", BlockTag.number(number), true) { result in
            try result.unlessNull { try BlockContent(json: $0, touching: addresses, or: hashes) }
        }
    }
}

extension Query<BlockTransaction?> {
    package static func blockTransaction(_ hash: Hash) -> Query {
        Query("eth_getTransactionByHash", hash) { result in
            try result.unlessNull(BlockTransaction.init(json:))
        } refused: { refusal in
            refusal.isIndexing ? .some(nil) : nil
        }
    }
}

extension Query<Executed?> {
    package static func execution(of transaction: BlockTransaction) -> Query {
        Query("eth_getTransactionReceipt", transaction.listed.hash) { result in
            result == .null || result["blockNumber"] == .null ? nil : try Executed(transaction, receipt: result)
        } refused: { refusal in
            refusal.isIndexing ? .some(nil) : nil
        }
    }
}

extension Query<[Executed]> {
    /// Reads the outcomes from the receipts of the whole block, which a node serves beyond its index of transactions.
    /// The result is empty where the node does not serve them.
    package static func executions(of transactions: [BlockTransaction], inBlock number: UInt64) -> Query {
        Query("eth_getBlockReceipts", BlockTag.number(number)) { result in
            let receipts: [JSON] = try result.unlessNull([JSON].init(json:)) ?? []
            return try receipts.compactMap { receipt in
                let hash: Hash = try receipt.required("transactionHash")
                return try transactions.first { $0.listed.hash == hash }.map { try Executed($0, receipt: receipt) }
            }
        } refused: { _ in
            []
        }
    }
}
