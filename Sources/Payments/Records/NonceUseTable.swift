import Codecs
import Database
import Ethereum

/// A transaction, and the block in which it was seen.
package struct TransactionLocation {
    let hash: Hash
    let block: UInt64

    package init(hash: Hash, block: UInt64) {
        self.hash = hash
        self.block = block
    }
}

/// The transactions that a sync has seen use nonces.
package struct NonceUseTable: StoreClient {
    package let store: Store
    private let chainID: ChainID

    package init(_ store: Store, on chainID: ChainID) {
        self.store = store
        self.chainID = chainID
    }

    /// The transaction that a sync has seen use this nonce.
    func use(of nonceKey: NonceKey) throws -> TransactionLocation? {
        let sql = "SELECT hash, block FROM nonce_uses WHERE chain_id = ? AND address = ? AND nonce = ?"
        let uses: [TransactionLocation] = try database.rows(sql, chainID, nonceKey.sender, nonceKey.nonce) { row in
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
        return try PaymentTable(store).payments(withIDs: ids)
    }

    /// Whether a watched address is known to have sent the transaction.
    package func hasNonceUse(in hash: Hash) throws -> Bool {
        try database.value("SELECT 1 FROM nonce_uses INDEXED BY nonce_uses_by_hash WHERE hash = ?", hash) == true
    }

    package func recordUse(of nonce: UInt64, by address: Address, in transaction: TransactionLocation) throws {
        try database.run(
            "INSERT OR REPLACE INTO nonce_uses (chain_id, address, nonce, block, hash) VALUES (?, ?, ?, ?, ?)", chainID,
            address, nonce, transaction.block, transaction.hash)
    }

    /// The transactions that a sync has seen use these nonces.
    package func uses(of nonces: Range<UInt64>, by address: Address) throws -> [UInt64: Hash] {
        Dictionary(
            keepingFirst: try database.rows(
                "SELECT nonce, hash FROM nonce_uses WHERE chain_id = ? AND address = ? AND nonce >= ? AND nonce < ?",
                chainID, address, nonces.lowerBound, nonces.upperBound
            ) { (try $0.next(), try $0.next()) })
    }

    package func unseenNonces(of address: Address, in nonces: Range<UInt64>, atMost limit: Int) throws -> [UInt64] {
        let seen: [UInt64: Hash] = try uses(of: nonces, by: address)
        return Array(nonces.lazy.filter { seen[$0] == nil }.prefix(limit))
    }
}
