import Codecs
import Ethereum
import Node

/// The recent blocks that we have seen.
package struct BlockTable: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// The remembered blocks, newest first. Their hashes reveal a reorganisation.
    func stamps() throws -> [BlockRef] {
        try database.rows("SELECT block, hash, time FROM blocks WHERE chain_id = ? ORDER BY block DESC", chainID) {
            BlockRef(number: try $0.next(), hash: try $0.next(), time: try $0.next())
        }
    }

    package func remembers(_ block: BlockRef) throws -> Bool {
        try database.value("SELECT hash FROM blocks WHERE chain_id = ? AND block = ?", chainID, block.number)
            == block.hash
    }

    /// A block that is remembered already keeps its hash, which may be the only sign that it has been replaced.
    package func remember(_ block: BlockRef) throws {
        try database.run(
            "INSERT OR IGNORE INTO blocks (chain_id, block, hash, time) VALUES (?, ?, ?, ?)", chainID, block.number,
            block.hash, block.time)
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
}
