import Codecs
import Database
import Envelope
import Ethereum

/// A payment's batch, and its place in the order of drafting.
typealias DraftedInBatch = (batch: String, place: UInt64)

/// Gathers the few payments that a rule needs, each through an index, so that drafting costs no more in an old home
/// than in a new one.
package struct RelatedPayments: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// The payments that `NonceState` needs: the unfinished ones, the last final one, and all drafts at a nonce where
    /// something may have been paid unnoticed.
    func paymentsBearingOnNonces(of sender: Address, on chainID: ChainID, including ids: [UUID]) throws -> [Payment] {
        let condition: String = """
            +sender = ?2 AND payments.id IN (
                SELECT id FROM payments WHERE chain_id = ?1 AND sender = ?2 AND NOT is_final
                UNION SELECT (
                    SELECT id FROM payments WHERE chain_id = ?1 AND sender = ?2 AND is_final ORDER BY nonce DESC LIMIT 1)
                UNION SELECT id FROM payments WHERE chain_id = ?1 AND sender = ?2 AND nonce IN (
                    SELECT nonce FROM payments WHERE chain_id = ?1 AND sender = ?2
                        AND NOT is_released AND (state = 'unknown' OR is_discarded AND state = 'confirmed'))
                UNION SELECT value FROM json_each(?3))
            """
        return try PaymentTable(store).payments(where: condition, chainID, sender, ids.json)
    }

    func payments(among ids: [UUID], notFrom sender: Address) throws -> [Payment] {
        try PaymentTable(store).payments(
            where: "payments.id IN (SELECT value FROM json_each(?)) AND sender != ?", ids.json, sender)
    }

    /// Other addresses' drafts that the order repeats, and that were given up or look lost.
    func abandoned(like order: Order, besides sender: Address, on chainID: ChainID) throws -> [Payment] {
        let isAbandoned: String = "+sender != ? AND (is_discarded OR state IN ('dropped', 'unknown'))"
        var found: [UUID] = try order.debts.flatMap { try ids(settling: $0, on: chainID, where: isAbandoned, [sender]) }
        if let reference = order.claims.reference {
            found += try ids(where: "chain_id = ? AND reference = ? AND \(isAbandoned)", [chainID, reference, sender])
        }
        return try PaymentTable(store).payments(withIDs: found.distinct)
    }

    /// Whether a payment to the same payee was drafted after this one, from a key or a Safe, and kept.
    func hasSuccessor(_ payment: some DraftedPayment) throws -> Bool {
        guard let transfer = payment.transfer else { return false }
        let values: [any Storable] = [
            payment.chainID, transfer.recipient.lookalikeKey, transfer.recipient, transfer.asset.contract,
            payment.lastDrafted,
        ]
        let condition: String = "recipient = ? AND token IS ? AND +last_drafted > ? AND NOT is_discarded"
        return try !ids(where: "\(Self.sameEnds) AND \(condition) LIMIT 1", values).isEmpty
            || RelatedSafeRows(store).hasRow(
                paying: transfer.payee, draftedAfter: payment.lastDrafted, on: payment.chainID)
    }

    /// Gathers enough earlier payments for a review of the requests to raise every finding that all of them would.
    package func payments(bearingOn requests: [Request]) throws -> [Payment] {
        var found: [UUID] = []
        for (chainID, requests) in Dictionary(grouping: requests, by: \.payload.chainID) {
            guard let chainID else { continue }
            for (sender, requests) in Dictionary(grouping: requests, by: \.from) {
                let nonces: [UInt64] = requests.compactMap(\.payload.transaction?.nonce).distinct
                found += try nonces.flatMap {
                    try ids(where: "chain_id = ? AND sender = ? AND nonce = ?", [chainID, sender, $0])
                }
                found += try examples(where: "chain_id = ? AND sender = ?", [chainID, sender], order: "nonce DESC")
            }
            found += try paymentIDs(
                resembling: DraftReviewer(store).outflows(of: requests),
                references: requests.compactMap(\.claims.reference), on: chainID)
        }
        return try PaymentTable(store).payments(withIDs: found.distinct)
    }

    func payments(resembling transfers: [Transfer], references: [String], on chainID: ChainID) throws -> [Payment] {
        try PaymentTable(store).payments(
            withIDs: paymentIDs(resembling: transfers, references: references, on: chainID).distinct)
    }

    /// Gathers a few payments of each reference and transfer, and a few to each recipient and its lookalikes.
    private func paymentIDs(resembling transfers: [Transfer], references: [String], on chainID: ChainID) throws
        -> [UUID]
    {
        var found: [UUID] = try references.distinct.flatMap {
            try examples(where: "chain_id = ? AND reference = ?", [chainID, $0])
        }
        found += try transfers.distinct.flatMap {
            try examples(where: Self.sameTransfer, Self.values(of: $0, on: chainID))
        }
        for recipient in transfers.map(\.recipient).distinct {
            // Two ranges step over the recipient's own payments, where `!=` would read them all.
            found += try ["recipient = ? AND amount > '0'", "recipient < ?", "recipient > ?"].flatMap {
                try examples(where: "\(Self.sameEnds) AND \($0)", [chainID, recipient.lookalikeKey, recipient])
            }
        }
        return found
    }

    /// Gathers a few matching payments that were not given up. One is too few, since it may be the one under review.
    private func examples(where condition: String, _ values: [any Storable], order: String? = nil) throws -> [UUID] {
        try ids(where: "\(condition) AND \(Self.isNotGivenUp) \(order.map { "ORDER BY \($0)" } ?? "") LIMIT 4", values)
    }

    /// The last payment of a batch that settles the debt and was not given up, if there is one.
    func latestBatch(settling debt: Debt, on chainID: ChainID) throws -> [DraftedInBatch] {
        let sql: String = """
            SELECT batch, coalesce(last_drafted, 0) AS place FROM payments
            WHERE \(Self.sameEnds) AND \(debt.sql.condition) AND \(Self.isNotGivenUp) AND +batch IS NOT NULL
            ORDER BY place DESC LIMIT 1
            """
        let ends: [any Storable] = [chainID, debt.recipient.lookalikeKey]
        return try database.rows(sql, ends + debt.sql.values) { try ($0.next(), $0.next()) }
    }

    func ids(where condition: String, _ values: [any Storable]) throws -> [UUID] {
        try database.rows("SELECT id FROM payments WHERE \(condition)", values) { try $0.next() }
    }

    func ids(settling debt: Debt, on chainID: ChainID, where condition: String, _ values: [any Storable]) throws
        -> [UUID]
    {
        let ends: [any Storable] = [chainID, debt.recipient.lookalikeKey]
        return try ids(
            where: "\(Self.sameEnds) AND \(debt.sql.condition) AND \(condition)", ends + debt.sql.values + values)
    }

    private static let isNotGivenUp: String = """
        state NOT IN ('failed', 'replaced', 'cancelled') AND (NOT is_discarded OR state IN ('pending', 'confirmed'))
        """
    private static let sameEnds: String = "chain_id = ? AND recipient_ends = ?"
    private static let sameTransfer: String = "\(sameEnds) AND recipient = ? AND amount = ? AND token IS ?"

    private static func values(of transfer: Transfer, on chainID: ChainID) -> [any Storable] {
        [chainID, transfer.recipient.lookalikeKey, transfer.recipient, transfer.amount, transfer.asset.contract]
    }
}
