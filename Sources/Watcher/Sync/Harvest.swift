import Codecs
import Ethereum
import Failures
import Node

/// Where the coin's movements are looked for.
enum CoinSource {
    /// In every block.
    case blocks
    /// In these transactions, which an explorer has listed.
    case listed(transactions: [ExplorerRow], internalPayments: [ExplorerRow])

    static var nowhere: CoinSource { .listed(transactions: [], internalPayments: []) }
}

/// The chain changed while it was being read, so what was read does not fit together.
struct ChainMoved: Error {}

/// All that some blocks hold for some addresses.
struct Harvest {
    private(set) var activities: [Activity] = []
    private(set) var withdrawals: [Movement] = []
    private let watcher: Watcher
    private var stamps: [UInt64: BlockStamp] = [:]

    init(_ blocks: ClosedRange<UInt64>, for addresses: [Address], from source: CoinSource, by sync: Sync) throws {
        watcher = sync.watcher
        let watched = Set(addresses)
        let logs: [PlacedLog] = try sync.logReader.logs(naming: addresses, in: blocks)
        var transactions: [BlockTransaction] = []
        var (listed, payments): ([Hash], [ExplorerRow]) = ([], [])
        switch source {
        case .blocks:
            transactions = try scan(blocks, for: watched)
        case .listed(let rows, let internalPayments):
            payments = internalPayments.filter { blocks.contains($0.block) }
            listed = (rows.filter { blocks.contains($0.block) } + payments).map(\.hash)
        }
        // Whatever takes or promises our tokens has to be traced to its sender.
        let takers: [Hash] = logs.filter { log in
            TokenEvent.all(in: log.log).contains { watched.contains($0.from) && sync.sentry.guards($0) }
        }.map(\.transaction)
        let known = Set(transactions.map(\.listed.hash))
        let executed: [Executed] =
            try receipts(of: transactions) + lookUp((listed + takers).distinct.filter { !known.contains($0) })
        try assemble(executed.filter { blocks.contains($0.receipt.block) }, logs: logs, payments: payments)
    }

    private mutating func scan(_ blocks: ClosedRange<UInt64>, for addresses: Set<Address>) throws -> [BlockTransaction]
    {
        var transactions: [BlockTransaction] = []
        // Full blocks are large, and nodes cap the size of a reply.
        for numbers in Array(blocks).chunks(of: 10) {
            for content in try watcher.node.ask(.all(numbers.map { Query.content(of: $0, touching: addresses) })) {
                guard let content else { throw ChainMoved() }
                stamps[content.stamp.number] = content.stamp
                transactions += content.transactions
                withdrawals += content.withdrawalMovements
            }
        }
        return transactions
    }

    private func receipts(of transactions: [BlockTransaction]) throws -> [Executed] {
        let found: [Executed?] = try watcher.ask(each: transactions.map(Query.execution), doing: "Reading receipts")
        return try zip(transactions, found).map { transaction, executed in
            guard let executed else {
                throw Failure(
                    .nodeRefused, "the node has no receipt for \(transaction.listed.hash)",
                    next: "Try again. If the transaction is old, use a node that indexes all, or a later --from-block")
            }
            return executed
        }
    }

    /// An explorer's word for a transaction is not taken: the node must have it.
    private func lookUp(_ hashes: [Hash]) throws -> [Executed] {
        let found: [BlockTransaction?] = try watcher.ask(
            each: hashes.map(Query.blockTransaction), doing: "Reading transactions")
        let executed: [Executed] = try watcher.ask(
            each: found.compactMap { $0 }.map(Query.execution), doing: "Reading receipts"
        ).compactMap { $0 }
        if executed.count < hashes.count {
            watcher.observer.warn(
                "The node cannot show \(counted(hashes.count - executed.count, "transaction")) of these addresses. "
                    + "Any coin that moved there is listed as unexplained.")
        }
        return executed
    }

    private mutating func assemble(_ executed: [Executed], logs: [PlacedLog], payments: [ExplorerRow]) throws {
        let numbers: [UInt64] = (executed.map(\.receipt.block) + logs.map(\.block)).distinct.filter {
            stamps[$0] == nil
        }
        for case let stamp? in try watcher.ask(each: numbers.map(Query.stamp), doing: "Reading blocks") {
            stamps[stamp.number] = stamp
        }
        var byHash: [Hash: Activity] = [:]
        for item in executed {
            let receipt: Receipt = item.receipt
            byHash[receipt.transactionHash] = Activity(
                hash: receipt.transactionHash, stamp: try stamp(receipt.block, receipt.blockHash), position: item.index,
                executed: item)
        }
        for row in payments where byHash[row.hash]?.executed?.receipt.succeeded == true {
            byHash[row.hash]?.internalPayments.append(row)
        }
        let wrapped: Set<Address?> = Set(
            try watcher.store.currencies(on: watcher.network).all(withSymbol: "W" + watcher.network.symbol).map(\.token)
        )
        for (hash, logs) in Dictionary(grouping: logs, by: \.transaction) {
            let place: BlockStamp = try stamp(logs[0].block, logs[0].blockHash)
            byHash[hash, default: Activity(hash: hash, stamp: place, position: logs[0].transactionIndex)].events =
                Self.events(in: logs, wrapped: wrapped)
        }
        activities = byHash.values.sorted { ($0.stamp.number, $0.position) < ($1.stamp.number, $1.position) }
    }

    /// Many contracts log a Deposit. It moves tokens only in the wrapped coin, and only if no Transfer says so too.
    private static func events(in logs: [PlacedLog], wrapped: Set<Address?>) -> [(Int, Int, TokenEvent)] {
        let all: [(Int, Int, TokenEvent)] = logs.flatMap { log in
            TokenEvent.all(in: log.log).enumerated().map { (Int(log.index), $0, $1) }
        }
        let minting = Set(
            all.map(\.2).filter { $0.kind == .transfer && [$0.from, $0.to].contains(.zero) }.map(\.token))
        return all.filter { $2.kind != .wrapping || (wrapped.contains($2.token) && !minting.contains($2.token)) }
    }

    private func stamp(_ number: UInt64, _ hash: Hash) throws -> BlockStamp {
        guard let stamp = stamps[number], stamp.hash == hash else { throw ChainMoved() }
        return stamp
    }
}
