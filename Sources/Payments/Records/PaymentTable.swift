import Codecs
import Database
import Envelope
import Ethereum
import Node

/// The payments, each with all of its attempts.
package struct PaymentTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func payments(on chainID: ChainID) throws -> [Payment] { try payments(where: "chain_id = ?", chainID) }
    package func payments(inBatch name: String) throws -> [Payment] { try payments(where: "batch = ?", name) }

    package func unfinishedPayments(on chainID: ChainID) throws -> [Payment] {
        try payments(where: "chain_id = ? AND NOT is_final", chainID)
    }

    func unfinishedPayments(of sender: Address, on chainID: ChainID) throws -> [Payment] {
        try payments(where: "chain_id = ? AND sender = ? AND NOT is_final", chainID, sender)
    }

    /// Everything that was ever drafted at one nonce.
    func payments(at nonceKey: NonceKey, on chainID: ChainID) throws -> [Payment] {
        try payments(where: "chain_id = ? AND sender = ? AND nonce = ?", chainID, nonceKey.sender, nonceKey.nonce)
    }

    package func payments(of sender: Address, nonces: Range<UInt64>, on chainID: ChainID) throws -> [Payment] {
        try payments(
            where: "chain_id = ? AND sender = ? AND nonce >= ? AND nonce < ?", chainID, sender, nonces.lowerBound,
            nonces.upperBound)
    }

    /// The payments that carry EIP-7702 authorizations. Their signing payload starts with the type, 4.
    func delegatingPayments(on chainID: ChainID) throws -> [Payment] {
        try payments(
            where: "payments.id IN (SELECT payment FROM attempts WHERE unsigned GLOB '0x04*')"
        ).filter { $0.chainID == chainID }
    }

    /// The payments on every chain that are neither finally paid nor discarded.
    package func outstandingPayments() throws -> [Payment] {
        try payments(where: "NOT (is_final AND (state = 'confirmed' OR is_discarded))").filter {
            $0.state != .discarded
        }
    }

    /// The payments that changed last, on every chain, with the highest nonce first.
    package func recentPayments(count: Int) throws -> [Payment] {
        try payments(where: "payments.id IN (SELECT id FROM payments ORDER BY rowid DESC LIMIT ?)", count).reversed()
    }

    /// The single payments that changed last, on every chain, with the highest nonce first.
    package func recentPayments(outsideBatches count: Int) throws -> [Payment] {
        try payments(
            where: "payments.id IN (SELECT id FROM payments WHERE batch IS NULL ORDER BY rowid DESC LIMIT ?)", count
        ).reversed()
    }

    package func hasMore(outsideBatchesThan count: Int) throws -> Bool {
        let next: UUID? = try database.value("SELECT id FROM payments WHERE batch IS NULL LIMIT 1 OFFSET ?", count)
        return next != nil
    }

    package func payments(withIDs ids: [UUID]) throws -> [Payment] {
        try payments(where: "payments.id IN (SELECT value FROM json_each(?))", ids.json)
    }

    /// The payments with an attempt whose id starts with `prefix`, which holds only hex digits and dashes.
    package func payments(withAttemptStarting prefix: String) throws -> [Payment] {
        try payments(
            where: "payments.id IN (SELECT payment FROM attempts WHERE id >= ? AND id < ?)", prefix, prefix + "~")
    }

    package func payments(withHash hash: Hash) throws -> [Payment] {
        try payments(where: "payments.id IN (SELECT payment FROM attempts WHERE hash = ?)", hash)
    }

    /// Stores all of the payments or none. An attempt, once stored, is never removed: it may have been signed.
    func save(_ payments: [Payment]) throws {
        guard !payments.isEmpty else { return }
        try database.transaction {
            let place: UInt64 = try nextPlaceInDraftOrder()
            for payment in payments { try save(payment.placed(at: place)) }
        }
    }

    /// Payments and the rows of Safe transactions share one order of drafting, since either may stand in for the other.
    func nextPlaceInDraftOrder() throws -> UInt64 {
        let lastPlaces: [UInt64?] = try ["payments", "safe_rows"].map { table in
            try database.value("SELECT last_drafted FROM \(table) ORDER BY last_drafted DESC LIMIT 1")
        }
        return (lastPlaces.compactMap { $0 }.max() ?? 0) + 1
    }

    private func save(_ payment: Payment) throws {
        let sql: String = """
            INSERT OR REPLACE INTO payments (
                id, chain_id, sender, nonce, path, fingerprint, claims, batch, round, surcharge, state, is_discarded,
                is_released, pooled, landed_hash, landed_block, is_final, is_sign_only, former_batches,
                short_amount, reference, recipient, recipient_ends, token, amount, ran_out_of_gas, first_drafted,
                last_drafted)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """
        let transfer: Transfer? = payment.transfer
        try database.run(
            sql, payment.id, payment.chainID, payment.sender, payment.nonce, payment.keyHint.path,
            payment.keyHint.fingerprint, payment.claims.json, payment.batch, payment.round, payment.l1FeeReserve,
            payment.status.state, payment.isDiscarded, payment.isDuplicateAllowed, payment.status.pooledAttempt,
            payment.inclusion?.hash,
            payment.inclusion?.block, payment.isFinal, payment.isSignOnly, payment.formerBatches.json,
            payment.inclusion?.shortAmount,
            payment.claims.reference, transfer?.recipient, transfer?.recipient.lookalikeKey, transfer?.asset.contract,
            transfer?.amount, payment.inclusion?.ranOutOfGas ?? false, payment.firstDrafted, payment.lastDrafted)
        for (position, attempt) in payment.attempts.enumerated() {
            try database.run(
                """
                INSERT OR REPLACE INTO attempts (payment, position, id, unsigned, is_cancel, is_replacement, is_chosen, signature, hash)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
                """, payment.id, position, attempt.id,
                attempt.transaction, attempt.isCancel, attempt.isReplacement, attempt.isChosen, attempt.signature,
                attempt.hash)
        }
    }

    /// The payments that match an SQL condition, in the order of their nonces.
    func payments(where condition: String, _ values: any Storable...) throws -> [Payment] {
        let sql: String = """
            SELECT position, attempts.id, unsigned, is_cancel, is_replacement, is_chosen, signature,
                EXISTS (SELECT 1 FROM recovered_signatures WHERE recovered_signatures.id = attempts.id),
                chain_id, sender, path, fingerprint, claims, batch, round, surcharge, is_discarded, is_released,
                is_sign_only, former_batches, first_drafted, last_drafted, state, pooled, landed_hash, landed_block,
                is_final, short_amount, ran_out_of_gas
            FROM payments JOIN attempts ON payment = payments.id
            WHERE \(condition) ORDER BY chain_id, sender, nonce, payments.id, position
            """
        var payments: [Payment] = []
        try database.forEach(sql, values) { row in
            let position: Int = try row.next()
            let attempt = Attempt(
                id: try row.next(), transaction: try row.next(), isCancel: try row.next(),
                isReplacement: try row.next(),
                isChosen: try row.next(), signature: try row.next(), isRecovered: try row.next())
            if position == 0 || payments.isEmpty {
                payments.append(try Self.readPayment(row, startingWith: attempt))
            } else {
                payments[payments.count - 1].attempts.append(attempt)
            }
        }
        return payments
    }

    private static func readPayment(_ row: Row, startingWith attempt: Attempt) throws -> Payment {
        var payment = Payment(
            chainID: try row.next(), sender: try row.next(),
            keyHint: KeyHint(path: try row.next(), fingerprint: try row.next()),
            claims: try row.next(Claims.init(json:)), attempts: [attempt], batch: try row.next(), round: try row.next(),
            l1FeeReserve: try row.next(), isDiscarded: try row.next(),
            isDuplicateAllowed: try row.next())
        payment.isSignOnly = try row.next()
        payment.formerBatches = try row.next([String].init(json:))
        payment.firstDrafted = try row.next()
        payment.lastDrafted = try row.next()
        let (state, pooled, hash): (Payment.State, UUID?, Hash?) = try (row.next(), row.next(), row.next())
        let inclusion: ChainStatus.Inclusion? = try hash.map {
            try ChainStatus.Inclusion(
                hash: $0, block: row.next(), isFinal: row.next(), shortAmount: row.next(), ranOutOfGas: row.next())
        }
        payment.status = ChainStatus(state, pooled: pooled, inclusion: inclusion)
        return payment
    }

    /// The payment that has this very transaction among its attempts, discarded or not. The same payment at another
    /// fee is not ours: the key has signed something that we never asked for.
    package func draft(behind listed: ListedTransaction) throws -> UUID? {
        let id: UUID? = listed.verified().map { Request(from: $0.sender, payload: .transaction($0.transaction)).id }
        return try database.value(
            """
            SELECT payment FROM attempts JOIN payments ON payments.id = payment WHERE attempts.id = ? OR hash = ?
            ORDER BY is_discarded LIMIT 1
            """, id, listed.hash)
    }
}
