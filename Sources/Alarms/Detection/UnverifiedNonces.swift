import Books
import Ethereum

/// Used nonces at which we drafted a payment, until the books show which transaction used them. They are stored, so
/// that a sync that is killed cannot leave one unjudged.
package struct UnverifiedNonces {
    let books: Books

    package init(books: Books) {
        self.books = books
    }

    func add(_ nonceKeys: [NonceKey], at block: UInt64) throws {
        for nonceKey in nonceKeys {
            try books.database.run(
                """
                INSERT OR IGNORE INTO unverified_nonces (chain_id, address, nonce, block)
                SELECT ?, address, ?, ? FROM watched WHERE address = ?
                """, books.chainID, nonceKey.nonce, block, nonceKey.sender)
        }
    }

    /// The nonces that were seen to be used by this block.
    package func all(upTo block: UInt64) throws -> [NonceKey] {
        try books.database.rows(
            "SELECT nonce, address FROM unverified_nonces WHERE chain_id = ? AND block <= ?", books.chainID, block
        ) { NonceKey(try $0.next(), of: try $0.next(), on: books.chainID) }
    }

    package func removeAll(upTo block: UInt64) throws {
        try books.database.run("DELETE FROM unverified_nonces WHERE chain_id = ? AND block <= ?", books.chainID, block)
    }
}
