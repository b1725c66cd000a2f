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

extension [Address: Cursor] {
    /// The next blocks to read and for whom. Those who lag are brought up to the others first.
    func nextStretch(upTo head: UInt64, atMost span: UInt64) -> (blocks: ClosedRange<UInt64>, addresses: [Address])? {
        guard let start = values.map(\.next).min(), start <= head else { return nil }
        let joining: UInt64 = values.map(\.next).filter { $0 > start }.min() ?? .max
        return (start...Swift.min(head, start + span - 1, joining - 1), filter { $1.next == start }.map(\.key))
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
            "INSERT OR REPLACE INTO \(table.rawValue) VALUES (?, ?, ?, ?)", chainID, address, cursor.first, cursor.next)
    }

    /// The blocks that the books of all the accounts cover. Nil if one has never been synced.
    package func coverage(of accounts: [Account]) throws -> Coverage? {
        let all: [Address: Cursor] = try cursors()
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
            "INSERT OR IGNORE INTO blocks VALUES (?, ?, ?, ?)", chainID, stamp.number, stamp.hash, stamp.time)
        try database.run(
            """
            DELETE FROM blocks WHERE chain_id = ?1
            AND block < (SELECT block FROM blocks WHERE chain_id = ?1 ORDER BY block DESC LIMIT 1 OFFSET 1000)
            """, chainID)
    }

    /// Forgets all that came from later blocks. Alarms stay: what was signed once can be mined again.
    func undo(after block: UInt64) throws {
        try database.transaction {
            for table in [
                "blocks", "movements", "checkpoints", "nonce_counts", "nonce_uses", "allowances", "permit_uses",
                "last_balances",
            ] {
                try database.run("DELETE FROM \(table) WHERE chain_id = ? AND block > ?", chainID, block)
            }
            try database.run("UPDATE watch_starts SET block = min(block, ?2) WHERE chain_id = ?1", chainID, block)
            try database.run(
                """
                UPDATE cursors SET first_block = min(first_block, ?2), next_block = min(next_block, ?2)
                WHERE chain_id = ?1
                """, chainID, block + 1)
        }
    }
}
