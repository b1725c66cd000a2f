import Codecs
import Ethereum

/// How far each address's logs have been read. They have a cursor of their own, since a node may refuse logs and
/// still serve all that the coin's history needs.
package struct LogCursorTable {
    let books: Books

    package init(books: Books) {
        self.books = books
    }

    /// For each watched address, the first block whose logs are unread.
    package func nextBlocks() throws -> [Address: UInt64] {
        Dictionary(
            keepingFirst: try books.database.rows(
                """
                SELECT address, coalesce(log_cursors.next_block, cursors.next_block)
                FROM cursors JOIN watched USING (address) LEFT JOIN log_cursors USING (chain_id, address)
                WHERE chain_id = ?
                """, books.chainID
            ) { (try $0.next(), try $0.next()) })
    }

    /// For each address that has any, the first block that was passed over because its logs were withheld.
    package func firstWithheld() throws -> [Address: UInt64] {
        Dictionary(
            keepingFirst: try books.database.rows(
                """
                SELECT address, withheld_from FROM log_cursors JOIN watched USING (address)
                WHERE chain_id = ? AND withheld_from IS NOT NULL
                """, books.chainID
            ) { (try $0.next(), try $0.next()) })
    }

    func advance(_ addresses: [Address], to next: UInt64, withheldFrom: UInt64? = nil) throws {
        try books.database.transaction {
            for address in addresses {
                try books.database.run(
                    """
                    INSERT INTO log_cursors (chain_id, address, next_block, withheld_from) VALUES (?1, ?2, ?3, ?4)
                    ON CONFLICT DO UPDATE SET next_block = ?3, withheld_from = coalesce(withheld_from, ?4)
                    """, books.chainID, address, next, withheldFrom)
            }
        }
    }

    /// Makes the logs be read from this block on, whatever was read or withheld before.
    func restart(_ address: Address, at block: UInt64) throws {
        try books.database.run(
            """
            INSERT OR REPLACE INTO log_cursors (chain_id, address, next_block, withheld_from) VALUES (?, ?, ?, NULL)
            """, books.chainID, address, block)
    }
}
