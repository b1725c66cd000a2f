import Accounts
import Alarms
import Books
import Database
import Node
import Payments

package struct SyncResult {
    package let head: BlockRef
    package let gaps: [SyncGap]
}

/// The use case of `sync`: first the alarm, then the books.
package struct Synchronizer: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Checks the accounts, sends out any alarm, and then brings the books up to the latest block. Alarms that it
    /// finds are in the outbox, even if it then fails.
    package func sync(_ options: SyncOptions, outbox: AlarmOutbox) throws -> SyncResult {
        if options.isThorough, let unfinished = try RecoveryProgress(store).unfinished(on: network.chainID) {
            observer.warn(unfinished.message)
        }
        return try store.syncing(chainID: network.chainID) {
            try SyncRun(session, options: options, outbox: outbox).run()
        }
    }
}
