import Books
import Ethereum

/// A Safe nonce whose execution the alarm has inspected.
struct InspectedSafeNonce {
    let safe: Address
    let nonce: UInt64
    let block: UInt64
    /// The transaction that carried the execution.
    let hash: Hash
    /// The safeTxHash, if the Safe transaction was ours and made its calls.
    let ownSafeTxHash: Hash?

    static func all(in activity: Activity) -> [InspectedSafeNonce] {
        activity.safes.transactions.compactMap { executed in
            guard let nonce = executed.transaction?.nonce else { return nil }
            let tookEffect: Bool = executed.standing == .ours && executed.calls?.isEmpty == false
            return InspectedSafeNonce(
                safe: executed.safe, nonce: nonce, block: activity.stamp.number, hash: activity.hash,
                ownSafeTxHash: tookEffect ? executed.safeTxHash : nil)
        }
    }
}

/// Which transaction used each Safe nonce.
struct SafeNonceUseTable {
    let books: Books

    func save(_ use: InspectedSafeNonce) throws {
        try books.database.run(
            """
            INSERT OR REPLACE INTO safe_nonce_uses (chain_id, safe, nonce, block, hash, own_safe_tx_hash)
            VALUES (?, ?, ?, ?, ?, ?)
            """, books.chainID, use.safe, use.nonce, use.block, use.hash, use.ownSafeTxHash)
    }

    func uses(of nonces: Range<UInt64>, by safe: Address, after block: UInt64) throws -> [InspectedSafeNonce] {
        let sql: String = """
            SELECT nonce, block, hash, own_safe_tx_hash FROM safe_nonce_uses
            WHERE chain_id = ? AND safe = ? AND nonce >= ? AND nonce < ? AND block > ?
            """
        return try books.database.rows(sql, books.chainID, safe, nonces.lowerBound, nonces.upperBound, block) {
            try InspectedSafeNonce(
                safe: safe, nonce: $0.next(), block: $0.next(), hash: $0.next(), ownSafeTxHash: $0.next())
        }
    }
}
