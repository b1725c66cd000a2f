import Codecs
import Ethereum
import Failures
import Node
import Platform

extension Watcher {
    private static let mostRestarts: Int = 5

    /// Brings the books up to the latest block, and returns it. Alarms that it finds are stored, even if it then fails.
    package func sync(fromBlock: UInt64?, scanningWallets: Bool) throws -> BlockStamp {
        try FileLock.holding("\(store.folder)/\(Store.syncLockPrefix)\(network.chainID)") {
            for _ in 1...Self.mostRestarts {
                do {
                    return try syncOnce(fromBlock: fromBlock, scanningWallets: scanningWallets)
                } catch is ChainMoved {
                    Clock.sleep(milliseconds: 250)
                }
            }
            throw Failure(
                .nodeBadReply, "the node's blocks keep changing while they are read",
                next: "Try again, or use another node")
        }
    }

    private func syncOnce(fromBlock: UInt64?, scanningWallets: Bool) throws -> BlockStamp {
        var head: BlockStamp = try node.ask(.head)
        if try hasSeenFalseBlocks(beyond: head, isRestarting: fromBlock != nil) {
            try books.forgetStartsAndBlocks(after: head.number)
        }
        try undoReplacedBlocks(upTo: head)
        try startLateWatches(upTo: head)
        if scanningWallets, try !store.wallets().flatMap({ try findUsedAddresses(of: $0) }).isEmpty {
            head = try node.ask(.head)
        }
        if let fromBlock { try restart(at: fromBlock, head: head) }
        if explorer != nil { try revisitRecentRemainders() }
        try readOpenings()
        var pass = try Sync(self, upTo: head)
        try pass.run()
        try store.set(restartSetting, to: nil)
        return head
    }

    /// A node once named a latest block that the chain does not have. If we remember that block, only the person can
    /// tell this from a node that lags now.
    private func hasSeenFalseBlocks(beyond head: BlockStamp, isRestarting: Bool) throws -> Bool {
        guard try books.stamps().first?.number ?? 0 <= head.number else { return isRestarting }
        return try books.watchStarts().values.contains { $0 > head.number + network.finalityDepth }
    }

    private func undoReplacedBlocks(upTo head: BlockStamp) throws {
        let all: [BlockStamp] = try books.stamps()
        let stamps: [BlockStamp] = all.filter { $0.number <= head.number }
        let shared: BlockStamp? = try stamps.first { stamp in
            guard let current = try node.ask(.stamp(stamp.number)) else { throw ChainMoved() }
            return current == stamp
        }
        guard shared != all.first else { return }
        guard shared != stamps.first, let oldest = stamps.last else {
            throw Failure(
                .nodeSlow, "the node is at block \(head.number), behind block \(all[0].number), which we have seen",
                next: "Wait for it, or use another node. If there is no such block, add --from-block \(head.number)")
        }
        let fork: UInt64 = shared?.number ?? oldest.number - min(oldest.number, network.finalityDepth)
        try books.undo(after: fork)
        observer.warn("The chain has replaced blocks after block \(fork). They are read again.")
    }

    private var restartSetting: String { "sync-from-\(network.chainID)" }

    /// The same `block` after an interruption goes on where that sync stopped.
    private func restart(at block: UInt64, head: BlockStamp) throws {
        guard block <= head.number + 1 else {
            throw Failure(.usage, "\(network.name) has no block \(block) yet", next: "Its latest is \(head.number)")
        }
        if let unread = try books.cursors().values.map(\.next).min(), unread < block {
            observer.warn(
                "Blocks \(unread) to \(block - 1) are skipped. Only nonces and balances show what left in them.")
            try readOpenings()
            try Sync(self, upTo: head).checkFalls()
        }
        let isResumed: Bool = try store.setting(restartSetting) == "\(block)"
        try store.database.transaction {
            for (address, cursor) in try books.cursors() where !isResumed || block < cursor.first {
                let isUnread: Bool = cursor.next == cursor.first
                try books.save(Cursor(first: isUnread ? block : min(block, cursor.first), next: block), of: address)
                try books.unreconcile(address, from: 0)
                guard isUnread, block > cursor.first else { continue }
                try store.database.run(
                    "DELETE FROM checkpoints WHERE chain_id = ? AND address = ? AND block < ?", network.chainID,
                    address,
                    block - 1)
            }
            try store.set(restartSetting, to: "\(block)")
        }
    }

    /// An explorer lags behind the chain, so it is asked again about coin that was new and unexplained at the last sync.
    private func revisitRecentRemainders() throws {
        guard let lastSync = try books.stamps().first?.time else { return }
        let cursors: [Address: Cursor] = try books.cursors()
        for checkpoint in try books.withRemainders().reversed()
        where checkpoint.holding.token == nil && checkpoint.time + 3600 > lastSync {
            guard var cursor = cursors[checkpoint.holding.address] else { continue }
            cursor.next = min(cursor.next, max(cursor.first, checkpoint.block - min(checkpoint.block, 5000)))
            try books.save(cursor, of: checkpoint.holding.address)
        }
    }
}

extension Store {
    /// Followed by the chain's id. A sync must not hold the store's own lock, which drafting waits for.
    static let syncLockPrefix: String = "sync-lock-"
}
