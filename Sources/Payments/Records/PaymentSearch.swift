import Codecs
import Database
import Ethereum

/// Looks through the payments of keys and the rows of Safes together, the last drafted first.
package struct PaymentSearch: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func recentBatches(count: Int) throws -> [String] {
        let lastRows: [String] = ["payments", "safe_rows"].map { table in
            """
            SELECT batch, last_drafted FROM \(table)
            WHERE rowid IN (SELECT max(rowid) FROM \(table) WHERE batch IS NOT NULL GROUP BY batch)
            """
        }
        let sql: String = """
            SELECT batch FROM (\(lastRows.joined(separator: " UNION ALL ")))
            GROUP BY batch COLLATE NOCASE ORDER BY max(last_drafted) DESC LIMIT ?
            """
        return try database.rows(sql, [count]) { try $0.next() }
    }

    /// Finds the text in a recipient, its contact's name, a batch's name, a claim such as a memo, or a mined hash.
    /// Letter case counts only outside ASCII.
    package func payments(matching text: String, count: Int) throws -> [any DraftedPayment] {
        let ofKeys: [Payment] = try PaymentTable(store).payments(
            where: """
                payments.id IN (SELECT id FROM payments WHERE \(Self.mentionsText) ORDER BY last_drafted DESC LIMIT ?2)
                """, text, count)
        let sql: String = """
            SELECT hash, position FROM safe_rows JOIN safe_transactions USING (hash)
            WHERE \(Self.mentionsText) ORDER BY last_drafted DESC LIMIT ?2
            """
        let places: [(hash: Hash, position: Int)] = try database.rows(sql, [text, count]) {
            (try $0.next(), try $0.next())
        }
        let proposals: [SafeProposal] = try SafeProposalTable(store).proposals(withHashes: places.map(\.hash).distinct)
        let ofSafes: [SafeRow] = places.compactMap { hash, position in
            proposals.first { $0.hash == hash }?.rows.dropFirst(position).first
        }
        let all: [any DraftedPayment] = ofKeys + ofSafes as [any DraftedPayment]
        return Array(all.sorted { ($0.lastDrafted ?? 0) > ($1.lastDrafted ?? 0) }.prefix(count))
    }

    private static let mentionsText: String = """
        instr(lower(recipient), lower(?1)) OR instr(lower(batch), lower(?1)) OR instr(lower(landed_hash), lower(?1))
        OR recipient IN (SELECT address FROM contacts WHERE instr(lower(name), lower(?1)))
        OR EXISTS (SELECT 1 FROM json_each(claims) WHERE type = 'text' AND instr(lower(atom), lower(?1)))
        """
}
