import Codecs
import Ethereum
import Failures

package struct Log: JSONReadable, Sendable {
    package let contract: Address
    package let topics: [Hash]
    package let data: Bytes

    package init(json: JSON) throws {
        contract = try json.required("address")
        topics = try json.required("topics")
        data = try json.required("data") { try $0.data() }
    }
}

package struct Receipt: JSONReadable, Sendable {
    package let transactionHash: Hash
    package let block: UInt64
    package let blockHash: Hash
    package let succeeded: Bool
    package let logs: [Log]
    package let gasUsed: UInt64?

    package init(json: JSON) throws { try self.init(json: json, of: nil) }

    /// A receipt from before Byzantium has a state root and no status. Without its transaction it reads as a success,
    /// which never leads anyone to pay again.
    package init(json: JSON, of transaction: ListedTransaction?) throws {
        transactionHash = try json.required("transactionHash")
        block = try json.required("blockNumber") { try $0.count() }
        blockHash = try json.required("blockHash")
        logs = try json.required("logs")
        gasUsed = try json.optional("gasUsed") { try $0.count() }
        let status: UInt256? = try json.optional("status") { try $0.quantity() }
        let root: Bytes? = status == nil ? try json.optional("root") { try $0.data() } : nil
        if let status {
            succeeded = status == 1
        } else if root?.count == 32 {
            // A failure then used up all the gas, and left no logs.
            let gasUsed: UInt64 = try json.required("gasUsed") { try $0.count() }
            let isExhausted: Bool = try transaction?.isExhausted(by: gasUsed) ?? false
            succeeded = !isExhausted || !logs.isEmpty
        } else {
            throw Failure.malformed("a receipt has neither a status nor a state root")
        }
    }
}

/// A transaction as a node lists it, which may be of a type that we cannot decode.
package struct ListedTransaction: JSONReadable, Sendable {
    package let hash: Hash
    package let sender: Address
    package let nonce: UInt64
    private let json: JSON

    package init(json: JSON) throws {
        hash = try json.required("hash")
        sender = try json.required("from")
        nonce = try json.optional("nonce") { try $0.smallQuantity() } ?? 0
        self.json = json
    }

    /// Whether code ran and used up the gas limit, at the prices from before Byzantium. A payment to a plain account
    /// often has a limit of exactly its cost, and cannot fail.
    fileprivate func isExhausted(by gasUsed: UInt64) throws -> Bool {
        let limit: UInt64 = try json.required("gas") { try $0.count() }
        let dataGas: UInt64 = try Call(json: json).data.reduce(0) { $0 + ($1 == 0 ? 4 : 68) }
        return gasUsed == limit && gasUsed > Fork.plainGas + dataGas
    }

    /// The transaction, if its own signature and hash bear out what the node says of it.
    package func verified() -> VerifiedTransaction? {
        let outcome = Result { try VerifiedTransaction(SignedTransaction(reported: json)) }
        guard case .success(let verified) = outcome, verified.hash == hash, verified.sender == sender else {
            return nil
        }
        return verified
    }
}

/// The answer to a search by hash.
package enum Lookup<Found> {
    case found(Found)
    case absent
    /// The node cannot tell yet.
    case undecided

    package var value: Found? { if case .found(let value) = self { value } else { nil } }
    package var isUndecided: Bool { if case .undecided = self { true } else { false } }
}

extension Query<Lookup<Receipt>> {
    package static func receipt(of hash: Hash) -> Query {
        Query("eth_getTransactionReceipt", hash) { result in
            // Some clients give a waiting transaction a receipt with no block.
            guard result != .null, result["blockNumber"] != .null else { return .absent }
            let receipt = try Receipt(json: result)
            guard receipt.transactionHash == hash else {
                throw Failure.malformed("it is another transaction's receipt")
            }
            return .found(receipt)
        } refused: { refusal in
            refusal.isIndexing ? .undecided : nil
        }
    }
}

extension Query<Lookup<[Receipt]>> {
    /// All of a block's receipts, which a node serves even beyond its index of transactions. They are absent if it
    /// does not have the block, and undecided if it refuses, as many do.
    package static func blockReceipts(_ number: UInt64) -> Query {
        Query("eth_getBlockReceipts", BlockTag.number(number)) { result in
            guard result != .null else { return .absent }
            let receipts = try [Receipt](json: result)
            guard receipts.allSatisfy({ $0.block == number }) else {
                throw Failure.malformed("they are another block's receipts")
            }
            return .found(receipts)
        } refused: { _ in
            .undecided
        }
    }
}

extension Query<Lookup<ListedTransaction>> {
    /// Looks for a transaction in the pool and in the blocks.
    package static func transaction(_ hash: Hash) -> Query {
        Query("eth_getTransactionByHash", hash) { result in
            result == .null ? .absent : .found(try ListedTransaction(json: result))
        } refused: { refusal in
            refusal.isIndexing ? .undecided : nil
        }
    }
}

extension Query<[ListedTransaction]> {
    /// The list is empty if the node does not have the block.
    package static func transactions(inBlock number: UInt64) -> Query {
        Query("eth_getBlockByNumber", BlockTag.number(number), true) { result in
            try result.unlessNull { try $0.required("transactions") } ?? []
        } refused: { refusal in
            refusal.isAboutMissingState ? [] : nil
        }
    }
}
