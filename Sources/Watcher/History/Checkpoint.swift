import Ethereum
import Failures
import Node

/// A balance as the chain gave it. Most nodes forget old state, so we keep it.
package struct Checkpoint: Sendable {
    package let holding: Holding
    package let block: UInt64
    package let time: UInt64
    let amount: UInt256
    /// What the movements since the checkpoint before leave unexplained. Nil until they have all been read.
    package let remainder: Net?
}

extension Books {
    func checkpoints(of holding: Holding) throws -> [Checkpoint] {
        try checkpoints(where: "address = ? AND token = ? ORDER BY block", holding.address, holding.tokenKey)
    }

    /// The newest before `block`.
    func checkpoint(of holding: Holding, before block: UInt64) throws -> Checkpoint? {
        try checkpoints(
            where: "address = ? AND token = ? AND block < ? ORDER BY block DESC LIMIT 1", holding.address,
            holding.tokenKey, block
        ).first
    }

    func withRemainders() throws -> [Checkpoint] { try checkpoints(where: "remainder <> '0' ORDER BY block") }

    /// The checkpoint after a new one has to be reconciled again.
    func save(_ amounts: [Holding: UInt256], at stamp: BlockStamp) throws {
        try database.transaction {
            for (holding, amount) in amounts {
                try database.run(
                    "INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?, ?, NULL)", chainID, holding.address,
                    holding.tokenKey, stamp.number, stamp.time, amount)
                try unreconcile(holding.address, from: stamp.number)
            }
        }
    }

    func unreconcile(_ address: Address, from block: UInt64) throws {
        try database.run(
            "UPDATE checkpoints SET remainder = NULL WHERE chain_id = ? AND address = ? AND block >= ?", chainID,
            address, block)
    }

    /// Keeps those of the balances that tell something new, and works out every remainder that is due. Returns the
    /// tokens whose movements overflow every sum, which must not hold up the others.
    func reconcile(_ amounts: [Holding: UInt256], at head: BlockStamp, cursors: [Address: Cursor]) throws -> [Address] {
        let news: [Holding: UInt256] = try amounts.filter { holding, amount in
            guard let last = try checkpoint(of: holding, before: head.number + 1) else { return true }
            return try last.amount != amount || hasMovements(after: last)
        }
        try save(news, at: head)
        var overflowing: [Address] = []
        for checkpoint in try checkpoints(where: "remainder IS NULL AND block <= ?", head.number) {
            let holding: Holding = checkpoint.holding
            guard let cursor = cursors[holding.address], amounts[holding] != nil else { continue }
            do {
                try save(remainder: remainder(at: checkpoint, firstBlock: max(cursor.first, 1)), of: checkpoint)
            } catch let failure as Failure where failure.code == .badAmount {
                guard let token = holding.token else { throw failure }
                overflowing.append(token)
            }
        }
        return overflowing
    }

    private func save(remainder: Net, of checkpoint: Checkpoint) throws {
        try database.run(
            "UPDATE checkpoints SET remainder = ? WHERE chain_id = ? AND address = ? AND token = ? AND block = ?",
            remainder, chainID, checkpoint.holding.address, checkpoint.holding.tokenKey, checkpoint.block)
    }

    /// The sum of the movements.
    func change(after start: Checkpoint?, upTo end: Checkpoint) throws -> Net {
        var sum: Net = .zero
        let period = Period(start: start?.time ?? 0, end: end.time + 1)
        try store.forEachMovement(of: [end.holding.address], on: chainID, during: period) { movement in
            guard movement.block <= end.block, start.map({ movement.block > $0.block }) ?? true else { return }
            sum = try sum.plus(movement.change(in: end.holding.token))
        }
        return sum
    }

    /// Of any asset, so that no reconciliation has to read far back.
    private func hasMovements(after checkpoint: Checkpoint) throws -> Bool {
        try database.value(
            """
            SELECT 1 FROM movements INDEXED BY movements_by_address
            WHERE chain_id = ? AND address = ? AND time >= ? AND block > ? LIMIT 1
            """, chainID, checkpoint.holding.address, checkpoint.time, checkpoint.block) == true
    }

    private func remainder(at checkpoint: Checkpoint, firstBlock: UInt64) throws -> Net {
        let previous: Checkpoint? = try self.checkpoint(of: checkpoint.holding, before: checkpoint.block)
        let moved: Net = try change(after: previous, upTo: checkpoint)
        let rest: Net = try Net(checkpoint.amount).minus(moved).minus(Net(previous?.amount ?? 0))
        guard previous == nil, checkpoint.block >= firstBlock else { return previous == nil ? .zero : rest }
        // The node had forgotten the opening balance. The rest stands for it, unless it cannot have been one.
        return rest.isNegative || firstBlock <= 1 ? rest : .zero
    }

    private func checkpoints(where condition: String, _ values: any Storable...) throws -> [Checkpoint] {
        try database.rows(
            "SELECT address, token, block, time, amount, remainder FROM checkpoints WHERE chain_id = ? AND \(condition)",
            [chainID] + values
        ) {
            Checkpoint(
                holding: try Holding($0), block: try $0.next(), time: try $0.next(), amount: try $0.next(),
                remainder: try $0.next())
        }
    }
}
