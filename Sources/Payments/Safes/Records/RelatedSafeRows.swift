import Codecs
import Database
import Envelope
import Ethereum
import Review

/// Gathers the few Safe transactions that a rule needs, as `RelatedPayments` does for payments.
struct RelatedSafeRows: StoreClient {
    let store: Store

    init(_ store: Store) { self.store = store }

    /// The proposals that `NonceState` needs: all that were drafted at a nonce which is unsettled, or is the last final
    /// one. For a batch that was run before, they also include all that came since.
    func proposalsBearingOnNonces(of safe: Address, on chainID: ChainID, since scope: BatchScope?) throws
        -> [SafeProposal]
    {
        let condition: String = """
            chain_id = ?1 AND safe = ?2 AND nonce IN (
                SELECT nonce FROM safe_transactions WHERE chain_id = ?1 AND safe = ?2 AND (NOT is_final OR is_unnoticed)
                UNION SELECT max(nonce) FROM safe_transactions WHERE chain_id = ?1 AND safe = ?2 AND is_final
                UNION SELECT nonce FROM safe_transactions WHERE chain_id = ?1 AND safe = ?2 AND nonce >= ?3
                UNION SELECT nonce FROM safe_rows JOIN safe_transactions USING (hash)
                    WHERE last_drafted >= ?4 AND +chain_id = ?1 AND +safe = ?2)
            """
        return try SafeProposalTable(store).proposals(
            where: condition, chainID, safe, scope?.firstNonce, scope?.firstDrafted)
    }

    /// The batch's own rows, and those that have taken over one of its rows.
    func rows(everIn batch: String, of safe: Address, on chainID: ChainID) throws -> [SafeRow] {
        let condition: String = """
            +chain_id = ?1 AND +safe = ?2 AND hash IN (
                SELECT hash FROM safe_rows WHERE batch = ?3
                UNION SELECT hash FROM safe_rows WHERE former_batches != '[]'
                    AND EXISTS (SELECT 1 FROM json_each(former_batches) WHERE value = ?3 COLLATE NOCASE))
            """
        return try SafeProposalTable(store).proposals(where: condition, chainID, safe, batch).flatMap(\.rows)
    }

    /// Other Safes' transactions that may have paid a row of the batch.
    func proposals(ofOthersIn scope: BatchScope, on chainID: ChainID) throws -> [SafeProposal] {
        let found: [Hash] = try scope.references.keys.flatMap { debt in
            try hashes(
                where: "+chain_id = ? AND \(debt.sql.condition) AND last_drafted >= ? AND +safe != ?",
                [chainID] + debt.sql.values + [scope.firstDrafted, scope.sender])
        }
        return try SafeProposalTable(store).proposals(withHashes: found.distinct)
    }

    /// Other Safes' transactions with a row that the order repeats, and that was given up or looks lost.
    func abandoned(like order: Order, besides sender: Address, on chainID: ChainID) throws -> [SafeProposal] {
        let likenesses = order.debts.map(\.sql) + (order.claims.reference.map { [("reference = ?", [$0])] } ?? [])
        let found: [Hash] = try likenesses.flatMap { condition, values in
            try hashes(
                where: "+chain_id = ? AND \(condition) AND +safe != ? AND (is_discarded OR state = 'unknown')",
                [chainID] + values + [sender])
        }
        return try SafeProposalTable(store).proposals(withHashes: found.distinct)
    }

    /// A Safe's transactions that make these very calls.
    func proposals(making calls: [Call], of safe: Address, on chainID: ChainID) throws -> [SafeProposal] {
        let condition: String = "chain_id = ? AND safe = ? AND instr(content, ?) AND instr(content, ?)"
        return try SafeProposalTable(store).proposals(
            where: condition, chainID, safe, calls.last?.to?.bytes.hex ?? "", calls.last?.data.hex ?? ""
        ).filter { $0.rows.map(\.call) == calls }
    }

    func hasRow(paying payee: Transfer.Payee, draftedAfter place: UInt64?, on chainID: ChainID) throws -> Bool {
        let isKept: String = "NOT is_discarded AND state NOT IN ('failed', 'replaced')"
        return try !hashes(
            where: "+chain_id = ? AND recipient = ? AND token IS ? AND +last_drafted > ? AND \(isKept) LIMIT 1",
            [chainID, payee.recipient, payee.asset, place]
        ).isEmpty
    }

    /// A few rows that share a reference, a transfer or a recipient with one of `orders`, as a review knows the past.
    /// Rows that were given up are left out, and so are those of the transactions under review.
    func past(bearingOn orders: [(transfer: Transfer?, reference: String?)], on chainID: ChainID, besides own: [Hash])
        throws -> [PastRequest]
    {
        func examples(where condition: String, _ values: [any Storable]) throws -> [PastRequest] {
            let sql: String = """
                SELECT safe, hash, recipient, token, amount, reference
                FROM safe_rows JOIN safe_transactions USING (hash)
                WHERE \(condition) AND recipient IS NOT NULL AND \(Self.isNotGivenUp)
                    AND hash NOT IN (SELECT value FROM json_each(?))
                LIMIT 2
                """
            return try database.rows(sql, values + [own.json]) { row in
                let (safe, hash): (Address, Hash) = try (row.next(), row.next())
                let transfer = try Transfer(recipient: row.next(), asset: row.next(), amount: row.next())
                return PastRequest(
                    from: safe, chainID: chainID, nonce: nil, signingHash: hash, intent: hash, isCancel: false,
                    transfers: [transfer], reference: try row.next())
            }
        }

        let transfers: [Transfer] = orders.compactMap(\.transfer).distinct
        var found: [PastRequest] = try orders.compactMap(\.reference).distinct.flatMap {
            try examples(where: "+chain_id = ? AND reference = ?", [chainID, $0])
        }
        found += try transfers.flatMap { try examples(where: Self.sameTransfer, Self.values(of: $0, on: chainID)) }
        found += try transfers.map(\.recipient).distinct.flatMap {
            try examples(where: "+chain_id = ? AND recipient = ?", [chainID, $0])
        }
        return found.distinct
    }

    /// The last row of a batch that settles the debt and was not given up, if there is one.
    func latestBatch(settling debt: Debt, on chainID: ChainID) throws -> [DraftedInBatch] {
        let sql: String = """
            SELECT batch, coalesce(last_drafted, 0) AS place FROM safe_rows JOIN safe_transactions USING (hash)
            WHERE +chain_id = ? AND \(debt.sql.condition) AND \(Self.isNotGivenUp) AND +batch IS NOT NULL
            ORDER BY place DESC LIMIT 1
            """
        return try database.rows(sql, [chainID] + debt.sql.values) { try ($0.next(), $0.next()) }
    }

    private func hashes(where condition: String, _ values: [any Storable]) throws -> [Hash] {
        try database.rows("SELECT hash FROM safe_rows JOIN safe_transactions USING (hash) WHERE \(condition)", values) {
            try $0.next()
        }
    }

    private static let isNotGivenUp: String =
        "state NOT IN ('failed', 'replaced') AND (NOT is_discarded OR state = 'confirmed')"
    private static let sameTransfer: String = "+chain_id = ? AND recipient = ? AND token IS ? AND amount = ?"

    private static func values(of transfer: Transfer, on chainID: ChainID) -> [any Storable] {
        [chainID, transfer.recipient, transfer.asset, transfer.amount]
    }
}
