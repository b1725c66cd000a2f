import Codecs
import Envelope
import Ethereum

extension Books {
    /// The address's next nonce, as it was last read before `block`.
    func count(of address: Address, before block: UInt64) throws -> UInt64? {
        try database.value(
            "SELECT count FROM nonce_counts WHERE address = ? AND chain_id = ? AND block < ? ORDER BY block DESC LIMIT 1",
            address, chainID, block)
    }

    /// The hash of the address's code, as it was last read before `block`.
    func codeHash(of address: Address, before block: UInt64) throws -> Hash? {
        try database.value(
            """
            SELECT code_hash FROM account_codes WHERE address = ? AND chain_id = ? AND block < ?
            ORDER BY block DESC LIMIT 1
            """, address, chainID, block)
    }

    /// Keeps each nonce and code that has changed. An address that has been removed meanwhile is left out.
    func saveChanged(_ accounts: [Address: AccountStates.Account], at block: UInt64) throws {
        try database.transaction {
            for (address, account) in accounts {
                if try count(of: address, before: block + 1) != account.nonce {
                    try database.run(
                        """
                        INSERT OR REPLACE INTO nonce_counts (chain_id, address, block, count)
                        SELECT ?, address, ?, ? FROM watched WHERE address = ?
                        """, chainID, block, account.nonce, address)
                }
                if try codeHash(of: address, before: block + 1) != account.code.hash {
                    try database.run(
                        """
                        INSERT OR REPLACE INTO account_codes (chain_id, address, block, code_hash)
                        SELECT ?, address, ?, ? FROM watched WHERE address = ?
                        """, chainID, block, account.code.hash, address)
                }
            }
        }
    }

    /// Whether a watched address is known to have sent the transaction.
    func hasNonceUse(in hash: Hash) throws -> Bool {
        try database.value("SELECT 1 FROM nonce_uses INDEXED BY nonce_uses_by_hash WHERE hash = ?", hash) == true
    }

    func recordUse(of nonce: UInt64, by address: Address, in activity: Activity) throws {
        try database.run(
            "INSERT OR REPLACE INTO nonce_uses (chain_id, address, nonce, block, hash) VALUES (?, ?, ?, ?, ?)", chainID,
            address, nonce, activity.stamp.number, activity.hash)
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

extension Store {
    /// The authorizations that we drafted for the address, and those that a transaction of ours carries.
    func authorizations(of address: Address, on chainID: UInt64) throws -> [Authorization] {
        let drafted: [Authorization] = try allMessages().filter { $0.request.from == address }.compactMap {
            if case .authorization(let authorization) = $0.request.payload { authorization } else { nil }
        }
        let carried: [Authorization] = try delegatingPayments(on: chainID).flatMap(\.transaction.authorizations)
            .filter { $0.authority == address }.map(\.authorization)
        return (drafted + carried).filter { $0.chainID == 0 || $0.chainID.asUInt64 == chainID }
    }
}
