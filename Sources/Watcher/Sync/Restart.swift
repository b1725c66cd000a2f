import Codecs
import Ethereum
import Failures
import Node

// `sync --from-block` moves the cursors, so that blocks are read again or skipped.
extension Watcher {
    private var restartSetting: String { "sync-from-\(network.chainID)" }

    /// The same `block` after an interruption goes on where that sync stopped.
    func restart(at block: UInt64, head: BlockStamp) throws {
        guard block <= head.number + 1 else {
            throw Failure(.usage, "\(network.name) has no block \(block) yet", next: "Its latest is \(head.number)")
        }
        let logCursors = LogCursors(books: books)
        let cursors: [Address: Cursor] = try books.cursors()
        let nextLogs: [Address: UInt64] = try logCursors.nextBlocks()
        if let unread = (cursors.values.map(\.next) + nextLogs.values).min(), unread < block {
            observer.warn(
                "Blocks \(unread) to \(block - 1) are skipped. Only nonces and balances show what left in them.")
        }
        let isResumed: Bool = try store.setting(restartSetting) == "\(block)"
        try store.database.transaction {
            for (address, cursor) in cursors where !isResumed || block < cursor.first {
                let isUnread: Bool = cursor.next == cursor.first
                try books.save(Cursor(first: isUnread ? block : min(block, cursor.first), next: block), of: address)
                try logCursors.restart(address, at: block)
                try books.unreconcileAll(of: address)
                if isUnread, block > cursor.first { try books.startBooks(of: address, at: block) }
            }
            try store.set(restartSetting, to: "\(block)")
        }
    }

    func finishRestart() throws {
        if try store.setting(restartSetting) != nil { try store.set(restartSetting, to: nil) }
    }
}

extension Books {
    /// Drops what the alarm has noted of earlier blocks, which would make the books seem to cover them.
    fileprivate func startBooks(of address: Address, at block: UInt64) throws {
        try database.run(
            "DELETE FROM checkpoints WHERE chain_id = ? AND address = ? AND block < ?", chainID, address, block - 1)
        try database.run(
            "DELETE FROM movements WHERE chain_id = ? AND address = ? AND block < ?", chainID, address, block)
    }
}
