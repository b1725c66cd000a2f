import Accounts
import Codecs
import Envelope
import Ethereum

/// Each address's nonce and code, kept at every block where they were seen to have changed.
package struct AccountStateTable: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// The address's next nonce, as it was last read before `block`.
    package func nextNonce(of address: Address, before block: UInt64) throws -> UInt64? {
        try database.value(
            "SELECT count FROM nonce_counts WHERE address = ? AND chain_id = ? AND block < ? ORDER BY block DESC LIMIT 1",
            address, chainID, block)
    }

    /// The hash of the address's code, as it was last read before `block`.
    package func codeHash(of address: Address, before block: UInt64) throws -> Hash? {
        try database.value(
            """
            SELECT code_hash FROM account_codes WHERE address = ? AND chain_id = ? AND block < ?
            ORDER BY block DESC LIMIT 1
            """, address, chainID, block)
    }

    /// Keeps each nonce and code that has changed. An address that has been removed meanwhile is left out.
    package func saveChanged(_ accounts: [Address: AccountStates.Account], at block: UInt64) throws {
        try database.transaction {
            for (address, account) in accounts {
                if try nextNonce(of: address, before: block + 1) != account.nonce {
                    try database.run(
                        """
                        INSERT OR REPLACE INTO nonce_counts (chain_id, address, block, count)
                        SELECT ?, address, ?, ? FROM watched WHERE address = ?
                        """, chainID, block, account.nonce, address)
                }
                if try codeHash(of: address, before: block + 1) != account.code.hash {
                    try database.run(
                        """
                        INSERT OR REPLACE INTO account_codes (chain_id, address, block, code_hash)
                        SELECT ?, address, ?, ? FROM watched WHERE address = ?
                        """, chainID, block, account.code.hash, address)
                }
            }
        }
    }
}
