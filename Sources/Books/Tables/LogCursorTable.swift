import Codecs
import Ethereum

/// How far each address's logs have been read. They have a cursor of their own, since a node may refuse logs and
/// still serve all that the coin's history needs.
package struct LogCursorTable: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// For each watched address, the first block whose logs are unread.
    package func nextBlocks() throws -> [Address: UInt64] {
        Dictionary(
            keepingFirst: try database.rows(
                """
                SELECT address, coalesce(log_cursors.next_block, cursors.next_block)
                FROM cursors JOIN watched USING (address) LEFT JOIN log_cursors USING (chain_id, address)
                WHERE chain_id = ?
                """, chainID
            ) { (try $0.next(), try $0.next()) })
    }

    /// For each address that has any, the first block that was passed over because its logs were withheld.
    package func firstWithheld() throws -> [Address: UInt64] {
        Dictionary(
            keepingFirst: try database.rows(
                """
                SELECT address, withheld_from FROM log_cursors JOIN watched USING (address)
                WHERE chain_id = ? AND withheld_from IS NOT NULL
                """, chainID
            ) { (try $0.next(), try $0.next()) })
    }

    func advance(_ addresses: [Address], to next: UInt64, withheldFrom: UInt64? = nil) throws {
        try database.transaction {
            for address in addresses {
                try database.run(
                    """
                    INSERT INTO log_cursors (chain_id, address, next_block, withheld_from) VALUES (?1, ?2, ?3, ?4)
                    ON CONFLICT DO UPDATE SET next_block = ?3, withheld_from = coalesce(withheld_from, ?4)
                    """, chainID, address, next, withheldFrom)
            }
        }
    }

    /// Makes the logs be read from this block on, whatever was read or withheld before.
    func restart(_ address: Address, at block: UInt64) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO log_cursors (chain_id, address, next_block, withheld_from) VALUES (?, ?, ?, NULL)
            """, chainID, address, block)
    }
}
