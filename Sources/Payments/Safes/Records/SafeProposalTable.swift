import Codecs
import Database
import Envelope
import Ethereum
import Failures

/// The Safe transactions, each with its rows, signatures and executions. None is ever deleted.
package struct SafeProposalTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func proposal(withHash hash: Hash) throws -> SafeProposal? { try proposals(where: "hash = ?", hash).first }

    package func proposals(withHashes hashes: [Hash]) throws -> [SafeProposal] {
        try hashes.isEmpty ? [] : proposals(where: "hash IN (SELECT value FROM json_each(?))", hashes.json)
    }

    package func proposals(inBatch name: String) throws -> [SafeProposal] {
        try proposals(where: "hash IN (SELECT hash FROM safe_rows WHERE batch = ?)", name)
    }

    func proposals(withReference reference: String) throws -> [SafeProposal] {
        try proposals(where: "hash IN (SELECT hash FROM safe_rows WHERE reference = ?)", reference)
    }

    /// The proposals with a request whose id starts with `prefix`, which holds only hex digits and dashes.
    func proposals(withRequestStarting prefix: String) throws -> [SafeProposal] {
        try proposals(where: "hash IN (SELECT hash FROM safe_requests WHERE id >= ? AND id < ?)", prefix, prefix + "~")
    }

    package func proposals(executedBy payments: [Payment]) throws -> [SafeProposal] {
        try proposals(
            where: "hash IN (SELECT hash FROM safe_executions WHERE payment IN (SELECT value FROM json_each(?)))",
            payments.map(\.id).json)
    }

    /// Everything that was ever drafted for some of a Safe's nonces.
    package func proposals(of safe: Address, nonces: Range<UInt64>, on chainID: ChainID) throws -> [SafeProposal] {
        try proposals(
            where: "chain_id = ? AND safe = ? AND nonce >= ? AND nonce < ?", chainID, safe, nonces.lowerBound,
            nonces.upperBound)
    }

    /// The proposals of a chain whose status can still change, discarded ones included.
    package func unfinishedProposals(on chainID: ChainID) throws -> [SafeProposal] {
        try proposals(where: "chain_id = ? AND NOT is_final", chainID)
    }

    /// The proposals on every chain that are neither finally paid nor discarded.
    package func outstandingProposals() throws -> [SafeProposal] { try proposals(where: "is_outstanding") }

    /// The proposals on every chain whose own nonce is used, and that have a loose execution.
    package func proposalsWithLooseExecutions() throws -> [SafeProposal] {
        let condition: String = """
            landed_hash IS NOT NULL AND hash IN (
                SELECT hash FROM safe_executions WHERE payment IN (SELECT id FROM payments WHERE NOT is_final))
            """
        return try proposals(where: condition).filter { !$0.looseExecutions.isEmpty }
    }

    /// Stores all of the proposals or none.
    func save(_ proposals: [SafeProposal]) throws {
        guard !proposals.isEmpty else { return }
        try database.transaction {
            let place: UInt64 = try PaymentTable(store).nextPlaceInDraftOrder()
            for proposal in proposals {
                try saveTransaction(of: proposal)
                for (position, row) in proposal.rows.enumerated() {
                    try save(row.placed(at: place), at: position, of: proposal.hash)
                }
                try saveRequestsAndSignatures(of: proposal)
            }
        }
    }

    func link(execution: Payment, to proposal: SafeProposal) throws {
        try database.run(
            "INSERT OR IGNORE INTO safe_executions (hash, payment) VALUES (?, ?)", proposal.hash, execution.id)
    }

    private func saveTransaction(of proposal: SafeProposal) throws {
        let sql: String = """
            INSERT OR REPLACE INTO safe_transactions (
                hash, id, chain_id, safe, nonce, content, owners, threshold, first_block, landed_hash, landed_block,
                is_final, is_replaced, is_outstanding, is_unnoticed)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """
        try database.run(
            sql, proposal.hash, proposal.id, proposal.chainID, proposal.safe, proposal.nonce,
            proposal.transaction.execution(with: []).data.prefixedHex, proposal.owners.json, proposal.threshold,
            proposal.firstBlock, proposal.inclusion?.hash, proposal.inclusion?.block, proposal.isFinal,
            proposal.wasReplaced, proposal.isOutstanding, proposal.rows.contains(where: \.mayBePaidUnnoticed))
    }

    private func save(_ row: SafeRow, at position: Int, of hash: Hash) throws {
        let sql: String = """
            INSERT OR REPLACE INTO safe_rows (
                hash, position, claims, batch, round, former_batches, first_drafted, last_drafted, is_discarded,
                is_released, state, short_amount, reference, recipient, token, amount)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """
        try database.run(
            sql, hash, position, row.claims.json, row.batch, row.round, row.formerBatches.json, row.firstDrafted,
            row.lastDrafted, row.isDiscarded, row.isDuplicateAllowed, row.status.state, row.inclusion?.shortAmount,
            row.claims.reference, row.transfer?.recipient, row.transfer?.asset.contract, row.transfer?.amount)
    }

    /// Every owner's request is noted, since a co-owner's watcher may have emitted it and we may get the answer.
    private func saveRequestsAndSignatures(of proposal: SafeProposal) throws {
        let ids: [UUID] =
            [proposal.id] + proposal.owners.map { Request.derivedID(from: $0, signingHash: proposal.hash) }
        for id in ids {
            try database.run("INSERT OR IGNORE INTO safe_requests (id, hash) VALUES (?, ?)", id, proposal.hash)
        }
        for signature in proposal.signatures {
            try database.run(
                "INSERT OR IGNORE INTO safe_signatures (hash, owner, signature) VALUES (?, ?, ?)", proposal.hash,
                signature.owner, signature.bytes.prefixedHex)
        }
    }

    /// The proposals that match an SQL condition, in the order of their nonces.
    func proposals(where condition: String, _ values: any Storable...) throws -> [SafeProposal] {
        let sql: String = """
            SELECT hash, chain_id, safe, nonce, content, id, owners, threshold, first_block, is_replaced, landed_hash,
                landed_block, is_final
            FROM safe_transactions WHERE \(condition) ORDER BY chain_id, safe, nonce, id
            """
        return try database.rows(sql, values, read: Self.readTransaction).map { bare, inclusion in
            var proposal: SafeProposal = bare
            try readRows(of: &proposal, landedAt: inclusion)
            proposal.signatures = try signatures(over: proposal.hash)
            proposal.recoveredSigners = try RecoveredSignatureTable(store).signers(of: proposal.hash)
            proposal.executions = try PaymentTable(store).payments(
                where: "payments.id IN (SELECT payment FROM safe_executions WHERE hash = ?)", proposal.hash)
            if proposal.isOpen { proposal.reopen() }
            return proposal
        }
    }

    private static func readTransaction(_ row: Row) throws -> (SafeProposal, ChainStatus.Inclusion?) {
        let (hash, chainID, safe, nonce): (Hash, ChainID, Address, UInt64) = try (
            row.next(), row.next(), row.next(), row.next()
        )
        let transaction: SafeTransaction = try row.next { (content: String) in
            let read = SafeTransaction(
                executedBy: try JSON.string(content).data(), safe: safe, chainID: chainID, nonce: nonce)
            guard let read, read.hash == hash else { throw Failure.malformed("a Safe transaction has another hash") }
            return read
        }
        var proposal = try SafeProposal(
            transaction, id: row.next(), claims: [], owners: row.next([Address].init(json:)), threshold: row.next(),
            firstBlock: row.next())
        proposal.wasReplaced = try row.next()
        let landedHash: Hash? = try row.next()
        return (proposal, try landedHash.map { try .init(hash: $0, block: row.next(), isFinal: row.next()) })
    }

    private func readRows(of proposal: inout SafeProposal, landedAt inclusion: ChainStatus.Inclusion?) throws {
        let sql: String = """
            SELECT claims, batch, round, former_batches, first_drafted, last_drafted, is_discarded, is_released, state,
                short_amount
            FROM safe_rows WHERE hash = ? ORDER BY position
            """
        var unread: ArraySlice<SafeRow> = proposal.rows[...]
        let damage = Failure.damagedDatabase("the Safe transaction \(proposal.id) has other rows than calls")
        proposal.rows = try database.rows(sql, proposal.hash) { cells in
            guard var row = unread.popFirst() else { throw damage }
            (row.claims, row.batch, row.round) = try (cells.next(Claims.init(json:)), cells.next(), cells.next())
            row.formerBatches = try cells.next([String].init(json:))
            (row.firstDrafted, row.lastDrafted) = try (cells.next(), cells.next())
            (row.isDiscarded, row.isDuplicateAllowed) = try (cells.next(), cells.next())
            let (state, shortAmount): (Payment.State, UInt256?) = try (cells.next(), cells.next())
            var own: ChainStatus.Inclusion? = inclusion
            own?.shortAmount = shortAmount
            return row.with(ChainStatus(state, inclusion: own))
        }
        guard unread.isEmpty else { throw damage }
    }

    private func signatures(over hash: Hash) throws -> [SafeSignature] {
        try database.rows("SELECT signature FROM safe_signatures WHERE hash = ? ORDER BY rowid", hash) { row in
            try row.next { (text: String) in
                guard let signature = SafeSignature(try JSON.string(text).data(), over: hash) else {
                    throw Failure.malformed("an owner's signature is no signature")
                }
                return signature
            }
        }
    }
}
