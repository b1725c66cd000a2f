import Codecs
import Ethereum

extension Books {
    /// Each address's next nonce when it was last read.
    func lastCounts() throws -> [Address: UInt64] {
        Dictionary(
            keepingFirst: try database.rows(
                "SELECT address, max(count) FROM nonce_counts WHERE chain_id = ? GROUP BY address", chainID
            ) { (try $0.next(), try $0.next()) })
    }

    func count(of address: Address, before block: UInt64) throws -> UInt64? {
        try database.value(
            "SELECT max(count) FROM nonce_counts WHERE address = ? AND chain_id = ? AND block < ?", address, chainID,
            block)
    }

    /// An address that has been removed meanwhile is left out.
    func save(counts: [Address: UInt64], at block: UInt64) throws {
        try database.transaction {
            for (address, count) in counts {
                try database.run(
                    "INSERT OR REPLACE INTO nonce_counts SELECT ?, address, ?, ? FROM watched WHERE address = ?",
                    chainID,
                    block, count, address)
            }
        }
    }

    func recordUse(of nonce: UInt64, by address: Address, in activity: Activity) throws {
        try database.run(
            "INSERT OR REPLACE INTO nonce_uses VALUES (?, ?, ?, ?, ?)", chainID, address, nonce, activity.stamp.number,
            activity.hash)
    }

    /// The transactions that a sync has seen use these nonces.
    func uses(of nonces: Range<UInt64>, by address: Address) throws -> [UInt64: Hash] {
        Dictionary(
            keepingFirst: try database.rows(
                "SELECT nonce, hash FROM nonce_uses WHERE chain_id = ? AND address = ? AND nonce >= ? AND nonce < ?",
                chainID, address, nonces.lowerBound, nonces.upperBound
            ) { (try $0.next(), try $0.next()) })
    }

    func unseenNonces(of address: Address, in nonces: Range<UInt64>, atMost limit: Int) throws -> [UInt64] {
        let seen: [UInt64: Hash] = try uses(of: nonces, by: address)
        return Array(nonces.lazy.filter { seen[$0] == nil }.prefix(limit))
    }
}
