import Codecs
import Failures

/// One step from a version of the database to the next.
protocol Migration {
    static func apply(to database: Database) throws
}

/// The database's tables. A released migration is never edited: a change is a new one at the end.
package enum Schema {
    /// These bytes spell "cpwa", and tell our file from any other SQLite database.
    private static let applicationID: Int = 0x6370_7761

    private static var migrations: [any Migration.Type] { [Version1.self, Version2.self] }

    package static var version: UInt64 { UInt64(migrations.count) }

    /// Refuses, before anything is written, a file that is not ours or that a newer release has changed.
    @discardableResult
    static func check(_ database: Database) throws -> Int {
        let found: Int = try database.value("PRAGMA user_version") ?? 0
        let isEmpty: Bool = try database.value("SELECT count(*) FROM sqlite_schema") == 0
        let isOurs = try isEmpty || database.value("PRAGMA application_id") == applicationID
        guard found >= 0, isOurs else {
            throw Failure.damagedDatabase("\(database.path.escaped) is another program's database")
        }
        guard found <= migrations.count else { throw Failure.newerVersion(found, of: "the watch database") }
        return found
    }

    static func migrate(_ database: Database) throws {
        try database.transaction {
            for migration in migrations.dropFirst(try check(database)) { try migration.apply(to: database) }
            try database.execute(script: "PRAGMA application_id = \(applicationID); PRAGMA user_version = \(version)")
        }
    }
}
