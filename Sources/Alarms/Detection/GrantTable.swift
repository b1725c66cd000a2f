import Books
import Codecs
import Ethereum
import Payments

/// What the alarm remembers of allowances, and of the transactions in which our messages were used.
struct GrantTable {
    let books: Books

    func expectedOutflows(of owner: Address, takesSafeTx: Bool) throws -> ExpectedOutflows {
        let grants: [ExpectedOutflows.Grant] = try ExpectedOutflows.grants(
            in: MessageTable(books.store).allMessages(), of: owner, takesSafeTx: takesSafeTx, on: books.chainID)
        let recovered: [ExpectedOutflows.Grant] = try RecoveredSignatureTable(books.store).summaries(signedBy: owner)
            .flatMap { ExpectedOutflows.Grant.all(in: $0, of: owner, on: books.chainID) }
        let uses: [(ExpectedOutflows.Use, (block: UInt64, hash: Hash?))] = try books.database.rows(
            "SELECT permit, purpose, block, nullif(hash, '') FROM permit_uses WHERE chain_id = ?", books.chainID
        ) { (ExpectedOutflows.Use(grant: try $0.next(), purpose: try $0.next()), (try $0.next(), try $0.next())) }
        return ExpectedOutflows(grants: grants + recovered, uses: Dictionary(keepingFirst: uses))
    }

    func saveNewUses(of expected: ExpectedOutflows) throws {
        for (use, block, hash) in expected.newUses {
            try books.database.run(
                """
                INSERT OR IGNORE INTO permit_uses (chain_id, permit, purpose, block, hash)
                VALUES (?, ?, ?, ?, coalesce(?, ''))
                """, books.chainID, use.grant, use.purpose, block, hash)
        }
    }

    /// The allowance as it was last logged up to this block.
    func allowance(_ key: AllowanceKey, at block: UInt64) throws -> UInt256? {
        try books.database.value(
            """
            SELECT amount FROM allowances WHERE chain_id = ? AND owner = ? AND token = ? AND spender = ? AND block <= ?
            ORDER BY block DESC LIMIT 1
            """, books.chainID, key.owner, key.token, key.spender, block)
    }

    func save(allowance amount: UInt256, _ key: AllowanceKey, at block: UInt64) throws {
        try books.database.run(
            """
            INSERT OR REPLACE INTO allowances (chain_id, owner, token, spender, block, amount) VALUES (?, ?, ?, ?, ?, ?)
            """, books.chainID, key.owner, key.token, key.spender, block, amount)
    }
}
