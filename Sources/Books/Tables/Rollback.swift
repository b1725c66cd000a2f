import Codecs
import Ethereum

/// Takes blocks out of every table at once.
package struct Rollback: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// Forgets all that came from later blocks. Alarms stay: what was signed once can be mined again.
    package func undo(after block: UInt64) throws {
        try database.transaction {
            for table in [
                "blocks", "movements", "checkpoints", "nonce_counts", "nonce_uses", "allowances", "permit_uses",
                "last_balances", "account_codes", "open_questions", "safe_baselines", "safe_nonce_uses",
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

    /// Undoes the later blocks, and forgets the watches that began in them. Their starts are then found again by time.
    func forgetStartsAndBlocks(after block: UInt64) throws {
        try database.transaction {
            try database.run(
                """
                DELETE FROM cursors WHERE chain_id = ?1
                AND address IN (SELECT address FROM watch_starts WHERE chain_id = ?1 AND block > ?2)
                """, chainID, block)
            try database.run(
                """
                DELETE FROM log_cursors WHERE chain_id = ?1
                AND address IN (SELECT address FROM watch_starts WHERE chain_id = ?1 AND block > ?2)
                """, chainID, block)
            try database.run("DELETE FROM watch_starts WHERE chain_id = ? AND block > ?", chainID, block)
            try undo(after: block)
        }
    }

    /// Drops what the alarm has noted of earlier blocks, which would make the books seem to cover them.
    func startBooks(of address: Address, at block: UInt64) throws {
        try database.run(
            "DELETE FROM checkpoints WHERE chain_id = ? AND address = ? AND block < ?", chainID, address, block - 1)
        try database.run(
            "DELETE FROM movements WHERE chain_id = ? AND address = ? AND block < ?", chainID, address, block)
    }
}
