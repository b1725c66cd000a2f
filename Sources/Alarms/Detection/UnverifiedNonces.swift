import Books
import Ethereum
import Payments

/// Used nonces at which we drafted a payment, until the books show which transaction used them. They are stored, so
/// that a sync that is killed cannot leave one unjudged.
package struct UnverifiedNonces {
    let books: Books

    package init(books: Books) {
        self.books = books
    }

    func add(_ slots: [Slot], at block: UInt64) throws {
        for slot in slots {
            try books.database.run(
                """
                INSERT OR IGNORE INTO unverified_nonces (chain_id, address, nonce, block)
                SELECT ?, address, ?, ? FROM watched WHERE address = ?
                """, books.chainID, slot.nonce, block, slot.sender)
        }
    }

    /// The nonces that were seen to be used by this block.
    package func all(upTo block: UInt64) throws -> [Slot] {
        try books.database.rows(
            "SELECT address, nonce FROM unverified_nonces WHERE chain_id = ? AND block <= ?", books.chainID, block
        ) { Slot(sender: try $0.next(), nonce: try $0.next()) }
    }

    package func removeAll(upTo block: UInt64) throws {
        try books.database.run("DELETE FROM unverified_nonces WHERE chain_id = ? AND block <= ?", books.chainID, block)
    }
}
