import Accounts
import Database
import Ethereum
import Node

/// A balance as the chain gave it. Most nodes forget old state, so we keep it.
package struct Checkpoint: Sendable {
    package let holding: BalanceKey
    package let block: UInt64
    package let time: UInt64
    package let amount: UInt256
    /// The change since the previous checkpoint that no movement explains. It is nil until all of them have been read.
    package var remainder: SignedAmount?
}

/// The balances that were kept, each with its remainder.
package struct CheckpointTable: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    func checkpoints(of holding: BalanceKey, in blocks: Range<UInt64> = 0..<UInt64.largestCount) throws -> [Checkpoint]
    {
        try checkpoints(
            where: "address = ? AND token = ? AND block >= ? AND block < ? ORDER BY block", holding.address,
            holding.tokenKey, blocks.lowerBound, blocks.upperBound)
    }

    /// The newest checkpoint before `block`.
    package func checkpoint(of holding: BalanceKey, before block: UInt64) throws -> Checkpoint? {
        try checkpoints(
            where: "address = ? AND token = ? AND block < ? ORDER BY block DESC LIMIT 1", holding.address,
            holding.tokenKey, block
        ).first
    }

    func withRemainders() throws -> [Checkpoint] {
        try checkpoints(index: "checkpoints_with_remainder", where: "remainder <> '0' ORDER BY block")
    }

    func unreconciledCheckpoints(upTo block: UInt64) throws -> [Checkpoint] {
        try checkpoints(
            index: "checkpoints_unreconciled", where: "remainder IS NULL AND block <= ? ORDER BY block", block)
    }

    /// For each asset, the time of the first checkpoint at which some address held any.
    func firstHeld() throws -> [AssetID: UInt64] {
        let sql: String =
            "SELECT nullif(token, ''), min(time) FROM checkpoints WHERE chain_id = ? AND amount <> '0' GROUP BY token"
        return Dictionary(keepingFirst: try database.rows(sql, chainID) { (try $0.next(), try $0.next()) })
    }

    package func save(_ amounts: [BalanceKey: UInt256], at block: BlockRef) throws {
        try save(amounts.map { Checkpoint(holding: $0, block: block.number, time: block.time, amount: $1) })
    }

    /// The checkpoints after a new one have to be reconciled again.
    func save(_ checkpoints: [Checkpoint]) throws {
        guard !checkpoints.isEmpty else { return }
        try database.transaction {
            for new in checkpoints {
                try database.run(
                    """
                    INSERT OR REPLACE INTO checkpoints (chain_id, address, token, block, time, amount, remainder)
                    VALUES (?, ?, ?, ?, ?, ?, NULL)
                    """, chainID, new.holding.address, new.holding.tokenKey, new.block, new.time, new.amount)
                try unreconcile(new.holding, from: new.block)
            }
        }
    }

    /// Stores only the balances that tell something new, so that a block without activity writes none.
    package func saveChanged(_ amounts: [BalanceKey: UInt256], at head: BlockRef) throws {
        let starts: [Address: UInt64] = try WatchStartTable(books).watchStarts()
        let changed: [BalanceKey: UInt256] = try amounts.filter { holding, amount in
            guard let last = try checkpoint(of: holding, before: head.number + 1) else { return true }
            let predatesWatch: Bool = last.block < min(starts[holding.address] ?? 0, head.number)
            return try predatesWatch || last.amount != amount
                || MovementTable(books).hasMovements(after: last, upTo: head.number)
        }
        try save(changed, at: head)
    }

    func saveRemainders(of checkpoints: [Checkpoint]) throws {
        for checkpoint in checkpoints {
            try database.run(
                "UPDATE checkpoints SET remainder = ? WHERE chain_id = ? AND address = ? AND token = ? AND block = ?",
                checkpoint.remainder, chainID, checkpoint.holding.address, checkpoint.holding.tokenKey, checkpoint.block
            )
        }
    }

    func unreconcile(_ holding: BalanceKey, from block: UInt64) throws {
        try database.run(
            "UPDATE checkpoints SET remainder = NULL WHERE chain_id = ? AND address = ? AND token = ? AND block >= ?",
            chainID, holding.address, holding.tokenKey, block)
    }

    func unreconcileAll(of address: Address) throws {
        try database.run("UPDATE checkpoints SET remainder = NULL WHERE chain_id = ? AND address = ?", chainID, address)
    }

    private func checkpoints(index: String? = nil, where condition: String, _ values: any Storable...) throws
        -> [Checkpoint]
    {
        let sql: String = """
            SELECT address, token, block, time, amount, remainder FROM checkpoints \(index.map { "INDEXED BY \($0)" } ?? "")
            WHERE chain_id = ? AND \(condition)
            """
        return try database.rows(sql, [chainID] + values) {
            Checkpoint(
                holding: try BalanceKey($0), block: try $0.next(), time: try $0.next(), amount: try $0.next(),
                remainder: try $0.next())
        }
    }
}
