import CSQLite
import Failures
import Glibc
import Platform

/// Writes the database to a file, and replaces it with one.
package struct Backups: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// Writes the database as it stands at one moment, whatever other commands are doing to it.
    package func backUp(to path: String, replacing: Bool) throws {
        try Files.write(path, access: .owner, replacing: replacing) { file in
            try database.copy(toEmptyFile: file.name, shownAs: path)
        }
    }

    /// Replaces the home's database with a backup, in one step that other commands see whole. `prepare` may change
    /// the backup's copy first. `inspect` reads the old database, and its result is nil if that was damaged.
    package static func restore<Old>(
        from path: String, home: String, prepare: (Database) throws -> Void, inspect: (Store) throws -> Old
    ) throws -> (aside: String, old: Old?) {
        let folder: String = "\(home)/watch"
        try Files.createFolder(folder)
        let staged: String = "\(folder)/\(Files.temporaryPrefix)restore-\(getpid())"
        defer { for suffix in ["", "-wal", "-shm"] { unlink(staged + suffix) } }
        let backup: Database = try stage(path, at: staged, prepare)
        let aside: String = "\(folder)/before-restore-\(Clock.now)-\(getpid()).sqlite"
        let syncs: [FileLock] = try Files.names(in: folder).filter { $0.hasPrefix(Store.syncLockPrefix) }
            .map { try FileLock(at: "\(folder)/\($0)") }
        defer { withExtendedLifetime(syncs) {} }
        do {
            let store = try Store(home: home)
            let old: Old = try inspect(store)
            try Backups(store).replace(with: backup, keepingOldAt: aside)
            return (aside, old)
        } catch let failure as Failure where failure.code == .database {
            // SQLite cannot copy a damaged file, or write into it.
            for suffix in ["-wal", "-shm", ""] where Files.kind(of: "\(folder)/watch.sqlite\(suffix)") != nil {
                try Files.move("\(folder)/watch.sqlite\(suffix)", to: aside + suffix, replacing: true)
            }
            try Backups(Store(home: home)).replace(with: backup, keepingOldAt: nil)
            return (aside, nil)
        }
    }

    private func replace(with backup: Database, keepingOldAt aside: String?) throws {
        try store.exclusively {
            if let aside { try backUp(to: aside, replacing: false) }
            guard let copying = sqlite3_backup_init(database.handle, "main", backup.handle, "main") else {
                return try database.check(sqlite3_errcode(database.handle))
            }
            let status: Int32 = sqlite3_backup_step(copying, -1)
            try database.check(sqlite3_backup_finish(copying))
            try database.check(status == SQLITE_DONE ? SQLITE_OK : status)
        }
    }

    /// Makes a checked copy of the backup, migrates it, and lets `prepare` change it.
    private static func stage(_ path: String, at staged: String, _ prepare: (Database) throws -> Void) throws
        -> Database
    {
        let source = try Descriptor(reading: path)
        try Files.write(staged, access: .owner, replacing: true) { target in
            var bytes: [UInt8] = []
            while try source.readMore(into: &bytes) {
                guard source.size != nil else { throw notABackup(path) }
                try target.write(bytes)
                bytes = []
            }
        }
        do {
            let backup = try Database(at: staged)
            guard try Schema.check(backup) > 0, try backup.value("PRAGMA integrity_check") == "ok" else {
                throw notABackup(path)
            }
            try Schema.migrate(backup)
            try prepare(backup)
            return backup
        } catch let failure as Failure where failure.code == .database {
            throw notABackup(path)
        }
    }

    private static func notABackup(_ path: String) -> Failure {
        Failure(
            .malformed, "\(path.escaped) is not a whole backup of the watcher",
            next: "Give a file that \(watcher: "backup") wrote; nothing was changed")
    }
}

extension Database {
    /// SQLite's extended codes for a failed read and a short one.
    private static let readErrors: [Int32] = [SQLITE_IOERR | 1 << 8, SQLITE_IOERR | 2 << 8]

    /// SQLite does not say which file failed. This database is only read, so any other trouble with a disk is the copy's.
    func copy(toEmptyFile file: String, shownAs name: String) throws {
        do {
            try run("VACUUM INTO ?", file)
        } catch let failure as Failure where failure.code == .disk {
            guard !Self.readErrors.contains(sqlite3_extended_errcode(handle)) else { throw failure }
            let reason: String = sqlite3_errcode(handle) == SQLITE_FULL ? "its disk is full" : "its disk refuses it"
            throw Failure(
                .disk, "could not write \(name.escaped): \(reason)",
                next: "Make room there, or use another disk. The home is unchanged")
        }
    }
}
