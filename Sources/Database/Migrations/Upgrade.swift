import Failures
import Platform

/// Brings a home's database to this release's version, after keeping a copy that the older release can restore.
/// The copy is whole or absent, and the migration is one transaction, so a run that is cut short is simply run again.
struct Upgrade: StoreClient {
    let store: Store

    /// Returns the copy's path, or nil if the database was new or up to date.
    func run() throws -> String? {
        guard try Schema.check(database) < Schema.version else { return nil }
        return try store.exclusively {
            // Another command may have done it while this one waited for the lock.
            let found = try Schema.check(database)
            guard found < Schema.version else { return nil }
            let copy = found == 0 ? nil : try withContext("upgrading the database") { try keepCopy(ofVersion: found) }
            try database.execute(script: "PRAGMA journal_mode = WAL")
            try Schema.migrate(database)
            return copy
        }
    }

    /// An earlier copy is replaced: the older release may have gone on working after an upgrade that was cut short.
    private func keepCopy(ofVersion version: Int) throws -> String {
        let path = "\(store.folder)/before-upgrade-\(version).sqlite"
        let unfinished = "\(Files.temporaryPrefix)upgrade"
        for name in try Files.names(in: store.folder) where name.hasPrefix(unfinished) {
            try Files.remove("\(store.folder)/\(name)")
        }
        try Files.write(path, through: "\(store.folder)/\(unfinished)", access: .owner, replacing: true) { file in
            try database.copy(toEmptyFile: file.name, shownAs: path)
            try Self.holdDrafting(in: Database(at: file.name))
        }
        return path
    }

    /// The copy will know nothing of later payments. It is marked as restored from the start, so that it holds
    /// drafting even for someone who moves it into place without `restore`. Every version has these two tables.
    private static func holdDrafting(in copy: Database) throws {
        try copy.execute(
            script: """
                PRAGMA journal_mode = OFF;
                DELETE FROM restored_nonces WHERE is_acknowledged;
                UPDATE restored_nonces SET was_unmoved = 0;
                INSERT OR REPLACE INTO settings (name, value) VALUES ('restored', 'yes');
                """)
    }
}
