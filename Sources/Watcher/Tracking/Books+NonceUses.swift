import Codecs
import Ethereum

/// A transaction, and the block in which it was seen.
struct TransactionLocation {
    let hash: Hash
    let block: UInt64
}

extension Books {
    /// The transaction that a sync has seen use this nonce.
    func use(of slot: Slot) throws -> TransactionLocation? {
        let sql = "SELECT hash, block FROM nonce_uses WHERE chain_id = ? AND address = ? AND nonce = ?"
        let uses: [TransactionLocation] = try database.rows(sql, chainID, slot.sender, slot.nonce) { row in
            TransactionLocation(hash: try row.next(), block: try row.next())
        }
        return uses.first
    }

    /// The payments whose nonce a sync has seen used, and whose status does not name that transaction and block.
    func paymentsBehindTheBooks() throws -> [Payment] {
        let sql = """
            SELECT payments.id FROM payments CROSS JOIN nonce_uses AS uses
                ON uses.chain_id = payments.chain_id AND uses.address = payments.sender AND uses.nonce = payments.nonce
            WHERE payments.chain_id = ? AND NOT is_final
                AND (landed_hash IS NOT uses.hash OR landed_block IS NOT uses.block)
            """
        let ids: [UUID] = try database.rows(sql, chainID) { try $0.next() }
        return try store.payments(withIDs: ids)
    }
}
