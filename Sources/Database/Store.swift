import Ethereum
import Failures
import Glibc
import Platform

/// All that the watcher remembers. It holds no secret but the API keys in its URLs and the extension's key.
package final class Store {
    package let folder: String
    package let database: Database
    /// Whether no other process can use the database while this store is open.
    package let isExclusive: Bool
    /// Where the database of an older release was kept, if opening this store has upgraded it.
    package private(set) var copyBeforeUpgrade: String?
    private var isLocked: Bool = false

    /// On a full disk SQLite cannot make the file by which processes share a database. With `evenOnFullDisk` it is then
    /// opened for this process alone, which needs none.
    package init(home: String, evenOnFullDisk: Bool = false) throws {
        folder = "\(home)/watch"
        try Files.createFolder(folder)
        let path: String = "\(folder)/watch.sqlite"
        // SQLite would make the file readable by everyone.
        if Files.kind(of: path) == nil { _ = try Descriptor(writing: path, flags: O_WRONLY | O_CREAT) }
        var opened: (database: Database, isExclusive: Bool)
        do {
            opened = (try Self.open(path, lockingMode: "NORMAL"), false)
        } catch let failure as Failure where failure.code == .disk && evenOnFullDisk {
            opened = (try Self.open(path, lockingMode: "EXCLUSIVE"), true)
        }
        (database, isExclusive) = opened
        copyBeforeUpgrade = try Upgrade(store: self).run()
    }

    private static func open(_ path: String, lockingMode: String) throws -> Database {
        let database = try Database(at: path)
        try database.execute(
            script: "PRAGMA locking_mode = \(lockingMode); PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        return database
    }

    /// Keeps other commands from drafting or sending meanwhile. A database transaction cannot do that job: the
    /// work between reading the nonces and storing a draft talks to a node, and commits more than once.
    package func exclusively<Result>(_ body: () throws -> Result) throws -> Result {
        guard !isLocked else { return try body() }
        isLocked = true
        defer { isLocked = false }
        return try FileLock.holding("\(folder)/lock", body)
    }

    /// Holds a chain's sync lock. A sync must not hold the store's own lock, which drafting waits for.
    package func syncing<Result>(chainID: ChainID, _ body: () throws -> Result) throws -> Result {
        try FileLock.holding("\(folder)/\(Self.syncLockPrefix)\(chainID)", body)
    }

    static let syncLockPrefix: String = "sync-lock-"

    package func setting(_ name: String) throws -> String? {
        try database.value("SELECT value FROM settings WHERE name = ?", name)
    }

    package func set(_ name: String, to value: String?) throws {
        guard let value else {
            try database.run("DELETE FROM settings WHERE name = ?", name)
            return
        }
        try database.run("INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)", name, value)
    }
}

/// A type that does one job on the store, such as holding the SQL of one table.
package protocol StoreClient {
    var store: Store { get }
}

extension StoreClient {
    package var database: Database { store.database }
}
