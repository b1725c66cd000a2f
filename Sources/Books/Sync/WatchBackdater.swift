import Accounts
import Ethereum
import Node

/// Makes the books and the alarm of a recovered watcher cover the past.
package struct WatchBackdater: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Begins at block `first` for each address that is not watched yet, or was not at the block `needed`. Any other
    /// keeps its start, as that of a restored backup does.
    package func begin(_ addresses: [Address], at first: UInt64, ifNotWatchedAt needed: UInt64?, head: BlockRef) throws
    {
        let starts: [Address: UInt64] = try WatchStartTable(books).watchStarts()
        let cursors: [Address: Cursor] = try CursorTable(books).cursors()
        let start: UInt64 = max(first, 1) - 1
        let late: [Address] = addresses.filter { address in
            starts[address].map { $0 >= needed ?? .max && $0 > start } ?? true
        }
        guard !late.isEmpty else { return }
        try WatchStarter(session).rememberBlocks(upTo: head)
        try store.database.transaction {
            for address in late {
                try WatchStartTable(books).moveStart(of: address, to: start)
                try CursorTable(books).save(
                    Cursor(first: min(start + 1, cursors[address]?.first ?? .max), next: start + 1), of: address)
                try LogCursorTable(books).restart(address, at: start + 1)
                try CheckpointTable(books).unreconcileAll(of: address)
            }
        }
    }

    /// Gives their payments to the movements that were read before those were known.
    package func linkMovementsToPayments() throws {
        try store.database.run(
            """
            UPDATE movements SET payment = (SELECT payment FROM attempts WHERE attempts.hash = movements.hash)
            WHERE chain_id = ? AND payment IS NULL AND EXISTS (SELECT 1 FROM attempts WHERE attempts.hash = movements.hash)
            """, network.chainID)
    }
}
