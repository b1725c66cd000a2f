import Accounts
import Codecs
import Ethereum
import Node

/// Moves the cursors for `sync --from-block`, so that blocks are read again or skipped.
package struct SyncRestart: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    private var restartSetting: String { "sync-from-\(network.chainID)" }

    /// The same `block` after an interruption goes on where that sync stopped.
    package func restart(at block: UInt64, head: BlockRef) throws {
        try network.checkStart(block, head: head)
        let logCursors = LogCursorTable(books)
        let cursors: [Address: Cursor] = try CursorTable(books).cursors()
        let nextLogs: [Address: UInt64] = try logCursors.nextBlocks()
        if let unread = (cursors.values.map(\.next) + nextLogs.values).min(), unread < block {
            observer.warn(
                "Blocks \(unread) to \(block - 1) are skipped. Only nonces and balances show what left in them.")
        }
        let isResumed: Bool = try store.setting(restartSetting) == "\(block)"
        try store.database.transaction {
            for (address, cursor) in cursors where !isResumed || block < cursor.first {
                let isUnread: Bool = cursor.next == cursor.first
                try CursorTable(books).save(
                    Cursor(first: isUnread ? block : min(block, cursor.first), next: block), of: address)
                try logCursors.restart(address, at: block)
                try CheckpointTable(books).unreconcileAll(of: address)
                if isUnread, block > cursor.first { try Rollback(books).startBooks(of: address, at: block) }
            }
            try store.set(restartSetting, to: "\(block)")
        }
    }

    package func finishRestart() throws {
        if try store.setting(restartSetting) != nil { try store.set(restartSetting, to: nil) }
    }
}
