import Codecs
import Ethereum

/// How far an address's blocks have been read.
package struct Cursor {
    var first: UInt64
    package var next: UInt64

    /// Each kind of reading keeps its cursors in a table of its own.
    package enum Table: String {
        case history = "cursors"
        case candidates = "lead_cursors"
    }
}

extension [Address: UInt64] {
    /// The next blocks to read and the addresses to read them for, given each address's next block. Addresses that lag
    /// are brought up to the others first.
    func nextStretch(upTo head: UInt64) -> (blocks: ClosedRange<UInt64>, addresses: [Address])? {
        guard let start = values.min(), start <= head else { return nil }
        let joining: UInt64 = values.filter { $0 > start }.min() ?? .max
        return (start...Swift.min(head, joining - 1), filter { $1 == start }.map(\.key))
    }
}

/// How far each address's blocks have been read.
package struct CursorTable: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// The cursors of the addresses that are watched now.
    package func cursors(_ table: Cursor.Table = .history) throws -> [Address: Cursor] {
        let sql: String = """
            SELECT address, first_block, next_block FROM \(table.rawValue) JOIN watched USING (address) WHERE chain_id = ?
            """
        return Dictionary(
            keepingFirst: try database.rows(sql, chainID) {
                (try $0.next(), Cursor(first: try $0.next(), next: try $0.next()))
            })
    }

    /// Where the address's books begin.
    func firstBlock(of address: Address) throws -> UInt64? {
        try database.value("SELECT first_block FROM cursors WHERE chain_id = ? AND address = ?", chainID, address)
    }

    package func save(_ cursor: Cursor, of address: Address, in table: Cursor.Table = .history) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO \(table.rawValue) (chain_id, address, first_block, next_block)
            VALUES (?, ?, ?, ?)
            """,
            chainID, address, cursor.first, cursor.next)
    }

    /// An address without a log cursor shares its history's cursor, so the log cursor is stored before that one moves.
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
        for (address, next) in try LogCursorTable(books).nextBlocks() {
            if let cursor = cursors[address], next < cursor.next { cursors[address]?.next = next }
        }
        return cursors
    }
}
