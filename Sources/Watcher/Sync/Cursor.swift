import Codecs
import Ethereum
import Node

/// How far an address's blocks have been read.
struct Cursor {
    var first: UInt64
    var next: UInt64

    /// Each kind of reading keeps its own.
    enum Table: String {
        case history = "cursors"
        case leads = "lead_cursors"
    }
}

/// The blocks that have been read.
package struct Coverage: Sendable {
    package let first: UInt64
    package let last: BlockStamp
}

extension [Address: UInt64] {
    /// The next blocks to read and for whom, given each address's next block. Those who lag are brought up to the
    /// others first.
    func nextStretch(upTo head: UInt64) -> (blocks: ClosedRange<UInt64>, addresses: [Address])? {
        guard let start = values.min(), start <= head else { return nil }
        let joining: UInt64 = values.filter { $0 > start }.min() ?? .max
        return (start...Swift.min(head, joining - 1), filter { $1 == start }.map(\.key))
    }
}

extension Books {
    /// Of the addresses that are watched now.
    func cursors(_ table: Cursor.Table = .history) throws -> [Address: Cursor] {
        let sql: String = """
            SELECT address, first_block, next_block FROM \(table.rawValue) JOIN watched USING (address) WHERE chain_id = ?
            """
        return Dictionary(
            keepingFirst: try database.rows(sql, chainID) {
                (try $0.next(), Cursor(first: try $0.next(), next: try $0.next()))
            })
    }

    func save(_ cursor: Cursor, of address: Address, in table: Cursor.Table = .history) throws {
        try database.run(
            "INSERT OR REPLACE INTO \(table.rawValue) (chain_id, address, first_block, next_block) VALUES (?, ?, ?, ?)",
            chainID, address, cursor.first, cursor.next)
    }

    /// An address with no cursor for its logs has one at the history's, so that is written down before this moves.
    func advanceCursor(of address: Address, to next: UInt64) throws {
        try database.run(
            """
            INSERT OR IGNORE INTO log_cursors (chain_id, address, next_block)
            SELECT chain_id, address, next_block FROM cursors WHERE chain_id = ? AND address = ?
            """, chainID, address)
        try database.run(
            "UPDATE cursors SET next_block = ?3 WHERE chain_id = ?1 AND address = ?2 AND next_block < ?3", chainID,
            address, next)
    }

    /// How far both the coin and the logs of each address have been read.
    func completeCursors() throws -> [Address: Cursor] {
        var cursors: [Address: Cursor] = try cursors()
        for (address, next) in try LogCursors(books: self).nextBlocks() {
            if let cursor = cursors[address], next < cursor.next { cursors[address]?.next = next }
        }
        return cursors
    }

    /// The blocks that the books of all the accounts cover. Nil if one has never been synced.
    package func coverage(of accounts: [Account]) throws -> Coverage? {
        let all: [Address: Cursor] = try completeCursors()
        let cursors: [Cursor] = accounts.compactMap { all[$0.address] }
        guard cursors.count == accounts.count, let first = cursors.map(\.first).max(),
            let next = cursors.map(\.next).min(), let last = try stamps().first(where: { $0.number < next })
        else { return nil }
        return Coverage(first: first, last: last)
    }

    /// The blocks that we remember, to tell a reorganisation by. Newest first.
    func stamps() throws -> [BlockStamp] {
        try database.rows("SELECT block, hash, time FROM blocks WHERE chain_id = ? ORDER BY block DESC", chainID) {
            BlockStamp(number: try $0.next(), hash: try $0.next(), time: try $0.next())
        }
    }

    /// A block that is remembered already keeps its hash, which may be the only sign that it has been replaced.
    func remember(_ stamp: BlockStamp) throws {
        try database.run(
            "INSERT OR IGNORE INTO blocks (chain_id, block, hash, time) VALUES (?, ?, ?, ?)", chainID, stamp.number,
            stamp.hash, stamp.time)
        // The block at which the books end is kept however old it is, since it dates them.
        try database.run(
            """
            DELETE FROM blocks WHERE chain_id = ?1
            AND block < (SELECT block FROM blocks WHERE chain_id = ?1 ORDER BY block DESC LIMIT 1 OFFSET 1000)
            AND block IS NOT (
                SELECT max(block) FROM blocks WHERE chain_id = ?1 AND block < (
                    SELECT min(min(cursors.next_block, coalesce(log_cursors.next_block, cursors.next_block)))
                    FROM cursors JOIN watched USING (address) LEFT JOIN log_cursors USING (chain_id, address)
                    WHERE chain_id = ?1))
            """, chainID)
    }

    /// Forgets all that came from later blocks. Alarms stay: what was signed once can be mined again.
    func undo(after block: UInt64) throws {
        try database.transaction {
            for table in [
                "blocks", "movements", "checkpoints", "nonce_counts", "nonce_uses", "allowances", "permit_uses",
                "last_balances", "account_codes", "unverified_nonces",
            ] {
                try database.run("DELETE FROM \(table) WHERE chain_id = ? AND block > ?", chainID, block)
            }
            for table in ["watch_starts", "alarm_checks"] {
                try database.run("UPDATE \(table) SET block = min(block, ?2) WHERE chain_id = ?1", chainID, block)
            }
            try database.run(
                """
                UPDATE log_cursors
                SET next_block = min(next_block, ?2), withheld_from = iif(withheld_from < ?2, withheld_from, NULL)
                WHERE chain_id = ?1
                """, chainID, block + 1)
            try database.run(
                """
                UPDATE cursors SET first_block = min(first_block, ?2), next_block = min(next_block, ?2)
                WHERE chain_id = ?1
                """, chainID, block + 1)
        }
    }
}
