import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Node
import Payments

/// The chain changed while it was being read, so what was read does not fit together.
package struct ChainMoved: Error {
    package init() {}
}

/// Reads transactions, receipts and blocks up to one head, and makes activities of them.
package final class ActivityReader {
    package let head: BlockRef
    package let safes: SafeStates
    private let session: ChainSession
    private let safeReader: SafeActivityReader
    private let watched: Set<Address>
    private let wrappedCoins: Set<Address>
    /// The alarm and the books ask about the same transactions, which are fetched once.
    private var executions: [Hash: Executed] = [:]
    private var stamps: [UInt64: BlockRef]

    package init(_ session: ChainSession, watching watched: Set<Address>, safes: SafeStates, upTo head: BlockRef) throws
    {
        self.safes = safes
        safeReader = SafeActivityReader(session, safes: safes, watching: watched)
        self.session = session
        self.watched = watched
        self.head = head
        let currencies: [AssetInfo] = try TokenTable(session.store).currencies(on: session.network)
        wrappedCoins = currencies.wrappedCoins(of: session.network)
        stamps = [head.number: head]
    }

    /// While the head stands, so do all the blocks before it.
    package func requireSameHead() throws {
        guard try session.node.ask(.stamp(head.number)) == head else { throw ChainMoved() }
    }

    /// Those of the transactions that the node's index shows as mined by the head.
    package func minedTransactions(_ hashes: [Hash]) throws -> [BlockTransaction] {
        let found: [BlockTransaction?] = try session.ask(
            each: hashes.map { hash in executions[hash].map { .just($0.transaction) } ?? .blockTransaction(hash) },
            doing: "Reading transactions")
        return zip(hashes, found).compactMap { hash, transaction in
            guard let transaction, transaction.listed.hash == hash, let block = transaction.block else { return nil }
            return block <= head.number ? transaction : nil
        }
    }

    /// Finds transactions whose blocks are known. Those that the node does not look up are taken from the blocks themselves.
    package func transactions(in blocks: [Hash: UInt64]) throws -> [BlockTransaction] {
        let indexed: [BlockTransaction] = try unlessServerFails { try minedTransactions(Array(blocks.keys)) } ?? []
        let missing: Set<Hash> = Set(blocks.keys).subtracting(indexed.map(\.listed.hash))
        let contents: [BlockContent] = try contents(of: missing.compactMap { blocks[$0] }.distinct, keeping: missing)
        return indexed + contents.flatMap(\.transactions).filter { missing.contains($0.listed.hash) }
    }

    /// What the blocks hold for the watched addresses.
    package func contents(of blocks: [UInt64], keeping hashes: Set<Hash> = []) throws -> [BlockContent] {
        // Full blocks are large, and nodes cap the size of a reply.
        try blocks.chunks(of: Self.blocksPerRequest).flatMap { numbers in
            try session.node.ask(.all(numbers.map { Query.content(of: $0, touching: watched, or: hashes) })).map {
                guard let content = $0 else { throw ChainMoved() }
                stamps[content.stamp.number] = content.stamp
                return content
            }
        }
    }

    static let blocksPerRequest: Int = 10

    /// In the chain's order. A transaction's receipt has all its logs, so `logs` adds only those of other transactions.
    package func activities(of transactions: [BlockTransaction], logs: [PlacedLog] = []) throws -> [Activity] {
        let blocks: [UInt64] = transactions.compactMap(\.block) + logs.map(\.block)
        let executed: [Executed] = try receipts(of: transactions, andStampsOf: blocks.distinct)
        var byHash: [Hash: Activity] = [:]
        for item in executed {
            let receipt: Receipt = item.receipt
            var activity = Activity(
                hash: receipt.transactionHash, stamp: try stamp(receipt.block, receipt.blockHash), position: item.index,
                executed: item, payment: try PaymentTable(session.store).draft(behind: item.transaction.listed))
            activity.read(item.logs, wrappedCoins: wrappedCoins)
            activity.events.removeAll { !watched.contains($0.event.from) && !watched.contains($0.event.to) }
            activity.add(try safeReader.read(item.logs, of: activity))
            byHash[activity.hash] = activity
        }
        for (hash, logs) in Dictionary(grouping: logs, by: \.transaction) where byHash[hash] == nil {
            var activity = Activity(
                hash: hash, stamp: try stamp(logs[0].block, logs[0].blockHash), position: logs[0].transactionIndex)
            activity.read(logs, wrappedCoins: wrappedCoins)
            activity.add(try safeReader.read(logs, of: activity))
            byHash[hash] = activity
        }
        return byHash.values.inChainOrder
    }

    /// What the log says, if it is a watched Safe's.
    package func safeLog(_ placed: PlacedLog) -> SafeLog? {
        safes.watched[placed.log.contract] == nil ? nil : SafeLog(placed.log)
    }

    package func stamp(of number: UInt64) throws -> BlockRef {
        guard let stamp = try stamps[number] ?? session.node.ask(.stamp(number)) else { throw ChainMoved() }
        return stamp
    }

    /// Keeps a long catch-up from holding all that it has read.
    func forgetWhatWasRead() { (executions, stamps) = ([:], [head.number: head]) }

    private func receipts(of transactions: [BlockTransaction], andStampsOf blocks: [UInt64]) throws -> [Executed] {
        let unstamped: [UInt64] = blocks.filter { stamps[$0] == nil }
        for case let stamp? in try session.ask(each: unstamped.map(Query.stamp), doing: "Reading blocks") {
            stamps[stamp.number] = stamp
        }
        let unread: [BlockTransaction] = transactions.filter { executions[$0.listed.hash] == nil }
        for case let executed? in try session.ask(each: unread.map(Query.execution), doing: "Reading receipts") {
            executions[executed.receipt.transactionHash] = executed
        }
        let unindexed: [BlockTransaction] = unread.filter { executions[$0.listed.hash] == nil }
        for case (let block?, let group) in Dictionary(grouping: unindexed, by: \.block) {
            for executed in try session.node.ask(.executions(of: group, inBlock: block)) {
                executions[executed.receipt.transactionHash] = executed
            }
        }
        return try transactions.map { transaction in
            guard let executed = executions[transaction.listed.hash] else {
                throw Failure(
                    .nodeRefused, "the node has no receipt for \(transaction.listed.hash)",
                    next:
                        "Try again. If the transaction is old, use a node that indexes all, or a later \(option: "from-block")"
                )
            }
            return executed
        }
    }

    private func stamp(_ number: UInt64, _ hash: Hash) throws -> BlockRef {
        guard let stamp = stamps[number], stamp.hash == hash else { throw ChainMoved() }
        return stamp
    }
}
