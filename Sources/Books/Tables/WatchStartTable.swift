import Codecs
import Ethereum

/// An address is watched from the block that was the latest when it was added. Earlier activity raises no alarm.
package struct WatchStartTable: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// For each address, the last block before it was watched.
    package func watchStarts() throws -> [Address: UInt64] {
        Dictionary(
            keepingFirst: try database.rows("SELECT address, block FROM watch_starts WHERE chain_id = ?", chainID) {
                (try $0.next(), try $0.next())
            })
    }

    func startWatching(_ addresses: [Address], after block: UInt64) throws {
        try database.transaction {
            for address in addresses {
                try database.run(
                    "INSERT OR IGNORE INTO watch_starts (chain_id, address, block) VALUES (?, ?, ?)", chainID, address,
                    block)
                try database.run(
                    "INSERT OR IGNORE INTO cursors (chain_id, address, first_block, next_block) VALUES (?1, ?2, ?3, ?3)",
                    chainID, address, block + 1)
            }
        }
    }

    func moveStart(of address: Address, to block: UInt64) throws {
        try database.run(
            "INSERT OR REPLACE INTO watch_starts (chain_id, address, block) VALUES (?, ?, ?)", chainID, address, block)
    }

    /// The addresses with no start on this chain, by the time when they were added.
    func unstarted() throws -> [UInt64: [Address]] {
        let rows: [(time: UInt64, address: Address)] = try database.rows(
            """
            SELECT added_at, address FROM watched
            WHERE NOT EXISTS (SELECT 1 FROM watch_starts WHERE address = watched.address AND chain_id = ?)
            """, chainID
        ) { (try $0.next(), try $0.next()) }
        return Dictionary(grouping: rows, by: \.time).mapValues { $0.map(\.address) }
    }

    /// An address that the gap scan finds has been its wallet's all along, so its books and its watch start with the
    /// wallet's first address, on every chain.
    func backdate(_ address: Address, to first: Address) throws {
        for sql in [
            "UPDATE watched SET added_at = min(added_at, (SELECT added_at FROM watched WHERE address = ?2)) "
                + "WHERE address = ?1",
            """
            INSERT OR IGNORE INTO watch_starts (chain_id, address, block)
            SELECT chain_id, ?1, block FROM watch_starts WHERE address = ?2
            """,
            """
            INSERT OR IGNORE INTO cursors (chain_id, address, first_block, next_block)
            SELECT chain_id, ?1, first_block, first_block FROM cursors WHERE address = ?2
            """,
        ] {
            try database.run(sql, address, first)
        }
    }
}
