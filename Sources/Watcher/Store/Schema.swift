import Codecs
import Failures

/// The database's tables. A released migration is never edited: a change is a new one at the end.
package enum Schema {
    /// "cpwa", which tells our file from any other SQLite database.
    private static let applicationID: Int = 0x6370_7761

    private static let migrations: [String] = [
        [book, payments, sites, holdings, history, alarms].joined(),
        networksVersion2 + paymentsVersion2 + booksVersion2,
    ]

    package static var version: UInt64 { UInt64(migrations.count) }

    /// Refuses, before anything is written, a file that is not ours or that a newer release has changed.
    @discardableResult
    static func check(_ database: Database) throws -> Int {
        let found: Int = try database.value("PRAGMA user_version") ?? 0
        let isEmpty: Bool = try database.value("SELECT count(*) FROM sqlite_schema") == 0
        guard try found >= 0 && (isEmpty || database.value("PRAGMA application_id") == applicationID) else {
            throw Failure.damagedDatabase("\(database.path.escaped) is another program's database")
        }
        guard found <= migrations.count else { throw Failure.newerVersion(found, of: "the watch database") }
        return found
    }

    static func migrate(_ database: Database) throws {
        try database.transaction {
            let found: Int = try check(database)
            for migration in migrations.dropFirst(found) { try database.execute(script: migration) }
            if found < 2 { try fillPaymentsVersion2(in: database) }
            try database.execute(script: "PRAGMA application_id = \(applicationID); PRAGMA user_version = \(version)")
        }
    }

    private static let book: String = """
        CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
        CREATE TABLE networks (
            name TEXT PRIMARY KEY COLLATE NOCASE, chain_id INTEGER NOT NULL, symbol TEXT NOT NULL,
            urls TEXT NOT NULL, explorer_api TEXT, proxy TEXT) STRICT;
        CREATE TABLE wallets (name TEXT PRIMARY KEY COLLATE NOCASE, pairing TEXT NOT NULL) STRICT;
        CREATE TABLE addresses (
            wallet TEXT NOT NULL COLLATE NOCASE REFERENCES wallets ON UPDATE CASCADE ON DELETE CASCADE,
            position INTEGER NOT NULL, address TEXT NOT NULL, path TEXT, PRIMARY KEY (wallet, position)) STRICT;
        CREATE INDEX addresses_by_address ON addresses (address);
        CREATE TABLE contacts (name TEXT PRIMARY KEY COLLATE NOCASE, address TEXT NOT NULL) STRICT;
        CREATE TABLE tokens (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, symbol TEXT NOT NULL, decimals INTEGER NOT NULL,
            PRIMARY KEY (chain_id, address)) STRICT;
        """

    private static let payments: String = """
        CREATE TABLE payments (
            id TEXT PRIMARY KEY, chain_id INTEGER NOT NULL, sender TEXT NOT NULL, nonce INTEGER NOT NULL,
            path TEXT, fingerprint TEXT, claims TEXT NOT NULL, batch TEXT COLLATE NOCASE, round INTEGER NOT NULL,
            surcharge TEXT NOT NULL, state TEXT NOT NULL, is_discarded INTEGER NOT NULL, is_released INTEGER NOT NULL,
            pooled TEXT, landed_hash TEXT, landed_block INTEGER, is_final INTEGER NOT NULL,
            is_sign_only INTEGER NOT NULL, former_batches TEXT NOT NULL) STRICT;
        CREATE INDEX payments_by_nonce ON payments (chain_id, sender, nonce);
        CREATE INDEX payments_by_batch ON payments (batch);
        CREATE TABLE attempts (
            payment TEXT NOT NULL REFERENCES payments, position INTEGER NOT NULL, id TEXT NOT NULL,
            unsigned TEXT NOT NULL, is_cancel INTEGER NOT NULL, is_replacement INTEGER NOT NULL,
            is_chosen INTEGER NOT NULL, signature TEXT, hash TEXT, PRIMARY KEY (payment, position)) STRICT;
        CREATE INDEX attempts_by_id ON attempts (id);
        CREATE INDEX attempts_by_hash ON attempts (hash);
        CREATE TABLE messages (
            id TEXT PRIMARY KEY, request TEXT NOT NULL, signature TEXT, is_discarded INTEGER NOT NULL) STRICT;
        """
}
