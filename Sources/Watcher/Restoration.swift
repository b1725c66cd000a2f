import Accounts
import Database
import Ethereum
import Payments

/// The outcome of replacing the database with a backup.
package struct Restoration {
    /// Where the old database was put.
    package let previous: String
    /// The wallets of the old database that are no longer watched.
    package let droppedWallets: [String]

    /// Restores the backup, and holds drafting until the person has seen what it may not know.
    package init(from path: String, home: String) throws {
        let (aside, before) = try Backups.restore(from: path, home: home, prepare: RestoreHoldTable.holdDrafting) {
            try WalletTable($0).wallets()
        }
        let watched = Set(try AccountTable(Store(home: home)).all().map(\.address))
        previous = aside
        droppedWallets = (before ?? []).filter { !watched.contains($0.accounts[0].address) }.map(\.name)
    }
}
