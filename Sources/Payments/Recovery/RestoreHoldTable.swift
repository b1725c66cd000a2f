import Database
import Ethereum

/// One chain's holds on drafting, after a restore or a recovery.
package struct RestoreHoldTable: StoreClient {
    /// Once this is set, an address with no row is held too.
    static let setting: String = "restored"

    package let store: Store
    private let chainID: ChainID

    init(_ store: Store, on chainID: ChainID) {
        self.store = store
        self.chainID = chainID
    }

    var isInForce: Bool { get throws { try store.setting(Self.setting) != nil } }

    /// Notes the nonce that each address had reached, as far as the backup knows.
    package static func holdDrafting(in backup: Database) throws {
        try backup.execute(
            script: """
                CREATE TEMP TABLE reached AS SELECT chain_id, address, max(count) AS count FROM (
                    SELECT chain_id, address, count FROM nonce_counts
                        WHERE (chain_id, address) NOT IN (SELECT chain_id, address FROM safes)
                    UNION ALL SELECT chain_id, address, coalesce(json_extract(state, '$.nonce'), 0) FROM safes
                    UNION ALL SELECT chain_id, safe, nonce + 1 FROM safe_transactions WHERE landed_hash IS NOT NULL
                    UNION ALL SELECT chain_id, sender, nonce + 1 FROM payments WHERE landed_hash IS NOT NULL
                ) GROUP BY chain_id, address;
                DELETE FROM restored_nonces WHERE is_acknowledged;
                UPDATE restored_nonces SET was_unmoved = 0;
                INSERT OR IGNORE INTO restored_nonces (
                    chain_id, address, count, is_acknowledged, was_unmoved, first_unsettled)
                SELECT chain_id, address, count, 0, 0, (
                    SELECT min(nonce) FROM (
                        SELECT chain_id, sender, nonce, landed_hash, is_final FROM payments
                        UNION ALL SELECT chain_id, safe, nonce, landed_hash, is_final FROM safe_transactions
                    ) WHERE chain_id = reached.chain_id AND sender = address
                        AND landed_hash IS NOT NULL AND NOT is_final
                ) FROM reached;
                INSERT OR REPLACE INTO settings (name, value) VALUES ('\(setting)', 'yes');
                """)
    }

    func row(of address: Address) throws -> (hold: RestoreHold, isAcknowledged: Bool)? {
        let sql: String = """
            SELECT count, first_unsettled, was_unmoved, is_acknowledged FROM restored_nonces
            WHERE chain_id = ? AND address = ?
            """
        let rows: [(hold: RestoreHold, isAcknowledged: Bool)] = try database.rows(sql, chainID, address) {
            (RestoreHold(count: try $0.next(), firstUnsettled: try $0.next(), wasUnmoved: try $0.next()), try $0.next())
        }
        return rows.first
    }

    func save(_ hold: RestoreHold, on address: Address, isAcknowledged: Bool) throws {
        let sql: String = """
            INSERT OR REPLACE INTO restored_nonces (
                chain_id, address, count, first_unsettled, was_unmoved, is_acknowledged)
            VALUES (?, ?, ?, ?, ?, ?)
            """
        try database.run(
            sql, chainID, address, hold.count, hold.firstUnsettled, hold.wasUnmoved, isAcknowledged)
    }
}
